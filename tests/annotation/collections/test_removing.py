from dataclasses import replace

import pytest

from core.annotation import collections
from core.annotation.campaign_settings import CampaignSettings, get_campaign
from core.annotation.campaigns.completion import CompletionCodes, find_code
from core.annotation.campaigns.offers import collections_of
from core.annotation.campaigns.organising import set_settings, set_state
from core.annotation.export.files import export
from core.annotation.export.request import Request
from core.annotation.gold.review import review_labels
from core.annotation.gold.workspace_gold import adjudicate, count_gold, read_gold
from core.annotation.importing import import_records, import_sample
from core.annotation.queue import assign_items, campaign_progress
from core.annotation.tasks import store_submissions
from core.cli import main
from core.errors import WordpathError
from core.files import read_records
from core.records import Record, make_item
from core.training.gold import count_unjudged, gold_instances
from core.training.live.fitting import own_instances
from core.workspace import Collection, schema
from core.workspace.corpus.browsing import some_items
from core.workspace.corpus.search import search_items
from tests.annotation.collections.news import add_ferries, cluster, labelled, sentence, submission

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def everything(workspace):
    """What each reader of items or labels gives."""
    labels, database = workspace.labels, workspace.database
    seen = {
        "collections": workspace.items.collections(),
        "items": workspace.items.all(),
        "count": workspace.items.count(),
        "search": search_items(database, "ann"),
        "gold": read_gold(workspace, None),
        "history": labels.full_history(),
    }
    for content in ("labels", "gold", "history", "items"):
        seen[content, "export"] = export(workspace, Request(content)).content
    seen["bundle"] = export(workspace, Request("bundle", "bundle")).holds
    for kind in ("cluster", "sentence"):
        seen[kind] = (
            collections_of(workspace, kind),
            gold_instances(workspace, kind, references=True),
            own_instances(workspace, "ann", kind, in_sample=False),
            labels.adjudications(kind),
            count_gold(workspace, kind),
        )
        for name in ("news", "wrong"):
            review = review_labels(workspace, kind, name)
            seen[kind, name] = (
                assign_items(workspace, "newcomer", kind, name, 50).held,
                replace(campaign_progress(workspace, kind, name), held=0),
                (review.cases, str(review.agreement)),
                workspace.queue.recent("ann", kind, 50, name),
                some_items(database, kind, name, 50),
                count_unjudged(workspace, kind, name),
                (labels.any_saved(kind, name), labels.campaigns(name)),
            )
    return seen


def test_what_is_removed_is_as_if_never_imported_and_comes_back_whole(workspace):
    def add(name, id):
        texts = [f"Dam {id} burst today.", f"Dam {id} burst at dawn."]
        records = [sentence(id, texts[0], "ann", "bob"), cluster(id, texts, "ann", "bob")]
        import_records(workspace, [*records, cluster(f"{id}+", texts, references=texts)], name)
        for stored in (workspace.items.find(name, kind, id) for kind in ("cluster", "sentence")):
            adjudicate(workspace, stored.key, workspace.labels.history(stored.key)[0])

    add("news", "kept")
    without = everything(workspace)
    add("news", "single")
    add("wrong", "whole")
    whole, version = everything(workspace), workspace.labels.version()
    assert all(whole[name] != without[name] for name in whole)

    singles = [one for one in workspace.items.all() if one.item.id.startswith("single")]
    collections.remove_items(workspace, singles)
    collections.remove_collection(workspace, "wrong")
    assert everything(workspace) == without
    assert workspace.labels.version() != version
    assert collections.removed_collections(workspace) == [Collection("wrong", 2, 1, 0, 4)]

    collections.restore_all_items(workspace, "news")
    collections.restore_collection(workspace, "wrong")
    assert everything(workspace) == whole

    collections.remove_items(workspace, singles)
    collections.remove_collection(workspace, "wrong")
    collections.erase_items(workspace, singles)
    collections.erase_removed(workspace, "wrong", collections.erasable(workspace, "wrong"))
    assert everything(workspace) == without
    with workspace.database.read() as connection:
        rows = [
            *connection.execute(schema.items.select()),
            *connection.execute(schema.labels.select()),
        ]
    assert not any("single" in str(row) or "whole" in str(row) for row in rows)


def test_a_waiting_label_outlasts_renames_and_removal(workspace):
    add_ferries(workspace)
    first, second = workspace.items.all()[:2]
    set_settings(workspace, "sentence", CampaignSettings("news"))
    workspace.queue.note_opened("ann", "sentence", "news")
    set_state(workspace, "sentence", "closed")
    collections.rename_collection(workspace, "news", "old")
    collections.rename_collection(workspace, "old", "older")
    assert get_campaign(workspace, "sentence").settings.collection == "older"
    add_ferries(workspace)
    assert store_submissions(workspace, "ann", [submission(first)], confined=True).stored
    assert labelled(workspace, "older") == {"s0": ["ann"]}

    for name in ("news", "older"):
        collections.remove_collection(workspace, name)
    assert store_submissions(workspace, "ann", [submission(second)], confined=True).stored
    assert labelled(workspace) == {}
    collections.restore_collection(workspace, "older")
    assert labelled(workspace) == {"s0": ["ann"], "s1": ["ann"]}
    assert workspace.items.collections() == [Collection("older", 0, 4, 0, 2)]


