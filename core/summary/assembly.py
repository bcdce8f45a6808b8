"""From candidate sentences to a summary: the ILP chooses, and the chosen are put in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..compression.frequencies import Bigram
from ..text import Topic
from .selection import Candidate, ConceptProblem, select
from .summaries import Summary, Wording, summary_of

SOLVER_SECONDS = 10.0


class CandidateSentence(NamedTuple):
    wording: Wording
    candidate: Candidate
    """The same sentence as the ILP sees it."""


def best_summary(
    topic: Topic,
    sentences: Sequence[CandidateSentence],
    weights: Mapping[Bigram, float],
    words: int,
    salience: Mapping[int, float],
    *,
    score_weight: float = 0.0,
    exact: bool = True,
) -> Summary:
    """The best summary of at most `words` words, which is empty only if no sentence fits.

    What opens a document comes before what follows in one, and the weightier before its equals.
    With an opening sentence, each document's sentences stay together, the opening's first.
    """
    sentences = [one for one in sentences if 0 < one.candidate.words <= words]
    candidates = [one.candidate for one in sentences]
    problem = ConceptProblem(candidates, weights, words, salience, score_weight)
    selection = select(problem, seconds=SOLVER_SECONDS)

    def worth(index: int) -> float:
        return problem.objective([index])

    chosen = list(selection.chosen) or sorted(range(len(sentences)), key=worth)[-1:]
    chosen.sort(key=lambda index: (topic.places[candidates[index].sentence][1], -worth(index)))
    if opening := next((candidates[index] for index in chosen if candidates[index].opens), None):
        chosen = _as_a_story(chosen, candidates, opening)
    wordings = [sentences[index].wording for index in chosen]
    return summary_of(topic, wordings, exact=exact and selection.exact)


def _as_a_story(chosen: list[int], candidates: list[Candidate], opening: Candidate) -> list[int]:
    documents = [opening.document, *(candidates[index].document for index in chosen)]

    def place(index: int) -> tuple[bool, int, int]:
        one = candidates[index]
        return not one.opens, documents.index(one.document), one.sentence

    return sorted(chosen, key=place)
