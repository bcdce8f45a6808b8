import re

import numpy as np
import pytest

from core import compress
from core.cli import main
from core.compression import best_compressions
from core.compression.cut_risks import cut_risks
from core.compression.network import LAYERS, Network, facts_of, heads_of
from core.compression.starter import TRANSITIONS, NetworkCrf
from core.errors import WordpathError
from core.records import make_item
from core.text import encoder, tokenize
from tests.support import skip_or_fail_in_ci

TEXT = (
    "The Corra brewery, which opened in 1911, will close in May after a long dispute, police said."
)


@pytest.fixture(scope="module")
def minilm():
    return encoder.find_encoder() or skip_or_fail_in_ci("needs the encoder: run `run.py setup`")


def sigmoid(values):
    return 1 / (1 + np.exp(-values))


def one_way(arrays, suffix, rows):
    """The textbook LSTM, a step at a time."""
    state = cell = np.zeros(3)
    for row in rows:
        gates = sum(
            arrays[f"lstm.weight_{part}{suffix}"] @ given + arrays[f"lstm.bias_{part}{suffix}"]
            for part, given in (("ih", row), ("hh", state))
        )
        enter, forget, new, leave = np.split(gates, 4)
        cell = sigmoid(forget) * cell + sigmoid(enter) * np.tanh(new)
        state = sigmoid(leave) * np.tanh(cell)
        yield state


def test_the_network_is_a_bidirectional_lstm_and_a_look_at_the_head(analyzer):
    sentence, random = analyzer.sentence(make_item("sentence", [TEXT])), np.random.default_rng(0)
    facts = ["class=NOUN", "word=the", "title"]
    shapes = {"words": (3, 5), "facts": (3, 3), "beside_head": (4, 12), "keep": (1, 4)}
    arrays = {f"{name}.weight": random.normal(size=shape) for name, shape in shapes.items()}
    arrays |= {f"{name}.bias": random.normal(size=shape[0]) for name, shape in shapes.items()}
    for suffix in (f"_l{layer}{way}" for layer in range(LAYERS) for way in ("", "_reverse")):
        for part, width in (("ih", 6), ("hh", 3)):
            arrays[f"lstm.weight_{part}{suffix}"] = random.normal(size=(12, width))
            arrays[f"lstm.bias_{part}{suffix}"] = random.normal(size=12)

    def dense(name, values):
        return values @ arrays[f"{name}.weight"].T + arrays[f"{name}.bias"]

    vectors = random.normal(size=(len(sentence), 5))
    present = [[fact in a + b for fact in facts] for a, b in zip(*facts_of(sentence), strict=True)]
    states = np.hstack([dense("words", vectors), dense("facts", np.array(present))])
    for layer in range(LAYERS):
        backward = [*one_way(arrays, f"_l{layer}_reverse", states[::-1])][::-1]
        states = np.hstack([[*one_way(arrays, f"_l{layer}", states)], backward])
    hidden = dense("beside_head", np.hstack([states, states[heads_of(sentence)]])).clip(0)
    found = Network(arrays, facts).chances(sentence, vectors, english=True)
    assert found == pytest.approx(sigmoid(dense("keep", hidden))[:, 0], abs=1e-4)


def test_every_word_gets_a_vector_however_long_or_odd_the_sentence(minilm):
    vectors = minilm.vectors(["ferry", "\u200b", "x" * 500, *["unbelievably"] * 900])
    assert vectors.shape == (903, encoder.DIMENSIONS)
    assert np.isfinite(vectors).all()


def test_the_starter_keeps_the_news_and_drops_the_asides(analyzer, minilm):
    text = compress(TEXT).text
    assert "brewery will close" in text
    assert "1911" not in text and "police" not in text


