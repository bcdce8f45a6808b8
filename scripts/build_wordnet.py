"""Rebuild core/text/lang/en/data/wordnet.json.gz: the senses and hypernyms of nouns and verbs.

    python -m scripts.build_wordnet WORDNET

WORDNET holds WordNet 3.0's data files. Lemmas of several words are left out.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from scripts.word_tables import write_table

_PARTS = ("noun", "verb")
_HYPERNYM_POINTERS = ("@", "@i")


def rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence at the top or a synset's gloss."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    folder = parser.parse_args().wordnet

    synsets = [(part, row) for part in _PARTS for row in rows(folder / f"data.{part}")]
    numbers = {(part, row[0]): number for number, (part, row) in enumerate(synsets)}
    hypernyms = [
        [numbers[part, row[at + 1]] for at, field in enumerate(row) if field in _HYPERNYM_POINTERS]
        for part, row in synsets
    ]
    senses = {
        part: {
            row[0]: sorted(numbers[part, offset] for offset in row[-int(row[2]) :])
            for row in rows(folder / f"index.{part}")
            if "_" not in row[0]
        }
        for part in _PARTS
    }
    irregular = {
        part: {form: lemmas for form, *lemmas in rows(folder / f"{part}.exc") if "_" not in form}
        for part in _PARTS
    }
    write_table("wordnet", {"hypernyms": hypernyms, "senses": senses, "irregular": irregular})


if __name__ == "__main__":
    main()
