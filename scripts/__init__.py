"""Commands that rebuild the tables and models that ship with Wordpath."""
