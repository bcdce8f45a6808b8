"""A label: one annotator's answer on one item."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, get_args

from ..errors import WordpathError
from ..text import Position, untagged, write_as_typed
from ..text.characters import check_name, check_text
from .item import Item, Kind

Outcome = Literal["answer", "none", "skip"]
"""With "none", the annotator found no candidate good."""
Origin = Literal["person", "model", "derived"]
Rule = Literal["consensus", "shortest", "majority"]
"""How gold is chosen among an item's answers."""
DEFAULT_RULES: dict[Kind, Rule] = {"sentence": "consensus", "cluster": "majority"}
ADJUDICATOR = "adjudicator"
"""The annotator of an adjudication."""


@dataclass(frozen=True, kw_only=True)
class Label:
    """Its item is the one of the `Record`, or of the workspace's row, that holds it."""

    id: str
    annotator: str
    outcome: Outcome = "answer"
    path: tuple[Position, ...] = ()
    """The answer on a cluster: the sentence and position of each token."""
    keep: tuple[int, ...] = ()
    """The answer on a sentence: 1 for each kept token, 0 for each deleted one."""
    text: str = ""
    """The answer as written. A workspace fills it in if it is missing."""
    time: datetime | None = None
    """A workspace takes the time of storing if it is missing."""
    seconds: float = 0.0
    """Time spent on the item; 0 if it was not measured."""
    flagged: bool = False
    comment: str = ""
    supersedes: str | None = None
    """The id of the label that it revises, which the workspace works out."""
    origin: Origin = "person"
    shown: Any = None
    """JSON: the candidates in order, the guiding words, a suggesting model."""
    dropped: tuple[int, ...] = ()
    """The cluster's sentences that the annotator says do not belong."""
    campaign: str | None = None
    """The id of the campaign that it was given in, if any."""
    instructions: str | None = None
    """The version of that campaign's instructions that the annotator had, if that is known."""
    campaign_name: str = field(default="", compare=False)
    instructions_text: str = field(default="", compare=False)
    """Like the campaign's name, it is there only on the way into or out of a workspace."""
    current: bool = True
    """False in a history for one that was revised, undone or never took effect."""
    rule: Rule | None = field(default=None, compare=False)
    """The rule for gold in the workspace that it comes from, if that is known."""


class Adjudication(Label):
    """The organiser's gold for an item. It overrides the rule, and is no annotator's label."""


class LeftOutLabel(Label):
    """A label whose annotator is left out of gold and agreement."""


def campaign_of(label: Label, kind: Kind) -> str:
    """A label of no campaign counts in its task's built-in one, whose id is the kind of item."""
    return label.campaign or kind


def answer_text(item: Item, label: Label) -> str:
    """The tokens of the answer, unchanged and naturally spaced."""
    positions = label.path or [(0, index) for index, kept in enumerate(label.keep) if kept]
    sources = item.sentences
    used = {number: untagged(sources[number], item.language) for number in dict(positions)}
    return write_as_typed([used[number].tokens[index] for number, index in positions])


def check_label(item: Item, label: Label) -> None:
    """Raise WordpathError unless the label can be stored and names tokens that the item has."""
    _check_details(label)
    check_rule(item.kind, label.rule)
    if item.kind == "topic":
        raise WordpathError("A topic takes no labels. Label its sentences instead.")
    if not all(_is_index(number, len(item.sentences)) for number in label.dropped):
        raise WordpathError("The label drops a sentence that its item lacks. Count them from 0.")
    if label.outcome != "answer":
        if label.path or label.keep:
            raise WordpathError(f'The outcome "{label.outcome}" takes no path or mask. Remove it.')
    elif item.kind == "cluster":
        _check_path(item, label)
    else:
        _check_mask(item, label)


def check_rule(kind: Kind, rule: str | None) -> None:
    rules = [one for one in get_args(Rule) if kind == "sentence" or one != "consensus"]
    if rule is not None and rule not in rules:
        raise WordpathError(
            f"There is no rule {rule!r} for the gold of {kind}s. Use one of: {', '.join(rules)}."
        )


def _check_details(label: Label) -> None:
    check_name(label.id, "The label's id")
    check_name(label.annotator, "The annotator's name")
    for text in (label.text, label.comment, label.supersedes or "", label.instructions_text):
        check_text(text, "The label")
    for given in filter(None, (label.campaign, label.campaign_name, label.instructions)):
        check_name(given, "The label's campaign or version of the instructions")
    for name, value, allowed in (
        ("outcome", label.outcome, get_args(Outcome)),
        ("origin", label.origin, get_args(Origin)),
    ):
        if value not in allowed:
            raise WordpathError(f"The {name} is {value!r}. Use one of: {', '.join(allowed)}.")
    if not 0 <= label.seconds < math.inf:
        raise WordpathError(f"The label took {label.seconds} seconds. Give a number from 0 up.")
    try:
        json.dumps(label.shown, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise WordpathError(f'"shown" is not JSON ({error}). Use plain JSON values.') from error


def _check_path(item: Item, label: Label) -> None:
    if label.keep or not label.path:
        raise WordpathError("An answer on a cluster needs a path and no mask.")
    sentences = item.sentences
    for place in label.path:
        if not (
            len(place) == 2
            and _is_index(place[0], len(sentences))
            and _is_index(place[1], len(sentences[place[0]]))
        ):
            raise WordpathError(
                f"The path names {list(place)}, which is no token of the cluster. "
                "Give a sentence and a position, both counted from 0."
            )


def _check_mask(item: Item, label: Label) -> None:
    length = len(item.sentences[0])
    if label.path:
        raise WordpathError("An answer on a sentence needs a mask and no path.")
    if len(label.keep) != length:
        raise WordpathError(
            f"A mask has {len(label.keep)} values, but the sentence has {length} tokens. "
            'Give the "tokens", and a 1 or 0 for each.'
        )
    if not all(_is_index(kept, 2) for kept in label.keep):
        raise WordpathError("A mask holds something other than 1 (keep) and 0 (delete).")


def _is_index(value: object, length: int) -> bool:
    return isinstance(value, int) and 0 <= value < length
