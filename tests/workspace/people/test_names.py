import pytest

from core.annotation.importing import import_records
from core.errors import WordpathError
from core.records import Label, Record, make_item
from core.workspace.people.annotators import stored_spellings

SPELLINGS = [
    ("bob", "Bob", " BOB\t", "\uff22ob", "bob\u200b", "\ufeffbob"),
    ("Zo\u00eb Strau\u00df", "zoe\u0308  STRAUSS", "ZO\u00cb\u00a0strau\u00df"),
    ("Zoe Strauss",),
    ("\u039d\u03af\u03ba\u03bf\u03c2", "\u039d\u038a\u039a\u039f\u03a3"),
]


def test_every_spelling_of_a_name_means_the_first(workspace):
    for spellings in SPELLINGS:
        assert {workspace.access.annotator(typed) for typed in spellings} == {spellings[0]}


def test_an_invisible_name_is_blank(workspace):
    with pytest.raises(WordpathError, match="blank"):
        workspace.access.annotator("\u200b")


def test_spellings_that_are_stored_apart_keep_their_labels(workspace):
    labels = (
        Label(id="1", annotator="bob", keep=(1, 0)),
        Label(id="2", annotator="Bob", keep=(0, 1)),
    )
    import_records(workspace, [Record(make_item("sentence", ["Rain fell"]), labels)], "news")
    assert [*map(workspace.access.annotator, ("bob", "Bob", "BOB"))] == ["bob", "Bob", "bob"]
    (record,) = workspace.labels.current()
    assert {label.annotator: label.text for label in record.labels}.keys() == {"bob", "Bob"}


def test_a_file_takes_the_workspaces_spelling_unless_it_holds_two(workspace):
    workspace.access.annotator("bob")
    with workspace.database.read() as connection:
        assert stored_spellings(connection, ["Bob", "Cy"]) == {"Bob": "bob", "Cy": "Cy"}
        assert stored_spellings(connection, ["Bob", "BOB"]) == {"Bob": "Bob", "BOB": "BOB"}