@pytest.mark.parametrize(
    ("text", "word", "partner"),
    [
        ("Prior [to the vote], the mayor resigned.", "Prior", "vote"),
        ("The ferry will run again thanks [to a grant].", "thanks", "grant"),
        ("He kept the dogs [in a shed for so long] that one of them fell ill.", "that", "so long"),
        ("Ruiz was named player [of the year].", "player", "year"),
        ("[Former Chiefs] receiver Willie Davis has been chosen by them.", "eceiver", "Former"),
        ("Smokers are [twice] as likely to fall ill.", "likely", "twice"),
        ("The club elected officers in compliance [with state law].", "compliance", "law"),
        ("The crane is to receive the same honour [as held by a tower in Paris].", "same", "tower"),
        ("The bank sent its report to investors on [Tuesday] morning.", "morning", "Tuesday"),
        ("Penn State [wide receiver] Sam Ruiz is dealing with an injury.", "State", "receiver"),
        ("Prime Minister [Ana] Ruiz sold the mill.", "Ruiz", "Ana"),
    ],
)
def test_a_word_that_leads_up_to_another_is_not_left_alone(analyzer, text, word, partner):
    """The model is sure that the words in brackets should go, and that the others should stay."""
    sentence = analyzer.sentence(make_item("sentence", [re.sub(r"[][]", "", text)]))
    unwanted = re.search(r"\[(.*)]", text)[1].split()
    chances = [0.01 if token.text in unwanted else 0.99 for token in sentence.tokens]
    model = NetworkCrf({}, TRANSITIONS, linear=None, chances=lambda _: chances)
    shorter = best_compressions(sentence, model)[0].text
    assert partner in shorter or word not in shorter


@pytest.mark.parametrize(
    "text",
    [
        "Guards attacked a union leader in Leeds [after which] clashes erupted, police said.",
        "Many banks are rushing to sell their bad loans [as fiscal year 2031] draws to a close.",
    ],
)
def test_a_text_does_not_go_on_in_the_middle_of_a_phrase(analyzer, text):
    """The model wants the words in brackets gone, and is unsure of those after them."""
    whole = re.sub(r"[][]", "", text)
    sentence = analyzer.sentence(make_item("sentence", [whole]))
    parts = zip(re.split(r"[][]", text), (0.99, 0.01, 0.5), strict=True)
    chances = [chance for part, chance in parts for _ in tokenize(part).words]
    model = NetworkCrf({}, TRANSITIONS, linear=None, chances=lambda _: chances)
    last, following = re.search(r"(\w+)] (\w+)", text).groups()
    shorter = best_compressions(sentence, model)[0].text
    assert last in shorter or following not in shorter


def test_a_cuts_risk_is_that_of_the_words_at_its_ends(analyzer):
    sentence = analyzer.sentence(make_item("sentence", ["Ruiz, a free agent, signed."]))
    weights = {
        "start": -2,
        "end": -3,
        "start bare cut word=free": 1,
        "end mark kept word=signed": 9,
    }
    usual = np.exp([-2, -3])
    assert np.array(cut_risks(sentence, weights)) == pytest.approx(
        np.array([(0, 0), usual, usual, np.exp([-1, -3]), usual, *[np.exp([-2, 0])] * 2, (0, 0)])
    )


@pytest.mark.parametrize(
    ("risk", "team", "shorter"),
    [(0.001, "Leeds", "Ruiz met a keen agent."), (0.2, "Derby", "Ruiz met a keen young agent.")],
)
def test_a_risky_cut_is_made_only_where_it_gains_much(analyzer, risk, team, shorter):
    text = f"Ruiz met a keen young agent after ten long years with a small club in {team}."
    sentence = analyzer.sentence(make_item("sentence", [text]))
    chances = [0.9, 0.9, 0.9, 0.9, 0.0, 0.9, *[0.0] * 10, 0.9]
    weights = {"start": np.log(risk), "end": -9}
    model = NetworkCrf(
        {}, TRANSITIONS, linear=None, chances=lambda _: chances, risk_weights=weights
    )
    assert best_compressions(sentence, model)[0].text == shorter


def test_without_the_encoder_it_works_and_a_notice_says_so(analyzer, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv(encoder.ENCODER_VARIABLE, "none")
    (tmp_path / "a.txt").write_text(TEXT.replace("Corra", "Lorne"))
    assert main(["compress", str(tmp_path / "a.txt"), f"--workspace={tmp_path}"]) == 0
    printed = capsys.readouterr()
    assert "brewery will close" in printed.out
    assert "no sentence encoder" in printed.err


def test_a_failed_fetch_is_not_tried_again_unasked(monkeypatch, tmp_path):
    tries = []

    def offline(*names, **options):
        tries.append(names)
        raise OSError("offline")

    monkeypatch.setenv("WORDPATH_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert encoder.find_encoder() is encoder.find_encoder() is None
    assert len(tries) == 1


def test_a_folder_without_an_encoder_gives_a_message(monkeypatch, tmp_path):
    monkeypatch.setenv(encoder.ENCODER_VARIABLE, str(tmp_path))
    with pytest.raises(WordpathError, match="does not load"):
        encoder.find_encoder()
