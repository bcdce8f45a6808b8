"""English words that tie a sentence to the text around it, or show careless writing."""

from __future__ import annotations

from ..language import Prose, Style, Words, listed
from .counts import pair_count, word_count

STYLE = Style(
    person_pronouns=listed("he she him his her he's she's he'll she'll he'd she'd"),
    thing_pronouns=listed("it its they them their it's that's they're they've they'll"),
    demonstratives=listed("this that these those such both another"),
    contracting_subjects=listed("i you he she it we they that there"),
    connectives=listed("""
        and but or so yet however also plus still then meanwhile instead otherwise anyway moreover
        furthermore besides nevertheless now again well oh lastly finally second
    """),
    speech_verbs=listed("""
        say tell add write report announce state argue claim warn note explain confirm show find
        suggest declare insist rule
    """),
    backward_words=listed("also either else other others though however then"),
    joining_adverbs=listed("so"),
    linking_verbs=listed("be have do get make seem become"),
    first_person=listed("i my me we"),
    mistaken_possessives=listed("its your"),
    word_count=word_count,
    pair_count=pair_count,
)

PERSONAL_PRONOUNS = listed("""
    i me my myself we us our you your i'm i've we're we've we'll i'll you're
""")

PROSE = Prose(
    boilerplate=(
        "click here", "read more", "subscribe to", "sign up for", "all rights reserved",
        "getty images", "follow us", "this story", "this article", "this is a developing",
        "this is a breaking", "check back", "file photo", "contributed to this", "editor 's note",
        "here 's what", "here are", "here is", "watch live", "driving the news", "why it matters",
    ),
    always_before_a_name=listed("""
        gov. sen. rep. gen. lt. col. sgt. rev. prof. dr. mr. mrs. ms. sens. reps. det. capt. v. vs.
    """),
    opening_pronouns=listed("he she they it this his her their its"),
    plain_contrast="but",
    plain_speech_verb="say",
    copula="be",
    page_furniture=Words("""
        caption photo_by photo_: photos_: image_: video_: image_copyright enlarge_image courtesy_of
        pictured handout screenshot story_highlights advertisement_: advertisement_. newsletter
        javascript your_browser your_device your_inbox media_playback related_: read_: see_also
        more_: watch_: update_: below_: correction_: earlier_version this_post this_report this_page
        this_site this_video this_photo privacy_policy terms_of_service terms_of_use embed autoplay
        ,_left_, ,_right_, ,_center_, ,_centre_, (_c_) from_left (_left_) (_right_) (_l_) (_r_)
        is_seen are_seen is_shown are_shown can_be_reached scroll_down continue_reading
        the_following_: as_follows anyone_with_information below_. above_. picture_taken
    """),
    empty_reports=Words("""
        for_comment to_comment declined_comment not_immediately be_reached further_comment
        no_comment a_comment immediately_returned anonymity first_reported
    """),
    loose_links=Words("and after as while because with despite amid"),
    source_links=Words("according per"),
    linking_adverbs=Words("also however meanwhile though nevertheless nonetheless"),
    light_verbs=Words("take give go come put use include"),
    future_words=Words("will scheduled expected"),
    news_times=Words("""
        monday tuesday wednesday thursday friday saturday sunday today yesterday tonight this_week
        last_week this_morning last_night weekend
    """),
    timeless_verbs=Words("""
        be have do say claim assert argue suggest show reveal find report believe think want plan
        hope expect need face remain appear seem include mean come continue allege accuse call
        require indicate contain involve allow make know rank cost own live depend affect warn
        estimate
    """),
    known_to_all=Words("""
        world country nation public government police state city internet web media press economy
        law future past time year month week weekend day night morning afternoon evening summer
        winter spring fall end way air ground sun moon earth sea hospital military president head
        face back rest
    """),
    singling_words=Words("first last next only"),
    stand_ins=Words("""
        company firm group organization organisation agency network team pair couple man woman boy
        girl suspect victim official source spokesman spokeswoman plan move decision announcement
        statement letter report study incident case comment remark proposal measure deal change
        finding result
    """),
    leaning_words=Words("""
        also too either else however though instead meanwhile nevertheless nonetheless therefore
        thus then later another others similar similarly likewise latter the_two the_other
        the_others the_same in_addition for_example for_instance in_fact in_response in_contrast
        by_contrast as_a_result at_the_time as_well_. afterward afterwards added_that added_. adds
        continued_. here indeed by_the_way the_third
    """),
    empty_subject="it",
    impersonal_verbs=Words("be seem appear turn remain become believe"),
    present_demonstratives=Words("this these"),
    courtesy_titles=Words("mr. mrs. ms. dr. mr mrs ms dr miss"),
    definite_article="the",
)  # fmt: skip
