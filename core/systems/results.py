"""What systems are asked, and what they answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, get_args

from ..errors import WordpathError
from ..fusion.decoders import find_decoder
from ..text import Position

Preset = Literal["default", "paper"]
PRESETS: tuple[Preset, ...] = get_args(Preset)


def check_preset(name: str) -> None:
    if name not in PRESETS:
        raise WordpathError(f"There is no preset {name!r}. Use: {', '.join(PRESETS)}.")


@dataclass(frozen=True)
class Options:
    top: int = 1
    """How many texts to give: the best, and `top` - 1 alternatives."""
    words: int | None = None
    """A maximum. Punctuation is no word."""
    preset: Preset = "default"
    """With "paper", a fusion baseline runs on the paper's graph."""
    decoder: str = "search"

    def __post_init__(self) -> None:
        check_preset(self.preset)
        find_decoder(self.decoder)
        for name, value in (("top", self.top), ("words", 1 if self.words is None else self.words)):
            if not isinstance(value, int) or value < 1:
                raise WordpathError(f"`{name}` is {value!r}. Give a whole number from 1 up.")


@dataclass(frozen=True, kw_only=True)
class Result:
    text: str
    alternatives: list[str]
    """The next best texts, in order."""
    exact: bool
    """Proven best under the system's own objective."""
    note: str = ""
    """Anything that had to give way, such as the length rule."""

    def to_json(self) -> dict[str, Any]:
        fields = {"text": self.text, "alternatives": self.alternatives, "exact": self.exact}
        return fields | ({"note": self.note} if self.note else {})


@dataclass(frozen=True, kw_only=True)
class FusionResult(Result):
    positions: tuple[Position, ...]
    """The sentence and position of each token of `text`."""


@dataclass(frozen=True, kw_only=True)
class CompressionResult(Result):
    tokens: list[str]
    keep: list[int]
    """A 1 for each of `tokens` that is kept."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"tokens": self.tokens, "keep": self.keep}
