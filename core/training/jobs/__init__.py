"""Training in a process of its own, so that the app stays quick for annotators."""
