"""The peer for editor_speed.py: deleting words with a plain Streamlit button for each."""

import streamlit as st

from core.annotation.queue import assign_items
from core.records import Label
from core.workspace import Workspace


def toggle(index: int) -> None:
    st.session_state["deleted"] = st.session_state["deleted"] ^ {index}


def save(key: int, length: int) -> None:
    keep = tuple(int(index not in st.session_state["deleted"]) for index in range(length))
    workspace.labels.add(key, Label(id=f"buttons-{key}", annotator="buttons", keep=keep))
    st.session_state["deleted"] = set()


workspace = st.cache_resource(Workspace.open)()
deleted = st.session_state.setdefault("deleted", set())
held = assign_items(workspace, "buttons", "sentence", "news", 1).held
(stored,) = workspace.queue.items(held)
words = stored.item.sentences[0].words
with st.container(horizontal=True):
    for index, word in enumerate(words):
        shown = f"~~{word}~~" if index in deleted else word
        st.button(shown, key=f"word-{index}", on_click=toggle, args=(index,))
with st.container(key="kept"):
    st.text(" ".join(word for index, word in enumerate(words) if index not in deleted))
st.button("Save", key="save", on_click=save, args=(stored.key, len(words)))
