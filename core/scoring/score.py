"""Recall, precision and their harmonic mean."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """Each from 0 to 1."""

    recall: float
    precision: float
    f1: float

    @classmethod
    def from_counts(cls, hits: int, given: int, wanted: int) -> Score:
        if not hits:
            return cls(0.0, 0.0, 0.0)
        return cls(hits / wanted, hits / given, 2 * hits / (given + wanted))
