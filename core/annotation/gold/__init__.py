"""The one answer on an item that training uses, and the review that leads to it."""
