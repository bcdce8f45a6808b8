import json

import pytest

from core import compress
from core.cli import main
from core.compression import CrfModel, CrfSettings
from core.systems import Model

TEXT = "On Monday, Ana Ruiz, a baker, did not win."
DELETER = Model("crf", CrfModel({"bias": -1.0}, ((0, 0), (0, 0))))


@pytest.fixture
def wordpath(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    DELETER.save("crf.json")

    def run(command, content, *flags, code=0):
        (tmp_path / "in.txt").write_text(content, encoding="utf-8")
        assert main([command, "in.txt", *flags]) == code
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("", "Ana Ruiz did not win."),
        ("--keep BAKER --keep absent", "Ana Ruiz, a baker, did not win."),
        ("--keep monday --target 7", "On Monday, Ana Ruiz did not win."),
        ("--target 100%", TEXT),
        ("--target 9 --words 6", "Ana Ruiz did not win."),
        ("--preset paper --keep baker", "Baker"),
    ],
)
def test_compress_obeys_its_flags(wordpath, flags, text):
    printed = wordpath("compress", TEXT, "--model", "crf.json", *flags.split())
    assert (printed.out.strip(), printed.err) == (text, "")


@pytest.mark.parametrize("target", ["0", "0%", "120%", "nan%", "half", "2.5"])
def test_a_target_that_is_no_length_is_refused(wordpath, target):
    assert "is no length" in wordpath("compress", TEXT, "--target", target, code=2).err


def test_words_to_keep_win_over_a_limit_and_do_not_crowd_out_negation():
    result = compress(TEXT, model=DELETER, keep="Ana Ruiz", words=2)
    assert result.text == "Ana Ruiz did not win."
    assert "word limit" in result.note
    assert compress(TEXT, "keep-all", keep=["win"], words=2).text == "On win"


def test_a_model_of_the_paper_preset_obeys_no_tree():
    settings = CrfSettings(constrained=False)
    model = Model("crf", CrfModel({"bias": -1.0}, ((0, 0), (0, 0)), settings))
    assert sum(compress(TEXT, model=model).keep) == 1


def test_rouge_scores_each_record_and_an_empty_text_as_zero(wordpath):
    records = [
        {"id": "a", "text": "The leaks stopped", "references": ["The gas leak stopped."]},
        {"id": "b", "text": "", "references": ["The leak stopped."]},
        {"id": "c", "text": "No reference."},
    ]
    content = "\n".join(map(json.dumps, records))
    printed = wordpath("rouge", content, "--json")
    first, second = map(json.loads, printed.out.splitlines())
    assert list(first) == ["id", "rouge-1", "rouge-2", "rouge-su4"]
    assert first["rouge-1"] == pytest.approx({"recall": 0.75, "precision": 1, "f1": 6 / 7})
    assert second["rouge-2"] == {"recall": 0, "precision": 0, "f1": 0}
    assert "line 3" in printed.err
    mean = wordpath("rouge", content, "--no-stem").out.splitlines()[-1]
    assert mean.split()[:4] == ["mean", "ROUGE-1", "R", "0.2500"]
    assert "cannot be scored" in wordpath("rouge", "Plain text.", code=2).err
