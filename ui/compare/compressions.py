"""Comparing what systems delete from a sentence."""

from __future__ import annotations

from html import escape
from typing import cast

import streamlit as st

from core.compression import keep_probabilities
from core.records import Item
from core.systems import CompressionResult, Options, Runner, systems_for
from core.text import Sentence, count_words
from core.workspace import Workspace

from .cards import card, length_fact, rouge_facts, runners, show_cards, struck_through

_BASELINE = "keep-all"


def compare_compressions(
    workspace: Workspace, item: Item
) -> list[tuple[Runner, CompressionResult]]:
    sentence = workspace.analyzer.sentence(item)
    words = sentence.word_count
    if words > 1:
        words = st.slider("Most words", 1, words, words)
    options = Options(words=max(words, 1))
    answers = [
        (runner, cast(CompressionResult, runner.answer(sentence, options)))
        for runner in runners(
            workspace, "compress", dict.fromkeys([_BASELINE, *systems_for("compress")])
        )
    ]
    show_cards(_card(runner, result, item, sentence) for runner, result in answers)
    for runner, _ in answers:
        if runner.model:
            st.subheader("Each word's chance of being kept", anchor=False)
            st.caption("By the CRF alone. Its answer must also obey the dependency tree.")
            _show_chances(sentence, keep_probabilities(sentence, runner.model.parameters))
    return answers


def _card(runner: Runner, result: CompressionResult, item: Item, sentence: Sentence) -> str:
    kept = [index for index, keep in enumerate(result.keep) if keep]
    body = f"<p>{escape(result.text)}</p>"
    if len(kept) < len(sentence):
        body += f'<p class="wp-source">{struck_through(sentence.tokens, kept)}</p>'
    facts = [length_fact(count_words(sentence.kept(result.keep))), *rouge_facts(result.text, item)]
    return card(runner, result, item, body, facts)


def _show_chances(sentence: Sentence, chances: list[float]) -> None:
    boxes = (
        '<span style="padding: 0.15rem 0.4rem; border-radius: 0.3rem; text-align: center; '
        f'background: color-mix(in srgb, #3b8db0 {45 * chance:.0f}%, transparent)">'
        f"{escape(token.text)}<br><small>{chance:.0%}</small></span>"
        for token, chance in zip(sentence.tokens, chances, strict=True)
    )
    style = "display: flex; flex-wrap: wrap; gap: 0.3rem"
    st.html(f'<div style="{style}" dir="auto">{"".join(boxes)}</div>')
