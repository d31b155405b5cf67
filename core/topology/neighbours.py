"""The nodes nearest to one in a large graph, proved with a few solves."""

import numpy as np

from ..graphs.graph import Graph
from ..graphs.transitions import transitions
from ..linear.solver import Solver, cost_of_solves
from .coordinates import total_visits
from .geometry import TIE_DIGITS
from .local_walks import unit_rows

_FIRST_CHECKED = 32  # At least this many nodes set the distance that the others must beat.
_MOST_RIVALS = 512  # Each rival costs a solve, so the proof is given up beyond this many.
_TOLERANCE = 1e-11
_MARGIN = 1e-8  # This is added to a squared distance, for the error of the solves.


def proved_nearest(
    graph: Graph, place: int, count: int, damping: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """The positions and Euclidean distances of the nearest nodes; None if too many could be.

    In |u - v|² = |u|² - 2 u·v + |v|², one solve gives u·v for every v, and the first steps of v's
    walk bound |v|² from below. Only nodes whose bound is small enough need a solve of their own.
    """
    size = graph.node_count
    first_checked = max(_FIRST_CHECKED, 2 * count)
    forward = Solver(graph.links, damping, solves=1 + cost_of_solves(first_checked))
    adjoint = Solver(graph.links, damping, adjoint=True, solves=2)
    totals = total_visits(adjoint, size)
    row = forward.solve(unit_rows(np.array([place]), size), _TOLERANCE).values[0] / totals[place]
    products = adjoint.solve(row[None], _TOLERANCE).values[0] / totals
    squares = np.maximum(_least_squares(graph, damping) / totals**2, products**2 / (row @ row))
    bounds = row @ row - 2 * products + squares
    candidates = np.argsort(bounds, kind="stable")
    candidates = candidates[candidates != place]

    def distances_to(rows: np.ndarray) -> np.ndarray:
        return np.linalg.norm(rows / rows.sum(axis=1, keepdims=True) - row, axis=1, keepdims=True)

    def measured(places: np.ndarray) -> np.ndarray:
        return forward.solve(unit_rows(places, size), _TOLERANCE, distances_to).values[:, 0]

    checked, rest = np.split(candidates, [first_checked])
    distances = measured(checked)
    to_beat = np.sort(distances)[:count].max()
    rivals = rest[bounds[rest] <= to_beat**2 + _MARGIN]
    if len(rivals) > _MOST_RIVALS:
        return None
    if len(rivals):
        checked = np.append(checked, rivals)
        distances = np.append(distances, measured(rivals))
    best = np.lexsort((checked, distances.round(TIE_DIGITS)))[:count]
    return checked[best], distances[best]


def _least_squares(graph: Graph, damping: float) -> np.ndarray:
    """A lower bound on each node's sum of squared visits: one step out, and two steps home."""
    steps = damping * transitions(graph.links)
    loops = steps.diagonal()
    at_home = 1 + loops + steps.multiply(steps.T).sum(axis=1)
    return at_home**2 + steps.multiply(steps).sum(axis=1) - loops**2
