from datetime import timedelta

import pytest

from core.errors import WordpathError
from core.formats import Record
from core.labelling import store_submissions
from core.text import make_item
from core.workspace import Campaign, Workspace, schema
from core.workspace.access import Visitor


def test_a_link_names_its_annotator_on_any_server_until_replaced_or_revoked(workspace):
    access = workspace.access
    first, other = access.make_link(" Zoe\u0308 "), access.make_link("Bo")
    with Workspace.open(workspace.folder) as second_server:
        assert second_server.access.visitor(first, "pw") == Visitor(False, "Zo\u00eb")
        renewed = access.make_link("Zo\u00eb")
        assert second_server.access.visitor(first, "pw") is None
        assert second_server.access.visitor(renewed, "") == Visitor(False, "Zo\u00eb")
    access.revoke("Zo\u00eb")
    assert [access.visitor(bad, "pw") for bad in (renewed, "", "\0\ud800")] == [None] * 3
    assert access.visitor(other, "another password") == Visitor(False, "Bo")
    states = [(link.annotator, link.revoked is None) for link in access.links()]
    assert states == [("Bo", True), ("Zo\u00eb", False)]


def test_the_organiser_stays_until_the_password_changes_or_the_sign_in_ends(workspace, monkeypatch):
    access, pauses = workspace.access, []
    monkeypatch.setattr("core.workspace.access.time.sleep", pauses.append)
    for typed, password in (("pass", "p\u00e4ss"), ("", "")):
        with pytest.raises(WordpathError, match="not the organiser's password"):
            access.sign_in(typed, password)
    secret, link = access.sign_in("p\u00e4ss", "p\u00e4ss"), access.make_link("Bo")
    assert pauses == [1, 1]
    assert access.visitor(secret, "p\u00e4ss") == Visitor(True, None)
    assert [access.visitor(secret, changed) for changed in ("new", "")] == [None, None]
    with workspace._database.read() as connection:
        tables = schema.metadata.tables.values()
        stored = ascii([connection.execute(table.select()).all() for table in tables])
    assert not [kept for kept in (secret, link, r"p\xe4ss") if kept in stored]
    access.sign_out(secret, "p\u00e4ss")
    assert access.visitor(secret, "p\u00e4ss") is None
    monkeypatch.setattr("core.workspace.access.SIGN_IN_LASTS", timedelta(seconds=-1))
    assert access.visitor(access.sign_in("pw", "pw"), "pw") is None


def test_annotators_label_the_campaign_and_what_it_gave_them_before(workspace):
    for name in ("old", "new", "private"):
        workspace.items.add([Record(make_item("sentence", ["Rain fell."], id=name))], name)
    workspace.access.note_opened("Ada", "sentence", "old")
    workspace.settings.set_campaign("sentence", Campaign("new"))
    stored = workspace.items.all("sentence")
    assert [each.collection for each in stored if workspace.access.may_see(each)] == ["new"]
    for annotator, allowed in (("Ada", {"old", "new"}), ("Bo", {"new"})):
        skip = {"seconds": 1, "outcome": "skip"}
        sent = [
            skip
            | {"id": annotator + each.item.id, "item": each.fingerprint, "name": each.item.id}
            | {"kind": "sentence", "collection": each.collection}
            for each in stored
        ]
        receipt = store_submissions(workspace, annotator, sent, confined=True)
        assert set(receipt.stored) == {annotator + name for name in allowed}
        assert len(receipt.refused) == 3 - len(allowed)


def test_the_name_of_the_organisers_gold_gets_no_link(workspace):
    with pytest.raises(WordpathError, match="decisions on gold"):
        workspace.access.make_link(" adjudicator ")
    assert workspace.access.links() == []
