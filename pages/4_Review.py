"""Review: see how far the annotators agree, and settle the gold where they do not."""

import streamlit as st

from ui.page import open_page
from ui.review.annotators import show_annotators, show_flags
from ui.review.cases import show_cases
from ui.review.overview import choose_scope, show_agreement, show_empty
from ui.text import plain_errors

page = open_page("Review")
st.title("Review", anchor=False)
st.caption("Settle the gold: the one answer for each item that training uses and you publish.")
with plain_errors():
    scope = choose_scope(page.workspace)
    if scope is None:
        show_empty()
    else:
        show_agreement(scope)
        answers, annotators, flags = st.tabs(["Answers", "Annotators", "Flags and comments"])
        with answers:
            show_cases(scope)
        with annotators:
            show_annotators(scope)
        with flags:
            show_flags(scope)
