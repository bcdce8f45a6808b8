from core.files.writers.lines import json_lines
from core.files.writers.rows import label_rows


def export_lines(records):
    """The lines that a JSON Lines export holds for the records' labels."""
    return json_lines(list(records), label_rows)
