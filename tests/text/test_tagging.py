import subprocess

import pytest

from core.files import read_sample
from core.records import Analyzer, make_item
from core.text import analysis, tagging, tagging_worker
from core.text.pipelines import find_pipeline
from core.worker_process import start_worker

ITEMS = [one.item for one in read_sample() if one.item.kind == "cluster"]


@pytest.fixture
def process():
    with start_worker(tagging_worker.__name__, subprocess.PIPE) as started:
        yield started
        started.kill()


def with_worker(process, store=None):
    analyzer = Analyzer(store)
    analyzer.worker = tagging_worker.TaggingWorker(process)
    return analyzer


def test_stepping_the_parsers_gives_what_spacy_gives():
    nlp = tagging._load(find_pipeline("en"))
    sentences = [("Go",), *(one.words for item in ITEMS for one in item.sentences)][:150]
    ours, theirs = ([tagging._prepare(nlp, words)[0] for words in sentences] for _ in range(2))
    found = [doc.to_json() for doc in tagging._annotate(nlp, ours)]
    assert found == [doc.to_json() for doc in nlp.pipe(theirs)]
    assert any(doc["ents"] for doc in found)


def test_a_worker_does_all_the_tagging_and_ends_with_its_command(analyzer, process, monkeypatch):
    class Store(dict):
        def get_many(self, keys):
            return {key: self[key] for key in keys if key in self}

        put_many = dict.update

    unordered = make_item("cluster", ["Zoë’s café reopens.", "The café is open again."])
    items = [ITEMS[3], unordered, ITEMS[0], ITEMS[3]]
    expected = [analyzer.cluster(item) for item in items]
    monkeypatch.setattr(analysis, "tag_sentences", None)
    monkeypatch.setattr(tagging_worker, "tag_sentences", None)
    store = Store()
    helped = with_worker(process, store)
    helped.prepare(ITEMS + ITEMS[:2])
    assert [helped.cluster(item) for item in items] == expected
    helped.wait_for_worker()
    assert Analyzer(store).cluster(ITEMS[-1]) == helped.cluster(ITEMS[-1])
    process.stdin.close()
    assert process.wait(60) == 0


def test_the_work_of_a_worker_that_ends_is_done_without_it(analyzer, process):
    helped = with_worker(process)
    helped.prepare(ITEMS[:2])
    process.kill()
    process.wait()
    assert [helped.cluster(item) for item in ITEMS[:3]] == [*map(analyzer.cluster, ITEMS[:3])]
