import random

import pytest

from core.errors import WordpathError
from core.files import ReadOptions, read_sample, read_text

STORIES = [
    {sentence.text for sentence in record.item.sentences}
    for record in read_sample()
    if record.item.kind == "cluster"
]
HEADLINES = sorted(headline for story in STORIES for headline in story)


def grouped(lines, **options):
    return read_text("\n".join(lines), options=ReadOptions(by_event=True, **options))


def test_the_samples_headlines_fall_into_their_stories():
    found = [{one.text for one in record.item.sentences} for record in grouped(HEADLINES).records]
    assert all(any(cluster <= story for story in STORIES) for cluster in found)
    assert sum(cluster in STORIES for cluster in found) >= 28


def test_the_order_of_the_list_changes_nothing():
    assert grouped(random.Random(0).sample(HEADLINES, len(HEADLINES))) == grouped(HEADLINES)


def test_the_minimum_size_leaves_out_and_says_so():
    lines = [*HEADLINES, "Zebra escapes"]
    everything = [len(one.item.sentences) for one in grouped(lines, min_size=1).records]
    reading = grouped(lines, min_size=8)
    assert sum(everything) == len(lines)
    assert [len(one.item.sentences) for one in reading.records] == [n for n in everything if n >= 8]
    assert f"Left out {sum(n for n in everything if n < 8)} sentences" in reading.notes[0]


@pytest.mark.parametrize("lines", [["Zebra escapes"], ["the", "of", "!"]])
def test_nothing_to_group_is_a_message(lines):
    with pytest.raises(WordpathError, match="the largest has 1"):
        grouped(lines)
