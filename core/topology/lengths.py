"""Distances among all the nodes of a large graph, without all their coordinates."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_choice, check_count, check_memory
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.labels import as_index
from ..linear.products import LANES
from ..linear.solver import Solver, cost_of_solves
from ..rankings.ties import rank_order
from ..wording import counted
from .coordinates import (
    DEFAULT_LENGTH,
    Length,
    coordinates,
    surroundings,
    total_visits,
    walk_length,
)
from .geometry import TIE_DIGITS, Norm, link_ends, row_distances
from .local_walks import unit_rows
from .neighbours import proved_nearest

_MOST_STORED_NODES = 1500  # Up to here, all coordinates are held at once.
_MOST_STORED_ENTRIES = 2e8  # The coordinates of chosen nodes are held at once up to 1.6 GB.
_MOST_EXACT_WORK = 1e9  # Up to this nodes × (nodes + links), exact results take only seconds.
_BLOCK_ENTRIES = 2**22  # In a larger graph, this many coordinates are held at a time.
# A few entries dominate each row. Hashing columns into buckets measures those exactly, unless two
# collide, and the median of several hashings ignores the one in which they did.
_HASHINGS = 5
_BUCKETS = 48
# The leading estimates are replaced by computed distances in a few rounds, at one solve a pair.
_CHECKED_AT_ONCE = 64
_MOST_ROUNDS = 6
_PAIR_TOLERANCE = 1e-10
_COLUMN_TOLERANCE = 1e-11  # This is tighter, as a distance sums the errors of many columns.
_SKETCH_TOLERANCE = 1e-4  # The hashing errs by far more than this.
# These are the signs by which distances are multiplied before they are sorted.
_LONGEST_FIRST = -1
_SHORTEST_FIRST = 1
_NODES_SEARCHED = 200  # By default, `nearest` compares this many of the surroundings.
_MOST_TIGHT_NODES = 20_000  # In a larger graph, the surroundings are solved locally.
_LOCAL_TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False, repr=False)
class Lengths:
    """Distances in order, as `link_lengths` and `nearest` return them.

    Attributes
    ----------
    table
        A row for each link or node. Its column `exact` tells whether both the distance and the
        row's place in the order are right.
    approximate
        Whether estimates chose the order. No row is exact then, since the estimates may have passed
        over others. The same holds where only a node's surroundings were searched.
    searched
        The number of nodes searched, if those were only a node's surroundings; otherwise None.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> link_lengths(graph).table.columns.tolist()
    ['source', 'target', 'length', 'exact']
    """

    table: pd.DataFrame
    approximate: bool
    searched: int | None = None

    def __repr__(self) -> str:
        note = "estimated, so the first need not be the true first" if self.approximate else "exact"
        if self.searched is not None:
            note = f"among the {counted(self.searched, 'node')} that the walk visits most"
        return f"<{counted(len(self.table), 'length')}, {note}>\n{self.table.head().to_string()}"

    def _repr_html_(self) -> str:
        return as_html(self, self.table)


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
    """Measure every link u → v but the loops, as ‖C(u) - C(v)‖. Long links are shortcuts.

    Parameters
    ----------
    graph
        The network.
    among
        Keep only the links between these nodes.
    k, d
        The walk's mean length or its damping, as for `coordinates`.
    norm
        1 for the sum of absolute differences, or 2 for the Euclidean distance.
    top
        How many of the leading estimates to replace with computed lengths. They are long links, but
        need not be the longest.
    exact
        True takes one solve for each node, and little memory. False estimates Euclidean lengths
        from a random projection. By default the result is exact while nodes × (nodes + links) is at
        most 10⁹.
    seed
        The seed of the random projection.

    Returns
    -------
    Lengths
        The `source`, `target` and `length` of each link, longest first.

    Raises
    ------
    InputError
        If a node is unknown, or 1-norm lengths would have to be estimated.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> link_lengths(graph, k=1, norm=1).table["length"].round(3).tolist()
    [0.857, 0.857, 0.857]

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    check_count("top", top, least=0)
    first, second = link_ends(graph)
    if among is not None:
        among = as_index(among)
        most_stored = min(_MOST_STORED_NODES, _MOST_STORED_ENTRIES / graph.node_count)
        if exact is not False and 0 < len(among) <= most_stored:
            table = coordinates(graph, among, k=k, d=d).lengths(norm)
            return Lengths(table.assign(exact=True), approximate=False)
        kept = np.isin([first, second], graph.positions(among)).all(axis=0)
        first = first[kept]
        second = second[kept]
    order, lengths, known = _ranked(
        graph, first, second, _LONGEST_FIRST, top, k, d, norm, exact, seed
    )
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
    norm: Norm | None = None,
    exact: bool | None = None,
    seed: int = 0,
) -> Lengths:
    """Find the nodes whose coordinates are nearest to those of one node.

    By default, the 200 nodes that its walk visits most are compared in the 1-norm, which finds
    related nodes. Above 20,000 nodes, those distances may err by 2e-4. A graph of at most 200 nodes
    is searched whole, and so is any graph if `exact` is given.

    Parameters
    ----------
    graph
        The network.
    node
        The node to measure from.
    count
        The number of nodes to return.
    k, d
        The walk's mean length or its damping, as for `coordinates`.
    norm
        1 for the sum of absolute differences, or 2 for the Euclidean distance. The default is
        1, or 2 if `exact` is given.
    exact, seed
        True or False searches the whole graph, as in `link_lengths`.
        An estimated result holds near nodes with computed
        distances, but they need not be the nearest.

    Returns
    -------
    Lengths
        Each `node` and its `distance`, nearest first.

    Raises
    ------
    InputError
        If the node is unknown, or 1-norm distances would have to be estimated.

    Examples
    --------
    >>> nearest(Graph.from_edges(["a", "b"], ["b", "c"]), "a", 1).table["node"].tolist()
    ['b']

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    check_count("count", count)
    if norm is None:
        norm = 1 if exact is None else 2
    searched = max(_NODES_SEARCHED, 2 * count)
    if exact is None and graph.node_count > searched:
        tol = _PAIR_TOLERANCE if graph.node_count <= _MOST_TIGHT_NODES else _LOCAL_TOLERANCE
        around = surroundings(graph, node, searched, k=k, d=d, tol=tol)
        found = coordinates(graph, around, k=k, d=d, tol=tol).nearest(node, count, norm)
        table = found.rename_axis("node").reset_index().assign(exact=False)
        return Lengths(table, approximate=True, searched=len(around))
    place = graph.positions([node])
    if exact is not False and norm == 2 and graph.node_count > _MOST_STORED_NODES:
        proved = proved_nearest(graph, place[0], count, walk_length(graph, k, d)[1])
        if proved is not None:
            places, distances = proved
            columns = {"node": graph.labels[places], "distance": distances, "exact": True}
            return Lengths(pd.DataFrame(columns), False)
    others = np.delete(np.arange(graph.node_count), place)
    first = np.repeat(place, len(others))
    order, lengths, known = _ranked(
        graph, first, others, _SHORTEST_FIRST, count, k, d, norm, exact, seed
    )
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
        order = np.argsort(sign * lengths.round(TIE_DIGITS), kind="stable")
        return order, lengths[order], np.ones(len(order), bool)
    if norm == 1:
        raise InputError(
            f"1-norm distances among {graph.node_count:,} nodes cannot be estimated; use"
            " norm 2, or ask for exact ones"
        )
    damping = walk_length(graph, k, d)[1]
    lengths, totals = _estimate(graph, first, second, damping, seed)
    known = np.zeros(len(first), bool)
    at_once = max(_CHECKED_AT_ONCE, 3 * top)
    # The solver prepares for two rounds, as their number is not known beforehand.
    solver = Solver(graph.links, damping, solves=cost_of_solves(min(2 * at_once, len(first))))
    for _ in range(_MOST_ROUNDS):
        order = _least(sign * lengths, 2 * top + known.sum() + at_once)
        if known[order[: 2 * top]].all():
            break
        pairs = order[~known[order]][:at_once]
        lengths[pairs] = _pair_distances(solver, first[pairs], second[pairs], totals)
        known[pairs] = True
    order = rank_order(-sign * lengths)
    leading = np.flatnonzero(known[order])[:top]
    order = np.concatenate([order[leading], np.delete(order, leading)])
    return order, lengths[order], np.zeros(len(order), bool)


def _pair_distances(
    solver: Solver, first: np.ndarray, second: np.ndarray, totals: np.ndarray
) -> np.ndarray:
    """Compute Euclidean distances. The difference of two rows is one solve, with signed input."""

    def norms(rows: np.ndarray) -> np.ndarray:
        return np.sqrt((rows * rows).sum(axis=1))[:, None]

    from_first = unit_rows(first, len(totals)) / totals[first, None]
    from_second = unit_rows(second, len(totals)) / totals[second, None]
    return solver.solve((from_first - from_second).tocsr(), _PAIR_TOLERANCE, norms).values[:, 0]


def _exact_distances(
    graph: Graph, first: np.ndarray, second: np.ndarray, k: Length, d: float | None, norm: Norm
) -> np.ndarray:
    """Each pair's distance. In a large graph it is summed over a few coordinates at a time."""
    size = graph.node_count
    if size <= _MOST_STORED_NODES:
        return row_distances(coordinates(graph, k=k, d=d).values, first, second, norm)
    damping = walk_length(graph, k, d)[1]
    solver = Solver(graph.links, damping, adjoint=True, solves=1 + cost_of_solves(size))
    totals = total_visits(solver, size)
    width = LANES * max(_BLOCK_ENTRIES // (LANES * size), 1)
    powers = np.zeros(len(first))
    for start in range(0, size, width):
        places = np.arange(start, min(start + width, size))
        columns = solver.solve(unit_rows(places, size), _COLUMN_TOLERANCE).values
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
    size = graph.node_count
    rng = np.random.default_rng(seed)
    check_memory(16 * _BUCKETS * size + 80 * len(first), "the estimates", "Use a subgraph")
    solves = 1 + _HASHINGS * cost_of_solves(_BUCKETS)
    solver = Solver(graph.links, damping, adjoint=True, solves=solves)
    totals = total_visits(solver, size)
    estimates = np.empty((len(first), _HASHINGS))
    for hashing in range(_HASHINGS):
        signs = rng.choice([-1.0, 1.0], size)
        buckets = rng.integers(_BUCKETS, size=size)
        projection = csr_array((signs, (buckets, np.arange(size))), shape=(_BUCKETS, size))
        sketches = solver.solve(projection, _SKETCH_TOLERANCE * (1 - damping)).values
        sketches /= totals
        estimates[:, hashing] = row_distances(np.ascontiguousarray(sketches.T), first, second, 2)
    return np.median(estimates, axis=1), totals
