"""Systems' outputs side by side, the baseline first."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from html import escape
from typing import cast

import streamlit as st

from core.fusion import WordGraph
from core.scoring import rouge
from core.systems import (
    FusionResult,
    Options,
    Runner,
    System,
    UntrainedError,
    runner_for,
    systems_for,
)
from core.text import Cluster, Token, count_words, written_pieces
from core.training import active_models

from .components import UI_FOLDER
from .graph import show_graph
from .page import Page
from .training import offer_sample_training

BASELINE = "filippova"
SHOWN_BY_DEFAULT = (BASELINE, "perceptron", "ssvm", "crf")

_graph = lru_cache(maxsize=16)(WordGraph)


def show_fusions(
    page: Page,
    cluster: Cluster,
    *,
    key: str,
    systems: Sequence[str] = SHOWN_BY_DEFAULT,
    words: int | None = None,
) -> None:
    """A card for each system's sentence, then their paths on the word graph."""
    graph = _graph(cluster)
    source = active_models(page.workspace)
    answers: list[tuple[Runner, FusionResult]] = []
    untrained: list[System] = []
    for name in dict.fromkeys([BASELINE, *systems]):
        try:
            runner = runner_for("fuse", name, source=source)
        except UntrainedError:
            untrained.append(systems_for("fuse")[name])
        else:
            answers.append((runner, cast(FusionResult, runner.answer(graph, Options(words=words)))))
    baseline = cluster.tokens_at(answers[0][1].positions)
    cards = "".join(_card(runner, result, cluster, baseline) for runner, result in answers)
    style = (UI_FOLDER / "comparison.css").read_text(encoding="utf-8")
    st.html(f'<style>{style}</style><div class="wp-cards">{cards}</div>')
    if len(answers) > 1:
        st.caption("Underlined words are not in Filippova's sentence, or stand elsewhere in it.")
    if untrained:
        offer_sample_training(page, untrained, key=key)
    paths = [(runner.system.title, result.positions) for runner, result in answers]
    show_graph(graph, paths, key=f"{key}-graph")


def _card(runner: Runner, result: FusionResult, cluster: Cluster, baseline: list[Token]) -> str:
    tokens = cluster.tokens_at(result.positions)
    count = count_words(tokens)
    facts = [f"{count} word{'s' * (count != 1)}"]
    if cluster.references:
        references = [reference.text for reference in cluster.references]
        scores = rouge(result.text, references, language=cluster.language)
        facts += [
            f"ROUGE-1 {100 * scores.rouge_1.f1:.0f}",
            f"ROUGE-2 {100 * scores.rouge_2.f1:.0f}",
        ]
    notes = [result.note, "" if result.exact else "Not proven best."]
    return (
        f'<section class="wp-card" data-system="{runner.system.name}">'
        f'<h4 title="{escape(runner.system.description)}">{runner.system.title}'
        f"<small>{escape(_provenance(runner))}</small></h4>"
        f'<p class="wp-output" dir="auto">{_marked(tokens, baseline)}</p>'
        f'<p class="wp-facts">{" · ".join(facts)}</p>'
        f'<p class="wp-facts">{escape(" ".join(filter(None, notes)))}</p></section>'
    )


def _provenance(runner: Runner) -> str:
    if runner.model is None:
        return "baseline"
    training = runner.model.training
    used = training.exact + training.projected
    whose = "sample " if training.collections == ["sample"] else ""
    return f"{used:,} {whose}label{'s' * (used != 1)}"


def _marked(tokens: list[Token], baseline: list[Token]) -> str:
    """The sentence as HTML, with each word that departs from the baseline's sentence marked."""
    ours, theirs = ([token.lower for token in row] for row in (tokens, baseline))
    blocks = SequenceMatcher(a=ours, b=theirs, autojunk=False).get_matching_blocks()
    same = {index for block in blocks for index in range(block.a, block.a + block.size)}
    return "".join(
        escape(piece)
        if index in same or not token.is_word
        else f"{' ' * piece.startswith(' ')}<mark>{escape(piece.lstrip())}</mark>"
        for index, (token, piece) in enumerate(zip(tokens, written_pieces(tokens), strict=True))
    )
