import io
import json
from dataclasses import replace
from datetime import UTC, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.files import read_bytes, write_atomically
from core.records import Label, Record, make_item, topic_sentence
from tests.files.exporting import export_lines
from tests.files.test_reading import JSON_VALUES

TIME = datetime(2030, 1, 31, tzinfo=UTC)
TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=6)


def label(id, **fields):
    return Label(**{"id": id, "annotator": "Ada", "time": TIME} | fields)


@pytest.fixture(scope="module")
def records():
    cluster = make_item("cluster", ["Fed's bid: $1.1bn", "Bid fails"], id="007", references=["NA"])
    topic = make_item("topic", ["Rain fell. Roads shut."], id="t", references=["Rain."], group="g")
    pick = label(
        "1", path=((0, 0), (1, 1)), text="Fed fails", seconds=2.5, flagged=True, comment="a\u2028b"
    )
    pick = replace(
        pick, supersedes="0", origin="derived", shown={"candidates": ["é"]}, dropped=(1,)
    )
    return (
        Record(cluster, (pick, label("2", annotator="Bo", outcome="none")), None, "news"),
        Record(topic_sentence(topic, 0, 0), (label("3", keep=(1, 1, 0)),), topic, "news"),
        Record(topic_sentence(topic, 0, 1), (label("4", outcome="skip"),), topic, "news"),
    )


def test_an_export_reads_back_whole_and_holds_each_topic_once(records):
    content = b"".join(export_lines(records))
    assert read_bytes(content, "a.jsonl").records == records
    lines = [json.loads(line) for line in content.decode().splitlines()]
    assert [bool(line["topic_content"]) for line in lines] == [False, False, True, False]


def test_lines_can_be_reordered_or_filtered(records):
    lines = list(export_lines(records))
    assert read_bytes(b"".join(reversed(lines)), "a.jsonl").records[0] == records[2]
    assert read_bytes(lines[3], "a.jsonl").records == (replace(records[2], topic=None),)


def test_every_line_has_the_same_keys_and_types(records):
    lines = list(export_lines(records))
    shapes = {tuple((k, type(v)) for k, v in json.loads(line).items()) for line in lines}
    assert len(shapes) == 1
    table = pd.read_json(io.BytesIO(b"".join(lines)), lines=True, engine="pyarrow")
    assert list(table["item"]) == ["007", "007", "t:0:0", "t:0:1"]


def test_converting_never_drops_labels_silently(records):
    reading = read_bytes(b"".join(export_lines(records)), "a.jsonl", "sentence")
    assert "lose its labels" in reading.skipped[0].reason


@given(st.lists(TEXT.filter(str.strip), min_size=1, max_size=4), TEXT)
def test_any_tokens_and_comment_survive(tokens, comment):
    item = make_item("sentence", [tokens])
    record = Record(item, (label("1", keep=(1,) * len(tokens), comment=comment),))
    assert read_bytes(b"".join(export_lines([record])), "a.jsonl").records == (record,)


@given(st.data())
def test_a_damaged_line_is_read_or_skipped(records, data):
    line = json.loads(data.draw(st.sampled_from(list(export_lines(records)))))
    line[data.draw(st.sampled_from(sorted(line)))] = data.draw(JSON_VALUES)
    reading = read_bytes(b'{"text": "a"}\n' + json.dumps(line).encode(), "a.jsonl")
    assert len(reading.records) + len(reading.skipped) == 2


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"new"
        raise OSError(28, "No space left on device")

    path = tmp_path / "labels.jsonl"
    write_atomically(path, [b"old"])
    with pytest.raises(WordpathError, match="No space"):
        write_atomically(path, chunks())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
