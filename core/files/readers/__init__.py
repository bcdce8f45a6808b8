"""A reader for each format. Each turns a `Source` into drafts, and reasons for what gave none."""
