import pytest

from core.compression import CrfModel, best_compressions
from core.compression.features import BIAS
from core.records import make_item

DELETER = CrfModel({BIAS: -1.0}, ((0, 0), (0, 0)))


def all_compressions(analyzer, text):
    """Every compression that the rules allow, shortest first."""
    sentence = analyzer.sentence(make_item("sentence", [text]))
    return [one.text for one in best_compressions(sentence, DELETER, 500)]


@pytest.mark.parametrize(
    "text",
    [
        "The council has not approved the plan.",
        "The ferry is not very fast.",
        "The mill will close if the river rises.",
        "The driver allegedly stole the van.",
        "The former mayor may resign.",
        "The plan depends on the weather.",
        "The bakery is a wonderful place.",
        "The bank accused Ruiz, a broker, of fraud.",
        "Storms hit northern Spain.",
        "Old bridges need repairs.",
        "Maria Teresa Olvane gave up the title.",
        "The owner denied that the roof leaked.",
        "The owner never said that the roof leaked.",
        "Nobody said that the roof leaked.",
        "Critics claim that the roof leaked.",
        "The company said it will move.",
        "The mayor and the sheriff are rivals.",
        "The board will sell the mill or close the shop.",
        "Prices rose, according to a rumor.",
        "Prices rose, according to a report.",
        "Officials denied the old bridge has collapsed.",
        "Officials denied a bridge collapsed.",
        "The minister doubts the new plan will work.",
        "Ana Ruiz said she acted alone.",
        "Microsoft said it will take years.",
        "Microsoft denied it will close the office.",
    ],
)
def test_nothing_goes_that_grammar_or_truth_needs(analyzer, text):
    assert all_compressions(analyzer, text) == [text]


@pytest.mark.parametrize(
    ("text", "shorter"),
    [
        ("Ana Ruiz, a baker, won the prize.", ["Ana Ruiz won the prize."]),
        ("On Monday, the council approved the plan.", ["The council approved the plan."]),
        ("Police said that the bridge collapsed.", ["The bridge collapsed."]),
        ("The bridge collapsed, police said.", ["The bridge collapsed."]),
        ("The crew fixed the pump and left the ship.", ["The crew fixed the pump."]),
        ("The firm (a brewery) hired a chef.", ["The firm hired a chef."]),
        ("The town built a new bridge.", ["The town built a bridge."]),
        ("The town built an enormous bridge.", []),
        ("The bank accused Ruiz, who is a broker, of fraud.", ["The bank accused Ruiz of fraud."]),
        ("Microsoft said it will close the office.", ["Microsoft will close the office."]),
        ("Prices rose, according to the bank's report.", ["Prices rose."]),
        ("Prices rose, according to the union.", ["Prices rose."]),
    ],
)
def test_phrases_go_whole_and_with_their_punctuation(analyzer, text, shorter):
    assert all_compressions(analyzer, text) == [*shorter, text]
