import pytest

from core.errors import WordpathError
from core.files import read_sample
from core.records import Label, Record, make_item
from core.workspace import preview_import

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def sentence(text, id=None):
    return Record(make_item("sentence", [text], id=id))


def topics():
    return [Record(record.item) for record in read_sample() if record.item.kind == "topic"][:2]


def test_an_interruption_half_way_stores_nothing(workspace):
    def interrupt(step, share):
        if share >= 0.5:
            raise KeyboardInterrupt

    records = [sentence(f"Ferry {number} sails") for number in range(4000)]
    with pytest.raises(KeyboardInterrupt):
        workspace.items.add(records, "news", progress=interrupt)
    assert workspace.items.count() == 0
    assert workspace.items.add(records[:3], "news").summary == "Added 3 sentences."


@on_sqlite
def test_others_write_while_topics_are_ranked_and_their_items_are_respected(workspace):
    def importing(record):
        return lambda step, share: step == "Storing" or workspace.items.add([record], "news")

    mine = [*topics(), sentence("Rain fell", "a")]
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        workspace.items.add(mine, "news", progress=importing(sentence("Snow fell", "a")))
    assert [each.item.sentences[0].text for each in workspace.items.all()] == ["Snow fell"]
    same = sentence("Hail fell", "b")
    assert workspace.items.add([*topics(), same], "news", progress=importing(same)).known == 1


@on_sqlite
def test_more_jobs_store_the_same(workspace):
    workspace.items.add(topics(), "one")
    workspace.items.add(topics(), "two", jobs=2)
    one, two = ([each.item for each in workspace.items.all(None, name)] for name in ("one", "two"))
    assert one == two
    assert len(one) > 2


@on_sqlite
def test_a_preview_foresees_the_result_and_stores_nothing(workspace):
    workspace.items.add([sentence("Rain fell", "a")], "news")
    records = [sentence("Rain fell", "a"), sentence("Snow fell")]
    forecast = workspace.items.preview(records, "news").forecast
    assert forecast == "This would add 1 sentence. Already there: 1 item."
    assert preview_import(records, "news").forecast == "This would add 2 sentences."
    with pytest.raises(WordpathError, match=r'Nothing can be imported.* "a" in "news"'):
        workspace.items.preview([sentence("Hail fell", "a")], "news")
    assert workspace.items.count() == 1


def test_an_imported_name_is_the_annotator_who_is_here_in_another_case(workspace):
    for name, keep in (("bob", (1, 0)), ("Bob", (0, 1))):
        label = Label(id=name, annotator=name, keep=keep)
        workspace.items.add([Record(make_item("sentence", ["Rain fell"]), (label,))], "news")
    (record,) = workspace.labels.current()
    assert [(label.annotator, label.keep) for label in record.labels] == [("bob", (0, 1))]
