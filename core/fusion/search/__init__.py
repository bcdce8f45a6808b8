"""The cheapest paths of a network, which knows nothing of words (section 2.2)."""
