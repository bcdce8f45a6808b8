"""Summaries that need no training."""

from __future__ import annotations

from itertools import accumulate, islice

from ..compression import document_frequencies
from ..fusion import filippova
from ..text import Topic, count_words
from .assembly import CandidateSentence, best_summary
from .candidates.grouping import graph_of, related_groups, wording_of
from .candidates.sentences import distinct_sentences
from .concepts.bigrams import concept_weights, concepts_in
from .salience import UNTRAINED_SALIENCE, salience_scores
from .selection import Candidate
from .summaries import Summary, Wording, summary_of, summary_sentence, tokens_of, whole

_MOST_SENTENCES = 300
_MOST_GROUPS = 30
_LARGEST_GROUP = 30


def lead_summary(topic: Topic, words: int) -> Summary:
    """Each document's first sentence, then each one's second, and so on, cut off at the budget."""
    sentences = []
    for number in sorted(distinct_sentences(topic), key=lambda one: topic.places[one][1]):
        if words <= 0:
            break
        sentence = topic.sentences[number]
        so_far = accumulate(int(token.is_word) for token in sentence.tokens)
        wording = whole(topic, number)[: sum(count <= words for count in so_far)]
        words -= sentence.word_count
        sentences.append(summary_sentence(topic, wording, "…" if words < 0 else "."))
    return Summary(tuple(sentences))


def salience_summary(topic: Topic, words: int) -> Summary:
    """The most salient whole sentences that still fit, the most salient first."""
    wordings = []
    for number in _by_salience(topic, words)[0]:
        if (length := topic.sentences[number].word_count) <= words:
            wordings.append(whole(topic, number))
            words -= length
    return summary_of(topic, wordings)


def extractive_summary(topic: Topic, words: int) -> Summary:
    """The concept ILP over whole sentences (Gillick et al. 2009)."""
    ranked, salience = _by_salience(topic, words)
    fitting = [number for number in ranked if topic.sentences[number].word_count <= words]
    wordings = {number: whole(topic, number) for number in fitting[:_MOST_SENTENCES]}
    return _covering(topic, wordings, salience, words, exact=True)


def fused_summary(topic: Topic, words: int) -> Summary:
    """The concept ILP over Filippova's fusion of each group of related sentences."""
    ranked, salience = _by_salience(topic, words)
    wordings, exact = {}, True
    for group in islice(
        related_groups(topic, ranked, _LARGEST_GROUP), max(_MOST_GROUPS, words // 5)
    ):
        if len(group) == 1:
            wordings[group[0]] = whole(topic, group[0])
            continue
        graph = graph_of(topic, group)
        if paths := filippova(graph, max_words=words):
            wordings[group[0]] = wording_of(graph, group, paths[0].nodes)
        exact = exact and paths.exact
    return _covering(topic, wordings, salience, words, exact=exact)


def _by_salience(topic: Topic, words: int) -> tuple[list[int], list[float]]:
    salience = salience_scores(topic, document_frequencies(topic.documents), UNTRAINED_SALIENCE)
    numbers = distinct_sentences(topic, words)
    return sorted(numbers, key=salience.__getitem__, reverse=True), salience


def _covering(
    topic: Topic, wordings: dict[int, Wording], salience: list[float], words: int, *, exact: bool
) -> Summary:
    sentences = []
    for number, wording in wordings.items():
        tokens = tokens_of(topic, wording)
        sentences.append(
            CandidateSentence(wording, Candidate(number, concepts_in(tokens), count_words(tokens)))
        )
    weights = concept_weights(document_frequencies(topic.documents))
    return best_summary(topic, sentences, weights, words, dict(enumerate(salience)), exact=exact)
