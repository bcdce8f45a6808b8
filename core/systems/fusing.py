"""The systems that make one sentence of a cluster."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..compression import CrfModel
from ..fusion import PAPER_SETTINGS, PathModel, Paths, Reranker, TaughtFuser, WordGraph, filippova
from ..summary import fuse_by_compression
from ..text import count_words, write
from .notes import joined, tight_limit_note, unseen_note
from .results import FusionResult, Options
from .starters import starter_model

_RELAXED = "Too few paths meet the length and verb rule, so it was relaxed."


def baseline(
    method: Callable[[WordGraph, int, int | None], Paths],
) -> Callable[[WordGraph, None, Options], FusionResult]:
    def run(graph: WordGraph, _: None, options: Options) -> FusionResult:
        graph = _graph_for(graph, options)
        return _result(graph, method(graph, options.top, options.words), options)

    return run


def decoded_baseline(
    method: Callable[[WordGraph, int, int | None, str], Paths],
) -> Callable[[WordGraph, None, Options], FusionResult]:
    """A baseline that any decoder can serve."""

    def run(graph: WordGraph, _: None, options: Options) -> FusionResult:
        graph = _graph_for(graph, options)
        return _result(graph, method(graph, options.top, options.words, options.decoder), options)

    return run


def learned_paths(
    graph: WordGraph, model: PathModel | TaughtFuser, options: Options
) -> FusionResult:
    paths = model.fuse(graph, options.top, options.words, options.decoder)
    guarded = isinstance(model, TaughtFuser) or model.settings.guarded
    return (_guarded_result if guarded else _result)(graph, paths, options)


def reranked_paths(
    graph: WordGraph, model: Reranker | TaughtFuser, options: Options
) -> FusionResult:
    return _guarded_result(graph, model.fuse(graph, options.top, options.words), options)


def compressed_input(graph: WordGraph, model: CrfModel, options: Options) -> FusionResult:
    best, *others = fuse_by_compression(graph.cluster, model, words=options.words, top=options.top)
    words = count_words(graph.cluster.tokens_at(best.positions))
    tight = tight_limit_note(words, options.words) if best.relaxed else ""
    return FusionResult(
        text=best.text,
        alternatives=[other.text for other in others],
        exact=best.exact,
        note=joined(tight, unseen_note(graph.cluster.sentences[0])),
        positions=best.positions,
    )


def _guarded_result(graph: WordGraph, paths: Paths, options: Options) -> FusionResult:
    """Paths are cut only in the safest places, so where none fits the limit a compression may."""
    if not paths:
        crf = starter_model("crf")
        assert crf is not None
        return compressed_input(graph, crf.parameters, options)
    return replace(_result(graph, paths, options), note=unseen_note(graph.cluster.sentences[0]))


def _graph_for(graph: WordGraph, options: Options) -> WordGraph:
    return graph.merged_by(PAPER_SETTINGS.merging) if options.preset == "paper" else graph


def _result(graph: WordGraph, paths: Paths, options: Options) -> FusionResult:
    if not paths:
        return _key_words(graph, options.words)
    return FusionResult(
        text=paths[0].text,
        alternatives=[path.text for path in paths[1:]],
        exact=paths.exact,
        note=_RELAXED if paths.relaxed else "",
        refusal=paths[0].refusal if options.refusals else "",
        positions=paths[0].positions,
    )


def _key_words(graph: WordGraph, limit: int | None) -> FusionResult:
    """Where no path is short enough: the commonest words of Filippova's sentence, in order."""
    best = filippova(graph)[0]
    tokens = best.tokens
    ranked = sorted(
        (index for index, token in enumerate(tokens) if token.is_word),
        key=lambda index: (tokens[index].is_stop, -graph.node_counts[best.nodes[index]]),
    )
    fits = limit is None or best.words <= limit
    positions = best.positions if fits else [best.positions[i] for i in sorted(ranked[:limit])]
    return FusionResult(
        text=write(graph.cluster.tokens_at(positions)),
        alternatives=[],
        exact=False,
        note="The system found no path, so this is Filippova's."
        if fits
        else f"No path has only {limit} word{'s' * (limit != 1)}, so these are key words.",
        refusal=graph.refusal(positions),
        positions=tuple(positions),
    )
