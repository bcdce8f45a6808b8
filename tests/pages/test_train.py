from dataclasses import asdict, replace

import pytest

from core.annotation.importing import import_records, import_sample
from core.errors import WordpathError
from core.files import read_sample
from core.fusion import Reranker
from core.records import SAMPLE, Label, Record, make_item
from core.systems import Model, Recipe
from core.training import Examples
from core.training.gold import gold_instances
from core.training.jobs import worker
from core.training.jobs.launching import TrainingRequest
from core.training.jobs.warming import Trainer
from tests.pages.driving import click, html, shown, visit
from tests.training.habitual import articles_dropped, labelled_sentences
from ui.train.models import _read_upload

USUAL = Recipe().with_usual_start()


@pytest.fixture
def workspace(workspace, monkeypatch):
    monkeypatch.setattr("core.training.jobs.launching.warm_worker", lambda _: None)
    return workspace


@pytest.fixture
def requests(monkeypatch):
    made = []
    monkeypatch.setattr(
        "core.training.jobs.launching.start_training", lambda _, request: made.append(request)
    )
    return made


def test_the_form_starts_from_the_starter_but_not_for_the_papers(workspace, requests):
    item = make_item("cluster", ["Orla buys Tindle at last"], references=["Orla buys Tindle"])
    import_records(workspace, [Record(item)], "news")
    page = visit("5_Train")
    click(page, "Train")
    page.radio[0].set_value("paper").run()
    page.selectbox(key="paper-Edge features").set_value("2").run()
    click(page, "Train")
    usual, paper = requests
    assert (usual.recipe.start, usual.score) == ("starter", True)
    assert (paper.collections, paper.references) == (["news"], True)
    assert paper.learners == ["perceptron", "ssvm", "reranker"]
    assert paper.recipe == Recipe("paper", features="2")


def test_a_collection_of_topics_trains_the_summariser(workspace, requests):
    topic = next(one.item for one in read_sample() if one.item.kind == "topic")
    import_records(workspace, [Record(topic)], "topics")
    click(visit("5_Train"), "Train")
    assert [(one.learners, one.collections) for one in requests] == [(["guided"], ["topics"])]


def test_scores_outlast_a_cancelled_job_and_the_active_model_is_switched(workspace):
    import_records(workspace, labelled_sentences(articles_dropped)[:4], "news")
    job, _ = workspace.jobs.start(asdict(TrainingRequest(["crf"], None, USUAL, score=True)))
    worker.run_job(workspace, job.id, Trainer(Examples(workspace.analyzer)))
    cancelled, _ = workspace.jobs.start(job.request)
    workspace.jobs.cancel(cancelled.id)
    workspace.jobs.finish(cancelled.id)
    page = visit("5_Train")
    scores, models = (table.value for table in page.dataframe)
    assert models["Score (against the baseline)"][0].startswith(scores["Kept-word F1"].iloc[-1])
    page.selectbox(key="active-crf-1").set_value(0).run()
    assert workspace.models.active_ids() == {}
    page.selectbox(key="active-crf-0").set_value(1).run()
    assert workspace.models.active_ids() == {"crf": 1}


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b"wordpath-model", b"other"), (b'"origins":{}', b'"origins":3'), (b"}}\n", b"")],
)
def test_a_damaged_or_foreign_upload_is_refused(good, bad):
    model = Model("reranker", Reranker())
    assert _read_upload(model.to_bytes()) == model
    with pytest.raises(WordpathError):
        _read_upload(model.to_bytes().replace(good, bad))


def test_the_scores_are_those_of_the_active_models_and_of_no_earlier_one(workspace):
    def train(count, *learners):
        clusters = [one for one in read_sample() if one.item.kind == "cluster"][:count]
        import_records(workspace, clusters, "news")
        job, _ = workspace.jobs.start(
            asdict(TrainingRequest(list(learners), None, USUAL, score=True))
        )
        worker.run_job(workspace, job.id, Trainer(Examples(workspace.analyzer)))

    def seen():
        page = visit("5_Train")
        tables = {tab.label: list(tab.dataframe[0].value["System"]) for tab in page.tabs}
        return {label: names[4::2] for label, names in tables.items()}, html(page)

    train(2, "perceptron", "reranker")
    train(3, "reranker")
    tables, text = seen()
    assert tables == {"Fusion: model 3": ["Reranker"], "Fusion: model 1": ["Perceptron"]}
    assert "Trained in" in text
    workspace.models.add("reranker", Model("reranker", Reranker()).to_json())
    tables, text = seen()
    assert tables == {"Fusion: model 1": ["Perceptron"]}
    assert "not scored here: Reranker (model 4)" in text
    assert "On 3 clusters" not in text
    assert "Trained in" not in text
    workspace.models.activate(2)
    assert seen()[0] == {"Fusion: models 1, 2": ["Perceptron", "Reranker"]}
    for name in "perceptron", "reranker":
        workspace.models.deactivate(name)
    tables, text = seen()
    assert (tables, "starter unchanged." in text) == ({}, False)


