"""A trained CRF as plain weights by feature."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import repeat
from typing import Any

from ...errors import WordpathError
from ...features import Weights, names_of, read_number, read_weights
from ...text import Sentence
from ..features import CRF_TEMPLATES, FEATURE_GROUPS, DocumentContext, token_features

Transitions = tuple[tuple[float, float], tuple[float, float]]
CutPrices = Sequence[tuple[float, float]]
"""Before each token, the price of starting to delete there, and that of stopping."""

_FORMAT = 1


@dataclass(frozen=True)
class CrfSettings:
    """How a CRF is trained. `features` names groups from `FEATURE_GROUPS`."""

    features: tuple[str, ...] = FEATURE_GROUPS
    l2: float = 30.0
    iterations: int = 35
    untagged_copies: int = 500
    """How many tagged examples are also learned without tags, for text that has none."""
    constrained: bool = True
    """Whether `compress` obeys the guards with this model. The paper does not."""
    crfsuite: bool = False
    """Fit with CRFsuite. It has the same objective, but is slower."""

    def __post_init__(self) -> None:
        if unknown := [name for name in self.features if name not in FEATURE_GROUPS]:
            raise WordpathError(
                f"The CRF has no feature group {unknown[0]!r}. "
                f"Choose from: {', '.join(FEATURE_GROUPS)}."
            )
        for name, least in (("l2", 0), ("iterations", 1), ("untagged_copies", 0)):
            if read_number(getattr(self, name)) < least:
                raise WordpathError(
                    f"The CRF cannot train with {name}={getattr(self, name)}. Give {least} or more."
                )


@dataclass(frozen=True)
class CrfModel:
    """A linear-chain CRF over the labels 0 (delete) and 1 (keep)."""

    weights: Weights
    """How much more each feature scores for keeping a token than for deleting."""
    transitions: Transitions
    """`transitions[a][b]` is the score of label b after label a."""
    settings: CrfSettings = field(default_factory=CrfSettings)

    @property
    def overrules_style(self) -> bool:
        """Whether it has a style that labels taught it."""
        return False

    @property
    def weighs_form(self) -> bool:
        """Whether cautions and rules of form give way where the model is clearly against them."""
        return False

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        """The score of keeping each token, where deleting it scores 0."""
        return [
            sum(map(self.weights.get, features, repeat(0.0)))
            for features in token_features(sentence, self.settings.features, context)
        ]

    def cut_prices(self, sentence: Sentence) -> CutPrices:
        """What the guarded search charges besides the transitions. Empty for nothing."""
        return ()

    def to_json(self) -> dict[str, Any]:
        """The model as a value for `json.dumps`."""
        return {
            "format": _FORMAT,
            "settings": {**asdict(self.settings), "features": list(self.settings.features)},
            "transitions": [list(row) for row in self.transitions],
            "weights": dict(sorted(names_of(self.weights).items())),
        }

    @classmethod
    def from_json(cls, data: Any) -> CrfModel:
        """The model that `to_json` gave. Anything else is refused."""
        try:
            if data["format"] != _FORMAT:
                raise ValueError(f"its format is {data['format']!r}, not {_FORMAT}")
            settings = {**data["settings"], "features": tuple(data["settings"]["features"])}
            (a, b), (c, d) = (map(read_number, row) for row in data["transitions"])
            weights = read_weights(data["weights"])
            return cls(CRF_TEMPLATES.read(weights), ((a, b), (c, d)), CrfSettings(**settings))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            fault = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise WordpathError(
                f"This is not a CRF model that Wordpath can read ({fault}). "
                "Use a complete model file, or train the model again."
            ) from error
