"""What labels taught a model, in plain words: "drops titles before names".

A weight alone says little, since features overlap and many never decide an output. So a personal
layer's habits are read from what it does, beside its starter, on the text that it learned from.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from ..compression import CrfExample, TaughtCrf, best_compressions
from ..compression.features import plain
from ..compression.personal import personal_rows
from ..features import Feature
from ..fusion import TaughtFuser, WordGraph
from ..fusion.personal import features as of_sentences
from ..fusion.personal.explaining import overtaking
from ..summary import TaughtGuided
from ..summary.training import deletion_examples
from ..systems import LEARNERS, Model, Recipe
from .examples import Examples, Instance
from .learned_weights import in_words, largest_changes

_SHOWN = 4
_MOST_READ = 60
# Noise is what shows in fewer items, or has less than this share of the strongest habit's effect.
_FEWEST_ITEMS = 3
_LEAST_EFFECT = 0.2
# "Drops" and "keeps" must hold for this share of the words, and for more than of words in general.
_MOSTLY, _LEAST_LIFT = 0.7, 0.15
# A feature says the same as stronger ones if they explain this share of its cases.
_SAME = 0.7
_AGREEING = 0.9

_Cases = dict[tuple[int, int], float]
"""A feature's effect on each word or choice that it explains, by item and position."""


def habits_of(model: Model, instances: Sequence[Instance], examples: Examples) -> list[str]:
    """The strongest first. `instances` are those that the model learned from."""
    layer = model.parameters
    if model.is_starter:
        return []
    if not isinstance(layer, TaughtCrf | TaughtFuser | TaughtGuided):
        return in_words(largest_changes(model))
    spread = instances[:: -(-len(instances) // _MOST_READ)]
    prepared = examples.prepare(
        spread, LEARNERS[model.system].settings(Recipe().with_usual_start())
    )
    usable = [one.example for one in prepared if one.example is not None]
    if isinstance(layer, TaughtGuided):
        habits = in_words(largest_changes(model))[:_SHOWN]
        deletions = [*deletion_examples(usable, layer.salience)][:_MOST_READ]
        if isinstance(layer.crf, TaughtCrf) and deletions:
            return _deleting(layer.crf, deletions) + habits
        return habits
    if isinstance(layer, TaughtCrf):
        return _deleting(layer, usable)
    return _picking(layer, [one.graph for one in usable])


def why_unchanged(model: Model) -> str:
    """Why the labels left the starter as it was, or "" if they did not."""
    validation = model.validation
    if validation is None or not model.is_starter:
        return ""
    if validation.starter is None or validation.taught is None:
        why = "There are too few to check a habit on. Label more: about twenty teach one."
    elif validation.starter >= _AGREEING:
        why = f"It already does much as they do, and matches them {validation.starter:.0%}."
    else:
        why = (
            f"Learning from them is no sure gain: it matches held-out labels "
            f"{validation.taught:.0%}, and the starter {validation.starter:.0%}."
        )
    return f"The labels left the starter unchanged. {why}"


def _deleting(layer: TaughtCrf, examples: Sequence[CrfExample]) -> list[str]:
    words = [
        ((number, at), row, kept)
        for number, (sentence, _, context) in enumerate(examples)
        for at, (row, kept) in enumerate(
            zip(
                personal_rows(sentence, layer.starter, context),
                best_compressions(sentence, layer, context=context)[0].keep,
                strict=True,
            )
        )
        if sentence.tokens[at].is_word
    ]
    now = fmean(kept for _, _, kept in words)
    before = fmean(row[plain.STARTER_KEEPS] > 0 for _, row, _ in words)
    having = defaultdict(list)
    for place, row, kept in words:
        for feature in row.keys() & layer.weights.keys() - set(plain.UNTELLING):
            having[feature].append((place, row, kept))
    found: dict[str, _Cases] = {}
    for feature in sorted(having, key=lambda one: (abs(layer.weights[one]), one.name)):
        weight = layer.weights[feature]
        keeps = weight > 0
        agreeing = [(place, row) for place, row, kept in having[feature] if kept == keeps]
        share = len(agreeing) / len(having[feature])
        lift = share - (now if keeps else 1 - now)
        if share >= _MOSTLY and lift >= _LEAST_LIFT:
            # Keeping what the starter keeps anyway is nothing learned.
            found[f"{'keeps' if keeps else 'drops'} {feature.describe()}"] = {
                place: abs(weight) * row[feature] * lift
                for place, row in agreeing
                if not keeps or row[plain.STARTER_KEEPS] < 0
            }
    amount = f"keeps {now:.0%} of the words, where the starter keeps {before:.0%}"
    return [*_strongest(found), *[amount] * (abs(now - before) >= 0.05)]


def _picking(layer: TaughtFuser, graphs: Sequence[WordGraph]) -> list[str]:
    choices = [overtaking(graph, layer) for graph in graphs]
    length = _length([one.taught.words for one in choices], [one.starter.words for one in choices])
    found: defaultdict[str, _Cases] = defaultdict(lambda: defaultdict(float))
    for number, choice in enumerate(choices):
        for term in choice.terms:
            if habit := _preference(term.feature, term.weight, length):
                found[habit][number, 0] += term.amount
    return list(_strongest(found))


def _preference(feature: Feature, weight: float, length: str) -> str:
    if feature.template in of_sentences.OF_LENGTH:
        return length
    if feature in of_sentences.UNTELLING:
        return ""
    return f"{'prefers' if weight > 0 else 'avoids'} {feature.describe()}"


def _length(now: Sequence[int], before: Sequence[int]) -> str:
    """All that the features of length say together."""
    usual, change = round(median(now)), fmean(now) - fmean(before)
    if fmean(abs(words - usual) <= 1 for words in now) >= _MOSTLY:
        return f"prefers sentences of about {usual} words"
    if abs(change) < 1:
        return ""
    return (
        f"prefers {'longer' if change > 0 else 'shorter'} sentences: {fmean(now):.0f} words on "
        f"average, where the starter has {fmean(before):.0f}"
    )


def _strongest(found: dict[str, _Cases]) -> Iterator[str]:
    effects = {habit: sum(cases.values()) for habit, cases in found.items()}
    explained: set[tuple[int, int]] = set()
    shown: list[float] = []
    for habit in sorted(effects, key=effects.__getitem__, reverse=True):
        cases = {case for case, effect in found[habit].items() if effect > 0}
        if len(shown) == _SHOWN or effects[habit] <= _LEAST_EFFECT * max(shown, default=0):
            return
        repeats = len(cases & explained) >= _SAME * len(cases)
        if len({item for item, _ in cases}) >= _FEWEST_ITEMS and not repeats:
            explained |= cases
            shown.append(effects[habit])
            yield habit
