import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core.annotation.campaign_settings import CampaignSettings
from core.annotation.campaigns.organising import set_settings
from core.annotation.gold.workspace_gold import count_gold, read_gold
from core.annotation.importing import import_records
from core.annotation.queue import AnnotatorProgress, assign_items
from core.errors import WordpathError
from core.files import read_text
from core.records import Label


@pytest.fixture
def keys(workspace):
    lines = "\n".join(f"the cat saw the dog{number}" for number in range(6))
    records = read_text(lines, "sentence").records
    import_records(workspace, records[:4], "first")
    import_records(workspace, records[4:], "second")
    return [stored.key for stored in workspace.items.all()]


def label(id, annotator="Ada", outcome="answer", **fields):
    answer = {"keep": (1, 1, 1, 0, 1)} if outcome == "answer" else {}
    return Label(id=id, annotator=annotator, outcome=outcome, **answer | fields)


def test_a_revision_supersedes_and_a_resend_changes_nothing(workspace, keys):
    assert [workspace.labels.add(keys[0], label(id)) for id in "aba"] == [True, True, False]
    first, second = workspace.labels.history(keys[0])
    assert (first.supersedes, second.supersedes, second.text) == (None, "a", "the cat saw dog0")
    assert workspace.labels.current()[0].labels == (second,)


def test_an_old_export_does_not_undo_later_work(workspace, keys):
    workspace.labels.add(keys[0], label("new"))
    (record,) = workspace.labels.current()
    old = label("old", time=record.labels[0].time.replace(year=2001, day=1))
    import_records(workspace, [replace(record, labels=(old,))])
    assert workspace.labels.current() == [record]
    assert len(workspace.labels.history(keys[0])) == 2


def test_concurrent_writers_leave_one_chain_of_revisions(workspace, keys):
    with ThreadPoolExecutor(8) as pool:
        new = list(pool.map(lambda n: workspace.labels.add(keys[0], label(str(n // 2))), range(40)))
    history = workspace.labels.history(keys[0])
    assert sum(new) == len(history) == 20
    assert [each.supersedes for each in history] == [None, *(each.id for each in history[:-1])]
    assert workspace.labels.current()[0].labels == (history[-1],)


@pytest.mark.parametrize(
    "fields",
    [
        {"keep": (1,)},
        {"path": ((0, 0),)},
        {"annotator": " "},
        {"comment": "\ud83d"},
        {"seconds": float("nan")},
        {"outcome": "maybe"},
        {"dropped": (1,)},
    ],
)
def test_a_label_that_does_not_fit_is_refused(workspace, keys, fields):
    with pytest.raises(WordpathError):
        workspace.labels.add(keys[0], label("a", **fields))
    assert workspace.labels.history(keys[0]) == []


@pytest.mark.parametrize("seed", range(3))
def test_queue_and_gold_follow_a_plain_list_of_the_saves(workspace, keys, seed):
    set_settings(workspace, "sentence", CampaignSettings(annotators_per_item=3))
    draw = random.Random(seed).choice
    current = {}
    for number in range(25):
        key, name, outcome = draw(keys), draw(["Ada", "Bo"]), draw(["answer", "none", "skip"])
        saved = label(str(number), name, outcome)
        workspace.labels.add(key, saved)
        if outcome != "skip" or current.get((key, name), saved).outcome == "skip":
            current.pop((key, name), None)
            current[key, name] = saved
        for collection, scope in ((None, keys), ("second", keys[4:])):
            own = {k: each for (k, by), each in current.items() if by == name and k in scope}
            skips = sorted(k for k in own if own[k].outcome == "skip")
            queue, asked = workspace.queue, (name, "sentence", 3, collection)
            assert [s.item.key for s in queue.recent(*asked)] == list(own)[::-1][:3]
            progress = AnnotatorProgress(len(scope), len(own) - len(skips), len(skips))
            if collection:
                share = assign_items(workspace, name, "sentence", collection, len(scope))
                assert share.held == [k for k in scope if k not in own]
                assert (share.progress, sorted(share.open_skips)) == (progress, skips)
        earliest_last = reversed(current.items())
        gold = {k: each.id for (k, _), each in earliest_last if each.outcome == "answer"}
        assert {record.labels[0].id for record in read_gold(workspace)} == set(gold.values())
        assert count_gold(workspace) == len(gold)
