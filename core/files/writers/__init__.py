"""A writer for each format that Wordpath exports, and the one safe way to write a file."""
