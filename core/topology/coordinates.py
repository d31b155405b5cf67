"""Nodes placed by where their random walks go (Gaume and Mathieu, 2016)."""

from collections.abc import Hashable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from ..checks import check_choice, check_count, check_memory, check_tolerance
from ..compiled.threads import Team, thread_count
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from ..graphs.weights import Links
from ..linear.products import LANES, Product
from ..linear.refinement import EPSILON
from ..linear.solver import Solver, cost_of_solves
from ..rankings.ties import rank_order
from .geometry import Coordinates
from .local_walks import Visits, local_visits, unit_rows
from .small_worlds import mean_distance

Length = float | Literal["auto"]
_LONGEST_MEAN_WALK = 1e12  # Beyond this, rounding leaves few digits of 1 - d.
_LONGEST_FIXED_WALK = 100_000  # Each step costs a product with the whole matrix.
_MOST_TASKS = 32  # Each task carries a copy of the graph.
_TIGHT_TOLERANCE = 1e-12  # This is for solves whose results other numbers are divided by.
_LOCAL_SHARE = 0.49  # Normalising can double an error, and a little is kept for rounding.
_NORMALISING_ERROR = 40 * EPSILON  # This allows for rounding as a row is summed and divided.


class _Default(float):
    """A number that can be told from the same number given by the caller."""


DEFAULT_LENGTH: float = _Default(4.0)


def walk_length(graph: Graph, k: Length, d: float | None) -> tuple[float, float]:
    """The mean length k and the damping d = k / (k + 1), from either."""
    if d is not None:
        if not isinstance(k, _Default):
            raise InputError(f"give either k or d = k / (k + 1), not both k={k!r} and d={d!r}")
        if not 0 <= d < 1:
            raise InputError(f"d must be from 0 to below 1, not {d!r}")
        return d / (1 - d), d
    if k == "auto":
        k = float(np.nan_to_num(mean_distance(graph)[0]))
    if isinstance(k, str) or not 0 <= k < _LONGEST_MEAN_WALK:
        raise InputError(f"k must be 'auto' or a number from 0 to below 1e12, not {k!r}")
    return float(k), k / (k + 1)


def total_visits(adjoint: Solver, size: int) -> np.ndarray:
    """Sum the visits of each node's walk, in one solve. Its coordinates are divided by this."""
    return adjoint.solve(np.ones((1, size)), _TIGHT_TOLERANCE).values[0]


def coordinates(
    graph: Graph,
    nodes: Iterable[Hashable] | None = None,
    *,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
    model: Literal["damped", "fixed"] = "damped",
    tol: float = 1e-10,
    executor: Executor | None = None,
) -> Coordinates:
    """Place each node at the distribution of a random walk that starts there.

    With A the transition matrix, the flow from u is F(u) = (1 - d) δ_u (I - dA)⁻¹, and the damped
    coordinates are C(u) = F(u) / ‖F(u)‖₁.

    Parameters
    ----------
    graph
        The network.
    nodes
        The nodes to place. By default, all are placed.
    k
        The walk's mean length, or `"auto"` for the graph's sampled mean distance.
    d
        The damping k / (k + 1), in place of `k`. Giving both is an error.
    model
        `"damped"` weights walks of all lengths geometrically, and normalises (equations 8 and 9).
        `"fixed"` takes exactly k steps, and does not normalise (equation 2). In both, a walk is
        lost at a node without out-links.
    tol
        The largest 1-norm error of a damped row. Where a few walks stay near their starts to within
        `tol`, only that part of the graph is solved, so a value such as 1e-4 can be far quicker.
    executor
        If given, blocks of damped rows that need the whole graph are solved as its tasks.

    Returns
    -------
    Coordinates
        A row for each of `nodes`, with methods for distances and maps.

    Raises
    ------
    InputError
        If a node is unknown or repeated, or the rows would not fit in memory.

    Examples
    --------
    >>> coordinates(Graph.from_edges(["a", "b"], ["b", "a"]), k=1).values.round(3).tolist()
    [[0.667, 0.333], [0.333, 0.667]]

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    check_choice("model", model, ("damped", "fixed"))
    check_tolerance(tol)
    size = graph.node_count
    places = np.arange(size) if nodes is None else graph.positions(nodes)
    if not len(places) or len(np.unique(places)) < len(places):
        raise InputError("choose one or more nodes, each once")
    steps, damping = walk_length(graph, k, d)
    if model == "fixed":
        steps = max(round(steps), 1) if k == "auto" else steps
        if d is not None:
            raise InputError("a fixed walk has no damping d; give it a whole k")
        if steps % 1 or steps > _LONGEST_FIXED_WALK:
            raise InputError(f"a fixed walk needs a whole k of at most {_LONGEST_FIXED_WALK:,}")
        values = _fixed_walks(graph, places, int(steps))
        masses = values.sum(axis=1)
        return Coordinates(graph, places, np.arange(size), values, steps, None, masses, None)
    visits = local_visits(graph, places, damping, _LOCAL_SHARE * tol)
    values, errors, columns = visits or _all_visits(graph, places, damping, tol, executor)
    sums = np.empty(len(places))
    for number, row in enumerate(values):
        sums[number] = np.maximum(row, 0, out=row).sum()
        row /= sums[number]
    bounds = 2 * errors / sums + _NORMALISING_ERROR
    return Coordinates(graph, places, columns, values, steps, damping, (1 - damping) * sums, bounds)


def _check_whole_rows(count: int, size: int) -> None:
    check_memory(
        8 * count * size,
        f"the coordinates of {count:,} nodes among {size:,}",
        "Choose fewer nodes, or use link_lengths or nearest",
    )


def _all_visits(
    graph: Graph, places: np.ndarray, damping: float, tol: float, executor: Executor | None
) -> Visits:
    """Compute the visits of the walks from `places` on the whole graph."""
    _check_whole_rows(len(places), graph.node_count)
    columns = np.arange(graph.node_count)
    # Normalising can double an error, and half of `tol` is kept for rounding.
    solve = partial(_visits, graph.links, damping, tol / 4, cost_of_solves(len(places)))
    if executor is None:
        return Visits(*solve(places), columns)
    values = np.empty((len(places), graph.node_count))
    errors = np.empty(len(places))
    tasks = max(min(len(places) // LANES, _MOST_TASKS), 1)
    blocks = np.array_split(np.arange(len(places)), tasks)
    parts = executor.map(solve, [places[block] for block in blocks])
    for block, part in zip(blocks, parts, strict=True):
        values[block], errors[block] = part
    return Visits(values, errors, columns)


def _visits(
    links: Links, damping: float, tol: float, solves: float, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Solve one block. `solves` counts all the blocks, so each takes the method of a local run."""
    solver = Solver(links, damping, solves=solves)
    return solver.solve(unit_rows(places, links.shape[0]), tol)[:2]


