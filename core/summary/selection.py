"""The concept ILP, equations (1)-(7) of Li et al., solved by HiGHS through PuLP."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ..compression.frequencies import Bigram
from ..errors import WordpathError
from ..solver import solve


class Need(NamedTuple):
    """Something that a candidate leans on, such as a person's full name."""

    keys: frozenset[Hashable]
    """It is met if a chosen candidate that comes earlier gives any of them."""
    price: float = inf
    """What the objective loses if none does."""


@dataclass(frozen=True)
class Candidate:
    """One compression of one sentence."""

    sentence: int
    concepts: frozenset[Bigram]
    words: int
    score: float = 0.0
    """The CRF's log-probability, or another measure of how well it reads."""
    claims: frozenset[Hashable] = frozenset()
    """No two chosen candidates may share one."""
    opens: bool = False
    """Whether it would be the first sentence. If any that fits does, exactly one such is chosen."""
    joins: bool = False
    """Whether it would come from another document than the opening, after all that do not."""
    document: int = 0
    gives: frozenset[Hashable] = frozenset()
    needs: frozenset[Need] = frozenset()

    def meets(self, need: Need, of: Candidate) -> bool:
        """Only what is sure to come first can meet a need."""
        in_order = self.document == of.document and self.sentence < of.sentence
        earlier = self.opens or in_order or (of.joins and not self.joins)
        apart = self.sentence != of.sentence
        return earlier and apart and not of.opens and not self.gives.isdisjoint(need.keys)


@dataclass(frozen=True)
class ConceptProblem:
    """Cover the heaviest concepts within `budget` words, with at most one candidate a sentence."""

    candidates: Sequence[Candidate]
    weights: Mapping[Bigram, float]
    budget: int
    salience: Mapping[int, float] = field(default_factory=dict)
    """By sentence: the paper's v_j."""
    score_weight: float = 0.3
    """What the CRF's score counts for. The paper's objective is that with 0."""
    sentences: int | None = None
    """How many candidates to choose, if that is fixed."""

    def objective(self, chosen: Iterable[int]) -> float:
        """Equation (1), with the CRF's scores, for the candidates at these indices."""
        members = [self.candidates[index] for index in chosen]
        covered = sorted({concept for member in members for concept in member.concepts})
        coverage = sum(self.weights.get(concept, 0.0) for concept in covered)
        return coverage + sum(map(self.own_value, members)) - sum(_unmet(members))

    def own_value(self, candidate: Candidate) -> float:
        """What a candidate adds whatever else is chosen."""
        return self.salience.get(candidate.sentence, 0.0) + self.score_weight * candidate.score


def _unmet(members: Sequence[Candidate]) -> list[float]:
    return sorted(
        need.price
        for member in members
        for need in member.needs
        if not any(other.meets(need, member) for other in members)
    )


@dataclass(frozen=True)
class Selection:
    chosen: tuple[int, ...]
    """Indices of candidates, in order."""
    objective: float
    exact: bool


def select(problem: ConceptProblem, *, literal: bool = False, seconds: float = 10.0) -> Selection:
    """Solve the ILP with HiGHS.

    `literal` builds the paper's program as printed. The default has the same optimum and is
    smaller: it leaves out dominated candidates, and constraint (3) where the weight is positive.
    Concepts with the same holders are one, and those of a single sentence need no variable.
    After `seconds`, the answer is the best valid one found, and is not `exact`.

    >>> leak, fog = ("gas", "leak"), ("thick", "fog")
    >>> candidates = [Candidate(0, frozenset({leak}), 4), Candidate(1, frozenset({fog}), 3)]
    >>> select(ConceptProblem(candidates, {leak: 3, fog: 2}, budget=5))
    Selection(chosen=(0,), objective=3.0, exact=True)
    """
    usable = range(len(problem.candidates)) if literal else _undominated(problem)
    solved, exact = _solve(problem, usable, literal, seconds) if usable else (None, False)
    if solved is None or not exact:
        found = [one for one in (solved, _greedy(problem, usable)) if one is not None]
        if not found:
            raise WordpathError(
                f"Found no {problem.sentences} sentences that fit in {problem.budget} words. "
                "Allow more words."
            )
        solved = max(found, key=problem.objective)
    return Selection(tuple(sorted(solved)), problem.objective(solved), exact or not usable)


