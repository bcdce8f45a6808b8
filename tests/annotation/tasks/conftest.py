import pytest

from core.annotation.importing import import_records
from core.records import Record, make_item
from core.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    """Holds the collection "news": sentences s0 to s29, of five tokens each."""
    items = [make_item("sentence", [f"Ferry {n} sailed today."], id=f"s{n}") for n in range(30)]
    with Workspace.open(tmp_path) as opened:
        import_records(opened, map(Record, items), "news")
        yield opened


@pytest.fixture
def submission(workspace):
    """Makes what the outbox would send for the sentence with a given number."""
    stored = workspace.items.all("sentence")

    def make(number, **changes):
        return {
            "id": f"label-{number}",
            "item": stored[number].fingerprint,
            "collection": "news",
            "kind": "sentence",
            "name": stored[number].item.id,
            "outcome": "answer",
            "answer": [1, 1, 1, 0, 1],
            "shown": {"guiding_words": [0]},
            "seconds": 2.5,
        } | changes

    return make