def _fixed_walks(graph: Graph, places: np.ndarray, steps: int) -> np.ndarray:
    _check_whole_rows(len(places), graph.node_count)
    values = np.zeros((len(places), graph.node_count))
    values[np.arange(len(places)), places] = 1
    with Team(thread_count(LANES * graph.link_count)) as team:
        product = Product(transitions(graph.links).T.tocsr(), team)
        for first in range(0, len(places), LANES):
            for _ in range(steps):
                values[first : first + LANES] = product(values[first : first + LANES])
    return values


def influence(
    graph: Graph, target: Hashable, *, k: Length = DEFAULT_LENGTH, d: float | None = None
) -> pd.Series:
    """Compute every node's influence on a target: the share of its flow that gets there.

    The influence of u on v is F_v(u) / F_v(v), with the flows F of `coordinates` (equation 15).

    Parameters
    ----------
    graph
        The network.
    target
        The node v.
    k, d
        The walk's mean length or its damping, as for `coordinates`.

    Returns
    -------
    Series
        Each node's influence, by label. That of the target itself is 1.

    Raises
    ------
    InputError
        If the target is unknown, or `k` or `d` is out of range.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> influence(graph, "c", d=0.5).round(3).to_dict()
    {'a': 0.25, 'b': 0.5, 'c': 1.0}

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    place = graph.positions([target])
    solver = Solver(graph.links, walk_length(graph, k, d)[1], adjoint=True)
    arrivals = np.maximum(
        solver.solve(unit_rows(place, graph.node_count), _TIGHT_TOLERANCE).values[0], 0
    )
    return pd.Series(arrivals / arrivals[place], graph.labels, name="influence")


def surroundings(
    graph: Graph,
    node: Hashable,
    count: int = 100,
    *,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
    tol: float = 1e-10,
) -> pd.Index:
    """Choose a set of nodes to map: one node, and those that its walk visits most.

    Parameters
    ----------
    graph
        The network.
    node
        The node at which the walk starts.
    count
        The largest number of nodes to return, `node` included.
    k, d
        The walk's mean length or its damping, as for `coordinates`.
    tol
        The largest 1-norm error of the shares of visits, as for `coordinates`.

    Returns
    -------
    Index
        `node`, and then the others by falling visits. Nodes that it cannot reach are left out, and
        those with a share below `tol` may be.

    Raises
    ------
    InputError
        If the node is unknown, or a number is out of range.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> surroundings(graph, "b", 2).tolist()
    ['b', 'c']
    """
    check_count("count", count)
    found = coordinates(graph, [node], k=k, d=d, tol=tol)
    is_start = found.visited == found.places[0]
    # No share is above 1, so the node itself comes first.
    visits = np.where(is_start, 2, found.visited_values[0])
    best = rank_order(visits)[:count]
    return graph.labels[found.visited[best[visits[best] > 0]]]
