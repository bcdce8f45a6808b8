"""Fitting the CRF with CRFsuite: the only module that knows it."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from ...errors import WordpathError

_DELETE, _KEEP = "0", "1"


def fit_by_crfsuite(
    tokens: Iterable[Sequence[str] | Mapping[str, float]],
    columns: int,
    masks: Sequence[Sequence[int]],
    l2: float,
    iterations: int,
    progress: Callable[[int, float], None] | None = None,
) -> list[float]:
    """The four transition scores, then each column's score for keeping over deleting.

    Each of `tokens` names its columns, with or without values. CRFsuite sees only their numbers,
    since it cannot report a name that holds a line break.
    """

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if progress and self.logparser.feed(message) == "iteration":
                iteration = self.logparser.last_iteration
                progress(iteration["num"], iteration["loss"])

    every = {"feature.possible_states": True, "feature.possible_transitions": True}
    trainer = Trainer("lbfgs", {"c1": 0.0, "c2": l2, "max_iterations": iterations, **every})
    rows = iter(tokens)
    for mask in masks:
        trainer.append([next(rows) for _ in mask], [_KEEP if kept else _DELETE for kept in mask])
    # CRFsuite hands over its weights only through a file.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "crf"
        # C opens it by the locale's encoding, and the binding would pass a `str` on as UTF-8.
        encoding = locale.getencoding() if os.name == "nt" else sys.getfilesystemencoding()
        trainer.train(str(path).encode(encoding, "surrogateescape"))
        stored = path.read_bytes()
    # CRFsuite reports no failed write, and can crash on what is left. Its header holds the size.
    if not stored.startswith(b"lCRF" + len(stored).to_bytes(4, "little")):
        raise WordpathError(
            f"The CRF could not be written to the temporary folder {path.parent.parent}. "
            "Make room on its disk, and train again."
        )
    tagger = pycrfsuite.Tagger()
    with tagger.open_inmemory(stored):
        info = tagger.info()
    states, labels = info.state_features, (_DELETE, _KEEP)
    moves = [info.transitions.get((before, after), 0.0) for before in labels for after in labels]
    names = map(str, range(columns))
    return moves + [
        states.get((one, _KEEP), 0.0) - states.get((one, _DELETE), 0.0) for one in names
    ]