def _undominated(problem: ConceptProblem) -> list[int]:
    """The candidates that fit, and that no other of their sentence equals or beats in every way."""
    candidates = problem.candidates
    rivals: dict[Hashable, list[tuple[float, set[Hashable], set[Hashable]]]] = {}
    found = []
    fitting = [index for index, one in enumerate(candidates) if one.words <= problem.budget]
    for index in sorted(
        fitting, key=lambda at: (candidates[at].words, -problem.own_value(candidates[at]))
    ):
        candidate = candidates[index]
        value = problem.own_value(candidate)
        gains: set[Hashable] = {(key,) for key in candidate.gives}
        gains.update(one for one in candidate.concepts if problem.weights.get(one, 0) > 0)
        losses: set[Hashable] = {*candidate.needs, *((claim,) for claim in candidate.claims)}
        losses.update(one for one in candidate.concepts if problem.weights.get(one, 0) < 0)
        shorter = rivals.setdefault((candidate.sentence, candidate.opens, candidate.joins), [])
        if not any(v >= value and more >= gains and less <= losses for v, more, less in shorter):
            shorter.append((value, gains, losses))
            found.append(index)
    return sorted(found)


def _solve(
    problem: ConceptProblem, usable: Sequence[int], literal: bool, seconds: float
) -> tuple[list[int] | None, bool]:
    """The solver's answer, if it has a valid one, and whether that is proven best."""
    program, picks = _program(problem, usable, literal)
    exact = solve(program, seconds, gapRel=0) == "optimal"
    chosen = [index for index, pick in picks.items() if (pick.varValue or 0) > 0.5]
    return (chosen, exact) if _is_valid(problem, chosen) else (None, False)


def _program(
    problem: ConceptProblem, usable: Sequence[int], literal: bool
) -> tuple[Any, dict[int, Any]]:
    import pulp

    program = pulp.LpProblem("concepts", pulp.LpMaximize)
    picks = {index: program.add_variable(f"s{index}", 0, 1, cat="Integer") for index in usable}
    by_sentence: dict[int, list[Any]] = {}
    by_concept: dict[Bigram, list[int]] = {}
    values = {index: problem.own_value(problem.candidates[index]) for index in usable}
    gains, lengths = [], []
    for index, pick in picks.items():
        candidate = problem.candidates[index]
        lengths.append(candidate.words * pick)
        by_sentence.setdefault(candidate.sentence, []).append(pick)
        for concept in sorted(candidate.concepts):
            if problem.weights.get(concept):
                by_concept.setdefault(concept, []).append(index)
    merged: defaultdict[tuple[Hashable, tuple[int, ...]], float] = defaultdict(float)
    for concept, indices in by_concept.items():
        weight = problem.weights[concept]
        if literal or len({problem.candidates[index].sentence for index in indices}) > 1:
            merged[concept if literal else weight < 0, tuple(indices)] += weight
        else:
            for index in indices:
                values[index] += weight
    gains += [values[index] * pick for index, pick in picks.items()]
    for number, ((_, members), weight) in enumerate(merged.items()):
        holders = [picks[index] for index in members]
        # Once the picks are whole, the optimum drives each concept to 0 or 1 by itself.
        covered = program.add_variable(f"c{number}", 0, 1, "Integer" if literal else "Continuous")
        gains.append(weight * covered)
        if literal or weight < 0:
            for pick in holders:
                program += pick <= covered  # (3)
        program += pulp.lpSum(holders) >= covered  # (4)
    for rivals in by_sentence.values():
        program += pulp.lpSum(rivals) <= 1  # (2)
    for claimants in _claimants(problem, usable):
        program += pulp.lpSum(picks[index] for index in claimants) <= 1
    for number, (need, needy, givers) in enumerate(_dependencies(problem, usable)):
        met = [picks[index] for index in givers]
        if need.price < inf:
            met.append(program.add_variable(f"u{number}", 0, 1))
            gains.append(-need.price * met[-1])
        program += pulp.lpSum(picks[index] for index in needy) <= pulp.lpSum(met)
    if openings := _openings(problem, usable):
        program += pulp.lpSum(picks[index] for index in openings) == 1
    program += pulp.lpSum(lengths) <= problem.budget  # (5)
    if problem.sentences is not None:
        program += pulp.lpSum(picks.values()) == problem.sentences
    program += pulp.lpSum(gains)  # (1)
    return program, picks


