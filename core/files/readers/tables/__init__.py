"""Rows and columns, whichever format they come from: which column holds what."""
