"""Which paths count as sentences: for annotators, and for the learners to choose among."""
