"""Words whose loss would change what a sentence claims, or leave it unfinished."""

from __future__ import annotations

from ..text import Sentence, Token
from ..text.languages import base_language


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEGATIONS = {
    "en": word_set("""not no never neither nor none nobody nothing nowhere without cannot hardly
        scarcely barely rarely seldom non dont doesnt didnt cant wont isnt wasnt"""),
    "fr": word_set("ne n' pas jamais aucun aucune ni rien sans non"),
    "de": word_set("nicht nie niemals kein keine keinen keinem keiner keines nichts niemand ohne"),
    "es": word_set("no nunca jamás ningún ninguna ninguno ni nada nadie sin tampoco"),
    "it": word_set("non mai nessun nessuno nessuna né niente senza"),
    "nl": word_set("niet nooit geen niets niemand zonder"),
    "pt": word_set("não nunca jamais nenhum nenhuma nem nada ninguém sem"),
}
CONDITIONS = word_set("if unless until whether provided providing assuming except pending barring")
HEDGES = word_set("""allegedly reportedly apparently supposedly purportedly possibly probably
    perhaps maybe likely unlikely potentially presumably seemingly arguably falsely wrongly
    mistakenly almost nearly may might could alleged suspected reported possible potential
    probable apparent purported supposed rumoured rumored so-called would-be unconfirmed""")

# Modifiers without which the phrase names something else, or says more than the source did.
LIMITING = word_set("""former ex fake false mock attempted proposed planned expected future late few
    fewer little less least many much more most several some other same only first second third
    last next previous own certain too so as enough ago away back longer ever yet far well else
    together apart instead rather just once sometimes usually mostly partly partially
    temporarily even""")
NEUTRAL_VERBS = word_set(
    "say announce report confirm state note add tell reveal explain inform show"
)
DENYING_VERBS = word_set("deny doubt dispute reject refute dismiss refuse fail")
# Verbs whose clause the parser may take for an object and a modifier, when "that" is left out.
CLAUSE_VERBS = (
    NEUTRAL_VERBS
    | DENYING_VERBS
    | word_set("claim allege believe think fear suspect insist admit argue suggest warn hope")
)
# Verbs whose "it" often stands for nothing, as in "it will take years".
IMPERSONAL_VERBS = word_set("take seem appear become remain cost help mean make matter happen get")
# Verbs that say nothing without the clause that tells when or why.
LIGHT_VERBS = word_set(
    "be come happen occur begin start arise follow look seem feel sound appear act"
)
TIME_UNITS = word_set("minute hour day week month year")
HEARSAY = word_set("rumor rumour report source speculation gossip claim allegation theory few some")
PERSONAL_PRONOUNS = word_set("i me my we us our you your i'm i've we're we've we'll i'll you're")
# Nouns that say next to nothing without their modifiers.
LIGHT_NOUNS = word_set("""thing way time one kind sort type part place lot bit number amount level
    side point job deal experience step move role reason fact people those something anything
    everything nothing someone anyone everyone all day week month year quality price""")
# Prepositions that complete their head far more often than they add a circumstance.
COMPLETING_PREPOSITIONS = word_set("of to into onto than as against between about toward towards")
NOUN_PREPOSITIONS = word_set("for on over with")
VERB_PREPOSITIONS = {
    "with": word_set("""charge provide replace compare share link combine connect associate equip
        fill reach sign have leave help discuss threaten hit make"""),
    "for": word_set("blame thank ask pay buy sell use sue take criticize criticise praise set"),
    "on": word_set("put place impose spend base blame keep set focus have take"),
    "in": word_set("put place invest keep involve leave find include have take"),
    "at": word_set("put aim keep set value leave"),
    "from": word_set(
        "prevent stop ban bar keep block protect save remove separate withdraw get take"
    ),
    "under": word_set("put place keep bring"),
    "by": word_set("cut raise increase reduce lower miss beat"),
}


def is_negation(token: Token, language: str) -> bool:
    words = _NEGATIONS.get(base_language(language), frozenset())
    return token.dep == "neg" or token.lower in words or token.lower.endswith("n't")


def negations(sentence: Sentence) -> set[int]:
    tokens = enumerate(sentence.tokens)
    return {index for index, token in tokens if is_negation(token, sentence.language)}


def qualifies_claim(token: Token, language: str) -> bool:
    """Whether a token negates, hedges or sets a condition."""
    if is_negation(token, language):
        return True
    is_month = token.cased == "May"
    english = base_language(language) == "en"
    return english and not is_month and (token.lower in HEDGES or token.lower in CONDITIONS)
