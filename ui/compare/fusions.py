"""Comparing the sentences that systems make of a cluster."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from html import escape
from typing import cast

import streamlit as st

from core.fusion import WordGraph
from core.systems import FusionResult, Options, Runner
from core.text import Analyzer, Item, Token, count_words, written_pieces
from core.workspace import Workspace

from ..graph import show_graph
from ..text import show_text
from .cards import card, choose_systems, length_fact, rouge_facts, runners, show_cards

BASELINE = "filippova"
BESIDE_IT = ("perceptron", "ssvm", "reranker", "crf")

_SOURCES_IN_VIEW = 12


def compare_fusions(workspace: Workspace, item: Item) -> list[tuple[Runner, FusionResult]]:
    left, right = st.columns([3, 1])
    with left:
        systems = choose_systems("fuse", BASELINE, BESIDE_IT)
    words = right.number_input("Most words", 1, 200, None, placeholder="No limit")
    answers = show_fusions(workspace, item, key="compare", systems=systems, words=words)
    for reference in item.references:
        show_text(f"Reference: {reference}")
    count = len(item.sentences)
    with st.expander(f"Source sentences ({count})", count <= _SOURCES_IN_VIEW):
        show_text("\n".join(sentence.text for sentence in item.sentences))
    return answers


def show_fusions(
    workspace: Workspace,
    item: Item,
    *,
    key: str,
    systems: Sequence[str] = (BASELINE, *BESIDE_IT),
    words: int | None = None,
) -> list[tuple[Runner, FusionResult]]:
    """A card for each system's sentence, then their paths on the word graph."""
    graph = graph_of(workspace.analyzer, item)
    answers = [
        (runner, cast(FusionResult, runner.answer(graph, Options(words=words))))
        for runner in runners(workspace, "fuse", systems)
    ]
    baseline = graph.cluster.tokens_at(answers[0][1].positions)
    cards = []
    for runner, result in answers:
        tokens = graph.cluster.tokens_at(result.positions)
        facts = [length_fact(count_words(tokens)), *rouge_facts(result.text, item)]
        cards.append(card(runner, result, item, _marked(tokens, baseline), facts))
    show_cards(cards)
    if len(answers) > 1:
        st.caption("Underlined words are not in Filippova's sentence, or stand elsewhere in it.")
    paths = [(runner.system.title, result.positions) for runner, result in answers]
    show_graph(graph, paths, key=f"{key}-graph")
    return answers


@lru_cache(maxsize=16)
def graph_of(analyzer: Analyzer, item: Item) -> WordGraph:
    return WordGraph(analyzer.cluster(item))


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
