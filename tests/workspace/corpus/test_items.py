import json
from dataclasses import replace

import pytest

from core.annotation.gold.workspace_gold import count_gold, read_gold
from core.annotation.importing import import_records, import_sample
from core.annotation.queue import assign_items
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
    first, second = (
        import_records(workspace, given, "news"),
        import_records(workspace, given, "news"),
    )
    assert first.summary == "Added 1 cluster, 1 sentence and 2 labels."
    assert second.summary == "Added nothing new. Already there: 2 items."
    assert [stored.item for stored in workspace.items.all()] == [record.item for record in given]
    assert workspace.items.collections() == [Collection("news", 1, 1, 0, 2)]
    assert workspace.items.count("cluster", "news") == 1


def test_a_conflict_is_named_and_stores_nothing(workspace):
    old, new, other = records(*({"id": i, "text": t} for i, t in ["ax", "ay", "bz"]))
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        import_records(workspace, [old, new], "news")
    import_records(workspace, [old], "news")
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        import_records(workspace, [other, new], "news")
    assert [stored.item for stored in workspace.items.all()] == [old.item]
    assert import_records(workspace, [new], "other").items == {"sentence": 1}


def test_other_tokens_are_a_conflict_only_with_labels(workspace):
    import_records(workspace, records({"id": "a", "tokens": ["New York", "wins"]}), "news")
    recut = {"id": "a", "tokens": ["New", "York wins"]}
    assert import_records(workspace, records(recut), "news").known == 1
    with pytest.raises(WordpathError, match="Nothing was imported"):
        import_records(workspace, records(recut | {"keep": [[1, 0]]}), "news")


def queued_for_ada(workspace, kind, collection, count):
    queue = workspace.queue
    return queue.items(assign_items(workspace, "Ada", kind, collection, count).held)


def test_topics_queue_their_best_sentences_first(workspace, untagged_analyzer):
    topics = sample_topics()
    import_records(workspace, topics, "news")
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
    import_records(workspace, sample_topics(), "topics")
    import_records(workspace, records({"tokens": ["a", "b"], "keep": [[1, 0], [0, 1]]}), "masks")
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
        import_records(other, read_bytes(exported, "labels.jsonl").records)
        assert b"".join(export_lines(other.labels.current())) == exported
        assert {r.item: r for r in read_gold(other)} == {r.item: r for r in read_gold(workspace)}
        assert other.items.collections() == workspace.items.collections()


def test_the_sample_is_left_out_unless_named(workspace):
    import_sample(workspace)
    stored = queued_for_ada(workspace, "cluster", "sample", 1)[0]
    workspace.labels.add(stored.key, Label(id="1", annotator="Ada", path=((0, 0),)))
    assert read_gold(workspace) == workspace.labels.current() == []
    named = read_gold(workspace, collection="sample")
    assert stored.item in [record.item for record in named]
    assert [count_gold(workspace, None, name) for name in (None, "sample")] == [0, len(named)]
    assert not import_sample(workspace).items
    with pytest.raises(WordpathError, match="reserved"):
        import_records(workspace, [replace(named[0], collection=None)], "sample")
