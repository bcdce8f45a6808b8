import random
from itertools import combinations

import pytest

from core import WordpathError, compress, fuse
from core.files import read_sample
from core.grammar import statements_of
from core.records import make_item
from core.systems import Options, analyse, runner_for, systems_for
from core.text import tokenize, untagged

FUSERS = list(systems_for("fuse"))
AWKWARD_CLUSTERS = {
    "one sentence": ["The ferry sailed at dawn."],
    "identical": ["The ferry sailed at dawn."] * 4,
    "no shared word": ["Rain fell", "Markets rose sharply"],
    "only stop words": ["it is of the", "and so on"],
    "one word": ["Fire"],
    "no word": ["?!", "..."],
    "one without a word": ["...", "The ferry sailed"],
    "very long": [" ".join(f"word{number}" for number in range(150))],
}


@pytest.fixture
def run(analyzer, sample_models):
    def run(name, item, **options):
        runner = runner_for("fuse", name, source=sample_models.get)
        return runner.answer(analyse(item, analyzer), Options(**options))

    return run


def true_deletions(sentence, limit):
    """By brute force, every choice of at most `limit` words that the guards and cautions accept."""
    words = [at for at, token in enumerate(sentence.tokens) if token.is_word]
    for size in range(1, limit + 1):
        for kept in combinations(words, size):
            if any(one.scope >= {*kept} and not one.lost(kept) for one in statements_of(sentence)):
                yield kept


def words_in(text):
    return untagged(tokenize(text)).word_count


@pytest.mark.parametrize("name", FUSERS)
def test_every_system_answers_awkward_clusters(run, name):
    for case, sentences in AWKWARD_CLUSTERS.items():
        result = run(name, make_item("cluster", sentences), top=3)
        assert result.text, case
        assert all(result.alternatives), case


@pytest.mark.parametrize("name", FUSERS)
def test_the_word_limit_yields_only_to_the_guards_and_top_changes_no_answer(run, name, analyzer):
    for record in read_sample()[:4]:
        for words in (1, 3, 6, 9, None):
            result = run(name, record.item, top=4, words=words)
            texts = [result.text, *result.alternatives]
            assert len(set(texts)) == len(texts) <= 4
            too_long = words_in(result.text) > (words or 99)
            assert too_long == ("so this one is longer" in result.note)
            if too_long:
                assert systems_for("fuse")[name].learner
                assert f"No sentence of {words} word" in result.note
                assert not result.refusal
                assert all(words_in(text) <= words_in(result.text) for text in texts)
                for sentence in analyzer.cluster(record.item).sentences:
                    assert not any(true_deletions(sentence, words))
            else:
                assert all(0 < words_in(text) <= (words or 99) for text in texts)
            assert result.text == run(name, record.item, words=words).text


@pytest.mark.parametrize("name", FUSERS)
def test_no_system_reads_the_references(run, name):
    sentences = [sentence.text for sentence in read_sample()[0].item.sentences]
    answers = {
        run(name, make_item("cluster", sentences, references=[one])).text for one in sentences
    }
    assert len(answers) == 1


@pytest.mark.parametrize("name", FUSERS)
def test_long_repetitive_sentences_get_an_answer_within_the_work_limit(run, name):
    draw = random.Random(0)
    vocabulary = ["cat", "dog", "red", "old", "hill", "of", "the", ","]
    sentences = [" ".join(draw.choices(vocabulary, k=50)) for _ in range(50)]
    assert words_in(run(name, make_item("cluster", sentences)).text) > 0


def test_a_limit_that_no_path_meets_gives_key_words_and_says_so():
    result = fuse(["The old ferry sailed at dawn", "The ferry sailed late"], "filippova", words=2)
    assert (result.text, result.exact) == ("Ferry sailed", False)
    assert "No path" in result.note


def test_keep_all_stops_at_the_limit():
    result = compress("The leak, at last, was contained.", "keep-all", words=4)
    assert (result.text, result.keep) == ("The leak, at last", [1, 1, 1, 1, 1, 1, 0, 0, 0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sentences": "one string"}, "list of strings"),
        ({"sentences": []}, "no text"),
        ({"sentences": ["a"], "system": "magic"}, "no system 'magic'"),
        ({"sentences": ["a"], "words": 0}, "from 1 up"),
        ({"sentences": ["a"], "model": "missing.json"}, "missing.json"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(WordpathError, match=message):
        fuse(**arguments)


def test_a_model_of_another_task_is_refused(sample_models):
    with pytest.raises(WordpathError, match="ssvm model"):
        compress("The ferry sailed.", model=sample_models["ssvm"])
