"""What a sentence claims, so that a summary can claim nothing twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from ...grammar.mentions import is_quotation
from ...grammar.predications import predications
from ...grammar.tree import words_of
from ...text import Sentence, Topic, spelling_of
from ..summaries import Wording, tokens_of

_SHARE_OF_A_SUBJECT = 1 / 3
_FEWEST_FOR_A_SUBJECT = 12
_FEWEST_SHARED = 2
_MOST_SHARED = 7
_SHARE_OF_A_REPEAT = 0.5
# Cosines. One writer seldom says a thing twice, and two who report one event nearly always do.
# The next sentence is often much alike, as it gives the details.
_ALIKE, _ALIKE_BY_ONE_WRITER, _ALIKE_IN_A_ROW = 0.54, 0.64, 0.72
# So many shared words, apart from names, make one sentence sound like an echo of another.
_ECHO = 3

Meaning = Callable[[Sentence], NDArray[np.float32]]
"""A sentence's vector, of length 1."""


class Repeats:
    """Among the sentences at `numbers`, of a topic of `reports` or else of opinions.

    A summary that is `roomy` has space for a paraphrase, so a shared main verb or meaning
    also counts as one.
    """

    def __init__(
        self,
        topic: Topic,
        numbers: Sequence[int],
        meaning: Meaning | None,
        *,
        reports: bool,
        roomy: bool,
    ) -> None:
        self._topic, self._reports, self._roomy = topic, reports, roomy
        meaning = meaning if roomy else None
        stems = [{one.stem for one in each.tokens if one.is_content} for each in topic.sentences]
        counts = Counter(stem for of_sentence in stems for stem in of_sentence)
        # Two sentences may say different things about the subject of a long topic.
        most = max(_SHARE_OF_A_SUBJECT * len(stems), _FEWEST_FOR_A_SUBJECT)
        self._rivals = {at: {one for one in stems[at] if counts[one] <= most} for at in numbers}
        self._common = {
            at: self._rivals[at] - {one.stem for one in topic.sentences[at].tokens if one.entity}
            for at in numbers
        }
        self._vectors = {at: meaning(topic.sentences[at]) for at in numbers} if meaning else {}

    def claims(self, wording: Wording) -> frozenset[Hashable]:
        """Keys that two sentences of one summary must not share: its source sentences, what it
        predicates, and each pair of a source and a sentence that it largely repeats.
        """
        sources = {number for number, _ in wording}
        stems = {token.stem for token in tokens_of(self._topic, wording) if token.is_content}
        pairs = (
            (min(source, rival), max(source, rival))
            for rival in self._rivals.keys() - sources
            for source in sources
            if self._repeats(source, stems, rival)
        )
        texts = (spelling_of(self._topic.sentences[source].tokens) for source in sources)
        return frozenset((*sources, *texts, *pairs, *self._predicated(wording)))

    def _repeats(self, source: int, stems: Set[str], rival: int) -> bool:
        one_writer = self._reports and self._topic.places[source][0] == self._topic.places[rival][0]
        most = len(stems) if one_writer else min(_MOST_SHARED, len(stems))
        enough = min(max(_SHARE_OF_A_REPEAT * len(stems), _FEWEST_SHARED), most)
        if len(stems & self._rivals[rival]) >= max(enough, 1):
            return True
        own = _ALIKE_IN_A_ROW if abs(source - rival) == 1 else _ALIKE_BY_ONE_WRITER
        return self._likeness(source, rival) >= (own if one_writer else _ALIKE)

    def unlike(self, opening: int) -> list[int]:
        """The sentences that do not echo an opening, as a quotation that bears it out does."""

        def echoes(number: int) -> bool:
            shared = len(self._common[opening] & self._common[number])
            alike = self._likeness(opening, number) >= _ALIKE
            if is_quotation(self._topic.sentences[number]):
                return alike or shared >= _ECHO
            return shared >= (_ECHO if alike else _ECHO + 2)

        return [number for number in self._common if not echoes(number)]

    def _likeness(self, one: int, other: int) -> float:
        return float(self._vectors[one] @ self._vectors[other]) if self._vectors else 0.0

    def _predicated(self, wording: Wording) -> set[tuple[str, str]]:
        """An opinion is in its adjectives. In a report those only name a thing, and two sentences
        with one main verb nearly always tell one fact.
        """
        sentences = self._topic.sentences
        if not self._reports:
            return {one for number, at in wording for one in predications(sentences[number], at)}
        style = words_of(sentences[0]).style
        return {
            ("main verb", one.lemma)
            for number, at in wording
            if style
            and self._roomy
            and (one := sentences[number].tokens[at]).relation in ("root", "clause")
            and one.head in (-1, sentences[number].root)
            and one.is_content
            and one.lemma not in style.speech_verbs | style.linking_verbs
            and one not in words_of(sentences[0]).prose.light_verbs
        }
