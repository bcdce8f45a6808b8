"""Readers' rows to records: cutting text into tokens, on several cores where that pays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..errors import WordpathError
from ..progress import StepProgress
from ..records import Kind
from ..records.record import Record, convert
from .options import ReadOptions
from .readers.draft import Draft, Exported, Row, tokenize_draft
from .readers.exported import join_exported
from .report import Skipped

_CHARACTERS_A_BATCH = 200_000
_BATCHES_WORTH_A_PROCESS = 20
_Outcome = tuple[Record | None, list[Skipped]]


def to_records(
    rows: Sequence[Row], kind: Kind | None, options: ReadOptions, progress: StepProgress
) -> tuple[list[Record], list[Skipped]]:
    """The records in their order, converted to `kind`, and all that was skipped."""
    outcomes = _tokenize_all([row for row in rows if isinstance(row, Draft)], options, progress)
    exported = join_exported(
        {index: row.record for index, row in enumerate(rows) if isinstance(row, Exported)}
    )
    placed = {record.item for record in exported.values() if record.item.place}
    records: list[Record] = []
    skipped: list[Skipped] = []
    for index, row in enumerate(rows):
        if isinstance(row, Skipped):
            skipped.append(row)
            continue
        record, faults = next(outcomes) if isinstance(row, Draft) else (exported.get(index), [])
        skipped += faults
        try:
            converted = convert(record, kind) if record else []
            # An export holds a topic's annotated sentences beside the topic itself.
            records += [
                one for one in converted if one is record or not (placed and one.item in placed)
            ]
        except WordpathError as error:
            skipped.append(Skipped(row.line, str(error), row.member))
    return records, sorted(skipped, key=lambda row: (row.member, row.line))


def _tokenize_all(
    drafts: list[Draft], options: ReadOptions, progress: StepProgress
) -> Iterator[_Outcome]:
    batches = list(_batches(drafts))
    results: Iterable[list[_Outcome]] = (
        _tokenize_batch(batch, options.language) for batch in batches
    )
    if (jobs := min(options.jobs, len(batches) // _BATCHES_WORTH_A_PROCESS)) > 1:
        from joblib import Parallel, delayed

        work = (delayed(_tokenize_batch)(batch, options.language) for batch in batches)
        results = Parallel(jobs, return_as="generator")(work)
    for done, result in enumerate(results, start=1):
        progress("Cutting into words", done / len(batches))
        yield from result


def _batches(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    batch, size = [], 0
    for draft in drafts:
        batch.append(draft)
        size += sum(map(len, draft.texts))
        if size >= _CHARACTERS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tokenize_batch(drafts: Iterable[Draft], language: str) -> list[_Outcome]:
    return [tokenize_draft(draft, language) for draft in drafts]
