"""Wordpath: sentence fusion, compression and summaries that people can see into and teach."""
