"""What a sentence claims, so that a summary can claim nothing twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set

from ...grammar.predications import predications
from ...text import Topic
from ..summaries import Wording, tokens_of

_SHARE_OF_A_SUBJECT = 1 / 3
_FEWEST_FOR_A_SUBJECT = 12
_FEWEST_SHARED = 2
_MOST_SHARED = 6
_SHARE_OF_A_REPEAT = 0.5


def rival_stems(topic: Topic, numbers: Iterable[int]) -> dict[int, set[str]]:
    """The content stems of these sentences. In a long topic, those that name its subject are left
    out, since two sentences may say different things about it.
    """
    stems = [{one.stem for one in each.tokens if one.is_content} for each in topic.sentences]
    counts = Counter(stem for of_sentence in stems for stem in of_sentence)
    most = max(_SHARE_OF_A_SUBJECT * len(stems), _FEWEST_FOR_A_SUBJECT)
    return {number: {one for one in stems[number] if counts[one] <= most} for number in numbers}


def claims_of(
    topic: Topic, wording: Wording, rivals: Mapping[int, Set[str]]
) -> frozenset[Hashable]:
    """Keys that two sentences of one summary must not share.

    They name its source sentences, what it predicates of what, and each pair of a source and a
    rival sentence that it largely repeats. `rivals` is what `rival_stems` gives.
    """
    sources = {number for number, _ in wording}
    stems = {token.stem for token in tokens_of(topic, wording) if token.is_content}
    enough = min(max(_SHARE_OF_A_REPEAT * len(stems), _FEWEST_SHARED), _MOST_SHARED, len(stems))
    pairs = (
        (min(source, rival), max(source, rival))
        for rival, other in rivals.items()
        if rival not in sources and len(stems & other) >= max(enough, 1)
        for source in sources
    )
    said = (
        one for number, index in wording for one in predications(topic.sentences[number], index)
    )
    return frozenset((*sources, *pairs, *said))
