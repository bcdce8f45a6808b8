"""The details that a sentence can do without, wherever in it they stand."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ..text import Sentence
from ..text.marks import is_separator
from .guards.deletion import Statement
from .spans import cutting_rules
from .tree import children_of, is_modifier, is_noun, is_time, is_title, noun_of, opener_of, words_of

_ASIDES = ("apposition", "relative", "comment", "adverbial", "phrase", "adverb")
_YEAR_OR_HOUR = re.compile(r"\d{4}|\d\d?[h:]\d\d")


class Detail(NamedTuple):
    words: range
    """From its first word to its last."""
    top: int
    """The word that the rest of it hangs on."""
    plain: bool
    """Whether its form or place shows that it is optional: a date, a title, an aside, an end."""


class Details:
    """The runs of words that the guards and the rules of good form let a statement lose."""

    def __init__(self, statement: Statement) -> None:
        self._statement, self._sentence = statement, statement.sentence
        self._rules = cutting_rules(statement)
        self._needing: defaultdict[int, list[int]] = defaultdict(list)
        for position, other in self._rules.needs:
            self._needing[other].append(position)
        self.words = [at for at in sorted(statement.scope) if self._sentence.tokens[at].is_word]

    def __iter__(self) -> Iterator[Detail]:
        tokens = self._sentence.tokens
        for index in self.words:
            gone = self._going_with([index])
            words = [at for at in self.words if at in gone]
            span = range(words[0], words[-1] + 1)
            unbroken = all(at in gone for at in self.words if at in span)
            if not unbroken or gone & self._rules.kept or tokens[index].head in span:
                continue
            if words[-1] == self.words[-1]:
                yield Detail(span, index, plain=True)
            elif self._leaves_no_seam(index, span):
                plain = self._is_plain(index, span)
                if plain or self._only_describes(index):
                    yield Detail(span, index, plain)

    def keeping(self, words: Collection[int]) -> list[int]:
        """Those of these words that have what they need, with their punctuation."""
        rules = self._rules
        gone = self._going_with([*rules.deleted, *(at for at in self.words if at not in words)])
        gone |= {at for at, owners in rules.needs_any if at is not None and gone.issuperset(owners)}
        kept = [at for at in range(len(self._sentence)) if at not in gone]
        comma = self._stranded_comma(kept)
        return [at for at in kept if at != comma]

    def _going_with(self, positions: Iterable[int]) -> set[int]:
        found = list(positions)
        gone = set(found)
        for position in found:
            for other in self._needing.get(position, ()):
                if other not in gone:
                    gone.add(other)
                    found.append(other)
        return gone

    def _leaves_no_seam(self, index: int, span: range) -> bool:
        """The parser often parts a date, a name or a list, whose rest would then hang loose."""
        sentence, tokens = self._sentence, self._sentence.tokens
        after = next(at for at in self.words if at >= span.stop)
        beside = [after, *(at for at in self.words if at == span.start - 1)]
        if any(tokens[at].relation == "conjunction" for at in beside):
            return False
        if tokens[index].relation == "phrase" and is_noun(tokens[span.stop]):
            return False
        if is_time(sentence, index):
            # An hour may go and leave its day, but not the other way round.
            joined = [tokens[after].head if tokens[after].relation == "marker" else after]
            joined += beside[1:] if tokens[span.start].pos != "ADP" else []
            return not any(is_time(sentence, at) or tokens[at].pos == "NUM" for at in joined)
        return tokens[after].lower != tokens[span.start].lower

    def _only_describes(self, index: int) -> bool:
        """A "solar energy system" is no "solar system", nor one "long thought lost" the same."""
        token = self._sentence.tokens[index]
        loose = token.relation != "adverb" or token.head == self._statement.root
        return loose and token.relation != "compound" and is_modifier(self._sentence, index)

    def _is_plain(self, index: int, span: range) -> bool:
        sentence, tokens = self._sentence, self._sentence.tokens
        token, words = tokens[index], words_of(sentence)
        bracketed = (tokens[span.start - 1].text, tokens[span.stop].text) == ("(", ")")
        if bracketed or is_title(sentence, index) or self._is_aside(index, span):
            return True
        head = tokens[token.head]
        # The date may be all that a relative clause tells: "a law, which takes effect in May".
        of_verb = head.pos == "VERB" and head.relation != "relative"
        if token.relation not in ("phrase", "adverb") or not of_verb:
            return False
        if is_time(sentence, index):
            # "After five months" is no date, but part of the news.
            return len(span) == 1 or any(
                one.lower in words.dates or _YEAR_OR_HOUR.fullmatch(one.lower)
                for one in tokens[span.start : span.stop]
            )
        is_place = tokens[noun_of(sentence, index)].entity_kind == "place"
        locates = opener_of(sentence, index) in words.place_prepositions
        return is_place and locates and token.head == self._statement.root

    def _is_aside(self, index: int, span: range) -> bool:
        """Whether it opens the statement before a comma, or stands between two."""
        tokens, root = self._sentence.tokens, self._statement.root
        token, head, closer = tokens[index], tokens[tokens[index].head], tokens[span.stop]
        opens = span.start == self.words[0]
        if not is_separator(closer) or not (opens or tokens[span.start - 1].text == closer.text):
            return False
        # After the verb, or from name to name, what looks like an aside is as often part of a list.
        if span.start > root:
            return token.head == root and token.relation == "phrase"
        listed = token.pos == head.pos == "PROPN" and token.entity_kind == head.entity_kind
        own = token.head == root or (is_noun(head) and not opens and not listed)
        return own and token.relation in _ASIDES

    def _stranded_comma(self, kept: list[int]) -> int | None:
        """What the parser's slip can leave of an aside: "The mayor, has resigned"."""
        sentence, root = self._sentence, self._statement.root
        verb = min([root, *children_of(sentence, root, "auxiliary", "passive")])
        subject = next(iter(children_of(sentence, root, "subject")), 0)
        commas = [at for at in kept if subject < at < verb and sentence.tokens[at].text == ","]
        cut = any(at not in kept for at in range(subject, verb))
        return commas[0] if cut and len(commas) == 1 else None


def kind_of(sentence: Sentence, index: int) -> tuple[str, bool, str]:
    """What makes two details of one word alike: their relation, side and preposition."""
    token = sentence.tokens[index]
    relation = "adjective" if token.relation == "compound" else token.relation
    return relation, index < token.head, opener_of(sentence, index)
