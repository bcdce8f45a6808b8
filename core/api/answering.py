"""Running a system on one item."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

from ..systems import (
    KIND_OF_TASK,
    CompressionResult,
    FusionResult,
    Model,
    Options,
    Preset,
    Result,
    SummaryResult,
    Task,
    analyse,
)
from .arguments import ModelArgument, analyzer, compression_options, one_item, runner_of


def fuse(
    sentences: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    top: int = 1,
    words: int | None = None,
    preset: Preset = "default",
    decoder: str = "search",
    language: str = "en",
) -> FusionResult:
    """Make one sentence of several about one event.

    It has only the inputs' words, and a learned system's passes the guards. Every search has a
    work limit, past which the result's `exact` is False. docs/methods/fusion.md defines each
    `system`; the default is "reranker".

    `sentences` are strings, or any data that `read` takes and that holds one cluster: for more,
    see `fuse_all`. `model` is what `train` gave or its file, and implies its system. `words` is a
    maximum, which only the guards outrank. `alternatives` holds the `top` - 1 next best texts.
    `preset="paper"` runs a baseline on the graph of Tzouridis and Brefeld. `decoder` is "search",
    "ilp" or "yen".

    >>> fuse(["Orla buys Tindle for $2bn", "Orla buys Tindle"], "filippova", words=3).text
    'Orla buys Tindle'
    """
    options = Options(top, words, preset, decoder)
    return cast(FusionResult, _answer("fuse", sentences, system, model, options, language))


def compress(
    sentence: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    top: int = 1,
    words: int | None = None,
    keep: str | Iterable[str] = (),
    target: int | float | str | None = None,
    preset: Preset = "default",
    language: str = "en",
) -> CompressionResult:
    """Delete words from a sentence, given as text or as tokens. For many, see `compress_all`.

    The default `system`, "crf", gives the most probable deletion that the guards let pass,
    under the CRF of Li, Liu, Weng and Liu (2013). `model`, `top` and `words` are as for `fuse`.

    `keep` holds words or phrases that must stay. `target` is a length to come nearest: a number
    of words, or a share such as 0.4 or "40%". `preset="paper"` sets the guards aside.

    >>> compress("The leak was contained.", "keep-all").keep
    [1, 1, 1, 1, 1]
    """
    options = compression_options(top, words, preset, keep, target)
    result = _answer("compress", sentence, system, model, options, language)
    return cast(CompressionResult, result)


def summarize(
    documents: Any,
    system: str | Model | None = None,
    *,
    model: ModelArgument = None,
    words: int | None = None,
    preset: Preset = "default",
    fused: bool = False,
    language: str = "en",
) -> SummaryResult:
    """Summarise documents about one subject in at most `words` words, by default 100.

    `documents` and `model` are as for `fuse`. For many topics, see `summarize_all`.

    The default `system`, "guided", compresses the most promising sentences and lets an integer
    program choose among them (Li, Liu, Weng and Liu 2013). After 10 seconds the solver gives its
    best answer so far, and the result's `exact` is False.

    Each of the result's `sentences` has its `text` and its `sources`: the document, the sentence
    and the kept tokens. If nothing fits, the text is empty and `note` says so. `preset="paper"`
    runs `guided` as Li et al. describe it, and `fused` lets it choose fused sentences too.

    >>> summarize(["The ferry sailed. It was late.", "Fog lifted."], "lead", words=5).text
    'The ferry sailed. Fog lifted.'
    """
    options = Options(words=words, preset=preset, fused=fused)
    return cast(SummaryResult, _answer("summarize", documents, system, model, options, language))


def _answer(
    task: Task,
    given: Any,
    system: str | Model | None,
    model: ModelArgument,
    options: Options,
    language: str,
) -> Result:
    runner = runner_of(task, system, model, options.preset)
    item = one_item(given, KIND_OF_TASK[task], language)
    return replace(runner.answer(analyse(item, analyzer()), options), documents=item.documents)
