"""The cheapest paths of a network (Tzouridis and Brefeld, section 2.2)."""
