"""A pilot and a main run on one collection, with the same people."""

import io
import json
import zipfile
from dataclasses import replace

import pytest

from core.annotation.campaign_settings import CampaignSettings, find_campaign, get_campaign
from core.annotation.campaigns import organising
from core.annotation.campaigns.completion import find_code
from core.annotation.campaigns.offers import campaigns_of
from core.annotation.export import Request, export
from core.annotation.gold.review import review_labels
from core.annotation.gold.workspace_gold import count_gold, read_gold
from core.annotation.importing import import_records
from core.annotation.queue import assign_items, campaign_progress
from core.annotation.tasks import Request as Wanted
from core.annotation.tasks import next_batch, store_submissions
from core.cli import main
from core.errors import WordpathError
from core.files import read_bytes
from core.workspace import Workspace, queue
from core.workspace.corpus.counts import recount

SHORT, LONG = [1, 0, 1, 0, 1], [1, 1, 1, 0, 1]


def start(workspace, name, people=(), **settings):
    settings = CampaignSettings(
        "news", 1, instructions=f"={name} rules", everyone=not people, **settings
    )
    return organising.start_campaign(workspace, name, "sentence", settings, people)


@pytest.fixture
def give(workspace, submission):
    def give(campaign, annotator, number, answer=LONG):
        sent = submission(
            number,
            id=f"{campaign.id}-{annotator}-{number}",
            answer=answer,
            revises=None,
            campaign=campaign.id,
            instructions=campaign.instructions_version,
        )
        receipt = store_submissions(workspace, annotator, [sent], confined=True)
        return receipt.stored == [sent["id"]] and not receipt.set_aside

    return give


@pytest.fixture
def both(workspace, give):
    pilot, run = start(workspace, "Pilot of Ann"), start(workspace, "Main")
    assert give(pilot, "ann", 0, SHORT) and give(pilot, "ann", 1) and give(pilot, "bob", 0, SHORT)
    assert assign_items(workspace, "ann", run.id, "news", 2).held == [1, 2]
    assert give(run, "ann", 0, LONG)
    return pilot, run


def rows(workspace, content="labels", campaign=None):
    made = export(workspace, Request(content, campaign=campaign and campaign.id))
    return [*map(json.loads, made.content.splitlines())]


def test_each_keeps_its_label_and_fills_its_own_places(workspace, both):
    pilot, run = both
    assert [campaign_progress(workspace, one.id, "news").finished for one in both] == [2, 1]
    assert [
        (row["campaign"], row["current"], row["supersedes"])
        for row in rows(workspace, "history")
        if row["annotator"] == "ann" and row["item"] == "s0"
    ] == [(pilot.id, True, ""), (run.id, True, "")]
    assert [len(rows(workspace, campaign=one)) for one in (pilot, run, None)] == [3, 1, 4]
    assert [rows(workspace, "gold", one)[0]["keep"] for one in both] == [SHORT, LONG]
    assert [count_gold(workspace, campaign=one.id) for one in both] == [2, 1]
    history = next_batch(workspace, "ann", run.id, "news", Wanted()).history
    assert [label["answer"] for label in history] == [LONG]


def test_across_campaigns_a_person_votes_once_with_the_later_answer(workspace, both):
    case = review_labels(workspace, "sentence").cases[0]
    assert sorted((one.annotator, list(one.keep)) for one in case.compared) == [
        ("ann", LONG),
        ("bob", SHORT),
    ]
    assert review_labels(workspace, "sentence", None, both[0].id).agreement["f1"] == 1
    workspace.labels.leave_out("bob")
    assert list(read_gold(workspace)[0].labels[0].keep) == LONG


@pytest.mark.parametrize("state", ["paused", "closed"])
def test_a_waiting_label_is_stored_with_the_instructions_that_it_had(workspace, give, state):
    pilot = start(workspace, "Pilot")
    workspace.queue.note_opened("ann", pilot.id, "news")
    organising.set_settings(workspace, pilot.id, replace(pilot.settings, instructions="Anew"))
    organising.set_state(workspace, pilot.id, state)
    assert give(pilot, "ann", 0)
    assert not give(pilot, "newcomer", 0)
    assert [row["instructions_text"] for row in rows(workspace)] == ["=Pilot rules"]
    versions = organising.instruction_versions(workspace, get_campaign(workspace, pilot.id))
    assert [*versions.values()] == ["=Pilot rules", "Anew"]


def test_a_campaign_is_for_its_people_and_the_built_in_one_gives_way(workspace, give, submission):
    workspace.access.make_link("Ann")
    pilot = start(workspace, "Pilot", ["ann"])
    assert [pilot in campaigns_of(workspace, name) for name in ("Ann", "bob")] == [True, False]
    assert (give(pilot, "Ann", 0), give(pilot, "bob", 0)) == (True, False)
    assert store_submissions(workspace, "bob", [submission(0)], confined=True).refused
    with pytest.raises(WordpathError, match="already"):
        start(workspace, " pilot")


