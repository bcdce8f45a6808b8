"""Compare: systems' outputs for one item, side by side."""

import streamlit as st

from core.text import Kind
from ui.compare.choosing import choose_item
from ui.compare.fusions import compare_fusions
from ui.compare.summaries import compare_summaries
from ui.page import open_page, show_untagged_notice
from ui.text import plain_errors

TITLES: dict[Kind, str] = {"cluster": "Fuse a cluster", "topic": "Summarise a topic"}
VIEWS = {"cluster": compare_fusions, "topic": compare_summaries}

page = open_page("Compare")
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Compare", anchor=False)
    kind = st.radio(
        "Task",
        TITLES,
        format_func=TITLES.__getitem__,
        horizontal=True,
        label_visibility="collapsed",
    )
with plain_errors():
    if item := choose_item(page.workspace, kind):
        show_untagged_notice(item.language)
        VIEWS[kind](page.workspace, item)
