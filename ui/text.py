"""Showing users' text as typed.

Streamlit reads labels, captions, headings and alerts as Markdown, which turns "$5 to $3" into a
formula and ":smile:" into a picture. Whatever may hold users' text is shown through this module.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Literal

import streamlit as st

from core.errors import WordpathError

Style = Literal["plain", "caption", "strong", "large"]
Tone = Literal["info", "success", "warning", "error"]

# A word says what the colour says.
_PREFIXES = {"warning": "<b>Note:</b> ", "error": "<b>Problem:</b> "}


def show_text(text: str, style: Style = "plain") -> None:
    st.html(f'<div class="wp-text wp-{style}" dir="auto">{escape(text)}</div>')


def show_notice(text: str, tone: Tone = "info") -> None:
    role = "alert" if tone == "error" else "status"
    content = _PREFIXES.get(tone, "") + escape(text)
    st.html(f'<div class="wp-notice wp-{tone}" role="{role}">{content}</div>')


def refusal_mark(refusal: str) -> str:
    """HTML that says why the guards would refuse a sentence, or "" if they would not."""
    return refusal and f'<p class="wp-refusal"><b>May mislead.</b> {escape(refusal)}</p>'


def file_stem(*names: str | None) -> str:
    """For a download: the words of whatever it is limited to, short enough for any disk."""
    return "-".join(word for name in names for word in re.findall(r"\w+", (name or "")[:60]))


def show_error(error: WordpathError | str) -> None:
    show_notice(str(error), "error")


@contextmanager
def plain_errors(*, stop: bool = False) -> Iterator[None]:
    """Show a `WordpathError` as a message. The page goes on after the block, unless `stop`."""
    try:
        yield
    except WordpathError as error:
        show_error(error)
        if stop:
            st.stop()
