"""The result of an evaluation: one table, in words, CSV or LaTeX."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

_LATEX_ESCAPES = {ord(mark): f"\\{mark}" for mark in "&%$#_{}"}
# Under this many independent items, a bootstrap interval is too narrow to trust.
_FEWEST_GROUPS = 8
_STILL_RISING = 0.5


@dataclass(frozen=True)
class SystemScores:
    system: str
    title: str
    scores: dict[str, float]
    difference: tuple[float, float, float] | None = None
    """From the baseline, in the headline measure: the mean, and its 95% interval."""
    curve: Sequence[tuple[int, float]] = ()
    """For a learner: the headline measure by the number of training items."""


@dataclass(frozen=True)
class Evaluation:
    kind: str
    headline: str
    items: int
    groups: int
    signature: str
    """Every setting that the figures depend on."""
    rows: list[SystemScores] = field(default_factory=list)
    """The baseline first."""

    def to_json(self) -> dict[str, Any]:
        rows = [asdict(row) | {"verdict": self.verdict(row)} for row in self.rows]
        return asdict(self) | {"rows": rows}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Evaluation:
        rows = [
            SystemScores(
                row["system"],
                row["title"],
                row["scores"],
                row["difference"] and tuple(row["difference"]),
                [tuple(point) for point in row["curve"]],
            )
            for row in data["rows"]
        ]
        return cls(
            data["kind"], data["headline"], data["items"], data["groups"], data["signature"], rows
        )

    def verdict(self, row: SystemScores) -> str:
        if row.difference is None:
            return "the baseline"
        if self.groups < _FEWEST_GROUPS:
            return f"too soon to tell from {self.groups} independent groups"
        _, low, high = row.difference
        if low > 0:
            return "better than the baseline"
        return (
            "worse than the baseline" if high < 0 else "not yet distinguishable from the baseline"
        )

    def conclusion(self) -> str:
        """If the best learner beats the baseline, by how much, and if more labels would help."""
        learners = [row for row in self.rows if row.curve and row.difference]
        if not learners:
            return ""
        best = max(learners, key=lambda row: row.scores[self.headline])
        assert best.difference is not None
        mean, low, high = best.difference
        text = (
            f"On {self.items:,} {self.kind}s that it was not trained on, {best.title} scores "
            f"{mean:+.1f} {self.headline} against {self.rows[0].title} (95% interval {low:+.1f} to "
            f"{high:+.1f}): {self.verdict(best)}."
        )
        if len(best.curve) < 2 or self.groups < _FEWEST_GROUPS:
            return text
        rise = best.curve[-1][1] - best.curve[-2][1]
        outlook = "so more would probably help" if rise > _STILL_RISING else "so the curve is flat"
        return f"{text} The second half of the labels changed that by {rise:+.1f}, {outlook}."

    def table(self) -> list[list[str]]:
        """The header, then a row for each system."""
        measures = list(
            dict.fromkeys([self.headline, *(m for row in self.rows for m in row.scores)])
        )
        names = [
            name[0].upper() + name[1:] + " %" * (name in ("accuracy", "dropped"))
            for name in measures
        ]
        lines = [["System", names[0], "Difference", "95% interval", *names[1:], "Verdict"]]
        for row in self.rows:
            first, *others = (f"{row.scores[m]:.1f}" if m in row.scores else "" for m in measures)
            difference = ["", ""]
            if row.difference:
                mean, low, high = row.difference
                difference = [f"{mean:.1f}", f"({low:.1f}, {high:.1f})"]
            lines.append([row.title, first, *difference, *others, self.verdict(row)])
        return lines

    def as_text(self) -> str:
        lines = self.table()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        rows = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join(filter(None, [*rows, self.conclusion(), f"Signature: {self.signature}"]))

    def as_csv(self) -> str:
        text = io.StringIO()
        header, *rows = self.table()
        csv.writer(text).writerows(
            [[*header, "Signature"], *([*row, self.signature] for row in rows)]
        )
        return text.getvalue()

    def as_latex(self) -> str:
        """A tabular for the booktabs package."""
        lines = [line[:-1] for line in self.table()]
        header, *rows = (
            " & ".join(cell.translate(_LATEX_ESCAPES) for cell in line) + r" \\" for line in lines
        )
        opening = rf"\begin{{tabular}}{{l{'r' * (len(lines[0]) - 1)}}}"
        body = [opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]
        return "\n".join([f"% {self.signature}", *body, ""])
