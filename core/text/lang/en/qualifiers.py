"""English words whose loss would change what a sentence claims."""

from __future__ import annotations

from ..language import Words

NEGATIONS = Words("""
    not no never neither nor none nobody no-one nothing nowhere without cannot hardly scarcely
    barely rarely seldom non *n't dont doesnt didnt cant wont isnt wasnt zero
""")

CONDITIONS = Words("""
    if unless until till whether provided_that providing_that assuming supposing pending barring
    subject_to depending contingent conditional_on conditional_upon dependent_on dependent_upon
    as_long_as so_long_as on_condition on_the_condition on_one_condition in_case in_the_event
    in_the_absence in_the_unlikely_event on_the_assumption on_the_proviso with_the_proviso only_when
    only_after only_with only_once whenever wherever permitting otherwise in_exchange_for
    in_return_for in_theory in_principle on_paper at_best at_worst if_and_when insofar
    where_possible where_necessary when_necessary upon_approval
""")

EXCEPTIONS = Words("""
    except excepting excepted exception excluding exempting apart_from aside_from other_than
    save_for save_in all_but everyone_but everything_but anything_but nothing_but not_counting
    not_including barring short_of minus
""")

DENIALS = Words("""
    deny denial false falsely untrue hoax hoaxer prank prankster spoof parody satire satirical joke
    jokingly in_jest rumor rumour rumored rumoured gossip myth legend_has_it folklore fabricated
    fabrication debunk retract retraction refute disprove discredit disputed disputes unfounded
    baseless groundless unsubstantiated unverified unconfirmed unproven erroneous erroneously
    incorrect incorrectly wrongly mistakenly inaccurate misleading bogus a_lie lied misinformation
    disinformation propaganda conspiracy_theory conspiracy_theorists doubt doubtful hypothetical
    hypothetically fictional fictitious imaginary simulation simulated scenario april_fool
    april_fools april_fool's contrary_to or_so was_wrong were_wrong is_wrong proved_wrong
    in_the_film in_the_movie in_the_novel in_the_play in_the_story in_the_book in_the_game
    in_the_dream in_a_dream in_his_dream in_her_dream in_my_dream in_a_drill in_the_drill
    during_a_drill in_a_rehearsal in_an_exercise a_claim an_allegation an_accusation an_assertion
    turned_out turns_out in_reality own_account version_of_events own_telling her_telling
    his_telling their_telling mock_trial onstage on_screen in_fiction fake_news deepfake untruth
    falsehood a_scam proved_otherwise showed_otherwise shows_otherwise show_otherwise
    suggests_otherwise suggest_otherwise says_otherwise say_otherwise said_otherwise
""")

TRUTH_WORDS = Words("""
    true truth confirm confirmation verify correct accurate real happen evidence proof prove
    substantiate corroborate the_case believe
""")

HEDGES = Words("""
    allegedly reportedly apparently supposedly purportedly possibly probably perhaps maybe likely
    unlikely potentially presumably seemingly arguably ostensibly reputedly conceivably hopefully
    evidently theoretically nominally technically notionally alleged suspected reported possible
    potential probable apparent purported supposed presumed putative reputed ostensible seeming
    accused so-called would-be self-styled self-proclaimed self-described self-declared
    self-professed estimated disgraced
""")

LIMITING = Words("""
    former formerly ex ex-* onetime one-time erstwhile sometime then-* *-elect *-designate *-to-be
    *-in-waiting soon-to-be* outgoing incoming retired ousted deposed sacked late previous
    previously past prior future prospective aspiring wannabe budding interim acting deputy vice
    assistant associate junior shadow honorary trainee apprentice stand-in caretaker fake faux mock
    counterfeit forged phony phoney sham pretend imitation replica toy model dummy artificial
    synthetic virtual digital pseudo* quasi* semi-* non-* anti-* near-* half half-* attempted failed
    foiled thwarted botched aborted abortive unsuccessful unsuccessfully cancelled canceled
    abandoned scrapped postponed proposed planned expected intended projected predicted forecast
    threatened promised hoped-for draft provisional provisionally preliminary tentative tentatively
    conditionally suspended overturned quashed partial partially partly temporary temporarily
    briefly initially originally nearly almost virtually practically about around roughly
    approximately up_to at_least at_most on_average in_part in_vain by_mistake by_accident
    accidentally apiece each annually a_year a_month a_week a_day an_hour few fewer little less
    least many much more most several some other same only solely merely first second third last
    next own certain too so as enough ago away back longer ever yet far well else together apart
    instead rather just once sometimes occasionally usually often generally typically normally
    mostly mainly largely somewhat slightly even off down up out negative minus average combined
    total net gross instead_of rather_than on_behalf_of in_place_of compared relative_to foul
    in_effigy
""")

MILDLY_LIMITING = Words("""
    late previous previously past prior future initially originally briefly digital virtual junior
    many much more several some other same next last own certain too so as ago away back ever yet
    far well else together instead rather just once even off down up out total combined often
    usually
""")

UNIVERSALS = Words("""
    all every everyone everybody everything each any anyone anybody anything only most few always
    sole first second third last record
""")

NEGATIVE_VERBS = Words("""
    deny doubt dispute reject refute dismiss refuse fail decline ban prohibit forbid outlaw bar
    prevent stop avoid halt suspend cancel cease quit lack oppose block exclude restrict limit
    abolish scrap unable unlikely illegal unlawful impossible dangerous unsafe wrong forbidden
    require oblige rule protect
""")
