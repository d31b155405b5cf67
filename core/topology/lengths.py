"""Distances among all the nodes of a large graph, without all their coordinates."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_choice, check_count, check_memory
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.labels import as_index
from ..linear.products import LANES
from ..linear.solver import Solver
from ..rankings.ties import rank_order
from ..wording import counted
from .coordinates import DEFAULT_LENGTH, Length, coordinates, unit_rows, walk_length
from .geometry import Norm, link_ends, row_distances
from .neighbours import proved_nearest

_MOST_STORED_NODES = 1500  # up to here, all coordinates are held at once
_MOST_EXACT_WORK = 1e9  # nodes × (nodes + links): seconds, not minutes
_BLOCK_ENTRIES = 2**22  # of the coordinates that are held at once in a larger graph
# A few entries dominate each row. Hashing columns into buckets measures those exactly, unless two
# collide, and the median of several hashings ignores the one in which they did.
_HASHINGS, _BUCKETS = 5, 48
_CHECKED_AT_ONCE, _MOST_ROUNDS = 64, 6


@dataclass(frozen=True, eq=False, repr=False)
class Lengths:
    """A `table` of distances, in order. A row is `exact` if its distance and its place are right.

    No row of an `approximate` result is: an estimate put it there, and may have passed over others.
    """

    table: pd.DataFrame
    approximate: bool

    def __repr__(self) -> str:
        note = "estimated, so the first need not be the true first" if self.approximate else "exact"
        return f"<{counted(len(self.table), 'length')}, {note}>\n{self.table.head().to_string()}"


def link_lengths(
    graph: Graph,
    *,
    among: Iterable[Hashable] | None = None,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
    norm: Norm = 2,
    top: int = 20,
    exact: bool | None = None,
    seed: int = 0,
) -> Lengths:
    """The length of every link but the loops, longest first. Long links are shortcuts.

    Parameters
    ----------
    among
        Keep only the links between these nodes.
    k, d
        The walk's mean length or its damping, as for `coordinates`.
    exact
        True takes one solve for each node, and little memory. False estimates Euclidean lengths
        from a random projection drawn with `seed`. By default the result is exact while
        nodes × (nodes + links) is at most 10⁹.
    top
        How many of the leading estimates to replace with computed lengths. They are long links,
        but need not be the longest.
    """
    check_graph(graph)
    check_count("top", top, least=0)
    first, second = link_ends(graph)
    if among is not None:
        among = as_index(among)
        if exact is not False and 0 < len(among) <= min(_MOST_STORED_NODES, 2e8 / graph.node_count):
            return Lengths(
                coordinates(graph, among, k=k, d=d).lengths(norm).assign(exact=True), False
            )
        kept = np.isin([first, second], graph.positions(among)).all(axis=0)
        first, second = first[kept], second[kept]
    order, lengths, known = _ranked(graph, first, second, -1, top, k, d, norm, exact, seed)
    ends = {"source": graph.labels[first[order]], "target": graph.labels[second[order]]}
    return Lengths(
        pd.DataFrame({**ends, "length": lengths, "exact": known}), not _is_exact(graph, exact)
    )


def nearest(
    graph: Graph,
    node: Hashable,
    count: int = 10,
    *,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
    norm: Norm = 2,
    exact: bool | None = None,
    seed: int = 0,
) -> Lengths:
    """The `count` nodes nearest to `node` among all.

    At any size, a bound on the Euclidean distances is tried first; where it rules out all but a
    few hundred nodes, the result is exact. Otherwise `exact` works as in `link_lengths`. An
    estimated result holds near nodes with computed distances, but they need not be the nearest.
    """
    check_graph(graph)
    check_count("count", count)
    place = graph.positions([node])
    if exact is not False and norm == 2 and graph.node_count > _MOST_STORED_NODES:
        proved = proved_nearest(graph, place[0], count, walk_length(graph, k, d)[1])
        if proved is not None:
            places, distances = proved
            columns = {"node": graph.labels[places], "distance": distances, "exact": True}
            return Lengths(pd.DataFrame(columns), False)
    others = np.delete(np.arange(graph.node_count), place)
    first = np.repeat(place, len(others))
    order, lengths, known = _ranked(graph, first, others, 1, count, k, d, norm, exact, seed)
    table = pd.DataFrame({"node": graph.labels[others[order]], "distance": lengths, "exact": known})
    return Lengths(table.head(count), not _is_exact(graph, exact))


def _is_exact(graph: Graph, exact: bool | None) -> bool:
    if exact is not None:
        return exact
    size = graph.node_count
    return size <= _MOST_STORED_NODES or size * (size + graph.link_count) <= _MOST_EXACT_WORK


def _ranked(
    graph: Graph,
    first: np.ndarray,
    second: np.ndarray,
    sign: int,
    top: int,
    k: Length,
    d: float | None,
    norm: Norm,
    exact: bool | None,
    seed: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pairs' order by `sign` × distance; in that order, their distances and which are exact."""
    check_choice("norm", norm, (1, 2))
    if _is_exact(graph, exact):
        lengths = _exact_distances(graph, first, second, k, d, norm)
        order = np.argsort(sign * lengths.round(12), kind="stable")
        return order, lengths[order], np.ones(len(order), bool)
    if norm == 1:
        raise InputError(
            f"1-norm distances among {graph.node_count:,} nodes cannot be estimated; use"
            " norm 2, or ask for exact ones"
        )
    damping = walk_length(graph, k, d)[1]
    lengths, totals = _estimate(graph, first, second, damping, seed)
    solver, known = Solver(graph.links, damping), np.zeros(len(first), bool)
    at_once = max(_CHECKED_AT_ONCE, 3 * top)
    for _ in range(_MOST_ROUNDS):
        order = _least(sign * lengths, 2 * top + known.sum() + at_once)
        if known[order[: 2 * top]].all():
            break
        pairs = order[~known[order]][:at_once]
        # The difference of two rows is one solve, with a signed right-hand side.
        a, b = (unit_rows(e[pairs], len(totals)) / totals[e[pairs], None] for e in (first, second))
        solved = solver.solve(
            (a - b).tocsr(), 1e-10, lambda x: np.sqrt((x * x).sum(axis=1))[:, None]
        )
        lengths[pairs], known[pairs] = solved.values[:, 0], True
    order = rank_order(-sign * lengths)
    leading = np.flatnonzero(known[order])[:top]
    order = np.concatenate([order[leading], np.delete(order, leading)])
    return order, lengths[order], np.zeros(len(order), bool)


