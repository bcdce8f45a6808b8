from concurrent.futures import ThreadPoolExecutor

import highspy
import pytest

from core.errors import WordpathError
from core.fusion.search.ilp import integer_program_paths
from core.summary import Candidate, ConceptProblem, select
from tests.fusion.test_decoders import network_of

# Greedy takes the first candidate, and then has no room for the better pair.
PROBLEM = ConceptProblem(
    [Candidate(at, frozenset({("w", str(at))}), words) for at, words in enumerate([4, 2, 2])],
    {("w", "0"): 3, ("w", "1"): 2, ("w", "2"): 2},
    budget=4,
)
NETWORK = network_of({(0, 2): 1, (2, 1): 1, (0, 3): 2, (3, 1): 2})


def solves_with(threads):
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", threads)
    highs.maximize(highs.addBinary())
    return highs.getModelStatus() == highspy.HighsModelStatus.kOptimal


def test_other_thread_counts_before_and_after_harm_no_solve():
    assert solves_with(2)
    selection = select(PROBLEM)
    assert (selection.chosen, selection.exact) == ((1, 2), True)
    assert solves_with(3)
    assert integer_program_paths(*NETWORK).exact


def test_several_threads_solve_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: select(PROBLEM).chosen, range(40))) == {(1, 2)}


@pytest.mark.parametrize("run", [lambda: select(PROBLEM), lambda: integer_program_paths(*NETWORK)])
def test_a_solver_that_fails_is_an_error_and_no_other_answer(monkeypatch, run):
    failed = highspy.HighsModelStatus.kSolveError
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda _: failed)
    with pytest.raises(WordpathError, match="Solve error"):
        run()
