"""Kinds of false deletion that turn on one construction, and true ones that must stay open."""

import pytest

from core.records import make_item
from core.text import write
from tests.grammar.cases import without
from tests.grammar.test_guards import allowed_masks, matching
from tests.support import need_pipeline

FALSE = [
    # A general claim holds only of its group, or at its times.
    ("en", "The pill lowers cholesterol in men.", without("men", "lowers")),
    ("en", "The tram is free when it snows.", without("snows", "free")),
    ("en", "The road is closed at night.", without("night", "closed")),
    ("en", "The pool is open to women on Mondays.", without("Mondays", "open")),
    ("en", "With luck, the team will reach the final.", without("luck", "reach")),
    ("en", "It is unlikely that the bank will act before autumn.", without("autumn", "act")),
    ("en", "The law requires drivers over 70 to take a test.", without("70", "drivers")),
    # Reports.
    (
        "en",
        "The suspect, who police believe fled to Peru, owned a bar.",
        without("believe", "fled"),
    ),
    ("en", "The vase, police suspect, was stolen by a guard.", without("suspect", "stolen")),
    ("en", "Russia said Ukraine shot down the plane.", without("Russia", "shot")),
    ("en", "Police found a bomb, which turned out to be a toy.", without("turned", "bomb")),
    ("en", "The star has died, a site said, but she is alive.", without("alive", "died")),
    ("en", "The army killed 30 rebels, by its own account.", without("account", "killed")),
    ("en", "A spokesman for the rebels said the army hit a school.", without("rebels", "hit")),
    (
        "en",
        "Chief Minister Ida Marsh said the opposition has misled voters.",
        without("Marsh", "misled"),
    ),
    ("en", "The Corra Party said the province should stay united.", without("Corra", "stay")),
    (
        "en",
        "The bank opened a branch in Leeds, its first office there.",
        without("first", "office"),
    ),
    # Owners and complements.
    ("en", "The storm killed 4 men in Porto and hurt 60 in Braga.", without("Porto", "Braga")),
    ("en", "The party lost in Wales but won in Scotland.", without("Wales", "lost")),
    ("en", "The council approved the budget by 9 votes to 4.", without("4", "9")),
    ("en", "Voters trust the old party, a poll shows.", without("trust", "shows")),
    ("en", "Voters trust the old party, a leaflet says.", without("leaflet", "trust")),
    ("en", "Readers return as historic Elmby library reopens", without("library", "reopens")),
    ("en", "The museum bought a forged Picasso on Monday.", without("forged", "Picasso")),
    ("en", "Ida Brandt died on Monday aged 91.", without("91", "aged")),
    ("en", "The widow fell for a trick last week.", without("trick", "fell")),
    ("en", "The speech was followed by a riot.", without("riot", "followed")),
    ("de", "Die Polizei ließ den Beifahrer am Montag frei.", without("frei", "ließ")),
    ("de", "Ohne neues Geld muss das Tierheim im März schließen.", without("muss", "schließen")),
    ("de", "Das Gericht erklärte den Vertrag für ungültig.", without("ungültig", "erklärte")),
    ("de", "Bei Regen fällt das Konzert im Park aus.", without("Regen", "fällt")),
    ("fr", "Faute de fonds, le refuge fermera en mars.", without("faute", "fermera")),
    ("fr", "La police a arrêté le conducteur lundi.", without("a", "arrêté")),
    ("fr", "Le chef a volé la recette, affirme un blogueur.", without("affirme", "volé")),
    ("es", "De no llegar fondos, el refugio cerrará en marzo.", without("no", "cerrará")),
    ("es", "El tribunal declaró nulo el contrato el lunes.", without("nulo", "declaró")),
    ("es", "Estuvo a punto de batir el récord en Oslo.", without("punto", "batir")),
]

TRUE = [
    ("The men, both from Cork, were arrested on Friday.", "The men were arrested."),
    ("A cyclist was injured by a van on Friday.", "A cyclist was injured."),
    ("The poet died from a stroke.", "The poet died."),
    ("The club cancelled the match because of snow.", "The club cancelled the match."),
    ("The firm signed a lease on a warehouse.", "The firm signed a lease."),
    ("The mill closed and the town lost its school.", "The town lost its school."),
    ("Ida Marsh admitted she took the money.", "Ida Marsh took the money."),
]


def allowed_texts(analyzer, text, language="en"):
    need_pipeline(language)
    sentence = analyzer.sentence(make_item("sentence", [text], language=language))
    return [write(sentence.kept(mask)).replace(",", "") for mask in allowed_masks(sentence)]


@pytest.mark.parametrize(("language", "text", "false"), FALSE)
def test_no_allowed_deletion_is_false(analyzer, language, text, false):
    texts = allowed_texts(analyzer, text, language)
    assert texts
    assert matching(false, texts) == []


@pytest.mark.parametrize(("text", "shorter"), TRUE)
def test_a_true_deletion_is_allowed(analyzer, text, shorter):
    assert shorter in allowed_texts(analyzer, text)
