import json
import os
import subprocess
import sys

import pycrfsuite
import pytest

from core.compression import (
    FEATURE_GROUPS,
    CrfModel,
    CrfSettings,
    DocumentContext,
    best_compressions,
    document_frequencies,
    keep_probabilities,
    train_crf,
)
from core.compression.features import BIAS, TAGGED, token_features
from core.errors import WordpathError
from core.files import read_sample
from core.records import make_item
from core.text import from_tokens, untagged
from tests.support import ROOT


def example(text):
    """Words in brackets are deleted."""
    words = text.split(" ")
    sentence = untagged(from_tokens([word.strip("[]") for word in words]))
    return sentence, [int(word[0] != "[") for word in words]


EXAMPLES = [
    example("the mill closed [on] [Monday]"),
    example("[on] [Friday] the [old] ferry sank"),
    example("a [very] [old] bridge fell [on] [Monday]"),
    example("prices rose [very] [fast]"),
]
SETTINGS = CrfSettings(l2=0.1, iterations=200)


def feature_names(sentence):
    return [[one.name for one in row] for row in token_features(sentence, FEATURE_GROUPS)]


def test_best_mask_and_marginals_equal_crfsuites(tmp_path):
    parameters = {"c2": SETTINGS.l2, "feature.possible_states": True}
    trainer = pycrfsuite.Trainer("lbfgs", parameters, verbose=False)
    for sentence, keep in EXAMPLES:
        trainer.append(feature_names(sentence), list(map(str, keep)))
    trainer.train(str(tmp_path / "crf"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "crf"))
    model = train_crf(EXAMPLES, SETTINGS)
    for text in ("the old mill fell on Friday", "a ferry rose very fast", "prices sank"):
        sentence, _ = example(text)
        labels = tagger.tag(feature_names(sentence))
        marginals = [tagger.marginal("1", at) for at in range(len(sentence))]
        [best] = best_compressions(sentence, model, constrained=False)
        assert best.keep == tuple(map(int, labels))
        assert keep_probabilities(sentence, model) == pytest.approx(marginals, abs=1e-3)


def test_progress_reports_a_falling_loss():
    reports = []
    train_crf(EXAMPLES, progress=lambda *report: reports.append(report))
    passes = [round(share * CrfSettings().iterations) for share, _ in reports]
    assert passes == list(range(1, len(reports) + 1))
    assert reports[-1][1] < reports[0][1]


@pytest.mark.parametrize("text", ["the mill closed [on] [Monday]", "the mill closed on Monday"])
def test_one_label_is_learned(text):
    sentence, keep = example(text)
    model = train_crf([(sentence, keep)])
    assert list(best_compressions(sentence, model, constrained=False)[0].keep) == keep


def test_odd_tokens_are_learned():
    sentence = untagged(from_tokens(["a\nb", "-->", "x:2", "é\0"]))
    model = train_crf([(sentence, [1, 0, 1, 0])], SETTINGS)
    assert best_compressions(sentence, model, constrained=False)[0].keep == (1, 0, 1, 0)


@pytest.mark.parametrize("examples", [[], [example("[all] [gone]")], [(EXAMPLES[0][0], [1])]])
def test_examples_that_teach_nothing_are_refused(examples):
    with pytest.raises(WordpathError):
        train_crf(examples)


def test_each_feature_group_adds_its_own_features(analyzer):
    sentence = analyzer.sentence(make_item("sentence", ["Ana Ruiz said that Paris won on Monday."]))
    context = DocumentContext(document_frequencies([[sentence], [sentence]]), salience=1.2)
    seen = {BIAS, TAGGED}
    for group in FEATURE_GROUPS:
        names = {name for token in token_features(sentence, [group], context) for name in token}
        assert names & seen == {BIAS, TAGGED} != names
        seen |= names


def test_a_model_trained_with_tags_also_works_without(analyzer):
    tagged = [
        (analyzer.sentence(make_item("sentence", [sentence.text])), keep)
        for sentence, keep in EXAMPLES
    ]
    model = train_crf(tagged, SETTINGS)
    for sentence, keep in EXAMPLES:
        assert list(best_compressions(sentence, model, constrained=False)[0].keep) == keep


def test_a_model_survives_json():
    model = train_crf(EXAMPLES, CrfSettings(features=("words",)))
    assert CrfModel.from_json(json.loads(json.dumps(model.to_json()))) == model


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"weights": []},
        {"weights": {"bias": "1"}},
        {"weights": {"bias": float("nan")}},
        {"transitions": [[0, 0]]},
        {"settings": {"features": ["colour"]}},
        {"settings": None},
    ],
)
def test_a_malformed_model_is_refused(change):
    with pytest.raises(WordpathError, match="not a CRF model"):
        CrfModel.from_json(train_crf(EXAMPLES).to_json() | change)


@pytest.mark.parametrize("data", [None, [], {}, "text"])
def test_foreign_data_is_refused(data):
    with pytest.raises(WordpathError, match="not a CRF model"):
        CrfModel.from_json(data)


def test_both_trainers_reach_the_same_weights(untagged_analyzer):
    records = [record for record in read_sample() if record.item.kind == "sentence"][:15]
    examples = [(untagged_analyzer.sentence(one.item), one.labels[0].keep) for one in records]
    ours, theirs = (
        train_crf(examples, CrfSettings(l2=1.0, iterations=500, crfsuite=crfsuite))
        for crfsuite in (False, True)
    )
    for sentence, _ in examples:
        expected = keep_probabilities(sentence, theirs)
        assert keep_probabilities(sentence, ours) == pytest.approx(expected, abs=0.01)


def test_retraining_extracts_only_the_new_sentences_features(monkeypatch):
    first = train_crf(EXAMPLES, SETTINGS)
    extracted = []

    def spy(sentence, *arguments):
        extracted.append(sentence.text)
        return token_features(sentence, *arguments)

    monkeypatch.setattr("core.compression.crf.training.token_features", spy)
    assert train_crf(EXAMPLES, SETTINGS) == first
    train_crf([*EXAMPLES, example("hail fell [today]")], SETTINGS)
    assert extracted == ["hail fell today"]


def test_crfsuite_trains_in_a_temporary_folder_that_the_locale_cannot_spell(tmp_path):
    folder = tmp_path / os.fsdecode("José".encode())
    folder.mkdir()
    script = """if True:
        from core.compression import CrfSettings, train_crf
        from core.text import from_tokens, untagged
        example = untagged(from_tokens(["rain", "again"])), [1, 0]
        weights = train_crf([example], CrfSettings(crfsuite=True)).to_json()["weights"]
        assert weights["word[0:0]=rain"] > 0 > weights["word[0:0]=again"]
    """
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | ascii_only | {"TMPDIR": str(folder)}
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)
