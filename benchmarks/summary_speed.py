"""The concept ILP against its literal form, and summarising by the size of the topic."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from core.compression import best_compressions, document_frequencies
from core.summary import Candidate, ConceptProblem, concept_weights, concepts_in, select
from core.systems import Options, runner_for
from core.text import Topic

from .corpora import analyzer, argument_parser, load, print_table

_PAPER_SIZES = ((12, 200), (185, 100))
_TOPICS = 3
_WORDS = 100


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def problem(topic: Topic, sentences: int, candidates: int) -> ConceptProblem:
    """The paper's: unconstrained n-best of the sentences richest in concepts."""
    model = runner_for("compress", "crf").model
    assert model is not None
    weights = concept_weights(document_frequencies(topic.documents))
    worth = [sum(weights.get(c, 0) for c in concepts_in(one.tokens)) for one in topic.sentences]
    numbers = sorted(range(len(worth)), key=worth.__getitem__, reverse=True)[:sentences]
    offered = [
        Candidate(number, concepts_in(topic.sentences[number].kept(one.keep)), one.words, one.score)
        for number in numbers
        for one in best_compressions(
            topic.sentences[number], model.parameters, candidates, constrained=False
        )
    ]
    return ConceptProblem(offered, weights, _WORDS, score_weight=0.0)


def ilp_rows(topics: Sequence[Topic]) -> Iterator[list[object]]:
    large = sorted(
        (one for one in topics if len(one.sentences) >= 185), key=lambda one: len(one.sentences)
    )
    for sentences, candidates in _PAPER_SIZES:
        problems = [problem(topic, sentences, candidates) for topic in large[:_TOPICS]]
        literal = [seconds(partial(select, one, literal=True, seconds=120)) for one in problems]
        ours = [seconds(partial(select, one, seconds=120)) for one in problems]
        ratios = [slow / fast for slow, fast in zip(literal, ours, strict=True)]
        times = f"{median(literal):.2f}", f"{median(ours):.2f}"
        yield [f"{sentences} x {candidates}", *times, f"{median(ratios):.1f} ({min(ratios):.1f})"]


def scaling_rows(topics: Sequence[Topic]) -> Iterator[list[object]]:
    documents = [
        doc
        for topic in sorted(topics, key=lambda one: -len(one.documents))
        for doc in topic.documents
    ]
    runner, options = runner_for("summarize"), Options(words=_WORDS)
    for count in (20, 200):
        small, large = (
            partial(runner.answer, Topic(tuple(documents[:n])), options)
            for n in (count, 10 * count)
        )
        times = seconds(small, 2), seconds(large, 2)
        tracemalloc.start()
        large()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        sizes = f"{count} to {10 * count:,}"
        yield [sizes, *(f"{one:.2f}" for one in times), f"{times[1] / times[0]:.1f}", f"{peak:.0f}"]


def main() -> None:
    corpora = argument_parser(__doc__).parse_args().corpora
    topics = [analyzer().topic(record.item) for record in load(corpora, "topics/opinosis-dev")]
    header = "Sentences x candidates", "Literal, s", "Wordpath, s", "Speed-up (least)"
    print_table(header, ilp_rows(topics))
    header_of_scaling = "Documents", "Smaller, s", "Larger, s", "Ratio", "Peak memory, MB"
    print_table(header_of_scaling, scaling_rows(topics))


if __name__ == "__main__":
    main()
