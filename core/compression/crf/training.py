"""Training the CRF: from labelled sentences to weights by feature."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress, count, pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ...errors import WordpathError
from ...features import Feature
from ...progress import LossProgress
from ...text import Sentence
from ..features import BIAS, DocumentContext, token_features
from .model import CrfModel, CrfSettings

# Odds of about 50 to 1 for a word, where the labels give no example of deleting one.
_BIAS_TO_KEEP_ALL = 4.0
_NO_TRANSITIONS = ((0.0, 0.0), (0.0, 0.0))
_LARGE_CORPUS = 200
_MOST_WEIGHTS = 60_000
_DIGITS = 4
# A sentence's features take about 30 kB.
_MOST_REMEMBERED = 5_000


class CrfExample(NamedTuple):
    sentence: Sentence
    keep: Sequence[int]
    context: DocumentContext | None = None


Example = tuple[Sentence, Sequence[int]] | tuple[Sentence, Sequence[int], DocumentContext | None]


def train_crf(
    examples: Iterable[Example],
    settings: CrfSettings | None = None,
    progress: LossProgress | None = None,
) -> CrfModel:
    """Fit a CRF by L-BFGS to examples of (sentence, mask) or (sentence, mask, context).

    A mask has a 1 for each kept token. Training is deterministic. Labels that delete nothing
    give a model that keeps all that it may.
    """
    settings = settings or CrfSettings()
    checked = checked_examples([CrfExample(*example) for example in examples])
    if all(all(example.keep) for example in checked):
        return CrfModel({BIAS: _BIAS_TO_KEEP_ALL}, _NO_TRANSITIONS, settings)
    tagged = [example for example in checked if example.sentence.tagged]
    copied = tagged[: int(settings.untagged_copies)]
    rows = chain(
        (
            _features(one, settings, remember=at < _MOST_REMEMBERED)
            for at, one in enumerate(checked)
        ),
        (_features(one, settings, untagged=True) for one in copied),
    )
    masks = [example.keep for example in (*checked, *copied)]
    features, matrix = _feature_matrix(rows, len(masks))

    def report(iteration: int, loss: float) -> None:
        if progress:
            progress(iteration / settings.iterations, loss / len(checked))

    limits = settings.l2, int(settings.iterations), report
    if settings.crfsuite:
        from .crfsuite import fit_by_crfsuite

        columns = list(map(str, matrix.indices.tolist()))
        tokens = (columns[start:end] for start, end in pairwise(matrix.indptr.tolist()))
        found = fit_by_crfsuite(tokens, len(features), masks, *limits)
    else:
        from .likelihood import Chains

        found = Chains(matrix, masks).fit(*limits).tolist()
    a, b, c, d, *fitted = (round(weight, _DIGITS) for weight in found)
    weights = dict(zip(features, fitted, strict=True))
    heaviest = sorted(weights, key=lambda one: -abs(weights[one]))[:_MOST_WEIGHTS]
    used = {one: weights[one] for one in heaviest if weights[one]}
    return CrfModel(used, ((a, b), (c, d)), settings)


def checked_examples(examples: list[CrfExample]) -> list[CrfExample]:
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


_Rows = Sequence[Sequence[Feature]]
"""Each token's features."""
_known_features: WeakKeyDictionary[Sentence, dict[object, tuple[DocumentContext | None, _Rows]]] = (
    WeakKeyDictionary()
)


def _features(
    example: CrfExample, settings: CrfSettings, *, untagged: bool = False, remember: bool = True
) -> _Rows:
    """Extracted once for as long as the sentence is kept, so that retraining reuses them."""
    sentence, _, context = example
    known = _known_features.setdefault(sentence, {}) if remember else {}
    key = tuple(settings.features), untagged
    if key not in known or known[key][0] is not context:
        seen = _without_tags(sentence) if untagged else sentence
        known[key] = context, token_features(seen, settings.features, context)
    return known[key][1]


def _without_tags(sentence: Sentence) -> Sentence:
    tokens = tuple(
        replace(token, tag="", pos="", lemma="", dep="", head=-1, entity="", continues_entity=False)
        for token in sentence.tokens
    )
    return replace(sentence, tokens=tokens)


def _feature_matrix(rows: Iterable[_Rows], sentences: int) -> tuple[list[Feature], Any]:
    """The features worth learning, and a sparse row of them for each token.

    In a large corpus, most features are rare, and cost time without carrying over.
    """
    from scipy.sparse import csr_array

    numbers: dict[Feature, int] = defaultdict(count().__next__)
    columns: list[int] = []
    ends = [0]
    for row in chain.from_iterable(rows):
        columns += map(numbers.__getitem__, row)
        ends.append(len(columns))
    matrix = csr_array((np.ones(len(columns)), columns, ends), (len(ends) - 1, len(numbers)))
    fewest = 3 if sentences >= _LARGE_CORPUS else 1
    worth = matrix.sum(axis=0) >= fewest
    return list(compress(numbers, worth)), matrix[:, np.flatnonzero(worth)]
