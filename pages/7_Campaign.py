"""Set how each task is run, see how far it is, and invite annotators."""

import streamlit as st

from ui.campaign import show_campaign
from ui.links import show_links
from ui.page import open_page, page_link

workspace = open_page("Campaign").workspace
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Campaign", anchor=False)
    page_link("Review", "Review the labels")
st.caption("Share the labelling among several people: set each task, then give everyone a link.")
picking, deleting, links = st.tabs(["Pick a sentence", "Delete words", "Annotators' links"])
with picking:
    show_campaign(workspace, "cluster")
with deleting:
    show_campaign(workspace, "sentence")
with links:
    show_links(workspace)
