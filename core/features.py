"""A feature of a linear model: a template, filled with facts about a word, edge or sentence.

Templates are declared beside the code that computes them, in the `Templates` of their model.

>>> templates = Templates()
>>> HEAD = templates.add("head", "words that depend on “{}”", TEXT)
>>> HEAD.of("ferry").describe()
'words that depend on “ferry”'
>>> names_of({HEAD.of("ferry"): 0.5})
{'head=ferry': 0.5}
>>> templates.read({"head=ferry": 0.5}) == {HEAD.of("ferry"): 0.5}
True
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from typing import Any

from .errors import WordpathError
from .text.lang.labels import GLOSSARY, PLURAL_TAGS

# Far beyond any trained weight, and small enough that sums of them cannot overflow.
_LARGEST_NUMBER = 1e12

Fact = str | int | bool | tuple[str, ...]

_CACHED_A_TEMPLATE = 2_048


@dataclass(frozen=True, eq=False)
class Slot:
    """The place of one fact in a template."""

    read: Callable[[str], Fact] = str
    """From the fact's text in a model file."""
    words: Mapping[Any, str] = field(default_factory=dict)
    """What to call a fact. One that is missing here reads as it is."""
    form: str = "{}"
    """The wording around it."""
    exceptions: Mapping[Fact, str] = field(default_factory=dict)
    """The whole wording of the facts that `form` does not suit."""
    separator: str = " "
    """What joins the parts of a fact that is a tuple."""

    def describe(self, fact: Fact) -> str:
        if fact in self.exceptions:
            return self.exceptions[fact]
        parts = fact if isinstance(fact, tuple) else (fact,)
        return self.form.format(self.separator.join(str(self.words.get(p, p)) for p in parts))


def _labels(text: str) -> tuple[str, ...]:
    return tuple(text.split(" ")) if text else ()


TEXT = Slot()
"""Words of the input. They may hold spaces, so this is a template's first or last slot."""
NUMBER = Slot(int)
LABEL = Slot(words=GLOSSARY, exceptions={"": "none"})
"""A tag, a relation or a kind of name."""
PLURAL_TAG = Slot(words=PLURAL_TAGS)
"""The words that have a tag: "adjectives"."""
LABELS = Slot(_labels, GLOSSARY)
"""A tuple of any number of them, as a template's last slot."""


def flag(if_false: str, if_true: str) -> Slot:
    return Slot({"False": False, "True": True}.__getitem__, {False: if_false, True: if_true})


def scale(*levels: str) -> Slot:
    """A number from 0, with a wording for each."""
    return Slot(int, dict(enumerate(levels)))


class Template(str):
    """A kind of feature. It is its own name, so that it hashes and compares as fast as a string."""

    wording: str
    """What has the feature, as it would follow "favours", with a {} for each slot."""
    slots: tuple[Slot, ...]
    heading: str
    """Likewise, as the heading of a row in a table about one word or edge."""
    pattern: str
    """Its features' names, with a %s for each slot."""
    _readers: list[tuple[int, Callable[[str], Any]]]
    of: Callable[..., Feature]
    """The feature with these facts. Recent ones are shared, which saves time and memory."""

    def __new__(cls, name: str, wording: str, slots: tuple[Slot, ...], heading: str) -> Template:
        self = super().__new__(cls, name)
        self.wording, self.slots, self.heading = wording, slots, heading
        self.pattern = name.replace("%", "%%") + "=" * bool(slots) + " ".join(["%s"] * len(slots))
        self._readers = [(at, one.read) for at, one in enumerate(slots) if one.read is not str]
        self.of = lru_cache(_CACHED_A_TEMPLATE)(lambda *facts: Feature((self, *facts)))
        return self

    def each(self, *columns: Iterable[Fact]) -> Iterator[Feature]:
        """A feature for each row of facts: faster than `of` where they seldom recur."""
        return map(Feature, zip(repeat(self), *columns, strict=False))

    def read(self, text: str) -> Feature:
        """The feature whose facts a model file gives as `text`."""
        size = len(self.slots)
        texts = text.rsplit(" ", size - 1) if self.slots[0] is TEXT else text.split(" ", size - 1)
        if len(texts) != size:
            raise ValueError(text)
        for place, read in self._readers:
            texts[place] = read(texts[place])
        return Feature((self, *texts))

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, (str(self), self.wording, self.slots, self.heading)


class Feature(tuple[Any, ...]):
    """A template, then its facts. The CRF looks up dozens a word, so it is one flat tuple."""

    __slots__ = ()

    @property
    def template(self) -> Template:
        template: Template = self[0]
        return template

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self[1:]

    def describe(self) -> str:
        """In plain words: "words that depend on “ferry”"."""
        return self._filled(self.template.wording)

    def heading(self) -> str:
        """In fewer words, where the reader is looking at the word or edge that has it."""
        return self._filled(self.template.heading or self.template.wording)

    @property
    def name(self) -> str:
        """As a model file holds it."""
        if isinstance(self[-1], tuple):
            return f"{self[0]}={' '.join(map(str, (*self[1:-1], ' '.join(self[-1]))))}"
        return self[0].pattern % self[1:]

    def _filled(self, wording: str) -> str:
        facts = map(Slot.describe, self.template.slots, self.facts)
        return " ".join(wording.format(*facts).split())


Weights = Mapping[Feature, float]


def names_of(weights: Weights) -> dict[str, float]:
    """Weights as a model file holds them."""
    return {feature.name: weight for feature, weight in weights.items()}


def read_number(value: object) -> float:
    """A weight or setting from a model file."""
    if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
        return float(value)
    raise WordpathError(f"Found {value!r:.40} where a model needs a finite number.")


def read_weights(data: Any) -> dict[str, float]:
    return {str(name): read_number(weight) for name, weight in data.items()}


def logistic(log_odds: Any) -> Any:
    """Of a number or an array. It cannot overflow, and spares importing SciPy."""
    import numpy as np

    return 0.5 + 0.5 * np.tanh(log_odds / 2)


class Templates:
    """The templates of one kind of model, by which its files are read."""

    def __init__(self) -> None:
        self._by_name: dict[str, Template] = {}

    def __iter__(self) -> Iterator[Template]:
        return iter(self._by_name.values())

    def add(self, name: str, wording: str, *slots: Slot, heading: str = "") -> Template:
        """`name` is part of the model files' format, and holds no "="."""
        self._by_name[name] = template = Template(name, wording, slots, heading)
        return template

    def plain(self, name: str, wording: str, heading: str = "") -> Feature:
        """A feature without facts. Its heading is its name, unless one is given."""
        return self.add(name, wording, heading=heading or name).of()

    def read(self, weights: Mapping[str, float]) -> dict[Feature, float]:
        """The inverse of `names_of`."""
        return dict(zip(map(self.named, weights), weights.values(), strict=True))

    def named(self, name: str) -> Feature:
        """A name that fits no template is kept, so that saving its model again loses nothing."""
        kind, has_facts, text = name.partition("=")
        try:
            template = self._by_name[kind]
            if has_facts:
                return template.read(text)
            if not template.slots:
                return template.of()
        except (LookupError, ValueError):
            pass
        wording = f"the feature “{name}”".replace("{", "{{").replace("}", "}}")
        return Feature((Template(name, wording, (), ""),))
