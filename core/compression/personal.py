"""The personal layer for deletion: a small CRF over the starter's verdict and plain features."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, field
from math import log
from typing import Any
from weakref import WeakKeyDictionary

from ..features import Feature, names_of
from ..personal import Validation, held_out_folds, validated
from ..scoring import kept_word_f1
from ..text import Sentence
from .crf.model import CrfModel, read_number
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
_MOST_VALIDATED = 150

_known_rows: WeakKeyDictionary[Sentence, tuple[CrfModel, object, list[Row]]] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class TaughtCrf(CrfModel):
    """A starter, and what labels add to it. Without weights it is the starter."""

    starter: CrfModel
    validation: Validation = field(default_factory=Validation)

    @property
    def overrules_style(self) -> bool:
        return bool(self.weights)

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        if not self.weights:
            return self.starter.keep_scores(sentence, context)
        return [
            sum(self.weights.get(feature, 0.0) * value for feature, value in row.items())
            for row in personal_rows(sentence, self.starter, context)
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "validation": asdict(self.validation),
            "transitions": [list(row) for row in self.transitions] if self.weights else [],
            "personal": dict(sorted(names_of(self.weights).items())),
        }

    @classmethod
    def on_starter(cls, data: Any, starter: CrfModel) -> TaughtCrf:
        """The layer that `to_json` gave, over today's starter."""
        weights = {name: read_number(weight) for name, weight in data["personal"].items()}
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
    """Worked out once for as long as the sentence is kept, as every refit needs them again."""
    known = _known_rows.get(sentence)
    if known is None or known[0] is not starter or known[1] is not context:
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
        known = _known_rows[sentence] = starter, context, rows
    return known[2]


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


def teach_crf(
    examples: Sequence[CrfExample], starter: CrfModel, groups: Sequence[Hashable] | None = None
) -> TaughtCrf:
    """Fit the layer by CRFsuite, under the penalty that does best on held-out labels.

    Examples of one group are held out together. Twenty take about half a second.
    """
    examples = checked_examples(list(examples))
    sample = examples[:_MOST_VALIDATED]
    folds = held_out_folds((groups or range(len(examples)))[:_MOST_VALIDATED])
    scores: dict[float, Sequence[float]] = {
        penalty: [
            score
            for fold in folds
            for score in _scores(_fit(_without(sample, fold), starter, penalty), sample, fold)
        ]
        for penalty in _PENALTIES
    }
    validation = validated([_starter_score(sample[at], starter) for f in folds for at in f], scores)
    if validation.penalty is None:
        return TaughtCrf({}, starter.transitions, starter=starter, validation=validation)
    return _fit(examples, starter, validation.penalty, validation)


def _without(examples: Sequence[CrfExample], fold: Sequence[int]) -> list[CrfExample]:
    return [one for at, one in enumerate(examples) if at not in fold]


def _starter_score(example: CrfExample, starter: CrfModel) -> float:
    rows = personal_rows(example.sentence, starter, example.context)
    kept = [int(row[STARTER_KEEPS] > 0) for row in rows]
    return kept_word_f1(example.sentence, kept, example.keep).f1


def _scores(model: CrfModel, examples: Sequence[CrfExample], fold: Sequence[int]) -> list[float]:
    return [
        kept_word_f1(sentence, best_compressions(sentence, model, context=context)[0].keep, keep).f1
        for sentence, keep, context in (examples[at] for at in fold)
    ]


def _fit(
    examples: Sequence[CrfExample],
    starter: CrfModel,
    penalty: float,
    validation: Validation | None = None,
) -> TaughtCrf:
    from .crf.crfsuite import fit_by_crfsuite

    columns: dict[Feature, int] = {}
    rows = [
        {str(columns.setdefault(feature, len(columns))): value for feature, value in row.items()}
        for one in examples
        for row in personal_rows(one.sentence, starter, one.context)
    ]
    masks = [one.keep for one in examples]
    a, b, c, d, *fitted = fit_by_crfsuite(rows, len(columns), masks, penalty, _ITERATIONS)
    weights = {one: round(weight, 4) for one, weight in zip(columns, fitted, strict=True)}
    used = {feature: weight for feature, weight in weights.items() if weight}
    return TaughtCrf(used, ((a, b), (c, d)), starter=starter, validation=validation or Validation())
