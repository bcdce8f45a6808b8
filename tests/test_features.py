import gzip
import json
import pickle

import pytest

from core.compression import FEATURE_GROUPS, DocumentContext, document_frequencies
from core.compression.features import CRF_TEMPLATES, token_features
from core.fusion import FEATURE_SETS
from core.fusion.features.sentences import SENTENCE_TEMPLATES
from core.fusion.features.table import EDGE_TEMPLATES
from core.fusion.features.words import WORD_TEMPLATES, word_features
from core.records import make_item
from core.summary.concepts.features import CONCEPT_TEMPLATES, concept_features, in_personal_topics
from core.systems import Model
from core.text import Topic, from_tokens, untagged
from tests.fusion.graphs import graph_of
from tests.support import ROOT

TEXT = "Ana Ruiz, who leads the port, said that a=b {won} in Paris on Monday, because it rained."
MODEL_FILES = sorted(
    [*ROOT.glob("core/systems/starter_models/*.gz"), *ROOT.glob("tests/released/*/models/*.json")]
)


def assert_read_back(templates, features):
    assert features
    for feature in features:
        assert templates.named(feature.name) == feature


def test_a_computed_feature_is_the_one_that_its_name_is_read_as(analyzer):
    tagged = analyzer.sentence(make_item("sentence", [TEXT]))
    for sentence in tagged, untagged(from_tokens(["New York", "has", "10 000", "=", "cabs"])):
        counts = document_frequencies([[sentence], [sentence]])
        rows = token_features(sentence, FEATURE_GROUPS, DocumentContext(counts, 1.2))
        assert_read_back(CRF_TEMPLATES, {feature for row in rows for feature in row})
        concepts = concept_features(Topic(((sentence,), (sentence,))), counts)
        found = {feature for row in concepts.values() for feature in row}
        assert_read_back(CONCEPT_TEMPLATES, [*found, *map(in_personal_topics, found)])
    graph = graph_of(analyzer, TEXT, "Ana Ruiz won in Paris.")
    assert_read_back(WORD_TEMPLATES, word_features(graph).features)
    for feature_set in FEATURE_SETS.values():
        assert_read_back(EDGE_TEMPLATES, feature_set(graph).features)


@pytest.mark.parametrize("path", MODEL_FILES, ids=lambda path: path.name)
def test_a_model_file_is_written_as_it_was_read_and_all_its_features_have_plain_words(path):
    content = path.read_bytes()
    data = json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
    parameters = Model.from_json(data).parameters
    assert json.dumps(parameters.to_json()) == json.dumps(data["parameters"])
    for field in "weights", "word_weights", "sentence_weights":
        for feature in getattr(parameters, field, ()):
            for wording in feature.describe(), feature.heading():
                assert wording and not wording.startswith("the feature")
                assert "True" not in wording and "False" not in wording


@pytest.mark.parametrize(
    ("templates", "name", "wording"),
    [
        (CRF_TEMPLATES, "word[-1:-1]={x}", "words after “{x}”"),
        (CRF_TEMPLATES, "word[-2:-2]=<s>", "the two words at the start of a sentence"),
        (
            CRF_TEMPLATES,
            "head,relation=new york nsubj",
            "words that depend on “new york” as subject",
        ),
        (
            CRF_TEMPLATES,
            "fifth,entity=4 time",
            "words in the last fifth of the sentence that name a time",
        ),
        (CRF_TEMPLATES, "stop,documents=False 0", "content words that no other document uses"),
        (
            CONCEPT_TEMPLATES,
            "personal: quoted=True",
            "in reviews and the like, word pairs in quotes",
        ),
        (EDGE_TEMPLATES, "entity=", "words outside names"),
        (SENTENCE_TEMPLATES, "has a colon or dash", "sentences with a colon or dash"),
    ],
)
def test_features_in_plain_words(templates, name, wording):
    feature = templates.named(name)
    copy = pickle.loads(pickle.dumps(feature))
    assert (feature.describe(), copy.describe()) == (wording, wording)
    assert {feature: 1}[copy] == 1


@pytest.mark.parametrize(
    "name", ["{new}=1", "depth=deep", "stop=2", "bias=", "head", "path=True", ""]
)
def test_a_name_that_fits_no_template_is_kept(name):
    feature = CRF_TEMPLATES.named(name)
    assert (feature.name, feature.describe()) == (name, f"the feature “{name}”")
