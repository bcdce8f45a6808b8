"""English words that tie a sentence to the text around it, or show careless writing."""

from __future__ import annotations

from ..language import Style, listed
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

# The rest is looked for in text of any language.
BOILERPLATE = (
    "click here", "read more", "subscribe to", "sign up for", "all rights reserved", "getty images",
    "follow us", "this story", "this article", "this is a developing", "this is a breaking",
    "check back", "file photo", "contributed to this", "editor 's note", "here 's what", "here are",
    "here is", "watch live", "driving the news", "why it matters",
)  # fmt: skip
ALWAYS_BEFORE_A_NAME = listed("""
    gov. sen. rep. gen. lt. col. sgt. rev. prof. dr. mr. mrs. ms. sens. reps. v. vs.
""")
PERSONAL_PRONOUNS = listed("i me my we us our you your i'm i've we're we've we'll i'll you're")
OPENING_PRONOUNS = listed("he she they it this his her their its")
PLAIN_CONTRAST = "but"
PLAIN_SPEECH_VERB = "say"
