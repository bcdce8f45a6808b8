"""The Pick a sentence editor."""

from .editor import show_picking_editor

__all__ = ["show_picking_editor"]
