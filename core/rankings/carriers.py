"""The nodes through which the walks between two chosen nodes of a reduced matrix pass."""

import numpy as np
import pandas as pd

from ..errors import InputError
from ..graphs.graph import Graph, outgoing_links
from ..graphs.transitions import transitions
from ..linear.solver import Solver
from .outside_walks import links_that_end_at, solver_tol
from .ties import rank_order

# A hidden link can be faint, and its carriers are shares of it, so both solves aim this low.
_ERROR_OF_A_SOLVE = 1e-12
# A step of a walk, or the last product and quotient, rounds by less than this share.
_ROUNDING = 1e-14


def carriers_of_link(
    graph: Graph, chosen: np.ndarray, source: int, target: int, alpha: float
) -> pd.DataFrame:
    """The table of `ReducedMatrix.carriers`, for every node whose visits exceed their error."""
    links = links_that_end_at(graph, chosen)
    first_step = alpha * transitions(outgoing_links(graph)[[source]]).toarray()[0]
    first_step[chosen] = 0
    forward = Solver(links, alpha)
    from_source, forward_error = _solve(forward, first_step, solver_tol(forward, _ERROR_OF_A_SOLVE))

    chance = from_source[target]
    if chance <= 2 * forward_error:
        start, end = graph.labels[[source, target]].tolist()
        raise InputError(
            f"no walk through the other nodes leads from {start!r} to {end!r}, or its chance is"
            " too small to measure"
        )

    arrival = np.zeros(graph.node_count)
    arrival[target] = 1
    backward = Solver(links, alpha, adjoint=True)
    backward_tol = max(_ERROR_OF_A_SOLVE, _ROUNDING * backward.horizon)
    to_target, backward_error = _solve(backward, arrival, backward_tol)

    visits = from_source * to_target / chance
    visits[chosen] = 0
    product_errors = forward_error * (to_target + backward_error) + backward_error * from_source
    errors = (product_errors + visits * forward_error) / (chance - forward_error)
    errors += _ROUNDING * visits

    carriers = np.flatnonzero(visits > errors)
    carriers = carriers[rank_order(visits[carriers])]
    columns = {"visits": visits[carriers], "error": errors[carriers]}
    return pd.DataFrame(columns, graph.labels[carriers].rename("node"))


def _solve(solver: Solver, b: np.ndarray, tol: float) -> tuple[np.ndarray, float]:
    """The solution, which cannot be negative, and a bound on the error of each entry."""
    solution = solver.solve(b[None], tol, keep_ties=True)
    return np.maximum(solution.values[0], 0), float(solution.error_bounds[0])
