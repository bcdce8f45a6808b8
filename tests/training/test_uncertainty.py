import math
from dataclasses import asdict
from itertools import product

import pytest

from core.annotation.campaign_settings import Campaign, set_campaign
from core.annotation.importing import import_records, import_sample
from core.annotation.queue import assign_items
from core.compression import CrfModel
from core.compression.features import BIAS, CRF_TEMPLATES
from core.files import SAMPLE
from core.fusion import Reranker, WordGraph
from core.records import Label, Record, make_item
from core.systems import Model
from core.training import Examples, TrainingRequest
from core.training.jobs import worker
from core.training.uncertainty import keep_entropy, mean_entropy, narrow_margin, prioritise
from core.workspace import Workspace

TEXTS = ["Ferries sail", "Trains run", "Buses wait"]


@pytest.fixture
def workspace(tmp_path):
    with Workspace.open(tmp_path) as workspace:
        import_records(workspace, [Record(make_item("sentence", [text])) for text in TEXTS], "news")
        set_campaign(workspace, "sentence", Campaign(least_sure_first=True))
        yield workspace


def activate_a_crf_unsure_of(workspace, word):
    weights = {BIAS: 6.0, CRF_TEMPLATES.named(f"word[0:0]={word}"): -6.0}
    workspace.models.add("crf", Model("crf", CrfModel(weights, ((0, 0), (0, 0)))).to_json())


def first_offered(workspace, annotator):
    held = assign_items(workspace, annotator, "sentence", "news", 1).held
    return workspace.queue.items(held)[0].item.sentences[0].text


@pytest.mark.parametrize(("chances", "bits"), [([], 0), ([0, 1], 0), ([0.5], 1), ([0.5, 1], 0.5)])
def test_entropy_is_in_bits_and_takes_certainty(chances, bits):
    assert mean_entropy(chances) == bits


def test_keep_entropy_agrees_with_a_sum_over_all_masks(untagged_analyzer):
    sentence = untagged_analyzer.sentence(make_item("sentence", ["Old ferries sail slowly"]))
    model = CrfModel(
        {BIAS: 0.3, CRF_TEMPLATES.named("word[0:0]=old"): -2.0}, ((0.5, -0.2), (-0.4, 0.1))
    )
    scores = model.keep_scores(sentence)
    odds = {
        mask: math.exp(
            sum(score * kept for score, kept in zip(scores, mask, strict=True))
            + sum(model.transitions[mask[at]][mask[at + 1]] for at in range(3))
        )
        for mask in product((0, 1), repeat=4)
    }
    chances = [sum(odds[mask] * mask[at] for mask in odds) / sum(odds.values()) for at in range(4)]
    bits = sum(-p * math.log2(p) - (1 - p) * math.log2(1 - p) for p in chances)
    assert keep_entropy(sentence, model) == pytest.approx(bits / 4)


def test_the_margin_is_between_the_two_best_sentences(analyzer):
    texts = ["The old ferry sank near the port.", "The ferry sank on Monday in a storm."]
    graph, model = WordGraph(analyzer.cluster(make_item("cluster", texts))), Reranker()
    best, second = model.fuse(graph, 2)
    assert narrow_margin(graph, model) == pytest.approx(math.exp(best.cost - second.cost))
    assert narrow_margin(WordGraph(analyzer.cluster(make_item("cluster", ["Go"]))), model) == 0


def test_the_order_follows_the_active_model(workspace):
    for word, text in (("buses", "Buses wait"), ("trains", "Trains run")):
        activate_a_crf_unsure_of(workspace, word)
        prioritise(workspace, "sentence")
        assert first_offered(workspace, word) == text


def test_only_what_is_new_unjudged_and_wanted_is_measured(workspace):
    import_sample(workspace)
    judged, *others = (one.key for one in workspace.items.all("sentence", "news"))
    workspace.labels.add(judged, Label(id="one", annotator="ann", keep=(1, 0)))
    shares = []
    for kind in ("sentence", "sentence", "cluster"):
        prioritise(workspace, kind, shares.append)
    assert shares == [1.0]
    assert list(workspace.queue.priorities.get("sentence").by_key) == others


def test_training_renews_the_order(workspace):
    job, _ = workspace.jobs.start(asdict(TrainingRequest(["crf"], [SAMPLE])))
    worker.run_job(workspace, job.id, Examples(workspace.analyzer))
    priorities = workspace.queue.priorities.get("sentence")
    assert priorities.model == workspace.models.active_ids()["crf"]
    assert len(priorities.by_key) == len(TEXTS)


def test_a_replaced_model_stores_no_order(workspace):
    prioritise(workspace, "sentence", lambda _: activate_a_crf_unsure_of(workspace, "buses"))
    assert not workspace.queue.priorities.get("sentence").by_key
