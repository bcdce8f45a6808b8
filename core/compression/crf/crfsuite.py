"""Fitting the CRF with CRFsuite: the only module that knows it."""

from __future__ import annotations

import locale
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from ...errors import WordpathError

_DELETE, _KEEP = "0", "1"
_WEIGHT = re.compile(r"\) (\d+) --> (\d): (\S+)")


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    progress: Callable[[int, float], None] | None = None

    def message(self, message: str) -> None:
        if self.progress and self.logparser.feed(message) == "iteration":
            iteration = self.logparser.last_iteration
            self.progress(iteration["num"], iteration["loss"])


class Crfsuite:
    """Labelled sentences, handed over once and fitted under any number of penalties.

    A token names its features by their numbers, with or without values, since CRFsuite cannot
    report a name that holds a line break.
    """

    def __init__(
        self, sentences: Iterable[object], masks: Iterable[Sequence[int]], iterations: int
    ) -> None:
        every = {"feature.possible_states": True, "feature.possible_transitions": True}
        self._trainer = _Trainer("lbfgs", {"c1": 0.0, "max_iterations": iterations, **every})
        for tokens, mask in zip(sentences, masks, strict=True):
            self._trainer.append(tokens, [_KEEP if kept else _DELETE for kept in mask])

    def fit(
        self, l2: float, progress: Callable[[int, float], None] | None = None
    ) -> tuple[list[float], dict[int, float]]:
        """The four transition scores, and each feature's score for keeping over deleting."""
        self._trainer.set("c2", l2)
        self._trainer.progress = progress
        return _weights(self._trainer)


def sequence_of(tokens: Iterable[Mapping[str, float]]) -> object:
    """A sentence in CRFsuite's own form, which is quick to hand over again."""
    return pycrfsuite.ItemSequence(list(tokens))


def fit_by_crfsuite(
    tokens: Iterable[Sequence[str]],
    columns: int,
    masks: Sequence[Sequence[int]],
    l2: float,
    iterations: int,
    progress: Callable[[int, float], None] | None = None,
) -> list[float]:
    """The four transition scores, then each column's score for keeping over deleting."""
    rows = iter(tokens)
    sentences = ([next(rows) for _ in mask] for mask in masks)
    moves, states = Crfsuite(sentences, masks, iterations).fit(l2, progress)
    return moves + [states.get(column, 0.0) for column in range(columns)]


def _weights(trainer: _Trainer) -> tuple[list[float], dict[int, float]]:
    # CRFsuite hands over its weights only through a file.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "crf"
        # C opens it by the locale's encoding, and the binding would pass a `str` on as UTF-8.
        encoding = locale.getencoding() if os.name == "nt" else sys.getfilesystemencoding()
        trainer.train(str(path).encode(encoding, "surrogateescape"))
        stored, dumped = path.read_bytes(), ""
        # CRFsuite reports no failed write, and can crash on what is left. Its header has the size.
        if stored.startswith(b"lCRF" + len(stored).to_bytes(4, "little")):
            tagger = pycrfsuite.Tagger()
            with tagger.open_inmemory(stored):
                # `info` reads the same text, but takes longer over it than a small fit does.
                tagger.dump(str(path.with_suffix(".txt")))
            dumped = path.with_suffix(".txt").read_text(encoding="ascii")
    of_moves, _, of_states = dumped.partition("STATE_FEATURES")
    if "}" not in of_states:
        raise WordpathError(
            f"The CRF could not be written to the temporary folder {path.parent.parent}. "
            "Make room on its disk, and train again."
        )
    moves = {(before, after): float(score) for before, after, score in _WEIGHT.findall(of_moves)}
    states: defaultdict[int, float] = defaultdict(float)
    for name, label, score in _WEIGHT.findall(of_states):
        states[int(name)] += float(score) if label == _KEEP else -float(score)
    labels = _DELETE, _KEEP
    return [moves.get((before, after), 0.0) for before in labels for after in labels], states
