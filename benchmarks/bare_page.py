"""The peer for demo_speed.py: the least that a Streamlit page can do with pasted text."""

from html import escape

import streamlit as st

st.html(f'<p class="echo">{escape(st.text_area("Text"))}</p>')
