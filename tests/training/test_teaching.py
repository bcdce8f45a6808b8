"""Twenty labels teach a habit, and labels without one leave the starter alone."""

import json
import random
from dataclasses import replace
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from core import Model
from core.compression import CrfExample, best_compressions, teach_crf
from core.files import read_sample
from core.fusion import Gold, LabelledGraph, Path, WordGraph, teach_fuser
from core.fusion.personal import rules
from core.fusion.personal.features import OFFERED, STARTER_SCORE
from core.fusion.personal.model import choices_of
from core.fusion.personal.problem import NEARLY_AS_GOOD, Problem
from core.fusion.similarity import Target, path_stems
from core.grammar import deletion_refusal
from core.personal import held_out_folds, validated
from core.records import make_item
from core.systems import LEARNERS, Recipe
from core.systems.starters import starter_model, starter_name
from core.training import Examples, instances_in, train

FUSERS = ("reranker", "perceptron", "ssvm")


@pytest.fixture(scope="module")
def sentences(analyzer):
    records = [one for one in read_sample() if one.item.kind == "sentence"]
    return [analyzer.sentence(one.item) for one in random.Random(0).sample(records, 45)]


@pytest.fixture(scope="module")
def graphs(analyzer):
    records = [one for one in read_sample() if one.item.kind == "cluster"]
    return [WordGraph(analyzer.cluster(one)) for one in dict.fromkeys(r.item for r in records)]


def starter(name):
    return starter_model(name).parameters


def without_articles(sentence):
    return tuple(int(token.lower not in ("a", "an", "the")) for token in sentence.tokens)


def picked(graph, nodes):
    return LabelledGraph(graph, Gold(nodes, Target([path_stems(graph, nodes)]), exact=True))


def test_labels_overrule_a_rule_of_form_on_unseen_sentences(sentences):
    model = teach_crf(
        [CrfExample(one, without_articles(one)) for one in sentences[:20]], starter("crf")
    )
    same = [
        best_compressions(one, model)[0].keep == without_articles(one) for one in sentences[20:]
    ]
    assert fmean(same) >= 0.8


def test_no_label_outranks_a_guard(analyzer):
    def parsed(who, what):
        return analyzer.sentence(make_item("sentence", [f"The {who} did not sell the {what}."]))

    examples = [
        CrfExample(one, [int(token.lower != "not") for token in one.tokens])
        for one in (
            parsed(who, what) for who in ("bank", "mill", "club") for what in ("van", "hall")
        )
    ]
    unseen = parsed("town", "pier")
    for found in best_compressions(unseen, teach_crf(examples, starter("crf")), 10):
        assert "not" in found.text
        assert not deletion_refusal(unseen, found.keep)


@pytest.mark.parametrize("count", [1, 5, 20])
def test_deletions_that_agree_with_the_starter_or_slip_leave_it_alone(sentences, count):
    usual = [best_compressions(one, starter("crf"))[0].keep for one in sentences]
    masks = [(1, 1, *[0] * (len(m) - 2)) if at % 5 == 0 else m for at, m in enumerate(usual)]
    model = teach_crf([*map(CrfExample, sentences[:count], masks)], starter("crf"))
    assert [best_compressions(one, model)[0].keep for one in sentences[20:]] == usual[20:]


@pytest.mark.parametrize("learner", FUSERS)
@pytest.mark.parametrize("taste", [min, max])
def test_picks_teach_a_length_on_unseen_clusters(graphs, learner, taste):
    def wanted(graph):
        return taste(graph.routes, key=graph.network.words_in)

    def hits(model):
        return fmean(
            one.network.words_in(wanted(one)) == model.fuse(one)[0].words for one in graphs[20:]
        )

    model = teach_fuser(
        learner, [picked(one, wanted(one)) for one in graphs[:20]], starter(learner)
    )
    assert hits(model) >= 0.7 > hits(starter(learner))
    assert not any(path.refusal for one in graphs[20:] for path in model.fuse(one, 50))


@pytest.mark.parametrize("learner", FUSERS)
def test_picks_that_agree_with_the_starter_leave_it_alone(graphs, learner):
    own = starter(learner)
    model = teach_fuser(learner, [picked(one, own.fuse(one)[0].nodes) for one in graphs[:20]], own)
    assert not model.weights
    assert model.validation.starter == pytest.approx(1)
    assert [model.fuse(one)[0].text for one in graphs[20:]] == [
        own.fuse(one)[0].text for one in graphs[20:]
    ]


@pytest.mark.parametrize("learner", FUSERS)
def test_picks_teach_a_habit_that_is_not_a_length(graphs, learner):
    def names(path):
        return sum(token.entity_kind != "" for token in path.tokens)

    def wanted(graph):
        return min((Path(graph, route, 0.0) for route in graph.routes), key=names)

    def hits(model):
        return fmean(names(model.fuse(one)[0]) <= names(wanted(one)) for one in graphs[20:])

    labelled = [picked(one, wanted(one).nodes) for one in graphs[:20]]
    assert hits(teach_fuser(learner, labelled, starter(learner))) >= 0.8 > hits(starter(learner))


