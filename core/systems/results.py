"""What systems are asked, and what they answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from numbers import Integral
from typing import Any, Literal, get_args

from ..errors import WordpathError
from ..fusion.search.decoders import find_decoder
from ..records.item import Documents
from ..summary import SummarySentence
from ..text import Position
from . import notebook

Preset = Literal["default", "paper"]
PRESETS: tuple[Preset, ...] = get_args(Preset)


def check_preset(name: str) -> None:
    if name not in PRESETS:
        raise WordpathError(f"There is no preset {name!r}. Use: {', '.join(PRESETS)}.")


def check_count(name: str, value: object) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= 1):
        raise WordpathError(f"`{name}` is {value!r}. Give a whole number from 1 up.")


def read_target(target: object) -> int | float | None:
    """A number of words or a share, from a target length as users write it: 12, 0.4 or "40%".

    >>> [read_target(typed) for typed in ("12", "0.4", "40%")]
    [12, 0.4, 0.4]
    """
    length = target
    if isinstance(target, str):
        with suppress(ValueError):
            if target.endswith("%"):
                length = float(target[:-1]) / 100
            else:
                length = float(target) if "." in target else int(target)
    if length is None or (isinstance(length, int) and length >= 1):
        return length
    if isinstance(length, float) and 0 < length <= 1:
        return length
    raise WordpathError(
        f"The target {target!r} is no length. Give a whole number of words from 1 up, "
        "or a share of the sentence such as 40%."
    )


@dataclass(frozen=True)
class Options:
    top: int = 1
    """How many texts to give: the best, and `top` - 1 alternatives."""
    words: int | None = None
    """A maximum, which only the guards outrank. Punctuation is no word."""
    preset: Preset = "default"
    """With "paper", a fusion baseline uses the paper's graph, and the rest run as printed."""
    decoder: str = "search"
    keep: tuple[str, ...] = ()
    """Words or phrases that a compression must keep, wherever they occur."""
    target: int | float | None = None
    """The length to come nearest: a number of words, or as a float a share of the sentence's."""
    fused: bool = False
    """Whether `guided` may also choose fusions of related sentences."""
    refusals: bool = True
    """Whether to put a baseline's fusion to the guards, which takes longer than finding it."""

    def __post_init__(self) -> None:
        check_preset(self.preset)
        find_decoder(self.decoder)
        check_count("top", 0 if self.top is None else self.top)
        check_count("words", self.words)


@dataclass(frozen=True, kw_only=True)
class Result:
    text: str
    alternatives: list[str]
    """The next best texts, in order."""
    exact: bool
    """Proven best under the system's own objective."""
    note: str = ""
    """Anything that had to give way, such as the length rule."""
    refusal: str = ""
    """Why the guards would refuse `text`. Only the baselines and the paper's preset write such."""
    documents: Documents = field(default=(), repr=False, compare=False)
    """The input, where a Python function gave the result: a notebook shows the two together."""

    def to_json(self) -> dict[str, Any]:
        fields = {"text": self.text, "alternatives": self.alternatives, "exact": self.exact}
        remarks = {"note": self.note, "refusal": self.refusal}
        return fields | {name: remark for name, remark in remarks.items() if remark}

    def _repr_html_(self) -> str | None:
        if not self.documents:
            return None
        refusal = self.refusal and f"This may say what the sources do not. {self.refusal}"
        others = (f"Next best: {text}" for text in self.alternatives)
        return notebook.whole(self._shown(), filter(None, [*others, refusal, self.note]))

    def _shown(self) -> Iterator[str]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class FusionResult(Result):
    positions: tuple[Position, ...]
    """The sentence and position of each token of `text`."""

    def _shown(self) -> Iterator[str]:
        used: dict[int, set[int]] = {}
        for number, index in sorted(self.positions):
            used.setdefault(number, set()).add(index)
        sources = (
            (f"Sentence {number + 1}", notebook.marked(self.documents[0][number], kept))
            for number, kept in used.items()
        )
        yield notebook.with_sources(self.text, sources)


@dataclass(frozen=True, kw_only=True)
class CompressionResult(Result):
    tokens: list[str]
    keep: list[int]
    """A 1 for each of `tokens` that is kept."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"tokens": self.tokens, "keep": self.keep}

    def _shown(self) -> Iterator[str]:
        kept = {index for index, stays in enumerate(self.keep) if stays}
        yield notebook.with_sources(self.text, [("", notebook.marked(self.documents[0][0], kept))])


@dataclass(frozen=True, kw_only=True)
class SummaryResult(Result):
    sentences: tuple[SummarySentence, ...]
    """In the order of `text`, each with its sources. Empty if nothing fits the budget."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"sentences": [asdict(one) for one in self.sentences]}

    def _shown(self) -> Iterator[str]:
        for sentence in self.sentences:
            sources = (
                (
                    f"Document {one.document + 1}, sentence {one.sentence + 1}",
                    notebook.marked(self.documents[one.document][one.sentence], one.kept),
                )
                for one in sentence.sources
            )
            yield notebook.with_sources(sentence.text, sources)
