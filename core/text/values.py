"""The immutable values that every algorithm computes on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Attachment = Literal["none", "left", "right", "both"]
Relation = Literal[
    "", "root", "subject", "object", "complement", "clause", "auxiliary", "passive", "negation",
    "marker", "particle", "determiner", "possessor", "number", "compound", "adjective", "adverb",
    "phrase", "adverbial", "relative", "apposition", "conjunct", "conjunction", "comment",
    "interjection", "punctuation", "unknown",
]  # fmt: skip
"""What a word is to its head, in the same terms for every parser. A "phrase" is a preposition or a
noun that modifies, an "adverbial" a clause that does, and a "marker" opens a phrase or clause."""
EntityKind = Literal["", "person", "organisation", "place", "name", "time", "amount", "percentage"]
Position = tuple[int, int]
"""A word of a cluster: the index of its sentence, and its index in that sentence."""


@dataclass(frozen=True)
class Tokenized:
    """A sentence as typed, cut into tokens. Labels name positions in it, so it never changes."""

    words: tuple[str, ...]
    spaces: tuple[bool, ...]
    """Whether white space follows each token."""

    @cached_property
    def text(self) -> str:
        pairs = zip(self.words, self.spaces, strict=True)
        return "".join([word + " " if space else word for word, space in pairs]).rstrip()

    def __len__(self) -> int:
        return len(self.words)

    def __hash__(self) -> int:
        """Items key several caches, and a string remembers its hash."""
        return hash(self.text)


@dataclass(frozen=True, slots=True)
class Token:
    """An analysed token. The fields from `tag` on keep their defaults in untagged text."""

    text: str
    """As typed."""
    cased: str
    """As it would stand in the middle of a sentence in ordinary case."""
    lower: str
    """Lower case, with accents composed and apostrophes straight: the key for comparing words."""
    stem: str
    space: bool
    attachment: Attachment
    """The neighbours that it touches when written: "left" for a comma, "right" for "("."""
    is_word: bool
    """Counts toward a length. Punctuation does not, nor does the "'s" of "Fed's"."""
    is_stop: bool
    tag: str = ""
    """The pipeline's fine tag (Penn Treebank for English)."""
    pos: str = ""
    """The Universal Dependencies tag."""
    lemma: str = ""
    dep: str = ""
    head: int = -1
    """The index of its head in the sentence; -1 for the root."""
    entity: str = ""
    continues_entity: bool = False
    """In the same named entity as the token before it."""
    relation: Relation = ""
    entity_kind: EntityKind = ""

    @property
    def is_content(self) -> bool:
        return self.is_word and not self.is_stop

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX")


@dataclass(frozen=True)
class Sentence:
    """Analysed tokens, one for each token of the `Tokenized` that it was made from."""

    tokens: tuple[Token, ...]
    language: str = "en"

    def __len__(self) -> int:
        return len(self.tokens)

    def __hash__(self) -> int:
        """Sentences key several caches, and their words tell nearly all of them apart."""
        return hash(self.text)

    @cached_property
    def text(self) -> str:
        """As typed. See `write` for the text of an output."""
        return "".join(token.text + " " * token.space for token in self.tokens).rstrip()

    @property
    def tagged(self) -> bool:
        return any(token.pos for token in self.tokens)

    @cached_property
    def parsed(self) -> bool:
        """Whether the heads form a dependency tree, which then has exactly one root."""
        return any(token.dep for token in self.tokens)

    @cached_property
    def word_count(self) -> int:
        return count_words(self.tokens)

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """The dependants of each token, in sentence order."""
        children: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head >= 0:
                children[token.head].append(index)
        return tuple(map(tuple, children))

    @cached_property
    def root(self) -> int:
        """The token that all others of a parsed sentence depend on."""
        return next(index for index, token in enumerate(self.tokens) if token.head < 0)

    @cached_property
    def top_down(self) -> tuple[int, ...]:
        """Every position, each after its head's. There are none without a parse."""
        order = [self.root] if self.parsed else []
        for index in order:
            order.extend(self.children[index])
        return tuple(order)

    @cached_property
    def depths(self) -> tuple[int, ...]:
        """How far below the root each token is; 0 without a parse."""
        depths = [0] * len(self)
        for index in self.top_down[1:]:
            depths[index] = depths[self.tokens[index].head] + 1
        return tuple(depths)

    def ancestry(self, index: int) -> list[int]:
        """The token at `index`, its head, and so on up to the root."""
        chain = [index]
        while (head := self.tokens[chain[-1]].head) >= 0:
            chain.append(head)
        return chain

    def subtree(self, index: int) -> list[int]:
        """The token at `index` and all that depends on it, in sentence order."""
        found = [index]
        for member in found:
            found.extend(self.children[member])
        return sorted(found)

    def kept(self, keep: Sequence[int]) -> list[Token]:
        """The tokens that a mask of ones and zeros keeps."""
        return [token for token, kept in zip(self.tokens, keep, strict=True) if kept]


@dataclass(frozen=True)
class Reference:
    """A person's summary: as typed for scoring, and as untagged sentences for matching words."""

    text: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Cluster:
    """Sentences about one event."""

    sentences: tuple[Sentence, ...]
    references: tuple[Reference, ...] = ()

    @property
    def language(self) -> str:
        return self.sentences[0].language

    def tokens_at(self, positions: Iterable[Position]) -> list[Token]:
        return [self.sentences[sentence].tokens[index] for sentence, index in positions]


@dataclass(frozen=True)
class Topic:
    """Documents about one subject, each a sequence of sentences."""

    documents: tuple[tuple[Sentence, ...], ...]
    references: tuple[Reference, ...] = ()

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for document in self.documents for sentence in document)

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """The document, and the position in it, of each of `sentences`."""
        return tuple(
            (number, position)
            for number, document in enumerate(self.documents)
            for position in range(len(document))
        )

    @property
    def language(self) -> str:
        return self.sentences[0].language


def count_words(tokens: Iterable[Token]) -> int:
    return sum(token.is_word for token in tokens)


def stems_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    """The stems of the words, without punctuation."""
    return tuple(token.stem for token in tokens if token.is_word)


def spelling_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    """The words, without case or punctuation: what makes two sentences distinct."""
    return tuple(token.lower for token in tokens if token.is_word)
