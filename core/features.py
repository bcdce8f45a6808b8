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

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import call
from typing import Any, NamedTuple

from .text.lang.labels import GLOSSARY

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
    of: Callable[..., Feature]
    """The feature with these facts. Recent ones are shared, which saves time and memory."""

    def __new__(cls, name: str, wording: str, slots: tuple[Slot, ...], heading: str) -> Template:
        self = super().__new__(cls, name)
        self.wording, self.slots, self.heading = wording, slots, heading
        self.of = lru_cache(_CACHED_A_TEMPLATE)(lambda *facts: _new(Feature, (self, facts)))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, (str(self), self.wording, self.slots, self.heading)


class Feature(NamedTuple):
    template: Template
    facts: tuple[Fact, ...] = ()

    def describe(self) -> str:
        """In plain words: "words that depend on “ferry”"."""
        return self._filled(self.template.wording)

    def heading(self) -> str:
        """In fewer words, where the reader is looking at the word or edge that has it."""
        return self._filled(self.template.heading or self.template.wording)

    @property
    def name(self) -> str:
        """As a model file holds it."""
        if not self.facts:
            return str(self.template)
        texts = [" ".join(one) if isinstance(one, tuple) else str(one) for one in self.facts]
        return f"{self.template}={' '.join(texts)}"

    def _filled(self, wording: str) -> str:
        facts = map(Slot.describe, self.template.slots, self.facts)
        return " ".join(wording.format(*facts).split())


# Twice as fast as a named tuple's own constructor.
_new = tuple.__new__

Weights = Mapping[Feature, float]


def names_of(weights: Weights) -> dict[str, float]:
    """Weights as a model file holds them."""
    return {feature.name: weight for feature, weight in weights.items()}


class Templates:
    """The templates of one kind of model, by which its files are read."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[Template, list[Callable[[str], Fact]]]] = {}

    def __iter__(self) -> Iterator[Template]:
        return (template for template, _ in self._by_name.values())

    def add(self, name: str, wording: str, *slots: Slot, heading: str = "") -> Template:
        """`name` is part of the model files' format, and holds no "="."""
        template = Template(name, wording, slots, heading)
        self._by_name[name] = template, [slot.read for slot in slots]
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
            template, readers = self._by_name[kind]
            if not has_facts:
                texts = []
            elif len(readers) == 1:
                return _new(Feature, (template, (readers[0](text),)))
            else:
                split = text.rsplit if template.slots[0] is TEXT else text.split
                texts = split(" ", len(readers) - 1)
            if len(texts) == len(readers):
                return _new(Feature, (template, tuple(map(call, readers, texts))))
        except (LookupError, ValueError):
            pass
        wording = f"the feature “{name}”".replace("{", "{{").replace("}", "}}")
        return Feature(Template(name, wording, (), ""))
