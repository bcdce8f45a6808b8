"""Compress sentences by deleting words."""

from ui.deletion import show_deletion_editor
from ui.page import open_page

show_deletion_editor(open_page("Delete words", for_annotators=True))
