"""A sentence's best compressions under a CRF: Li et al.'s n-best, within the guards."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ..errors import WordpathError
from ..grammar import Rules, Statement, punctuated_rules, statements_of, wellformed_rules
from ..grammar.cut_ends import doubtful_cut_ends
from ..grammar.guards.needs import Reason
from ..grammar.tree import is_first_name, is_modifier
from ..text import Sentence, count_words, write
from .crf.chain import log_partition, marginals
from .crf.model import CrfModel
from .features import DocumentContext

# Masks can spell the same text, and in "no no no no" nearly all do.
_MASKS_A_TEXT = 20
# To go against form, a modifier must be this unlikely, and another word this far below its head.
_UNWANTED, _CLEARLY = 0.4, 0.5
# After a cut, the text goes on at a new part of the sentence, or at a word that is this likely.
_SURE = 0.85
# Good form gives way to the word limit, and the word limit to the guards.
_ATTEMPTS = (
    (wellformed_rules, True),
    (punctuated_rules, True),
    (wellformed_rules, False),
    (Statement.rules, False),
)


@dataclass(frozen=True)
class Compression:
    keep: tuple[int, ...]
    """A 1 for each kept token."""
    text: str
    words: int
    score: float
    """Log-probability less the cuts' prices, so scores of different sentences compare."""
    exact: bool
    """Proven to have this rank among the masks that obey the rules."""
    relaxed: bool
    """No well-formed mask fits the word limit. This one is clipped, or longer than the limit."""


def best_compressions(
    sentence: Sentence,
    model: CrfModel,
    top: int = 1,
    *,
    words: int | None = None,
    keep: Collection[int] = (),
    context: DocumentContext | None = None,
    constrained: bool = True,
    target: int | None = None,
) -> list[Compression]:
    """The `top` most probable compressions, best first: at least one, and none of them empty.

    `words` is a maximum, and `keep` holds positions that must stay. `constrained` compressions
    obey the guards, so where nothing true fits the maximum, the shortest that is true passes it.
    Without it this is the paper's n-best. Each text is listed once. With a `target`, the
    compressions nearest that many words come first, and the most probable among those.

    The search is exact and, for each result, linear in the sentence. On a very long and deep
    sentence it prunes instead, and says so in `exact`.

    >>> from core.compression.features import CRF_TEMPLATES
    >>> model = CrfModel(CRF_TEMPLATES.read({"bias": 1, "word[0:0]=old": -2}), ((0, 0), (0, 0)))
    >>> sentence = untagged(tokenize("The old ferry sank"))
    >>> best_compressions(sentence, model, constrained=False)[0].text
    'The ferry sank'
    """
    from .lattice import Lattice

    _check(sentence, top, words, keep)
    lengths = [int(token.is_word) for token in sentence.tokens]
    prices = model.cut_prices(sentence) if constrained else ()
    scores = model.keep_scores(sentence, context)
    total = log_partition(scores, model.transitions)
    chances = marginals(scores, model.transitions) if model.weighs_form else []
    attempts = _attempts(sentence, keep, constrained, chances, taught=model.overrules_style)
    for attempt, (alternatives, fits) in enumerate(attempts):
        limit, goal = (words, target) if fits else (None, words or target)
        lattice = Lattice(scores, model.transitions, alternatives, lengths, limit, goal, prices)
        found: dict[str, Compression] = {}
        for score, mask in islice(lattice.best(), top * _MASKS_A_TEXT):
            tokens = sentence.kept(mask)
            text = write(tokens)
            found.setdefault(
                text,
                Compression(
                    mask, text, count_words(tokens), score - total, lattice.exact, attempt > 0
                ),
            )
            if len(found) == top:
                break
        if found:
            break
    return list(found.values())


def keep_probabilities(
    sentence: Sentence, model: CrfModel, *, context: DocumentContext | None = None
) -> list[float]:
    """Each token's marginal probability of being kept, over all masks."""
    if not sentence.tokens:
        return []
    return marginals(model.keep_scores(sentence, context), model.transitions)


def _attempts(
    sentence: Sentence,
    keep: Collection[int],
    constrained: bool,
    chances: Sequence[float],
    *,
    taught: bool,
) -> Iterator[tuple[list[Rules], bool]]:
    """What to try in turn: rules with the caller's positions, and whether the word limit holds."""
    words = tuple(index for index, token in enumerate(sentence.tokens) if token.is_word)
    for rules_of, fits in _ATTEMPTS if constrained else [(None, True)]:
        alternatives = [Rules()]
        if rules_of:
            alternatives = [
                _overruled(_rules(rules_of, one).copy(), one, chances, taught=taught)
                for one in statements_of(sentence)
            ]
        if rules_of is wellformed_rules and chances and not taught:
            for rules, one in zip(alternatives, statements_of(sentence), strict=True):
                rules.needs += (end for end in doubtful_cut_ends(one) if chances[end[0]] < _SURE)
        for rules in alternatives:
            rules.kept.update(keep)
            if rules.kept.isdisjoint(words):
                rules.needs_any.append((None, words or tuple(range(len(sentence)))))
        yield alternatives, fits


@lru_cache(maxsize=4096)
def _rules(rules_of: Callable[[Statement], Rules], statement: Statement) -> Rules:
    """Cross-validation decodes each sentence under many models."""
    return rules_of(statement)


def _overruled(
    rules: Rules, statement: Statement, chances: Sequence[float], *, taught: bool
) -> Rules:
    """Without the rules that would keep a word that the model is against."""
    if chances:
        sentence, binding = statement.sentence, _binding(statement, taught)

        def is_overruled(position: int, other: int) -> bool:
            if not is_modifier(sentence, other):
                # An article is unlikely wherever its noun is, and yet must stay if that has to.
                clearly = chances[position] - chances[other] > _CLEARLY
                return taught and clearly and sentence.tokens[other].is_word
            # Only labels overrule a first name, or a tie of neighbours that the parser has parted.
            own = sentence.tokens[other].head == position and not is_first_name(sentence, other)
            return chances[other] < _UNWANTED and (taught or own)

        rules.needs = [need for need in rules.needs if need in binding or not is_overruled(*need)]
    return rules


@lru_cache(maxsize=4096)
def _binding(statement: Statement, taught: bool) -> set[tuple[int | None, int]]:
    """The guards and, unless labels have spoken, the cautions that are about meaning."""
    cautions = (
        one for one in statement.needs if not taught and one.reason is not Reason.COMPLEMENT
    )
    return {(one.position, one.other) for one in (*statement.firm.needs, *cautions)}


def _check(sentence: Sentence, top: int, words: int | None, keep: Collection[int]) -> None:
    if not sentence.tokens:
        raise WordpathError("The sentence has no text. Give it at least one word.")
    if top < 1:
        raise WordpathError(f"Cannot list the best {top} compressions. Ask for 1 or more.")
    if outside := [position for position in keep if not 0 <= position < len(sentence)]:
        raise WordpathError(
            f"Position {outside[0]} cannot be kept, as the sentence has {len(sentence)} tokens. "
            f"Give positions from 0 to {len(sentence) - 1}."
        )
    fewest = max(1, count_words(sentence.tokens[position] for position in set(keep)))
    if words is not None and words < fewest:
        raise WordpathError(
            f"A limit of {words} words leaves no room for what must be kept. "
            f"Allow at least {fewest}."
        )
