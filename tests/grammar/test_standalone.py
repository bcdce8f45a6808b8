import pytest

from core.grammar.standalone import clause_faults, opening_clutter, source_faults, word_faults
from core.records import make_item
from core.text import write


@pytest.fixture
def parse(analyzer):
    return lambda text: analyzer.sentence(make_item("sentence", [text]))


def faults(sentence, personal=False):
    return [
        *source_faults(sentence),
        *word_faults(sentence.tokens, "en", personal=personal),
        *clause_faults(sentence, range(len(sentence))),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("He denied the charges on Monday.", "a dangling pronoun"),
        ("That decision angered the harbour board.", "a dangling pronoun"),
        ("A quiet harbour with plenty of berths.", "a fragment"),
        ("The ferry left the harbour and...", "cut off"),
        ("The plan was backed by Gov.", "cut off"),
        ("Will the ferry sail on Monday?", "a question"),
        ("Readers can click here for the timetable.", "boilerplate"),
        ('"The ferry is safe to board.', "part of a quotation"),
        ("We will rebuild the pier.", "an unnamed speaker"),
        ("The cabins were clean, the crew was rude.", "a run-on"),
    ],
)
def test_a_sentence_that_cannot_stand_alone_is_found(parse, text, fault):
    assert fault in faults(parse(text))


def test_a_sentence_that_can_has_no_fault(parse):
    assert not faults(parse("Mayor Orla Venn said she would rebuild the pier."))
    assert not faults(parse("It's a comfortable ferry."), personal=True)


@pytest.mark.parametrize(
    "opening", ["", "But ", "However, ", "SELVANE — ", "SELVANE (Wire) - ", "Selvane (Wire) "]
)
def test_a_dateline_or_connective_is_dropped(parse, opening):
    sentence = parse(f"{opening}Tindle closed the pier.")
    assert write(sentence.tokens[opening_clutter(sentence) :]) == "Tindle closed the pier."


@pytest.mark.parametrize(
    "text", ["Rep. Orla Venn (D-Mass.) filed a bill.", "Senator Venn (D) Monday filed a bill."]
)
def test_a_name_with_a_bracket_is_no_dateline(parse, text):
    assert opening_clutter(parse(text)) == 0
