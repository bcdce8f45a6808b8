"""The network that reads the encoder's vectors, and gives each word its chance of being kept.

It is two layers of bidirectional LSTMs over the vectors and the parse, and then one that sees each
word beside its head. scripts/train_network.py fits it; here it only runs, in NumPy.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..features import logistic
from ..grammar import statements_of
from ..text import Sentence
from .features.plain import NARROW, OF_ONE_LANGUAGE, plain_features

Array = NDArray[np.float32]
LAYERS = 2


def facts_of(sentence: Sentence) -> tuple[list[list[str]], list[list[str]]]:
    """What the parse and the guards say of each token, by the names that the network knows: first
    in the terms that all languages share, then in those of its own words and parser.
    """
    statements = statements_of(sentence)
    shared, own = [], []
    for index, features in enumerate(plain_features(sentence)):
        token = sentence.tokens[index]
        named = [one for one in features if one.template not in NARROW]
        shared.append(
            [
                *(one.name for one in named if one.template not in OF_ONE_LANGUAGE),
                f"class={token.pos}",
                f"depth={min(sentence.depths[index], 8)}",
                f"in clause={[index in one.scope for one in statements[1:3]]}",
                f"firm={index in statements[-1].firm.core}",
            ]
        )
        own.append(
            [
                *(one.name for one in named if one.template in OF_ONE_LANGUAGE),
                f"label={token.dep}",
                f"entity={token.entity}",
                f"case={token.text[0].isupper()} {token.text.isupper()}",
                *[f"word={token.lower}"] * (not token.is_content),
            ]
        )
    return shared, own


def heads_of(sentence: Sentence) -> list[int]:
    return [index if token.head < 0 else token.head for index, token in enumerate(sentence.tokens)]


class Network:
    """`arrays` are named as PyTorch names them, and `facts` are the rows of the facts' table."""

    def __init__(self, arrays: Mapping[str, NDArray[np.float16]], facts: Sequence[str]) -> None:
        self._arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._rows = {fact: row for row, fact in enumerate(facts)}

    def chances(self, sentence: Sentence, vectors: Array | None, *, english: bool) -> Array:
        """It has also learned to do without the vectors, and without what only English has."""
        present = np.zeros((len(sentence), len(self._rows)), dtype=np.float32)
        for row, shared, own in zip(present, *facts_of(sentence), strict=True):
            facts = shared + own * english
            row[[self._rows[fact] for fact in facts if fact in self._rows]] = 1
        if vectors is None:
            vectors = np.zeros((len(sentence), self._arrays["words.weight"].shape[1]), np.float32)
        states = np.hstack([self._dense("words", vectors), self._dense("facts", present)])
        for layer in range(LAYERS):
            states = self._lstm(layer, states)
        hidden = self._dense("beside_head", np.hstack([states, states[heads_of(sentence)]]))
        return logistic(self._dense("keep", np.maximum(hidden, 0))[:, 0])

    def _dense(self, name: str, values: Array) -> Array:
        return values @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]

    def _lstm(self, layer: int, values: Array) -> Array:
        """Both directions take each step together."""

        def both(name: str) -> Array:
            return np.stack(
                [self._arrays[f"lstm.{name}_l{layer}{way}"] for way in ("", "_reverse")]
            )

        inputs = np.stack([values, values[::-1]]) @ both("weight_ih").transpose(0, 2, 1)
        inputs += (both("bias_ih") + both("bias_hh"))[:, None]
        recurrent, size = both("weight_hh"), inputs.shape[2] // 4
        states = np.zeros((2, len(values) + 1, size), dtype=np.float32)
        cell = states[:, 0]
        for step in range(len(values)):
            gates = inputs[:, step] + (recurrent @ states[:, step, :, None])[..., 0]
            opened, new = logistic(gates), np.tanh(gates[:, 2 * size : 3 * size])
            cell = opened[:, size : 2 * size] * cell + opened[:, :size] * new
            states[:, step + 1] = opened[:, 3 * size :] * np.tanh(cell)
        return np.hstack([states[0, 1:], states[1, :0:-1]])