@pytest.mark.parametrize("learner", FUSERS)
@pytest.mark.parametrize("tie_break", [lambda path: 0, lambda path: -path.words])
def test_picks_teach_a_habit_and_what_breaks_its_ties_despite_slips(graphs, learner, tie_break):
    def wanted(graph, choose=max):
        return choose(
            (Path(graph, route, 0.0) for route in graph.routes),
            key=lambda path: (-sum(one.pos == "ADP" for one in path.tokens), tie_break(path)),
        )

    def hits(model):
        return fmean(model.fuse(one)[0].text == wanted(one).text for one in graphs[20:])

    labelled = [
        picked(one, wanted(one, max if at % 7 else min).nodes) for at, one in enumerate(graphs[:20])
    ]
    assert hits(teach_fuser(learner, labelled, starter(learner))) >= 0.7 > hits(starter(learner))


def test_the_evidence_for_a_rule_is_that_of_trying_every_rule_on_every_label(graphs):
    chance = random.Random(0)
    choices = [choices_of(one, starter("reranker")) for one in graphs[:4]]
    targets = [Target([chance.choice(one.stems)]) for one in choices]
    problem = Problem(choices, targets, 9, rules.IN_ANY_RULE)

    def likelihood(scope, feature, sign, tie_break, slips):
        total = 1.0
        for one, target in zip(choices, targets, strict=True):
            quality = one.quality(target)
            right = np.exp((quality - quality.max()) / NEARLY_AS_GOOD)
            offered = one.values[:, one.features.index(OFFERED)] > 0
            by_chance = (right.mean() + right[offered].mean()) / 2
            ranks = [
                (one.scores(weights) - one.starter_scores).round(4)
                for weights in (scope, {feature: sign})
            ]
            ranks = list(zip(*ranks, strict=True))
            kept = np.array([rank == max(ranks) for rank in ranks])
            scores = one.scores(tie_break)[kept]
            odds = np.exp(scores - scores.max())
            total *= (1 - slips) * (odds @ right[kept]) / odds.sum() + slips * by_chance
        return total

    habits = [*product(problem.features, (1, -1)), (OFFERED, 0)]
    by_rule = [
        likelihood(scope, *habit, tie_break, rules._SLIPS)
        for habit, scope, (tie_break, _) in product(habits, rules._SCOPES, rules._TIE_BREAKS)
    ]
    by_starter = [
        likelihood(scope, OFFERED, 0, {STARTER_SCORE: (sharpness - 1) / 2}, slips)
        for scope, sharpness, slips in product(
            rules._SCOPES, rules._SHARPNESS, rules._SLIPS_FROM_STARTER
        )
    ]
    prior = np.exp(rules._prior(problem)).ravel()
    assert prior.sum() == pytest.approx(1, abs=1e-4)
    found = rules.likeliest_rules(problem, np.ones((4, 1), "float32"))
    assert found.evidence == pytest.approx(np.log(prior @ by_rule / fmean(by_starter)), abs=1e-3)


def test_a_held_out_label_has_no_say_in_its_folds_rule(graphs):
    choices = [choices_of(one, starter("reranker")) for one in graphs[:12]]
    targets = [
        Target([(min if at < 6 else max)(one.stems, key=len)]) for at, one in enumerate(choices)
    ]
    seen = np.repeat([[1, 0], [0, 1]], 6, axis=0).astype("float32")
    problem = Problem(choices, targets, 4, rules.IN_ANY_RULE)
    outcomes = problem.outcome(rules.likeliest_rules(problem, seen).weights)
    assert outcomes[seen == 1].mean() > 0.9 > outcomes[seen == 0].mean()


@pytest.mark.parametrize("learner", FUSERS)
@pytest.mark.parametrize("seed", range(3))
def test_picks_of_which_a_third_are_careless_leave_the_starter_alone(graphs, learner, seed):
    own, chance = starter(learner), random.Random(seed)
    labelled = [
        picked(one, own.fuse(one)[0].nodes if at % 3 else chance.choice(one.routes))
        for at, one in enumerate(chance.sample(graphs, 20))
    ]
    assert not teach_fuser(learner, labelled, own).weights


def test_a_model_file_names_its_starter_and_holds_only_the_layer(analyzer):
    instances = [
        replace(
            one, label=replace(one.label, keep=without_articles(analyzer.sentence(one.record.item)))
        )
        for one in instances_in(read_sample(), "sentence")[:20]
    ]
    model = train(LEARNERS["crf"], instances, Examples(analyzer), Recipe().with_usual_start())
    assert model.parameters.weights
    assert json.loads(model.to_bytes())["training"]["starter"] == starter_name("crf")
    assert len(model.to_bytes()) < 100_000
    assert Model.from_bytes(model.to_bytes()) == model


def test_a_group_is_held_out_whole_and_no_label_twice():
    groups = [random.Random(at).choice("abcdefg") for at in range(30)]
    folds = held_out_folds(groups)
    assert sorted(at for fold in folds for at in fold) == list(range(30))
    assert sum(len({groups[at] for at in fold}) for fold in folds) == len(set(groups))


def test_a_gain_that_may_be_chance_is_not_taken():
    assert validated([0.5] * 6, {1.0: [1, 0, 1, 0, 1, 0.5]}).penalty is None
    assert validated([0.5] * 6, {1.0: [0.7] * 6, 2.0: [0.7] * 6, 3.0: [0.6] * 6}).penalty == 2.0
