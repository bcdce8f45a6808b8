"""What is measured of one system's answer to one item, for each kind of item."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from ...fusion import PathModel, PathSettings, Reranker, TaughtFuser, candidates
from ...records import Kind
from ...scoring import kept_word_f1, rouge_n, share_dropped
from ...systems import CompressionResult, FusionResult, Options, Runner, SummaryResult, Task
from ...text import count_words, write
from ...text.values import spelling_of
from ..examples import Examples, Instance
from ..ranks import BASELINE_RANKERS, Ranker, model_ranker, rank_of_gold

Scores = dict[str, float]
"""By measure. All but lengths and ranks run from 0 to 100."""


@dataclass(frozen=True)
class Measures:
    task: Task
    headline: str
    """The measure that differences and learning curves are about."""
    baselines: tuple[str, ...]
    """The first is the one to beat."""
    score: Callable[[Runner, Instance, Examples, Options], Scores]


def _rouge(text: str, instance: Instance, part: str) -> Scores:
    """Against the label or, without one, the references."""
    item = instance.record.item
    wanted = [instance.label.text] if instance.label and instance.label.text else item.references
    return {
        f"ROUGE-{n}": 100 * getattr(rouge_n(text, wanted, n, language=item.language), part)
        for n in (1, 2)
    }


def _fusion(runner: Runner, instance: Instance, examples: Examples, options: Options) -> Scores:
    graph = examples.graph(instance.record.item)
    result = cast(FusionResult, runner.answer(graph, options))
    tokens = graph.cluster.tokens_at(result.positions)
    scores = _rouge(result.text, instance, "f1") | {"words": count_words(tokens)}
    (prepared,) = examples.prepare([instance], PathSettings())
    if labelled := prepared.example:
        gold = labelled.graph.spelling(labelled.gold.nodes)
        if instance.label and prepared.trimmed:
            # It leaves out part of a source, so the gold path is only the nearest whole one.
            gold = spelling_of(graph.cluster.tokens_at(instance.label.path))
        scores["accuracy"] = 100 * (gold == spelling_of(tokens))
        if ranker := _ranker(runner):
            shown = labelled.graph.remembered(candidates)
            scores["mean rank"] = rank_of_gold(ranker, labelled.graph, labelled.gold.nodes, shown)
    return scores


def _ranker(runner: Runner) -> Ranker | None:
    """Only a system that can score any path of the annotators' graph can rank the gold."""
    model = runner.model.parameters if runner.model else None
    if isinstance(model, Reranker | TaughtFuser) or (
        isinstance(model, PathModel) and model.settings.merging == "filippova"
    ):
        return model_ranker(model)
    return BASELINE_RANKERS.get(runner.system.name)


def _compression(
    runner: Runner, instance: Instance, examples: Examples, options: Options
) -> Scores:
    assert instance.label is not None
    sentence, gold = examples.sentence(instance.record.item), instance.label.keep
    result = cast(CompressionResult, runner.answer(sentence, options))
    pairs = rouge_n(result.text, [write(sentence.kept(gold))], 2, language=sentence.language)
    return {
        "kept-word F1": 100 * kept_word_f1(sentence, result.keep, gold).f1,
        "ROUGE-2": 100 * pairs.f1,
        "words": count_words(sentence.kept(result.keep)),
        "dropped": 100 * share_dropped(sentence, result.keep),
    }


def _summary(runner: Runner, instance: Instance, examples: Examples, options: Options) -> Scores:
    result = cast(
        SummaryResult, runner.answer(examples.analyzer.topic(instance.record.item), options)
    )
    words = sum(sentence.words for sentence in result.sentences)
    return _rouge(result.text, instance, "recall") | {"words": words}


MEASURES_BY_KIND: dict[Kind, Measures] = {
    "cluster": Measures("fuse", "ROUGE-1", ("filippova", "frequency", "shortest"), _fusion),
    "sentence": Measures("compress", "kept-word F1", ("keep-all",), _compression),
    "topic": Measures("summarize", "ROUGE-2", ("filippova", "lead", "extractive"), _summary),
}
