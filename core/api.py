"""The public functions: raw text in, results out. They never read a workspace."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, cast

from .errors import WordpathError
from .fusion import WordGraph
from .records import Analyzer, make_item
from .systems import (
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
    read_target,
    runner_for,
)

__all__ = ["Model", "WordGraph", "compress", "fuse", "summarize", "word_graph"]

ModelArgument = Model | str | os.PathLike[str] | None


def word_graph(sentences: Iterable[str], *, language: str = "en") -> WordGraph:
    """Merge related sentences into Filippova's word graph.

    Words with the same spelling and tag share a node, so each sentence is a path, and so is each
    splice of sentences at a shared word. The time is linear in the text. The method is that of
    Filippova (2010), "Multi-sentence compression: finding shortest paths in word graphs".

    >>> graph = word_graph(["Orla buys Tindle for $2bn", "Orla buys Tindle at last"])
    >>> sorted(path.text for path in graph.shortest_paths(20))
    ['Orla buys Tindle at last', 'Orla buys Tindle for $2bn']
    """
    item = make_item("cluster", _texts(sentences, "sentences"), language=language)
    return WordGraph(_analyzer().cluster(item))


def fuse(
    sentences: Iterable[str],
    system: str | None = None,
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

    `model` is a file that `wordpath train` wrote, or a `Model`. `words` is a maximum, which only
    the guards outrank. The result's `alternatives` holds the `top` - 1 next best texts.
    `preset="paper"` runs a baseline on the graph of Tzouridis and Brefeld. `decoder` is "search",
    "ilp" or "yen".

    >>> fuse(["Orla buys Tindle for $2bn", "Orla buys Tindle"], "filippova", words=3).text
    'Orla buys Tindle'
    """
    texts = _texts(sentences, "sentences")
    options = Options(top, words, preset, decoder)
    return cast(FusionResult, _answer("fuse", texts, system, model, options, language))


def compress(
    sentence: str | Sequence[str],
    system: str | None = None,
    *,
    model: ModelArgument = None,
    top: int = 1,
    words: int | None = None,
    keep: str | Iterable[str] = (),
    target: int | float | str | None = None,
    preset: Preset = "default",
    language: str = "en",
) -> CompressionResult:
    """Delete words from a sentence, given as text or as tokens.

    The default `system`, "crf", gives the most probable deletion that the guards let pass,
    under the CRF of Li, Liu, Weng and Liu (2013). `model`, `top` and `words` are as for `fuse`.

    `keep` holds words or phrases that must stay. `target` is a length to come nearest: a number
    of words, or a share such as 0.4 or "40%". `preset="paper"` sets the guards aside.

    >>> compress("The leak was contained.", "keep-all").keep
    [1, 1, 1, 1, 1]
    """
    text = sentence if isinstance(sentence, str) else _texts(sentence, "tokens")
    phrases = [keep] if isinstance(keep, str) else _texts(keep, "words to keep")
    options = Options(top, words, preset, keep=tuple(phrases), target=read_target(target))
    result = _answer("compress", [text], system, model, options, language)
    return cast(CompressionResult, result)


def summarize(
    documents: Iterable[str],
    system: str | None = None,
    *,
    model: ModelArgument = None,
    words: int | None = None,
    preset: Preset = "default",
    fused: bool = False,
    language: str = "en",
) -> SummaryResult:
    """Summarise documents about one subject in at most `words` words, by default 100.

    The default `system`, "guided", compresses the most promising sentences and lets an integer
    program choose among them (Li, Liu, Weng and Liu 2013). After 10 seconds the solver gives its
    best answer so far, and the result's `exact` is False.

    Each of the result's `sentences` has its `text` and its `sources`: the document, the sentence
    and the kept tokens. If nothing fits, the text is empty and `note` says so. `preset="paper"`
    runs `guided` as Li et al. describe it, and `fused` lets it choose fused sentences too.

    >>> summarize(["The ferry sailed. It was late.", "Fog lifted."], "lead", words=5).text
    'The ferry sailed. Fog lifted.'
    """
    texts = _texts(documents, "documents")
    options = Options(words=words, preset=preset, fused=fused)
    return cast(SummaryResult, _answer("summarize", texts, system, model, options, language))


def _answer(
    task: Task,
    texts: Iterable[str | Sequence[str]],
    system: str | None,
    model: ModelArgument,
    options: Options,
    language: str,
) -> Result:
    loaded = model if model is None or isinstance(model, Model) else Model.load(os.fspath(model))
    runner = runner_for(task, system, loaded, preset=options.preset)
    item = make_item(KIND_OF_TASK[task], texts, language=language)
    return runner.answer(analyse(item, _analyzer()), options)


def _texts(given: Any, what: str) -> list[str]:
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if texts is None or not all(isinstance(text, str) for text in texts):
        raise WordpathError(f"Give the {what} as a list of strings, not {given!r:.60}.")
    return texts


@cache
def _analyzer() -> Analyzer:
    return Analyzer()
