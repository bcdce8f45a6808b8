"""Solving an integer program with HiGHS: the one call that paths and summaries share."""

from __future__ import annotations

from typing import Any, Literal

from .errors import WordpathError

Outcome = Literal["optimal", "infeasible", "out of time"]


def solve(program: Any, seconds: float, **gaps: float) -> Outcome:
    """Solve a PuLP problem on one core. Any other end than these three is an error."""
    import highspy
    import pulp

    # HiGHS keeps the thread count of a thread's first solve, and fails one that asks for another.
    # So neither does the caller's own use of HiGHS bind this solve, nor this solve theirs.
    highspy.Highs.resetGlobalScheduler(True)
    try:
        program.solve(pulp.HiGHS(msg=False, timeLimit=seconds, threads=1, **gaps))
    finally:
        highspy.Highs.resetGlobalScheduler(True)
    # PuLP 3 and 4 report the status differently, and HiGHS itself knows best.
    status = program.solverModel.getModelStatus()
    outcomes: dict[Any, Outcome] = {
        highspy.HighsModelStatus.kOptimal: "optimal",
        highspy.HighsModelStatus.kInfeasible: "infeasible",
        highspy.HighsModelStatus.kTimeLimit: "out of time",
    }
    if status not in outcomes:
        raise WordpathError(
            f'The solver, HiGHS, failed with "{program.solverModel.modelStatusToString(status)}", '
            "so there is no answer. Try again with less text, or upgrade the package highspy."
        )
    return outcomes[status]