def run(workspace, *learners, recipe=USUAL):
    job, _ = workspace.jobs.start(asdict(TrainingRequest(list(learners), None, recipe)))
    worker.run_job(workspace, job.id, Trainer(Examples(workspace.analyzer)))
    assert workspace.jobs.get(job.id).state == "done"


def test_train_leads_with_habits_and_unseen_text(workspace, analyzer):
    import_records(workspace, labelled_sentences(articles_dropped)[:20], "news")
    run(workspace, "crf")
    text = shown(visit("5_Train"))
    assert "wp-notice wp-success" in text
    assert "<li>Drops determiners" in text
    assert "<del>" in text.partition("After your labels")[2]


def test_an_unchanged_starter_gets_a_reason_and_no_green_box(workspace):
    import_records(workspace, labelled_sentences(articles_dropped)[:2], "news")
    run(workspace, "crf")
    text = shown(visit("5_Train"))
    assert "left the starter unchanged. There are too few" in text
    assert "wp-notice wp-success" not in text


def test_a_model_that_is_held_back_is_made_active_by_one_click(workspace):
    import_records(workspace, labelled_sentences(articles_dropped)[:2], "news")
    run(workspace, "crf", recipe=Recipe())
    page = visit("5_Train")
    assert "stored as model 1, but not made active" in shown(page)
    assert "wp-notice wp-success" not in shown(page)
    assert workspace.models.active_ids() == {}
    click(page, "Make model 1 active anyway")
    assert workspace.models.active_ids() == {"crf": 1}
    assert "not made active" not in shown(page)


def test_a_model_of_an_earlier_starter_opens_and_can_be_refitted(workspace, monkeypatch):
    made = []
    monkeypatch.setattr("ui.train.models.start_training", lambda _, request: made.append(request))
    import_records(workspace, labelled_sentences(articles_dropped)[:2], "news")
    run(workspace, "crf")
    assert "earlier starter" not in shown(visit("5_Train"))
    document = workspace.models.get(1)
    document["training"]["starter"] = "crf-00000000"
    workspace.models.add("crf", document)
    click(visit("5_Train"), "Refit model 2")
    assert made == [TrainingRequest(["crf"], ["news"], USUAL, score=True)]


def test_chosen_learners_outlast_new_labels_and_another_page(workspace, requests):
    import_records(workspace, labelled_sentences(articles_dropped)[:1], "a")
    page = visit("5_Train")
    clusters = [one for one in read_sample() if one.item.kind == "cluster"]
    import_records(workspace, clusters[:1], "b")
    assert page.run().multiselect(key="train-learners").value == [
        "perceptron",
        "ssvm",
        "reranker",
        "crf",
    ]
    page.multiselect(key="train-learners").set_value(["ssvm"]).run()
    page.multiselect(key="train-collections").set_value(["b"]).run()
    page.checkbox(key="train-score").uncheck().run()
    page.switch_page("pages/1_Data.py").run().switch_page("pages/5_Train.py").run()
    click(page, "Train")
    assert requests == [TrainingRequest(["ssvm"], ["b"], USUAL, score=False)]


def test_a_browser_that_still_shows_the_earlier_model_does_not_make_it_active_again(workspace):
    import_records(workspace, labelled_sentences(articles_dropped)[:2], "news")
    run(workspace, "crf")
    page = visit("5_Train")
    earlier = next(one for one in page.selectbox if one.label == "Active CRF").set_value(1)
    workspace.models.add("crf", workspace.models.get(1))
    page.run()
    earlier.run()
    assert workspace.models.active_ids() == {"crf": 2}


def test_a_habit_on_the_sample_is_not_drowned_by_its_own_labels(workspace, requests):
    import_sample(workspace)
    for one in workspace.items.all("sentence", SAMPLE)[:12]:
        keep = articles_dropped(one.item.sentences[0].words)
        workspace.labels.add(one.key, Label(id=f"ann{one.key}", annotator="ann", keep=keep))
    page = visit("5_Train")
    assert "the 12 sentences that you labelled in the sample" in shown(page)
    click(page, "Train on the sample")
    (request,) = requests
    assert (request.learners, page.session_state["compare-task"]) == (["crf"], "sentence")
    job, _ = workspace.jobs.start(asdict(replace(request, score=False)))
    worker.run_job(workspace, job.id, Trainer(Examples(workspace.analyzer)))
    text = shown(visit("5_Train"))
    assert "CRF: 12 labels." in text
    assert "<li>Drops determiners" in text
    assert len(gold_instances(workspace, "sentence", [SAMPLE], personal=False)) >= 100
    assert len(gold_instances(workspace, "cluster", [SAMPLE], personal=True)) == 30
