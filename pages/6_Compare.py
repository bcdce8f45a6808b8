"""Compare: the systems' sentences for one cluster, side by side and on its graph."""

import streamlit as st

from core.systems import systems_for
from ui.choosing import choose_cluster
from ui.comparison import BASELINE, SHOWN_BY_DEFAULT, show_fusions
from ui.page import open_page, show_untagged_notice
from ui.text import plain_errors, show_text

page = open_page("Compare")
st.title("Compare", anchor=False)
with plain_errors():
    item = choose_cluster(page.workspace)
    if item is not None:
        systems = {name: one for name, one in systems_for("fuse").items() if name != BASELINE}
        left, right = st.columns([3, 1])
        chosen = left.multiselect(
            "Beside Filippova", systems, SHOWN_BY_DEFAULT[1:], lambda name: systems[name].title
        )
        words = right.number_input("Most words", 1, 200, None, placeholder="No limit")
        show_untagged_notice(item.language)
        cluster = page.workspace.analyzer.cluster(item)
        show_fusions(page, cluster, key="compare", systems=chosen, words=words)
        for reference in item.references:
            show_text(f"Reference: {reference}")
        with st.expander(f"Source sentences ({len(item.sentences)})", len(item.sentences) <= 12):
            show_text("\n".join(sentence.text for sentence in item.sentences))
