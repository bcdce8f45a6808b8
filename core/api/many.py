"""Running a system over many items."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from ..garbage import rare_collections
from ..progress import progress_bar
from ..records import Item
from ..systems import KIND_OF_TASK, Model, Options, Preset, Result, Runner
from ..systems.bulk import answer_all
from ..systems.notes import missing_resources
from ..text.threads import one_thread
from .arguments import ModelArgument, compression_options, runner_of
from .data import ReadingOptions, as_data, row_labels
from .messages import warn

if TYPE_CHECKING:
    import pandas as pd


def fuse_all(
    data: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    top: int = 1,
    words: int | None = None,
    preset: Preset = "default",
    decoder: str = "search",
    jobs: int = 1,
    **options: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """`fuse` each cluster of the data, on up to `jobs` cores, as `wordpath fuse` does.

    `data` and `options` are as for `read`, and a list of lists is a cluster each. The result has
    a row for each cluster, in order: the fields of the command's JSON lines, the `input` and its
    `references`. Where each row of the data was one item, it has those rows' index.

    >>> clusters = [["Orla buys Tindle for $2bn", "Orla buys Tindle"], ["Fog lifts"]]
    >>> fuse_all(clusters, "shortest")["text"].tolist()
    ['Orla buys Tindle', 'Fog lifts']
    """
    asked = Options(top, words, preset, decoder)
    return _answers(data, options, runner_of("fuse", system, model, preset), asked, jobs)


def compress_all(
    data: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    top: int = 1,
    words: int | None = None,
    keep: str | Iterable[str] = (),
    target: int | float | str | None = None,
    preset: Preset = "default",
    jobs: int = 1,
    **options: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """`compress` each sentence of the data, which may be a list of strings or a column.

    The rest is as for `fuse_all`.

    >>> compress_all(["The leak was contained.", "Fog lifted."], "keep-all")["keep"].tolist()
    [[1, 1, 1, 1, 1], [1, 1, 1]]
    """
    asked = compression_options(top, words, preset, keep, target)
    return _answers(data, options, runner_of("compress", system, model, preset), asked, jobs)


def summarize_all(
    data: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    words: int | None = None,
    preset: Preset = "default",
    fused: bool = False,
    jobs: int = 1,
    **options: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """`summarize` each topic of the data. The rest is as for `fuse_all`.

    >>> topics = [{"id": "ferry", "documents": ["The ferry sailed. It was late.", "Fog lifted."]}]
    >>> summarize_all(topics, "lead", words=5)[["id", "text"]].values.tolist()
    [['ferry', 'The ferry sailed. Fog lifted.']]
    """
    asked = Options(words=words, preset=preset, fused=fused)
    return _answers(data, options, runner_of("summarize", system, model, preset), asked, jobs)


def _answers(
    given: Any, reading: ReadingOptions, runner: Runner, options: Options, jobs: int
) -> pd.DataFrame:
    from .frames import TextFrame

    with one_thread(), rare_collections():
        data = as_data(given, KIND_OF_TASK[runner.system.task], reading)
        warn(missing_resources(data, encoder=runner.uses_encoder(options)))
        items, rows = [record.item for record in data], []
        with progress_bar() as progress:
            progress("Answering", 0)
            for item, result in zip(items, answer_all(runner, items, options, jobs), strict=True):
                rows.append(_row(item, result))
                progress("Answering", len(rows) / len(items))
    return TextFrame(rows, index=row_labels(data))


def _row(item: Item, result: Result) -> dict[str, Any]:
    texts: Any = [sentence.text for sentence in item.sentences]
    if item.kind == "topic":
        texts = [" ".join(one.text for one in document) for document in item.documents]
    return {
        "id": item.id,
        **result.to_json(),
        "note": result.note,
        "refusal": result.refusal,
        "input": texts[0] if item.kind == "sentence" else texts,
        "references": list(item.references),
    }
