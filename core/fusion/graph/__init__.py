"""The word graph of a cluster (Filippova 2010; Tzouridis and Brefeld, section 2.1)."""
