import json
from dataclasses import replace

import pytest

from core import WordpathError, summarize
from core.cli import main
from core.compression import PAPER_FEATURE_GROUPS, CrfModel
from core.compression.features import BIAS
from core.files import read_sample
from core.records import make_item
from core.summary import assembly as choosing
from core.systems import Model, Options, TrainingRecord, runner_for, systems_for
from core.systems.starters import starter_model
from core.text import tokenize, untagged

SYSTEMS = list(systems_for("summarize"))
TOPICS = [record.item for record in read_sample() if record.item.kind == "topic"]
AWKWARD_TOPICS = {
    "one sentence": ["The ferry sailed at dawn."],
    "identical": ["The ferry sailed at dawn."] * 4,
    "no shared word": ["Rain fell", "Markets rose sharply"],
    "only stop words": ["it is of the", "and so on"],
    "one word": ["Fire"],
    "one without a word": ["...", "The ferry sailed"],
    "only questions": ["Did the ferry sail at dawn?", "Why did it not sail?"],
}


def answer(name, topic, **options):
    options = Options(**options)
    return runner_for("summarize", name, preset=options.preset).answer(topic, options)


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_answers_awkward_topics(analyzer, untagged_analyzer, name):
    for one in (analyzer, untagged_analyzer):
        for case, documents in AWKWARD_TOPICS.items():
            assert answer(name, one.topic(make_item("topic", documents))).text, case
        assert "No sentence fits" in answer(name, one.topic(make_item("topic", ["?!"]))).note


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in SYSTEMS),
        ("guided", {"preset": "paper"}),
        ("guided", {"fused": True}),
    ],
)
def test_the_budget_holds_and_the_sources_spell_each_sentence(analyzer, name, options):
    topic = analyzer.topic(TOPICS[0])
    for words in (1, 12, 45):
        result = answer(name, topic, words=words, **options)
        assert untagged(tokenize(result.text)).word_count <= words
        assert bool(result.text) != ("Allow more words" in result.note)
        for sentence in result.sentences:
            tokens = [
                topic.documents[source.document][source.sentence].tokens[index]
                for source in sentence.sources
                for index in source.kept
            ]
            written = untagged(tokenize(sentence.text)).tokens
            # The paper's sentences can end in "a", which the final stop turns into an initial.
            assert sorted(one.lower.rstrip(".") for one in tokens if one.is_word) == sorted(
                one.lower.rstrip(".") for one in written if one.is_word
            )
    assert result.text
    assert answer(name, replace(topic, references=()), words=45, **options) == result


def test_a_solver_out_of_time_gives_a_summary_that_is_not_exact(analyzer, monkeypatch):
    monkeypatch.setattr(choosing, "SOLVER_SECONDS", 1e-9)
    result = answer("guided", analyzer.topic(TOPICS[0]), words=40)
    assert not result.exact
    assert 0 < sum(sentence.words for sentence in result.sentences) <= 40


def test_the_users_crf_is_at_work_unless_a_named_model_has_its_own(analyzer, sample_models):
    deletes_all = Model("crf", CrfModel({BIAS: -50.0}, ((0.0, 0.0), (0.0, 0.0))))
    guided, topic = sample_models["guided"], analyzer.topic(TOPICS[0])
    for active in ({"crf": deletes_all}, {"crf": deletes_all, "guided": guided}):
        runner = runner_for("summarize", source=active.get)
        assert runner.model.parameters.crf == deletes_all.parameters
    assert runner_for("summarize", model=guided, source=active.get).model == guided
    # Only a short budget calls for cuts.
    runner = runner_for("summarize", source={"crf": deletes_all}.get)
    assert runner.answer(topic, Options(words=14)).text != answer("guided", topic, words=14).text


def test_a_model_trained_on_references_summarises_from_the_command_line(analyzer, tmp_path, capsys):
    topics, model = tmp_path / "topics.jsonl", str(tmp_path / "model.json")
    documents = [" ".join(one.text for one in document) for document in TOPICS[0].documents]
    record = {"id": "t", "documents": documents, "references": TOPICS[0].references}
    topics.write_text(json.dumps(record), encoding="utf-8")
    main(["train", "guided", str(topics), "--out", model])
    training = Model.load(model).training
    assert (training.topics, list(training.origins)) == (1, [])
    main(["summarize", str(topics), "--model", model, "--words", "30", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["text"] == summarize(documents, model=model, words=30).text
    assert set(printed["sentences"][0]["sources"][0]) == {"document", "sentence", "kept"}


def test_documents_must_be_a_list():
    with pytest.raises(WordpathError, match="list of strings"):
        summarize("The ferry sailed.")


def paper_crf(active=(), model=None, preset="paper"):
    source = {one.system: one for one in active}.get
    return runner_for("summarize", None, model, source, preset).model.parameters.crf


def test_the_papers_preset_compresses_with_a_guided_crf_of_the_papers_features(sample_models):
    shipped = starter_model("guided", "paper")
    crf = shipped.parameters.crf
    assert (crf.settings.features, crf.settings.constrained) == (PAPER_FEATURE_GROUPS, False)
    assert shipped.training.topics
    assert paper_crf() == paper_crf(sample_models.values()) == crf
    assert paper_crf(model=starter_model("guided")) == crf
    documents = [" ".join(one.text for one in document) for document in TOPICS[0].documents]
    assert summarize(documents, preset="paper", words=20) == summarize(
        documents, model=shipped, words=20
    )


def test_the_papers_preset_takes_the_users_models_that_were_trained_with_it(sample_models):
    crf, guided = (
        replace(sample_models[name], training=TrainingRecord("paper")) for name in ("crf", "guided")
    )
    assert paper_crf([crf]) == crf.parameters
    assert paper_crf([crf, guided]) == guided.parameters.crf
    assert paper_crf([sample_models["crf"], guided], preset="default") == guided.parameters.crf
