"""English words as they are written: stop words, clitics, abbreviations and capitals."""

from __future__ import annotations

from functools import partial

from ..language import Spelling, listed
from .porter import porter_stem
from .tables import read_table

# spaCy's English list holds words that carry a headline ("top", "move", "show", "first"), so
# English has its own, of function words only.
FUNCTION_WORDS = listed("""
    a an the this that these those some any each every either neither no all both such other
    another i me my mine myself we us our ours ourselves you your yours yourself he him his
    himself she her hers herself it its itself they them their theirs themselves who whom whose
    which what when where why how there here be am is are was were been being have has had having
    do does did will would shall should can could may might must of in on at by for with without
    about against between among into onto through during before after above below to from up down
    out off over under upon via per amid across along around toward towards within since until
    than as and or but nor so yet if because while though although whether then not very too also
    just only even more most much many again still however 's 're 've 'm 'll 'd n't it's that's
    there's he's she's i'm i've i'd i'll we're we've we'll they're they've you're you'll you've
    isn't aren't wasn't weren't don't doesn't didn't won't wouldn't can't cannot couldn't
    shouldn't hasn't haven't hadn't
""")

_VERB_ENDINGS = listed("n't 're 've 'm 'll 'd")
_TAKE_VERBAL_S = listed("it he she that there here what who let")
_BEFORE_A_MONTH = listed("in since until by from last next of")


def _is_contraction(word: str, ending: str) -> bool:
    return ending in _VERB_ENDINGS or (ending == "'s" and word in _TAKE_VERBAL_S)


def _is_month(before: str, word: str, after: str) -> bool:
    return word in ("may", "march") and (before in _BEFORE_A_MONTH or after.isdigit())


SPELLING = Spelling(
    stop_words=FUNCTION_WORDS,
    stemmer=porter_stem,
    case_table=partial(read_table, "case"),
    capitalised_pronouns=listed("i i'm i've i'd i'll"),
    sentence_openers=listed("""
        The It He She They But In This We That There These Those However Its His Her Their You Our
        My If When Meanwhile It's It’s
    """),
    abbreviations=listed("""
        etc al inc corp co ltd bros dept univ assn govt ave blvd rd hwy jr sr esq ft lb lbs oz pt qt
        sq hr hrs min mins sec secs yr yrs mo wk tsp tbsp max avg est misc ed eds ibid viz appt
        Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun
        Calif Fla Tex Mass Penn Wash
    """),
    leading_abbreviations=listed("""
        approx appr incl excl esp cf vs v e.g i.e Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Fr Hon Pres
        Gov Govs Sen Sens Rep Reps Gen Lt Col Sgt Capt Maj Cpl Pvt Cmdr Adm Brig Atty Det Insp Supt
        Asst Amb Mt Ft
    """),
    number_abbreviations=listed("""
        No Nos NO fig figs eq eqs vol vols p pp ch chap sect para Art Tab ref refs ca c ext tel
        apt ste rm op ver pg Rs
    """),
    clitics=_VERB_ENDINGS | {"'s"},
    is_contraction=_is_contraction,
    titles=listed("Gov Govs Sens Reps Lt Col Sgt Capt Maj Atty Det"),
    small_in_title_case=FUNCTION_WORDS | listed("vs vs. v v. de al"),
    names_spelt_like_words=listed("US"),
    is_month=_is_month,
    currency_first=True,
)