@on_sqlite
def test_codes_follow_a_rename_and_count_work_on_removed_items(workspace):
    def codes_after(name, *numbers):
        stored = (workspace.items.find(name, "sentence", f"s{n}") for n in numbers)
        store_submissions(workspace, "ann", map(submission, stored))
        return CompletionCodes(workspace, "sentence", name).all()

    add_ferries(workspace, count=9)
    set_settings(workspace, "sentence", CampaignSettings(batch_size=2, completion_codes=True))
    (first,) = codes_after("news", 0, 1)
    collections.rename_collection(workspace, "news", "old")
    assert find_code(workspace, first.code) == replace(first, collection="old")
    collections.remove_items(workspace, workspace.items.all()[:1])
    assert [one.labels for one in codes_after("old", 2, 3)] == [2, 4]
    add_ferries(workspace)
    assert codes_after("news", 0, 1)[0].code != first.code


@on_sqlite
def test_an_import_takes_a_removed_name_and_leaves_removed_items_removed(workspace):
    import_records(workspace, [sentence("s0", "Wrong column", "ann")], "news")
    collections.remove_collection(workspace, "news")
    assert 'now called "news (removed)"' in add_ferries(workspace).summary
    with pytest.raises(WordpathError, match=r"in use.*news \(removed\)"):
        collections.restore_collection(workspace, "news")
    with pytest.raises(WordpathError, match="removed collection"):
        collections.rename_collection(workspace, "news", "news (removed)")
    collections.restore_collection(workspace, "news (removed)")
    assert labelled(workspace, "news (removed)") == {"s0": ["ann"]}

    gone = workspace.items.all(None, "news")[:1]
    collections.remove_items(workspace, gone)
    assert add_ferries(workspace).still_removed == ("s0",)
    collections.remove_collection(workspace, "news")
    collections.restore_collection(workspace, "news")
    assert workspace.items.count(None, "news") == 3
    import_records(workspace, [sentence("s0", "Mended text")], "news")
    with pytest.raises(WordpathError, match="another item has the id"):
        collections.restore_items(workspace, gone)


@on_sqlite
def test_an_export_from_before_a_rename_adds_nothing_twice(workspace, tmp_path):
    import_records(workspace, [sentence("a", "Rain fell.", "ann")], "news")
    (tmp_path / "labels.jsonl").write_bytes(export(workspace, Request()).content)
    collections.rename_collection(workspace, "news", "weather")
    import_records(workspace, read_records(tmp_path / "labels.jsonl").records)
    assert workspace.items.collections() == [Collection("weather", 0, 1, 0, 1)]


@on_sqlite
def test_the_sample_keeps_its_name(workspace):
    import_sample(workspace)
    before = workspace.items.collections()
    with pytest.raises(WordpathError, match="out of training"):
        collections.rename_collection(workspace, "sample", "mine")
    collections.remove_collection(workspace, "sample")
    import_sample(workspace)
    assert (workspace.items.collections(), collections.removed_collections(workspace)) == (
        before,
        [],
    )


def test_a_topic_takes_its_sentences_along(workspace):
    texts = [f"The ferry strike in port {n} ended after long talks on Monday." for n in range(3)]
    import_records(workspace, [Record(make_item("topic", texts, id="t"))], "news")
    topic, sentences = workspace.items.all("topic"), workspace.items.all("sentence")
    collections.remove_items(workspace, sentences[:1])
    collections.remove_items(workspace, topic)
    assert workspace.items.count() == 0
    collections.rename_collection(workspace, "news", "ports")
    collections.restore_items(
        workspace, collections.named_items(workspace, "ports", ["t"], None, removed=True)
    )
    back = workspace.items.all("sentence")
    assert [one.item for one in back] == [one.item for one in sentences[1:]] != []
    assert workspace.items.topic_of(back[0]) == topic[0].item


@on_sqlite
def test_the_command(workspace, capsys, tmp_path):
    def run(*words, code=0):
        assert main([*words, "--workspace", str(workspace.folder)]) == code
        return "".join(capsys.readouterr())

    add_ferries(workspace)
    run("collections", "rename", "news", "ferries")
    assert run("collections", "--json").startswith('{"name": "ferries", "clusters": 0')
    run("collections", "remove", "ferries", "--item", "s0", "s1")
    run("collections", "restore", "ferries", "--item", "s1")
    assert run("collections") == "ferries: 3 sentences\n"
    assert "Add --yes" in run("collections", "erase", "ferries", code=2)
    assert "Erased 1 sentence" in run("collections", "erase", "ferries", "--yes")
    assert "Nothing of" in run("collections", "erase", "ferries", "--yes", code=2)
    assert "It has: ferries" in run("collections", "remove", "news", code=2)
    assert "OLD NEW" in run("collections", "rename", "ferries", code=2)
    (file := tmp_path / "ferries.txt").write_text("Ferry 1 sailed today.\n", encoding="utf-8")
    replacing = "import", str(file), "--as", "sentences", "--replace"
    assert "would remove 2 sentences" in run(*replacing, "--dry-run")
    assert "Removed 2 sentences" in run(*replacing)
    run("collections", "remove", "ferries")
    assert run("collections", "--json") == ""
    assert "ferries (removed collection): 1 sentence" in run("collections", "--removed")
