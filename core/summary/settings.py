"""The choices that set one run of the summarising pipeline apart from another."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import WordpathError

DEFAULT_WORDS = 100
"""The budget of the TAC tasks that the paper reports on."""


@dataclass(frozen=True)
class SummarySettings:
    preselect: bool = True
    """Whether only the most promising sentences are compressed (section 4.3)."""
    candidates: int = 20
    """The n of each sentence's n-best compressions."""
    readable: bool = True
    """Whether candidates must pass the guards, stand alone and not repeat one another, and the
    CRF's score counts. Without it they are the paper's plain n-best."""
    learned_weights: bool = True
    """Whether concepts weigh what the model has learned, or their document frequency."""
    fused: bool = False
    """Whether well-formed fusions of related sentences are `readable` candidates too."""

    def __post_init__(self) -> None:
        if not isinstance(self.candidates, int) or self.candidates < 1:
            raise WordpathError(
                f"A sentence cannot have {self.candidates!r} candidates. "
                "Give a whole number from 1 up."
            )


PAPER_SUMMARY_SETTINGS = SummarySettings(candidates=200, readable=False, learned_weights=False)
