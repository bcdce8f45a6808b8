"""The arguments of the functions that take one item. A wrong shape is understood or refused."""

from __future__ import annotations

import os
from functools import cache
from typing import Any

from ..errors import WordpathError
from ..records import Analyzer, Item, Kind, Record, make_item
from ..systems import Model, Options, Preset, Runner, Task, read_target, runner_for
from ..text.languages import language_code
from .data import Data, ReadingOptions, as_data, is_open_file, names_a_file, settled

ModelArgument = Model | str | os.PathLike[str] | None

_WANTED: dict[Kind, str] = {
    "cluster": "the sentences as a list of strings",
    "sentence": "the sentence as a string, or as a list of its tokens",
    "topic": "the documents as a list of strings",
}
_FOR_MANY = {"cluster": "fuse_all", "sentence": "compress_all", "topic": "summarize_all"}


@cache
def analyzer() -> Analyzer:
    return Analyzer()


def runner_of(
    task: Task, system: str | Model | None, model: ModelArgument, preset: Preset = "default"
) -> Runner:
    """A model may also stand in the place of its system."""
    if isinstance(system, Model) and model is None:
        system, model = None, system
    if not isinstance(system, str | None):
        raise WordpathError(f"`system` is {system!r:.60}. Give a system's name.")
    if isinstance(model, str | os.PathLike):
        model = Model.load(os.fspath(model))
    if not isinstance(model, Model | None):
        raise WordpathError(f"`model` is {model!r:.60}. Give what `train` gave, or a model's file.")
    return runner_for(task, system, model, preset=preset)


def compression_options(
    top: int, words: int | None, preset: Preset, keep: object, target: object
) -> Options:
    phrases = tuple(strings(keep, "words to keep"))
    return Options(top, words, preset, keep=phrases, target=read_target(target))


def one_item(given: Any, kind: Kind, language: str) -> Item:
    """Texts are the item. Anything else is read as data, which must hold exactly one."""
    given = settled(given)
    if (texts := _texts(given, kind)) is not None:
        return make_item(
            kind, [texts] if kind == "sentence" else texts, language=language_code(language)
        )
    options: ReadingOptions = {} if _holds_records(given) else {"language": language}
    data = as_data(given, kind, options)
    if len(data) != 1:
        raise WordpathError(
            f"This holds {len(data):,} {kind}s, not one. Use `{_FOR_MANY[kind]}` for them all, or "
            f"give {_WANTED[kind]}."
        )
    return data.records[0].item


def _texts(given: Any, kind: Kind) -> Any:
    """The item's texts, or None if it is given as data."""
    if is_open_file(given) or names_a_file(given) or _holds_records(given):
        return None
    if isinstance(given, str) and kind == "sentence":
        return given
    if kind != "sentence" and type(given) in (list, tuple) and _are_texts(given):
        return given
    # Only now, since it loads pandas.
    from ..files.in_memory import are_tokens, is_listing, is_row

    if given is None or isinstance(given, str | bytes | int | float):
        raise WordpathError(f"Give {_WANTED[kind]}, not {given!r:.60}.")
    if not is_listing(given) or is_row(given) or hasattr(given, "_asdict"):
        return None
    members = list(given)
    if _are_texts(members):
        is_column = hasattr(given, "iloc")
        return members if kind != "sentence" or (are_tokens(members) and not is_column) else None
    others = [(at, one) for at, one in enumerate(members) if not isinstance(one, str)]
    if 0 < len(others) < len(members):
        at, one = others[0]
        raise WordpathError(
            f"Give {_WANTED[kind]}. The one at position {at} is {one!r:.60}: leave it out."
        )
    return None


def _are_texts(members: Any) -> bool:
    files = members and all(map(names_a_file, members))
    return all(isinstance(one, str) for one in members) and not files


def _holds_records(given: Any) -> bool:
    first = given[0] if isinstance(given, list | tuple) and given else None
    return isinstance(given, Data | Record) or isinstance(first, Record)


def strings(given: Any, what: str) -> list[str]:
    """A lone string stands for a list of one."""
    if isinstance(given, str):
        return [given]
    if not isinstance(given, list | tuple):
        from ..files.in_memory import is_listing

        given = list(given) if is_listing(given) else given
    if not (isinstance(given, list | tuple) and all(isinstance(one, str) for one in given)):
        raise WordpathError(f"Give the {what} as a list of strings, not {given!r:.60}.")
    return list(given)
