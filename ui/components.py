"""Browser components made of plain .js and .css files, with no build step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer
    from streamlit.delta_generator import DeltaGenerator

UI_FOLDER = Path(__file__).parent


@cache
def component(name: str, *files: str | Path) -> ComponentRenderer:
    """Register a component, once a process, and return the function that mounts it.

    `files` are absolute or relative to `ui/`. The scripts are joined in order into one module, so
    each sees the top-level names of the others, and exactly one has the `export default`. The
    style sheets are joined too, and apply inside the component's shadow root only.

    Streamlit calls the default export again whenever the data or the theme changes, with the
    same `parentElement`, and calls the function that it last returned on unmounting.
    """
    paths = [UI_FOLDER / file for file in files]
    return st.components.v2.component(
        f"wordpath_{name}", js=_joined(paths, ".js"), css=_joined(paths, ".css")
    )


def unseen(key: str) -> DeltaGenerator:
    """A container for components that draw nothing, which would otherwise leave a gap."""
    st.html('<style>div:has(> [class*="st-key-unseen-"]) { display: none; }</style>')
    return st.container(key=f"unseen-{key}")


def _joined(paths: Sequence[Path], suffix: str) -> str | None:
    texts = [path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix]
    return "\n".join(texts) or None
