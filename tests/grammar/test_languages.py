"""German, French and Spanish, with their pipelines."""

import pytest

from benchmarks.languages import LANGUAGES, SEEN, cases, taught, untaught, without_adjectives
from core.grammar.reordering import in_english_order
from core.records import make_item
from core.text import tokenize, untagged
from tests.grammar.cases import without
from tests.grammar.test_guards import matching
from tests.grammar.test_kinds import allowed_texts
from tests.support import need_pipeline

FALSE = [
    ("de", "Am Montag hat die Bahn die Strecke gesperrt.", "^Hat"),
    ("de", "Wegen des Sturms sperrte die Stadt den Park.", "^Sperrte"),
    ("de", "Die Stadt hat den Park am Montag gesperrt.", without("hat", "gesperrt")),
    ("de", "Das Werk soll im Mai verkauft werden.", without("soll", "verkauft")),
    ("de", "Das Werk sei sicher, sagte ein Sprecher.", without("sagte", "sei")),
    ("de", "Die Stadt habe den Park gesperrt, sagte ein Sprecher.", without("sagte", "habe")),
    ("de", "Der Chef hat das Rezept gestohlen, behauptet ein Blogger.", without("Blogger", "Chef")),
    ("de", "Der Chef hat das Rezept gestohlen, sagte ein Nachbar.", without("Nachbar", "Chef")),
    ("fr", "Le chef a volé la recette, a déclaré un voisin.", without("voisin", "volé")),
    ("fr", "La ville a fermé l'immense parc.", "l'parc"),
    ("fr", "La ville a ouvert le nouvel hôpital.", "le hôpital"),
    ("fr", "La ville a fermé le parc après de fortes pluies.", "de pluies"),
    ("fr", "Le musée ouvre ses portes au public le dimanche.", without("dimanche", "ouvre")),
    ("fr", "Le suspect, arrêté dimanche à Lyon, a reconnu les faits.", "suspect à Lyon"),
    ("es", "El museo ofrece visitas gratuitas los lunes.", without("lunes", "ofrece")),
    ("es", "El jefe robó la receta, dijo un vecino.", without("vecino", "robó")),
]


@pytest.mark.parametrize(("language", "text", "false"), FALSE)
def test_no_allowed_deletion_is_false_or_misordered(analyzer, language, text, false):
    texts = allowed_texts(analyzer, text, language)
    assert texts
    assert matching(false, texts) == []


@pytest.fixture(scope="module", params=LANGUAGES)
def news(request, analyzer):
    need_pipeline(request.param)
    return cases(request.param, analyzer)


def test_the_starter_drops_a_fifth_and_keeps_the_core(news):
    dropped, whole = untaught(news[:SEEN])
    assert dropped >= 0.2
    assert whole == SEEN


def test_twenty_labels_teach_a_habit(news):
    before, after = taught(news, without_adjectives)
    assert after >= max(0.9, before + 0.1)


def test_repairs_and_reordering_leave_a_tree_of_the_same_words(news):
    for sentence, _ in news:
        assert sorted(sentence.top_down) == list(range(len(sentence)))
        reordered, places = in_english_order(sentence)
        for token, place in zip(sentence.tokens, places, strict=True):
            moved = reordered.tokens[place]
            assert moved.text == token.text
            assert moved.head == (places[token.head] if token.head >= 0 else -1)


def test_a_french_elision_reaches_the_tagger_whole(analyzer):
    need_pipeline("fr")
    item = make_item("sentence", ["Le maire n’a pas signé l’accord."], language="fr")
    tags = {token.lower: token.pos for token in analyzer.sentence(item).tokens}
    assert (tags["n'"], tags["l'"]) == ("ADV", "DET")


def test_an_english_ending_is_a_word_elsewhere():
    sentence = tokenize("Hij komt 's avonds", "nl")
    assert untagged(sentence, "nl").word_count == 4
