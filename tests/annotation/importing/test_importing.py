import pytest

from core.annotation.importing import import_records, preview_import
from core.errors import WordpathError
from core.files import read_sample
from core.records import Label, Record, make_item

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
        import_records(workspace, records, "news", progress=interrupt)
    assert workspace.items.count() == 0
    assert import_records(workspace, records[:3], "news").summary == "Added 3 sentences."


@on_sqlite
def test_others_write_while_topics_are_ranked_and_their_items_are_respected(workspace):
    def importing(record):
        return lambda step, share: step == "Storing" or import_records(workspace, [record], "news")

    mine = [*topics(), sentence("Rain fell", "a")]
    with pytest.raises(WordpathError, match='sentence "a" in "news"'):
        import_records(workspace, mine, "news", progress=importing(sentence("Snow fell", "a")))
    assert [each.item.sentences[0].text for each in workspace.items.all()] == ["Snow fell"]
    same = sentence("Hail fell", "b")
    assert import_records(workspace, [*topics(), same], "news", progress=importing(same)).known == 1


@on_sqlite
def test_more_jobs_store_the_same(workspace):
    import_records(workspace, topics(), "one")
    import_records(workspace, topics(), "two", jobs=2)
    one, two = ([each.item for each in workspace.items.all(None, name)] for name in ("one", "two"))
    assert one == two
    assert len(one) > 2


@on_sqlite
def test_a_preview_foresees_the_result_and_stores_nothing(workspace):
    import_records(workspace, [sentence("Rain fell", "a")], "news")
    records = [sentence("Rain fell", "a"), sentence("Snow fell")]
    forecast = preview_import(workspace, records, "news").forecast
    assert forecast == "This would add 1 sentence. Already there: 1 item."
    assert preview_import(None, records, "news").forecast == "This would add 2 sentences."
    with pytest.raises(WordpathError, match=r'Nothing can be imported.* "a" in "news"'):
        preview_import(workspace, [sentence("Hail fell", "a")], "news")
    assert workspace.items.count() == 1


def test_an_imported_name_is_the_annotator_who_is_here_in_another_case(workspace):
    for name, keep in (("bob", (1, 0)), ("Bob", (0, 1))):
        label = Label(id=name, annotator=name, keep=keep)
        import_records(workspace, [Record(make_item("sentence", ["Rain fell"]), (label,))], "news")
    (record,) = workspace.labels.current()
    assert [(label.annotator, label.keep) for label in record.labels] == [("bob", (0, 1))]