def _exact_distances(
    graph: Graph, first: np.ndarray, second: np.ndarray, k: Length, d: float | None, norm: Norm
) -> np.ndarray:
    """Each pair's distance. In a large graph it is summed over a few coordinates at a time."""
    size = graph.node_count
    if size <= _MOST_STORED_NODES:
        return row_distances(coordinates(graph, k=k, d=d).values, first, second, norm)
    solver = Solver(graph.links, walk_length(graph, k, d)[1], adjoint=True)
    totals = solver.solve(np.ones((1, size)), 1e-12).values[0]
    width = LANES * max(_BLOCK_ENTRIES // (LANES * size), 1)
    powers = np.zeros(len(first))
    for start in range(0, size, width):
        places = np.arange(start, min(start + width, size))
        columns = solver.solve(unit_rows(places, size), 1e-11).values
        columns /= totals
        powers += row_distances(np.ascontiguousarray(columns.T), first, second, norm) ** norm
    return powers ** (1 / norm)


def _least(values: np.ndarray, count: int) -> np.ndarray:
    """The places of that many least values, in order."""
    places = (
        np.sort(np.argpartition(values, count)[:count])
        if count < len(values)
        else np.arange(len(values))
    )
    return places[np.argsort(values[places], kind="stable")]


def _estimate(
    graph: Graph, first: np.ndarray, second: np.ndarray, damping: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's Euclidean distance, and each node's total visits, by which its row is divided."""
    size, rng = graph.node_count, np.random.default_rng(seed)
    check_memory(16 * _BUCKETS * size + 80 * len(first), "the estimates", "Use a subgraph")
    solver = Solver(graph.links, damping, adjoint=True)
    totals = solver.solve(np.ones((1, size)), 1e-12).values[0]
    estimates = np.empty((len(first), _HASHINGS))
    for hashing in range(_HASHINGS):
        entries = (
            rng.choice([-1.0, 1.0], size),
            (rng.integers(_BUCKETS, size=size), np.arange(size)),
        )
        sketches = solver.solve(
            csr_array(entries, shape=(_BUCKETS, size)), 1e-4 * (1 - damping)
        ).values
        sketches /= totals
        estimates[:, hashing] = row_distances(np.ascontiguousarray(sketches.T), first, second, 2)
    return np.median(estimates, axis=1), totals
