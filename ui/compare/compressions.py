"""Comparing what systems delete from a sentence."""

from __future__ import annotations

from html import escape
from typing import cast

import streamlit as st

from core.compression import keep_probabilities
from core.records import Item
from core.systems import CompressionResult, Options, Runner
from core.text import Sentence, count_words
from core.workspace import Workspace

from ..text import show_text
from .cards import card, length_fact, rouge_facts, show_cards, struck_through
from .contenders import choose_contenders

_BASELINE = "keep-all"


def compare_compressions(
    workspace: Workspace, item: Item
) -> list[tuple[Runner, CompressionResult]]:
    systems = choose_contenders(workspace, "compress", _BASELINE, ["crf"])
    sentence = workspace.analyzer.sentence(item)
    words = sentence.word_count
    if words > 1:
        words = st.slider("Most words", 1, words, words)
    options = Options(words=max(words, 1))
    answers = [
        (runner, cast(CompressionResult, runner.answer(sentence, options)))
        for runner in (one.runner(workspace) for one in systems)
    ]
    show_cards(_card(runner, result, item, sentence) for runner, result in answers)
    if models := {one.system.title: one.model for one, _ in answers if one.model}:
        st.subheader("Each word's chance of being kept", anchor=False)
        st.caption("By the model alone. Its answer must also pass the guards, and fit the limit.")
    for title, model in models.items():
        show_text(title, "strong")
        _show_chances(sentence, keep_probabilities(sentence, model.parameters))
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