def test_a_built_in_campaign_that_was_set_up_stays_open(workspace):
    organising.set_settings(workspace, "sentence", CampaignSettings("news"))
    start(workspace, "Pilot")
    assert get_campaign(workspace, "sentence").state == "open"


@pytest.mark.parametrize("revoked", [True, False])
def test_the_places_of_someone_revoked_or_left_out_are_filled_again(workspace, give, revoked):
    run = start(workspace, "Main")
    workspace.access.make_link("ann")
    give(run, "ann", 0)
    assert assign_items(workspace, "ann", run.id, "news", 2).held == [2, 3]
    with Workspace.open(workspace.folder) as other_server:
        if revoked:
            other_server.access.revoke("ann")
        else:
            other_server.labels.leave_out("ann")
    assert assign_items(workspace, "bob", run.id, "news", 3).held == [1, 2, 3]
    organising.set_state(workspace, run.id, "closed")
    assert campaign_progress(workspace, run.id, "news").finished == revoked
    organising.set_state(workspace, run.id, "open")
    workspace.access.make_link("ann", same_person=True)
    workspace.labels.leave_out("ann", False)
    assert assign_items(workspace, "bob", run.id, "news", 2).held == [4, 5]


def test_the_queue_follows_a_change_that_appends_nothing(workspace):
    assert campaign_progress(workspace, "sentence", "news").items == 30
    with workspace.database.write() as connection:
        connection.exec_driver_sql("UPDATE items SET collection = 'other' WHERE id = 's0'")
        for name in ("news", "other"):
            recount(connection, name)
        queue.invalidate_queue(connection)
    assert campaign_progress(workspace, "sentence", "news").items == 29


def test_each_campaign_has_its_own_codes(workspace, give):
    codes = []
    for name in ("Pilot", "Main"):
        campaign = start(workspace, name, batch_size=1, completion_codes=True)
        give(campaign, "ann", 0)
        codes += next_batch(workspace, "ann", campaign.id, "news", Wanted()).codes
        assert find_code(workspace, codes[-1].code).campaign == campaign.id
    assert len({each.code for each in codes}) == 2


@pytest.mark.parametrize(
    ("content", "format"), [("history", "jsonl"), ("labels", "csv"), ("bundle", "bundle")]
)
def test_campaigns_come_back_from_an_export(workspace, both, tmp_path, content, format):
    made = export(workspace, Request(content, format)).content
    records = read_bytes(made, "labels." + format.replace("bundle", "zip")).records
    assert import_records(workspace, records).labels == 0
    with Workspace.open(tmp_path / "other") as other:
        import_records(other, records)
        assert export(other, Request(content, format)).content == made
        run = find_campaign(other, "main")
        assert (run.id, run.state, run.instructions) == (both[1].id, "closed", "=Main rules")
        compared = review_labels(other, "sentence").cases[0].compared
        assert sorted(list(one.keep) for one in compared) == [SHORT, LONG]


def test_a_bundle_has_the_instructions_and_no_campaign_called_after_a_person(workspace, both):
    made = export(workspace, Request("bundle", "bundle", campaign=both[0].id))
    with zipfile.ZipFile(io.BytesIO(made.content)) as bundle:
        (version,) = json.loads(bundle.read("instructions.json"))
    assert (version["campaign_name"], version["text"]) == (both[0].id, "=Pilot of Ann rules")
    assert any("instructions" in note and "ann" in note for note in made.notes)


def test_the_commands(workspace, give, tmp_path, capsys):
    def run(*arguments, code=0):
        assert main([*arguments, f"--workspace={workspace.folder}"]) == code
        return [*map(json.loads, capsys.readouterr().out.splitlines())]

    (text := tmp_path / "rules.txt").write_text("Be brief.")
    run("campaigns", "start", "Pilot", "--task=pick", "--collection=news", code=2)
    run("campaigns", "start", "Pilot", "--task=delete", "--collection=news", "--add=ann", "--json")
    run("campaigns", "set", "pilot", "--rename=Trial", f"--instructions={text}", "--json")
    give(find_campaign(workspace, "Trial"), "ann", 0)
    (facts,) = run("campaigns", "pause", "Trial", "--json")
    assert run("campaigns", "--json")[-1] == facts
    assert (facts["state"], facts["people"], facts["places_filled"]) == ("paused", ["ann"], 1)
    assert facts["versions"][facts["instructions"]] == "Be brief."
    assert [row["campaign_name"] for row in run("export", "--campaign=trial")] == ["Trial"]
    assert run("export", "--campaign=Delete words") == []
    assert run("agreement", "--campaign=Trial", "--json")[0]["deletions"]["items"] == 0
    run("export", "--campaign=Pilot", code=2)
