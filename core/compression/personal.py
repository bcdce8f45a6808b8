"""The personal layer for deletion: a small CRF over the starter's verdict and plain features."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, repeat
from math import log
from operator import mul
from typing import Any
from weakref import WeakKeyDictionary

from ..features import Feature, names_of, read_number, read_weights
from ..personal import Validation, held_out_folds, validated
from ..scoring import kept_word_f1
from ..text import Sentence
from .crf.model import CrfModel, CutPrices
from .crf.training import CrfExample, checked_examples
from .decoding import best_compressions, keep_probabilities
from .features import DocumentContext
from .features.plain import NARROW, STARTER_KEEPS, STARTER_ODDS, TEMPLATES, plain_features

Row = dict[Feature, float]
"""A token's features with their values."""

_PENALTIES = (0.03, 0.3, 3.0)
_ITERATIONS = 30
# CRFsuite has one penalty for all features, so a larger value is how one is penalised less.
_STARTER_SCALE = 2.0
_NARROW_SCALE = 0.5
_SUREST = 0.98
_MOST_VALIDATED = 100


@dataclass(frozen=True)
class _Known:
    """What every refit needs again of a sentence, for as long as the sentence is kept."""

    starter: CrfModel
    context: DocumentContext | None
    rows: list[Row]


_known_rows: WeakKeyDictionary[Sentence, _Known] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class TaughtCrf(CrfModel):
    """A starter, and what labels add to it. Without weights it is the starter."""

    starter: CrfModel
    validation: Validation = field(default_factory=Validation)

    @property
    def overrules_style(self) -> bool:
        return bool(self.weights)

    @property
    def weighs_form(self) -> bool:
        return bool(self.weights) or self.starter.weighs_form

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        if not self.weights:
            return self.starter.keep_scores(sentence, context)
        return [
            sum(map(mul, map(self.weights.get, row, repeat(0.0)), row.values()))
            for row in personal_rows(sentence, self.starter, context)
        ]

    def cut_prices(self, sentence: Sentence) -> CutPrices:
        return () if self.weights else self.starter.cut_prices(sentence)

    def to_json(self) -> dict[str, Any]:
        return {
            "validation": asdict(self.validation),
            "transitions": [list(row) for row in self.transitions] if self.weights else [],
            "personal": dict(sorted(names_of(self.weights).items())),
        }

    @classmethod
    def on_starter(cls, data: Any, starter: CrfModel) -> TaughtCrf:
        """The layer that `to_json` gave, over today's starter."""
        weights = read_weights(data["personal"])
        (a, b), (c, d) = (
            map(read_number, row) for row in data["transitions"] or starter.transitions
        )
        validation = Validation.from_json(data["validation"])
        return cls(
            TEMPLATES.read(weights), ((a, b), (c, d)), starter=starter, validation=validation
        )


def personal_rows(
    sentence: Sentence, starter: CrfModel, context: DocumentContext | None = None
) -> list[Row]:
    known = _known_rows.get(sentence)
    if known is None or known.starter is not starter or known.context is not context:
        chances = keep_probabilities(sentence, starter, context=context)
        kept = best_compressions(sentence, starter, context=context)[0].keep
        rows = [
            {feature: _NARROW_SCALE if feature.template in NARROW else 1.0 for feature in features}
            | {
                STARTER_ODDS: _STARTER_SCALE * _log_odds(chance) / _log_odds(_SUREST),
                STARTER_KEEPS: _STARTER_SCALE * (2 * keep - 1),
            }
            for features, chance, keep in zip(plain_features(sentence), chances, kept, strict=True)
        ]
        known = _known_rows[sentence] = _Known(starter, context, rows)
    return known.rows


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


def teach_crf(
    examples: Sequence[CrfExample],
    starter: CrfModel,
    groups: Sequence[Hashable] | None = None,
    validation: Validation | None = None,
) -> TaughtCrf:
    """Fit the layer by CRFsuite, under the penalty that does best on held-out labels.

    Examples of one group are held out together. An earlier `validation` spares that choice.
    """
    examples = checked_examples(list(examples))
    problem = _Problem(examples, starter)
    if validation is None:
        sample = examples[:_MOST_VALIDATED]
        folds = held_out_folds((groups or range(len(examples)))[:_MOST_VALIDATED])
        scores: dict[float, list[float]] = {penalty: [] for penalty in _PENALTIES}
        for fold in folds:
            seen = [at for at in range(len(sample)) if at not in fold]
            for penalty, model in zip(_PENALTIES, problem.fits(seen, _PENALTIES), strict=True):
                scores[penalty] += _scores(model, sample, fold)
        untaught = [_starter_score(sample[at], starter) for fold in folds for at in fold]
        validation = validated(untaught, scores)
    if validation.penalty is None:
        return TaughtCrf({}, starter.transitions, starter=starter, validation=validation)
    (model,) = problem.fits(range(len(examples)), [validation.penalty])
    return replace(model, validation=validation)


def _starter_score(example: CrfExample, starter: CrfModel) -> float:
    rows = personal_rows(example.sentence, starter, example.context)
    kept = [int(row[STARTER_KEEPS] > 0) for row in rows]
    return kept_word_f1(example.sentence, kept, example.keep).f1


def _scores(model: CrfModel, examples: Sequence[CrfExample], fold: Sequence[int]) -> list[float]:
    return [
        kept_word_f1(sentence, best_compressions(sentence, model, context=context)[0].keep, keep).f1
        for sentence, keep, context in (examples[at] for at in fold)
    ]


class _Problem:
    """The examples with their features numbered, once for all folds and penalties."""

    def __init__(self, examples: Sequence[CrfExample], starter: CrfModel) -> None:
        from .crf.crfsuite import sequence_of

        self._starter, self._masks = starter, [one.keep for one in examples]
        rows = [personal_rows(one.sentence, starter, one.context) for one in examples]
        self._features = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(rows))))
        names = {feature: str(number) for number, feature in enumerate(self._features)}
        self._sentences = [
            sequence_of(
                dict(zip(map(names.__getitem__, row), row.values(), strict=True))
                for row in of_sentence
            )
            for of_sentence in rows
        ]

    def fits(self, seen: Sequence[int], penalties: Sequence[float]) -> Iterator[TaughtCrf]:
        from .crf.crfsuite import Crfsuite

        sentences, masks = [self._sentences[at] for at in seen], [self._masks[at] for at in seen]
        trainer = Crfsuite(sentences, masks, _ITERATIONS)
        for penalty in penalties:
            (a, b, c, d), states = trainer.fit(penalty)
            rounded = ((number, round(weight, 4)) for number, weight in states.items())
            weights = {self._features[number]: weight for number, weight in rounded if weight}
            yield TaughtCrf(weights, ((a, b), (c, d)), starter=self._starter)
