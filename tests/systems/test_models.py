import pytest

from core import Model, WordpathError
from core.systems import LEARNERS


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_file_gives_the_same_model(sample_models, tmp_path, name):
    sample_models[name].save(tmp_path / "model.json")
    assert Model.load(tmp_path / "model.json") == sample_models[name]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"weights": {}}', b"\x80\x04pickle", b"[" * 9999]
)
def test_a_foreign_file_is_refused(content):
    with pytest.raises(WordpathError, match="not a Wordpath model"):
        Model.from_bytes(content)


@pytest.mark.parametrize("name", LEARNERS)
def test_a_truncated_damaged_or_newer_model_is_refused(sample_models, name):
    with pytest.raises(WordpathError, match="cut off"):
        Model.from_bytes(sample_models[name].to_bytes()[:-40])
    document = sample_models[name].to_json()
    with pytest.raises(WordpathError, match="Upgrade"):
        Model.from_json(document | {"version": 99})
    field = "word_weights" if name == "reranker" else "weights"
    for weights in (None, {"x": "heavy"}, {"x": float("nan")}):
        with pytest.raises(WordpathError, match="damaged"):
            Model.from_json(document | {"parameters": document["parameters"] | {field: weights}})
