"""Systems' answers on all the items of a collection, as rows."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import WordpathError
from ...files.export_schema.columns import Row
from ...progress import Progress
from ...records import Item, Kind, Record
from ...records.record import in_words
from ...systems import (
    DEFAULT_SYSTEMS,
    KIND_OF_TASK,
    CompressionResult,
    Options,
    Result,
    Runner,
    runner_for,
    systems_for,
)
from ...systems.bulk import analyse_all
from ...text import untagged_notice
from ...workspace import Workspace
from ..gold.workspace_gold import read_gold
from ..workspace_models import active_models
from .request import Request
from .scope import item_records
from .training_overlap import learned_from

_ITEMS_A_BATCH = 50


def system_outputs(
    workspace: Workspace, request: Request, progress: Progress
) -> tuple[list[Row], list[str]]:
    """A row for each item and system, and notes. An item's gold stands in for references.

    An item that any of its systems learned from has none, so all are scored on the same items.
    """
    records = item_records(workspace, request.kind, request.collection)
    runners = _runners(workspace, request.systems, {record.item.kind for record in records})
    records = [record for record in records if runners[record.item.kind]]
    models = workspace.models.active_ids()
    gold = {
        one.identity: one.labels[0].text
        for one in read_gold(workspace, request.kind, request.collection)
    }
    learned = {kind: learned_from(workspace, able) for kind, able in runners.items()}
    options = Options(words=request.words)
    rows, failures = [], 0
    subjects = analyse_all([record.item for record in records], workspace.analyzer, _ITEMS_A_BATCH)
    for done, (record, subject) in enumerate(zip(records, subjects, strict=True), start=1):
        item = record.item
        answer = gold.get(record.identity)
        references = _references(item, answer, learned[item.kind](record))
        for runner in runners[item.kind]:
            try:
                result = runner.answer(subject, options)
            except WordpathError as error:
                # One item that cannot be answered must not cost the whole run.
                result = Result(text="", alternatives=[], exact=False, note=str(error))
                failures += 1
            rows.append(_row(record, references, runner, models, result))
        progress(done / len(records))
    languages = dict.fromkeys(record.item.language for record in records)
    notes = [*filter(None, map(untagged_notice, languages))]
    if failures:
        notes.append(f'No answer was found for {in_words({"output": failures})}. See "note".')
    if withheld := sum(row["references_from"] == "withheld" for row in rows):
        notes.append(
            f"Left out the references of {in_words({'output': withheld})}, since a model learned "
            "from those items or their groups. `wordpath evaluate` and Train score them fairly."
        )
    return rows, notes


def _runners(
    workspace: Workspace, names: Sequence[str], kinds: set[Kind]
) -> dict[Kind, list[Runner]]:
    tasks = [task for task, kind in KIND_OF_TASK.items() if kind in kinds]
    able = dict.fromkeys(name for task in tasks for name in systems_for(task))
    if able and (unfit := [name for name in names if name not in able]):
        raise WordpathError(
            f"No system called {unfit[0]!r} answers these items. Use: {', '.join(able)}."
        )
    source = active_models(workspace)
    return {
        KIND_OF_TASK[task]: [
            runner_for(task, name, source=source)
            for name in dict.fromkeys(names or [DEFAULT_SYSTEMS[task]])
            if name in systems_for(task)
        ]
        for task in tasks
    }


def _references(item: Item, gold: str | None, learned: bool) -> Row:
    references = item.references or ((gold,) if gold else ())
    if references and learned:
        return {"references": (), "references_from": "withheld"}
    source = "item" if item.references else "gold" if gold else ""
    return {"references": references, "references_from": source}


def _row(
    record: Record, references: Row, runner: Runner, models: dict[str, int], result: Result
) -> Row:
    item, system = record.item, runner.system
    compressed = result if isinstance(result, CompressionResult) else None
    return {
        "id": item.id,
        "system": system.name,
        "text": result.text,
        **references,
        "exact": bool(result.exact),
        "note": result.note,
        "collection": record.collection,
        "task": system.task,
        "model": str(models.get(system.learner, "starter")) if system.learner else "",
        "language": item.language,
        "item_sentences": _source(item),
        "item_tokens": compressed.tokens if compressed else [],
        "kept_tokens": [*map(int, compressed.keep)] if compressed else [],
    }


def _source(item: Item) -> list[str]:
    """A topic is too long to repeat for each system."""
    return [] if item.kind == "topic" else [sentence.text for sentence in item.sentences]
