"""A folder or a zip: documents with their references, and any tables or JSON among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from ...errors import WordpathError
from ...progress import no_progress
from ...text.characters import check_name, check_text
from ..export_schema.bundle import bundle_members
from ..limits import PastLimit
from ..report import Skipped
from .draft import Draft, Row
from .members import Members
from .source import Source
from .topic_files import REFERENCE_SUFFIXES, TEXT_SUFFIXES, TopicFiles, arrange

_NO_DOCUMENTS = ("readme", "license", "licence")
ReadFile = Callable[[Source], Iterator[Row]]


def read_folder(members: Members, name: str, source: Source, read: ReadFile) -> Iterator[Row]:
    """`name` is the id of a topic in the top folder, and `read` reads a file by its own format."""
    if bundled := bundle_members(list(members)):
        for member in bundled:
            yield from _read_member(members, member, source, read)
        return
    name, members = _inside_top_folder(name, members)
    texts = []
    for done, member in enumerate(sorted(members, key=_natural_order)):
        path = PurePosixPath(member)
        if path.stem.casefold() in _NO_DOCUMENTS:
            source.note(f"Left out {member}.")
        elif _is_text(path):
            texts.append(member)
        else:
            source.progress("Reading", done / len(members))
            yield from _read_member(members, member, source, read)
    topics, strays = arrange(texts)
    if references := [name for files in topics.values() for name in files.references]:
        more = f" and {len(references) - 1:,} more" * (len(references) > 1)
        source.note(f"Read as references: {references[0]}{more}.")
    for member in strays:
        yield Skipped(0, "No document or folder has this reference's name.", member)
    for done, (id, files) in enumerate(topics.items()):
        source.progress("Reading", done / len(topics))
        if source.kind in ("cluster", "sentence") and not id and not files.references:
            # Loose files are read as they would be one by one: a sentence on each line.
            for member in files.documents:
                yield from _read_member(members, member, source, read)
        else:
            yield from _topic(id or name, files, members, source)


def _is_text(path: PurePosixPath) -> bool:
    """Corpora also name documents like "AP880911.0016"."""
    suffix = path.suffix.lower()
    return suffix in TEXT_SUFFIXES + REFERENCE_SUFFIXES or suffix[1:].isdecimal()


def _inside_top_folder(name: str, members: Members) -> tuple[str, Members]:
    """So that a folder and its zip give the same ids."""
    while len(tops := {member.partition("/")[:2] for member in members}) == 1:
        ((top, slash),) = tops
        if not slash:
            break
        name, members = top, {member[len(top) + 1 :]: read for member, read in members.items()}
    return name, members


def _natural_order(name: str) -> tuple[list[str], str]:
    """Puts "doc2" before "doc10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()).split("/"), name


def _member(members: Members, member: str, source: Source) -> Source:
    return replace(
        source, content=members[member](), name=member, member=member, progress=no_progress
    )


def _read_member(members: Members, member: str, source: Source, read: ReadFile) -> Iterator[Row]:
    try:
        rows = list(read(_member(members, member, source)))
    except PastLimit as error:
        raise PastLimit(f"{member}: {error}") from error
    except WordpathError as error:
        rows = [Skipped(0, str(error))]
    return (replace(row, member=member) for row in rows)


def _topic(id: str, files: TopicFiles, members: Members, source: Source) -> Iterator[Row]:
    texts: dict[str, str] = {}
    for member in (*files.documents, *files.references):
        try:
            text = "".join(line for _, line in _member(members, member, source).lines())
            if not text.strip():
                raise WordpathError("It is empty.")
            texts[member] = check_text(text, "It").strip()
        except PastLimit as error:
            raise PastLimit(f"{member}: {error}") from error
        except WordpathError as error:
            yield Skipped(0, str(error), member)
    try:
        check_name(id, "The folder's name")
    except WordpathError as error:
        yield Skipped(0, str(error), files.documents[0])
        return
    yield Draft(
        line=0,
        kind="topic",
        texts=[texts[member] for member in files.documents if member in texts],
        id=id,
        references=[texts[member] for member in files.references if member in texts],
        member=id,
    )
