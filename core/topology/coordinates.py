"""Nodes placed by where their random walks go (Gaume and Mathieu, 2016)."""

from collections.abc import Hashable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_choice, check_count, check_memory, check_tolerance
from ..compiled.threads import Team, thread_count
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from ..graphs.weights import Links
from ..linear.products import LANES, Product
from ..linear.solver import EPSILON, Solver
from ..rankings.ties import rank_order
from .geometry import Coordinates
from .small_worlds import mean_distance

Length = float | Literal["auto"]
_LONGEST_FIXED_WALK = 100_000
_MOST_TASKS = 32  # each carries the graph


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
    if isinstance(k, str) or not 0 <= k < 1e12:
        raise InputError(f"k must be 'auto' or a number from 0 to below 1e12, not {k!r}")
    return float(k), k / (k + 1)


def unit_rows(places: np.ndarray, size: int) -> csr_array:
    return csr_array(
        (np.ones(len(places)), places, np.arange(len(places) + 1)), (len(places), size)
    )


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
    """Place each of `nodes`, or every node, at the distribution of a walk that starts there.

    Parameters
    ----------
    k
        The walk's mean length, or `"auto"` for the graph's sampled mean distance.
    d
        The damping k / (k + 1), in place of `k`. Giving both is an error.
    model
        `"damped"`: all lengths, weighted geometrically, normalised (equations 8 and 9).
        `"fixed"`: exactly k steps, not normalised (equation 2). Leaves leak in both.
    tol
        The largest 1-norm error of a damped row.
    executor
        Solve blocks of damped rows as tasks there.

    Raises
    ------
    InputError
        At once, if the rows would not fit in memory.

    Examples
    --------
    >>> coordinates(Graph.from_edges(["a", "b"], ["b", "a"]), k=1).values.round(3).tolist()
    [[0.667, 0.333], [0.333, 0.667]]
    """
    check_graph(graph)
    check_choice("model", model, ("damped", "fixed"))
    check_tolerance(tol)
    size = graph.node_count
    places = np.arange(size) if nodes is None else graph.positions(nodes)
    if not len(places) or len(np.unique(places)) < len(places):
        raise InputError("choose one or more nodes, each once")
    check_memory(
        8 * len(places) * size,
        f"the coordinates of {len(places):,} nodes among {size:,}",
        "Choose fewer nodes, or use link_lengths or nearest",
    )
    steps, damping = walk_length(graph, k, d)
    if model == "fixed":
        steps = max(round(steps), 1) if k == "auto" else steps
        if d is not None:
            raise InputError("a fixed walk has no damping d; give it a whole k")
        if steps % 1 or steps > _LONGEST_FIXED_WALK:
            raise InputError(f"a fixed walk needs a whole k of at most {_LONGEST_FIXED_WALK:,}")
        values = _fixed_walks(graph, places, int(steps))
        return Coordinates(graph, places, values, steps, None, values.sum(axis=1), None)
    solve, sums = partial(_visits, graph.links, damping, tol / 4), np.empty(len(places))
    if executor is None:
        values, errors = solve(places)
    else:
        values, errors = np.empty((len(places), size)), np.empty(len(places))
        blocks = np.array_split(
            np.arange(len(places)), max(min(len(places) // LANES, _MOST_TASKS), 1)
        )
        for block, part in zip(
            blocks, executor.map(solve, [places[b] for b in blocks]), strict=True
        ):
            values[block], errors[block] = part
    for number, row in enumerate(values):
        sums[number] = np.maximum(row, 0, out=row).sum()
        row /= sums[number]
    bounds = 2 * errors / sums + 40 * EPSILON
    return Coordinates(graph, places, values, steps, damping, (1 - damping) * sums, bounds)


def _visits(
    links: Links, damping: float, tol: float, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    return Solver(links, damping).solve(unit_rows(places, links.shape[0]), tol)[:2]


def _fixed_walks(graph: Graph, places: np.ndarray, steps: int) -> np.ndarray:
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
    """Every node's influence on `target` (equation 15): the share of its flow that gets there."""
    check_graph(graph)
    place = graph.positions([target])
    solver = Solver(graph.links, walk_length(graph, k, d)[1], adjoint=True)
    arrivals = np.maximum(solver.solve(unit_rows(place, graph.node_count), 1e-12).values[0], 0)
    return pd.Series(arrivals / arrivals[place], graph.labels, name="influence")


def surroundings(
    graph: Graph,
    node: Hashable,
    count: int = 100,
    *,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
) -> pd.Index:
    """`node`, and the nodes that its walk visits most, up to `count` in all: a set to map."""
    check_count("count", count)
    visits = coordinates(graph, [node], k=k, d=d).values[0]
    visits[graph.positions([node])] = 2
    best = rank_order(visits)[:count]
    return graph.labels[best[visits[best] > 0]]
