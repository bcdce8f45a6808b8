import errno
import json
import os
import subprocess

import pytest
import spacy

from core.errors import WordpathError
from core.fusion import Reranker, WordGraph
from core.records import Analyzer, make_item
from core.text import analysis, pipelines, untagged_notice, write


def written(analyzer, *texts):
    return [write(one.tokens) for one in analyzer.cluster(make_item("cluster", texts)).sentences]


def test_every_case_of_a_headline_is_written_alike(untagged_analyzer):
    ordinary = "Orla unveils new iPad rival in Ostrabury"
    copies = ordinary, "Orla Unveils New iPad Rival In Ostrabury", ordinary.upper()
    assert written(untagged_analyzer, *copies) == [ordinary] * 3


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        (
            "White House Plans Long-Delayed Vote In May",
            "White House plans long-delayed vote in May",
        ),
        ("NASA Says Probe May Land On Friday", "NASA says probe may land on Friday"),
        ("STORM HITS US COAST AS CEO FLEES TARNWICK", "Storm hits US coast as CEO flees Tarnwick"),
    ],
)
def test_a_lone_headline_gets_ordinary_case(untagged_analyzer, headline, expected):
    assert written(untagged_analyzer, headline) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Coach Don Trull joined the College Football Hall of Fame.",
        "He is now in the Hall of Fame.",
    ],
)
def test_long_names_do_not_make_a_headline_of_a_sentence(untagged_analyzer, text):
    assert written(untagged_analyzer, text) == [text]


def test_a_name_does_not_capitalise_its_common_words_elsewhere(untagged_analyzer):
    texts = "Police raid Quillstone Bank today", "Former Bank Chief Leaves Quillstone Bank"
    assert written(untagged_analyzer, *texts)[1] == "Former bank chief leaves Quillstone Bank"


def test_our_tokens_get_one_tree(analyzer):
    text = "Orla Unveils White-Hot $1.1bn Plan. It Doesn't Work"
    sentence = analyzer.sentence(make_item("sentence", [text]))
    (root,) = [index for index, token in enumerate(sentence.tokens) if token.head < 0]
    assert sentence.subtree(root) == list(range(len(sentence)))
    assert sentence.root == root
    assert sorted(sentence.top_down) == list(range(len(sentence)))
    assert sentence.depths == tuple(len(sentence.ancestry(at)) - 1 for at in range(len(sentence)))
    assert sentence.tokens[1].is_verb
    assert sentence.text == text


def test_stored_tags_are_used_instead_of_the_tagger(analyzer, monkeypatch):
    class Store(dict):
        def get_many(self, keys):
            return {key: self[key] for key in keys if key in self}

        put_many = dict.update

    store, item = Store(), make_item("sentence", ["The ferry sailed late."])
    first = Analyzer(store).sentence(item)
    monkeypatch.setattr(analysis, "tag_sentences", None)
    assert Analyzer(store).sentence(item) == first


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(pipelines.PIPELINE_VARIABLE, raising=False)
    monkeypatch.setattr(pipelines, "_installed", list)


def fake_pipeline(folder, language="en"):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    meta = {"lang": language, "name": "tiny", "version": "1"}
    (folder / "meta.json").write_text(json.dumps(meta), encoding="utf-8")


@pytest.mark.parametrize(("micromamba", "program"), [("/bin/mm", "/bin/mm"), (None, "spacy")])
def test_english_is_fetched_once(bare_machine, monkeypatch, tmp_path, micromamba, program):
    commands = []

    def download(command, **options):
        commands.append(command)
        target = next(part for part in command if part.startswith(str(tmp_path)))
        fake_pipeline(tmp_path / target / "inner")

    monkeypatch.setattr(pipelines.shutil, "which", lambda name: micromamba)
    monkeypatch.setattr(pipelines.subprocess, "run", download)
    assert pipelines.find_pipeline("en") == pipelines.find_pipeline("en-GB") is not None
    assert len(commands) == 1
    assert program in commands[0]


def test_another_language_is_fetched_when_asked_for_and_then_used(bare_machine, monkeypatch):
    def download(command, **options):
        assert "spacy-model-fr_core_news_md=3.8.0" in command
        nlp = spacy.blank("fr")
        nlp.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
        nlp.to_disk(command[command.index("--prefix") + 1])

    monkeypatch.setattr(pipelines.shutil, "which", lambda name: "/bin/mm")
    monkeypatch.setattr(pipelines.subprocess, "run", download)
    running, item = Analyzer(), make_item("sentence", ["Il pleut."], language="fr")
    assert not running.sentence(item).tagged
    assert "wordpath setup --language fr" in untagged_notice("fr-CA")
    pipelines.fetch_pipeline("fr")
    assert running.sentence(item).tagged
    assert untagged_notice("fr") is None
    with pytest.raises(WordpathError, match="not for 'cs'"):
        pipelines.fetch_pipeline("cs")


def test_a_failed_fetch_is_not_repeated_and_text_stays_untagged(bare_machine, monkeypatch):
    commands = []

    def offline(command, **options):
        commands.append(command)
        raise subprocess.CalledProcessError(1, command, stderr=b"no network")

    monkeypatch.setattr(pipelines.subprocess, "run", offline)
    assert not Analyzer().sentence(make_item("sentence", ["It rained."])).tagged
    assert "wordpath setup" in untagged_notice("en")
    assert len(commands) == 1


def test_a_cache_that_the_user_may_not_enter_leaves_text_untagged(
    bare_machine, monkeypatch, tmp_path, capsys
):
    def refusing(call):
        """Permissions would not stop a test that runs as root."""

        def refuse(path, *others, **options):
            if str(path).startswith(str(tmp_path / "cache")):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(path, *others, **options)

        return refuse

    for name in ("stat", "mkdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(pipelines.subprocess, "run", None)
    assert pipelines.find_pipeline("en") is None
    assert "Permission denied" in capsys.readouterr().err


def test_a_named_folder_serves_its_own_language(bare_machine, monkeypatch, tmp_path):
    fake_pipeline(tmp_path / "french", "fr")
    monkeypatch.setenv(pipelines.PIPELINE_VARIABLE, str(tmp_path / "french"))
    assert pipelines.find_pipeline("fr").folder == tmp_path / "french"
    assert "'de'" in untagged_notice("de")
    monkeypatch.setenv(pipelines.PIPELINE_VARIABLE, str(tmp_path / "missing"))
    with pytest.raises(WordpathError, match="missing"):
        pipelines.find_pipeline("fr")


def test_another_languages_pipeline_gives_the_verb_rule(monkeypatch, tmp_path):
    nlp = spacy.blank("fr")
    rules = nlp.add_pipe("attribute_ruler")
    rules.add([[{}]], {"POS": "NOUN"})
    rules.add([[{"LOWER": "part"}]], {"POS": "VERB"})
    nlp.to_disk(tmp_path / "french")
    monkeypatch.setenv(pipelines.PIPELINE_VARIABLE, str(tmp_path / "french"))
    item = make_item("cluster", ["La fusée part ce soir", "La fusée géante"], language="fr")
    graph = WordGraph(Analyzer().cluster(item))
    assert [path.text for path in graph.shortest_paths(need_verb=True)] == ["La fusée part ce soir"]
    assert Reranker().fuse(graph)[0].text == "La fusée part ce soir"
