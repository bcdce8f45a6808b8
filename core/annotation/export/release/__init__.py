"""A corpus to publish: its splits, pseudonyms and data card."""
