import json
from dataclasses import replace

import pytest

from core.errors import WordpathError
from core.files import read_bytes, read_sample, read_text
from core.records import Label, Record
from core.summary import sentences_to_annotate
from core.workspace import Collection, Workspace
from tests.files.exporting import export_lines


def records(*lines):
    return read_text("\n".join(map(json.dumps, lines))).records


def sample_topics():
    return [Record(record.item) for record in read_sample() if record.item.kind == "topic"][:2]


def test_importing_twice_adds_nothing(workspace):
    given = records(
        {"id": "007", "tokens": ["Rain", "fell"], "keep": [[1, 0], [1, 1]], "group": "g"},
        {
            "id": "7",
            "sentences": ["Zoë's 👍🏽 bid", "NA"],
            "references": ["null"],
            "language": "fr",
        },
    )
    first, second = workspace.items.add(given, "news"), workspace.items.add(given, "news")
    assert first.summary == "Added 1 cluster, 1 sentence and 2 labels."
    assert second.summary == "Added nothing new. Already there: 2 items."
    assert [stored.item for stored in workspace.items.all()] == [record.item for record in given]
    assert workspace.items.collections() == [Collection("news", 1, 1, 0, 2)]
    assert workspace.items.count("cluster", "news") == 1


def test_a_conflict_is_named_and_stores_nothing(workspace):
    old, new, other = records(*({"id": i, "text": t} for i, t in ["ax", "ay", "bz"]))
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        workspace.items.add([old, new], "news")
    workspace.items.add([old], "news")
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        workspace.items.add([other, new], "news")
    assert [stored.item for stored in workspace.items.all()] == [old.item]
    assert workspace.items.add([new], "other").items == {"sentence": 1}


def test_other_tokens_are_a_conflict_only_with_labels(workspace):
    workspace.items.add(records({"id": "a", "tokens": ["New York", "wins"]}), "news")
    recut = {"id": "a", "tokens": ["New", "York wins"]}
    assert workspace.items.add(records(recut), "news").known == 1
    with pytest.raises(WordpathError, match="Nothing was imported"):
        workspace.items.add(records(recut | {"keep": [[1, 0]]}), "news")


def queued_for_ada(workspace, kind, collection, count):
    queue = workspace.queue
    return queue.items(queue.assignments.hold("Ada", kind, collection, count).held)


def test_topics_queue_their_best_sentences_first(workspace, untagged_analyzer):
    topics = sample_topics()
    workspace.items.add(topics, "news")
    best = [
        (record.item, record.item.sentences[sentences_to_annotate(topic)[rank]])
        for rank in (0, 1)
        for record in topics
        for topic in [untagged_analyzer.topic(record.item)]
    ]
    queued = queued_for_ada(workspace, "sentence", "news", 4)
    assert [(workspace.items.topic_of(each), each.item.sentences[0]) for each in queued] == best
    assert queued[0].item.group == topics[0].item.id


def test_export_import_export_gives_equal_bytes_and_topics(workspace, tmp_path):
    workspace.items.add(sample_topics(), "topics")
    workspace.items.add(records({"tokens": ["a", "b"], "keep": [[1, 0], [0, 1]]}), "masks")
    queued = queued_for_ada(workspace, "sentence", "topics", 4)
    queued += workspace.items.all("sentence", "masks")
    for number, stored in enumerate([*reversed(queued), *queued[:3]]):
        keep = (1,) * len(stored.item.sentences[0])
        workspace.labels.add(
            stored.key, Label(id=str(number), annotator="AB"[number % 2], keep=keep)
        )
    workspace.labels.add(queued[0].key, Label(id="revised", annotator="A", outcome="none"))
    exported = b"".join(export_lines(workspace.labels.current()))
    with Workspace.open(tmp_path / "empty") as other:
        other.items.add(read_bytes(exported, "labels.jsonl").records)
        assert b"".join(export_lines(other.labels.current())) == exported
        assert {r.item: r for r in other.labels.gold()} == {
            r.item: r for r in workspace.labels.gold()
        }
        assert other.items.collections() == workspace.items.collections()


def test_the_sample_is_left_out_unless_named(workspace):
    workspace.items.add_sample()
    stored = queued_for_ada(workspace, "cluster", "sample", 1)[0]
    workspace.labels.add(stored.key, Label(id="1", annotator="Ada", path=((0, 0),)))
    assert workspace.labels.gold() == workspace.labels.current() == []
    named = workspace.labels.gold(collection="sample")
    assert stored.item in [record.item for record in named]
    assert [workspace.labels.count_gold(None, name) for name in (None, "sample")] == [0, len(named)]
    assert not workspace.items.add_sample().items
    with pytest.raises(WordpathError, match="reserved"):
        workspace.items.add([replace(named[0], collection=None)], "sample")
