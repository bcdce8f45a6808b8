"""Fuse a cluster by picking the best path through its word graph."""

from ui.page import open_page
from ui.picking import show_picking_editor

show_picking_editor(open_page("Pick a sentence", for_annotators=True))
