import pytest

from core.grammar.asides import asides
from core.records import make_item
from core.text import write

START = "The harbour board closed the old northern pier to all traffic on Monday"


def shortened(analyzer, text):
    sentence = analyzer.sentence(make_item("sentence", [text]))
    return [
        write([token for at, token in enumerate(sentence.tokens) if at not in span])
        for span in asides(sentence)
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{START}, citing cracks in its deck.",
        f"{START} after a trawler struck its deck.",
        f"{START}, saying that its deck had cracked.",
        f"{START}, a week after the last inspection.",
        START.replace("board", "board also") + ".",
        START.replace("board", "board (NHB)") + ".",
        START.replace("board", "board, which owns three piers,") + ".",
    ],
)
def test_an_aside_goes_with_its_marks(analyzer, text):
    assert shortened(analyzer, text) == [f"{START}."]


@pytest.mark.parametrize(
    "text",
    [
        f"{START}, according to the police.",
        f"{START}, police said.",
        f"{START}, though the ferries will keep running.",
        f"{START}, but the ferries will keep running.",
        f"“{START}, citing cracks in its deck,” the mayor said.",
        "The pier closed, citing cracks.",
    ],
)
def test_a_source_a_contrast_a_quotation_and_a_short_sentence_stay_whole(analyzer, text):
    assert shortened(analyzer, text) == []