def _openings(problem: ConceptProblem, indices: Iterable[int]) -> list[int]:
    members = ((index, problem.candidates[index]) for index in indices)
    return [index for index, one in members if one.opens and one.words <= problem.budget]


def _dependencies(
    problem: ConceptProblem, usable: Sequence[int]
) -> list[tuple[Need, list[int], list[int]]]:
    """Each need of a sentence, the candidates that have it, and those that would meet it."""
    candidates = problem.candidates
    needy: dict[tuple[int, bool, bool, Need], list[int]] = {}
    giving: dict[Hashable, list[int]] = {}
    for index in usable:
        one = candidates[index]
        for need in one.needs:
            needy.setdefault((one.sentence, one.opens, one.joins, need), []).append(index)
        for key in one.gives:
            giving.setdefault(key, []).append(index)
    found = []
    for (*_, need), indices in needy.items():
        givers = sorted({index for key in need.keys for index in giving.get(key, ())})
        of = candidates[indices[0]]
        found.append((need, indices, [at for at in givers if candidates[at].meets(need, of)]))
    # A set's order differs from run to run, and the solver breaks ties by the order of its rows.
    return sorted(found, key=lambda one: (one[1], one[2], one[0].price))


def _claimants(problem: ConceptProblem, usable: Sequence[int]) -> list[tuple[int, ...]]:
    """The candidates that make each claim, where constraint (2) does not already part them."""
    by_claim: dict[Hashable, list[int]] = {}
    for index in usable:
        for claim in problem.candidates[index].claims:
            by_claim.setdefault(claim, []).append(index)
    return sorted(
        {
            tuple(indices)
            for indices in by_claim.values()
            if len({problem.candidates[index].sentence for index in indices}) > 1
        }
    )


def _is_valid(problem: ConceptProblem, chosen: Sequence[int]) -> bool:
    members = [problem.candidates[index] for index in chosen]
    return (
        len({member.sentence for member in members}) == len(members)
        and not _claimants(problem, chosen)
        and inf not in _unmet(members)
        and len(_openings(problem, chosen))
        == bool(_openings(problem, range(len(problem.candidates))))
        and sum(member.words for member in members) <= max(problem.budget, 0)
        and problem.sentences in (None, len(members))
    )


def _greedy(problem: ConceptProblem, usable: Sequence[int]) -> list[int] | None:
    """Add the candidate that gains the most, again and again: for a solver that ran out of time."""
    candidates = problem.candidates
    chosen: list[int] = []
    room, openings = problem.budget, _openings(problem, usable)
    while len(chosen) != problem.sentences:
        taken = {candidates[index].sentence for index in chosen}
        claimed = {claim for index in chosen for claim in candidates[index].claims}
        opening = bool(openings) and not chosen
        values = {
            index: problem.objective([*chosen, index])
            for index in usable
            if candidates[index].words <= room
            and candidates[index].opens == opening
            and candidates[index].sentence not in taken
            and claimed.isdisjoint(candidates[index].claims)
        }
        if not values:
            break
        best = max(values, key=values.__getitem__)
        if problem.sentences is None and not opening and values[best] <= problem.objective(chosen):
            break
        chosen.append(best)
        room -= candidates[best].words
    return chosen if _is_valid(problem, chosen) else None
