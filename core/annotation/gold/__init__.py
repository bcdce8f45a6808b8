"""The one answer on an item that training uses, and the review that leads to it."""

from .workspace_gold import adjudicate, count_gold, read_gold

__all__ = ["adjudicate", "count_gold", "read_gold"]
