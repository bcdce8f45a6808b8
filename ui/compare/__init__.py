"""Systems' outputs side by side, the baseline first: a module for each kind of item."""
