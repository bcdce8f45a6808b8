"""The bigrams that a summary should cover, and what each is worth."""
