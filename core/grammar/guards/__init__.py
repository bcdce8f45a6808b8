"""The rules that keep a text true to its sources. No label and no budget sets them aside."""
