"""Which sentences of a topic are worth an annotator's time (Li et al., section 3)."""

from __future__ import annotations

from ..compression import document_frequencies
from ..scoring import rouge_n
from ..text import Topic
from .candidates.sentences import FEWEST_WORDS, distinct_sentences
from .concepts.bigrams import concepts_in

_SENTENCES_A_TOPIC = 25


def sentences_to_annotate(topic: Topic) -> list[int]:
    """Up to 25 indices into `topic.sentences`, the closest to the references by ROUGE-2 first.

    Without references, and between equals, the sentence whose bigrams more other documents share
    comes first. Repeated sentences and those under five words are left out. Needs no tags.
    """
    references = [reference.text for reference in topic.references]
    shared = document_frequencies(topic.documents).bigrams

    def closeness(number: int) -> tuple[float, int]:
        sentence = topic.sentences[number]
        return (
            rouge_n(sentence.text, references, 2, language=sentence.language).recall,
            sum(shared[concept] - 1 for concept in concepts_in(sentence.tokens)),
        )

    distinct = distinct_sentences(topic)
    long_enough = [one for one in distinct if topic.sentences[one].word_count >= FEWEST_WORDS]
    return sorted(long_enough, key=closeness, reverse=True)[:_SENTENCES_A_TOPIC]
