"""Review: see how far the annotators agree, and settle the gold where they do not."""

import streamlit as st

from ui.page import open_page, page_link
from ui.review.annotators import show_annotators, show_flags
from ui.review.cases import show_cases
from ui.review.overview import choose_scope, show_agreement, show_empty
from ui.text import plain_errors

page = open_page("Review")
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Review", anchor=False, width="content")
heading.caption("Settle the gold: the one answer for each item that training uses and you publish.")
with plain_errors():
    scope = choose_scope(page.workspace)
    if scope is None:
        show_empty()
    else:
        with heading:
            page_link("Train", "Next: train on the gold")
            page_link("Data", "Download the corpus")
        show_agreement(scope)
        answers, annotators, flags = st.tabs(["Answers", "Annotators", "Flags and comments"])
        with answers:
            show_cases(scope)
        with annotators:
            show_annotators(scope)
        with flags:
            show_flags(scope)
