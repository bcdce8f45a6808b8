"""Training the CRF: the only module that knows CRFsuite."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..errors import WordpathError
from ..text import Sentence
from .features import BIAS, DocumentContext, token_features
from .model import CrfModel, CrfSettings

Progress = Callable[[int, float], None]

_KEEP, _DELETE = "1", "0"
# Odds of about 50 to 1 for a word, where the labels give no example of deleting one.
_BIAS_TO_KEEP_ALL = 4.0
_LARGE_CORPUS = 200


class CrfExample(NamedTuple):
    sentence: Sentence
    keep: Sequence[int]
    context: DocumentContext | None = None


Example = tuple[Sentence, Sequence[int]] | tuple[Sentence, Sequence[int], DocumentContext | None]


def train_crf(
    examples: Iterable[Example],
    settings: CrfSettings | None = None,
    progress: Progress | None = None,
) -> CrfModel:
    """Fit a CRF by L-BFGS to examples of (sentence, mask) or (sentence, mask, context).

    A mask has a 1 for each kept token. `progress` gets each iteration's number and loss. Training
    is deterministic. Labels that delete nothing give a model that keeps all that it may.
    """
    settings = settings or CrfSettings()
    checked = _checked([CrfExample(*example) for example in examples])
    if all(all(example.keep) for example in checked):
        return CrfModel({BIAS: _BIAS_TO_KEEP_ALL}, ((0.0, 0.0), (0.0, 0.0)), settings)
    tagged = [example for example in checked if example.sentence.tagged]
    checked += map(_without_tags, tagged[: int(settings.untagged_copies)])
    trainer = _trainer(settings, progress)
    features = [token_features(one.sentence, settings.features, one.context) for one in checked]
    # CRFsuite sees numbers for names: it cannot report a name with a line break or an arrow in it.
    numbers = {name: str(number) for number, name in enumerate(_worth_learning(features))}
    for tokens, example in zip(features, checked, strict=True):
        numbered = [[numbers[name] for name in names if name in numbers] for names in tokens]
        trainer.append(numbered, [_KEEP if kept else _DELETE for kept in example.keep])
    states, moves = _fit(trainer)
    weights = {
        name: round(states.get((number, _KEEP), 0.0) - states.get((number, _DELETE), 0.0), 6)
        for name, number in numbers.items()
    }
    after_delete, after_keep = (
        (moves.get((label, _DELETE), 0.0), moves.get((label, _KEEP), 0.0))
        for label in (_DELETE, _KEEP)
    )
    used = {name: weight for name, weight in weights.items() if weight}
    return CrfModel(used, (after_delete, after_keep), settings)


def _checked(examples: list[CrfExample]) -> list[CrfExample]:
    for sentence, keep, _ in examples:
        if len(keep) != len(sentence) or any(kept not in (0, 1) for kept in keep):
            raise WordpathError(
                f"The mask of {sentence.text[:60]!r} does not fit it. "
                f"Give a 1 or a 0 for each of its {len(sentence)} tokens."
            )
    if not any(any(example.keep) for example in examples):
        raise WordpathError(
            "The CRF has no compression to learn from. Label at least one sentence in "
            'Delete words, or train on a file of sentences with "keep" masks that keep a word.'
        )
    return examples


def _without_tags(example: CrfExample) -> CrfExample:
    tokens = tuple(
        replace(token, tag="", pos="", lemma="", dep="", head=-1, entity="", continues_entity=False)
        for token in example.sentence.tokens
    )
    return example._replace(sentence=replace(example.sentence, tokens=tokens))


def _worth_learning(features: list[list[list[str]]]) -> list[str]:
    """In a large corpus, most features occur once, and cost time without carrying over."""
    counts = Counter(name for tokens in features for names in tokens for name in names)
    fewest = 2 if len(features) >= _LARGE_CORPUS else 1
    return [name for name, count in counts.items() if count >= fewest]


def _trainer(settings: CrfSettings, progress: Progress | None) -> Any:
    import pycrfsuite

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if self.logparser.feed(message) == "iteration" and progress:
                iteration = self.logparser.last_iteration
                progress(iteration["num"], iteration["loss"])

    parameters = {
        "c1": settings.l1,
        "c2": settings.l2,
        "max_iterations": int(settings.iterations),
        "feature.possible_transitions": True,
    }
    return Trainer("lbfgs", parameters)


def _fit(trainer: Any) -> tuple[dict[tuple[str, str], float], dict[tuple[str, str], float]]:
    """The state and transition weights, which CRFsuite hands over only through a file."""
    import pycrfsuite

    with TemporaryDirectory() as folder:
        path = str(Path(folder) / "crf")
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            info = tagger.info()
    return info.state_features, info.transitions
