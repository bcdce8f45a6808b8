"""Sheets for judging outputs without knowing which system wrote them."""

from __future__ import annotations

import json
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .corpora import print_table


class Case(NamedTuple):
    corpus: str
    sources: Sequence[str]
    outputs: Mapping[str, str]
    """By system."""


def write_sheet(folder: Path, question: str, cases: Iterable[Case]) -> None:
    """sheet.txt lists each case's distinct outputs in random order; key.json has their systems."""
    draw, lines, key = random.Random(0), [question], {}
    for number, case in enumerate(cases, start=1):
        lines += ["", f"# {number}", *(f"  {source}" for source in case.sources)]
        texts = sorted(set(case.outputs.values()))
        for letter, text in zip("abcdefgh", draw.sample(texts, len(texts)), strict=False):
            lines.append(f"{number}{letter}: {text}")
            systems = [name for name, output in case.outputs.items() if output == text]
            key[f"{number}{letter}"] = [case.corpus, systems]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")
    print(f'Judge {folder / "sheet.txt"} into verdicts.json: {{"1a": true, "1b": false, ...}}')


def print_verdicts(folder: Path) -> None:
    key, verdicts = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("key", "verdicts")
    )
    passed: Counter[tuple[str, str]] = Counter()
    judged: Counter[tuple[str, str]] = Counter()
    for output, (corpus, systems) in key.items():
        for row in ((system, part) for system in systems for part in (corpus, "all")):
            judged[row] += 1
            passed[row] += verdicts[output]
    rows = [(*row, f"{passed[row]} of {judged[row]}") for row in sorted(judged)]
    print_table(("System", "Corpus", "Passed"), rows)
