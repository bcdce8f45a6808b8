"""Set how each task is run, see how far it is, and invite annotators."""

import streamlit as st

from ui.access import show_links
from ui.campaign import show_campaign
from ui.page import open_page

workspace = open_page("Campaign").workspace
st.title("Campaign", anchor=False)
picking, deleting, links = st.tabs(["Pick a sentence", "Delete words", "Annotators' links"])
with picking:
    show_campaign(workspace, "cluster")
with deleting:
    show_campaign(workspace, "sentence")
with links:
    show_links(workspace)
