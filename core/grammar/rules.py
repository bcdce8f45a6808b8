"""What a mask must obey, in a form that knows nothing of grammar."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Rules:
    """Conditions on which token positions are kept."""

    kept: set[int] = field(default_factory=set)
    deleted: set[int] = field(default_factory=set)
    needs: list[tuple[int, int]] = field(default_factory=list)
    """If the first is kept, so is the second."""
    needs_any: list[tuple[int | None, tuple[int, ...]]] = field(default_factory=list)
    """If the first is kept, or is None, so is at least one of the others."""

    def copy(self) -> Rules:
        return Rules({*self.kept}, {*self.deleted}, [*self.needs], [*self.needs_any])

    def need(self, position: int, other: int) -> None:
        self.needs.append((position, other))

    def tie(self, position: int, other: int) -> None:
        """Both stay or both go."""
        self.needs += [(position, other), (other, position)]
