"""Which sentences of a topic are worth an annotator's time (Li et al., section 3)."""

from __future__ import annotations

from ..compression import document_frequencies
from ..scoring import rouge_n
from ..text import Topic
from .concepts import concepts_in

_SENTENCES_A_TOPIC = 25
_FEWEST_WORDS = 5


def sentences_to_annotate(topic: Topic, count: int = _SENTENCES_A_TOPIC) -> list[int]:
    """Indices into `topic.sentences`, the closest to the references by ROUGE-2 recall first.

    Without references, and between equals, the sentence whose bigrams more other documents share
    comes first. Repeated sentences and those under five words are left out. Needs no tags.
    """
    references = [reference.text for reference in topic.references]
    shared = document_frequencies(topic.documents).bigrams
    closeness: dict[int, tuple[float, int]] = {}
    seen: set[tuple[str, ...]] = set()
    for index, sentence in enumerate(topic.sentences):
        words = tuple(token.lower for token in sentence.tokens if token.is_word)
        if len(words) < _FEWEST_WORDS or words in seen:
            continue
        seen.add(words)
        closeness[index] = (
            rouge_n(sentence.text, references, 2, language=sentence.language).recall,
            sum(shared[concept] - 1 for concept in concepts_in(sentence.tokens)),
        )
    return sorted(closeness, key=closeness.__getitem__, reverse=True)[:count]
