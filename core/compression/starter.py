"""The starter CRF, whose words are scored by a network over a pretrained encoder."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from ..grammar import why_unguarded
from ..text import Sentence
from ..text.lang import base_language
from .crf.model import CrfModel, CutPrices
from .cut_risks import cut_risks
from .features import DocumentContext

# Kept-word F1 is highest when a word stays if its chance is above half of that F1. So a word scores
# in proportion to its chance beyond that, and the best mask is the best bet under any rules.
_WORTH_KEEPING = 0.38
_SCALE = 6.0
_WEIGHT_OF_MARKS = 0.05
# A broken sentence weighs as much as keeping a dozen words that should surely go.
_FAULT = 4.5 * _SCALE
# Each cut has a price, since nibbling at single words is what breaks phrases.
TRANSITIONS = ((0.0, -0.5), (-0.5, 0.0))


@dataclass(frozen=True, kw_only=True)
class NetworkCrf(CrfModel):
    """It has no weights of its own. Its file holds `linear`, which the paper's preset decodes."""

    linear: CrfModel
    chances: Callable[[Sentence], Sequence[float]] = field(compare=False)
    """Each token's chance of being kept."""
    risk_weights: Mapping[str, float] = field(default_factory=dict, compare=False)
    """Those of `cut_risks`, which were fitted on English."""

    @property
    def weighs_form(self) -> bool:
        return True

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        if why_unguarded(sentence):
            return [0.0] * len(sentence)
        if sentence not in _known:
            _known[sentence] = [
                _SCALE * (chance - _WORTH_KEEPING) * (1.0 if token.is_word else _WEIGHT_OF_MARKS)
                for token, chance in zip(sentence.tokens, self.chances(sentence), strict=True)
            ]
        return _known[sentence]

    def cut_prices(self, sentence: Sentence) -> CutPrices:
        in_english = base_language(sentence.language) == "en"
        if not (self.risk_weights and in_english) or why_unguarded(sentence):
            return ()
        if sentence not in _prices:
            risks = cut_risks(sentence, self.risk_weights)
            _prices[sentence] = [(_FAULT * start, _FAULT * end) for start, end in risks]
        return _prices[sentence]

    def to_json(self) -> dict[str, Any]:
        return self.linear.to_json()


_known: WeakKeyDictionary[Sentence, list[float]] = WeakKeyDictionary()
_prices: WeakKeyDictionary[Sentence, CutPrices] = WeakKeyDictionary()


def without_network(model: CrfModel) -> CrfModel:
    """Li et al.'s CRF has features alone."""
    return model.linear if isinstance(model, NetworkCrf) else model
