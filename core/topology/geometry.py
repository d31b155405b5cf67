"""Distances, neighbours and maps of nodes that have coordinates."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_choice, check_count, check_memory
from ..compiled.jit import kernel
from ..compiled.threads import Team, thread_count
from ..display import as_html, dots_sketch
from ..errors import InputError
from ..graphs.graph import Graph, check_graph, outgoing_links
from ..graphs.labels import find_labels
from ..graphs.transitions import transitions
from ..wording import counted

Norm = Literal[1, 2]
TIE_DIGITS = 12  # Numbers that agree to this many decimals are tied, whatever the rounding did.
_STRIPE = 1024  # This many columns of a row stay in the cache.
_GRAM_STRIPE = 16 * _STRIPE  # A map centres this many columns at a time, to save memory.
_LEAST_VARIANCE = 1e-14  # An axis with a smaller share of the variance is rounding.
_NEARLY_FARTHEST = 1 - 1e-6  # Rounding must not choose between points that are equally far out.
# A thread's task must be large enough to be worth handing over.
_LEAST_PAIRS_A_TASK = 64
_ENTRIES_A_TASK = 2**28
_ENTRIES_A_LINK = 10  # `thread_count` measures work in links, which cost about this many entries.
# These are the bytes that each pair of nodes needs, temporary arrays included.
_DISTANCE_BYTES = 28
_MAP_BYTES = 24


@dataclass(frozen=True, eq=False)
class Map:
    """Nodes projected on the principal axes of their coordinates.

    Attributes
    ----------
    points
        A row for each node, with a column for each axis: `x`, `y` and `z`.
    explained
        The share of the variance along each axis.

    Examples
    --------
    >>> from googlematrix.core import coordinates
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> coordinates(graph).pca().explained.round(3).tolist()
    [0.5, 0.5]
    """

    points: pd.DataFrame
    explained: np.ndarray

    def _repr_html_(self) -> str:
        summary = f"Map that explains {self.explained.sum():.0%} of the variance"
        return as_html(summary, self.points, sketch=dots_sketch(self.points.to_numpy()))


@dataclass(frozen=True, eq=False, repr=False)
class Coordinates:
    """The coordinates C(u, k) of some nodes of a graph, as `coordinates` returns them.

    Attributes
    ----------
    graph
        The network.
    places
        The positions of `nodes` in the graph.
    visited
        The positions in the graph, rising, of the nodes on which the walks were solved. These are
        all the nodes, unless the walks stay near their starts.
    visited_values
        The columns of `values` at `visited`. The other columns are zero.
    k
        The walk's mean length.
    d
        The damping, or None for a fixed walk.
    masses
        Each row's sum before it was normalised, ‖F(u)‖₁: what was not lost at nodes without
        out-links.
    error_bounds
        A proved bound on each damped row's 1-norm error, or None for a fixed walk.

    Examples
    --------
    >>> from googlematrix.core import coordinates
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> coordinates(graph, k=1).distances().loc["a"].round(3).tolist()
    [0.0, 0.857, 0.857]
    """

    graph: Graph
    places: np.ndarray
    visited: np.ndarray
    visited_values: np.ndarray
    k: float
    d: float | None
    masses: np.ndarray
    error_bounds: np.ndarray | None

    @cached_property
    def values(self) -> np.ndarray:
        """A row for each of `nodes`, and a column for each node of the graph."""
        size = self.graph.node_count
        if len(self.visited) == size:
            return self.visited_values
        count = len(self.places)
        check_memory(
            8 * count * size,
            f"the coordinates of {count:,} nodes among {size:,}",
            "Use visited_values",
        )
        values = np.zeros((count, size))
        values[:, self.visited] = self.visited_values
        return values

    @property
    def nodes(self) -> pd.Index:
        """The labels of the nodes that were placed, in the order of the rows."""
        return self.graph.labels[self.places]

    @property
    def error_bound(self) -> float:
        """The largest of `error_bounds`; 0 for a fixed walk, which is exact but for rounding."""
        return 0.0 if self.error_bounds is None else float(self.error_bounds.max())

    def to_pandas(self) -> pd.DataFrame:
        """Return `values` as a table with labelled rows and columns."""
        return pd.DataFrame(self.values, self.nodes, self.graph.labels)

    def distances(self, norm: Norm = 1) -> pd.DataFrame:
        """Compute the distance between every two of `nodes`.

        Parameters
        ----------
        norm
            1 for the sum of absolute differences, or 2 for the Euclidean distance.

        Returns
        -------
        DataFrame
            A symmetric table, labelled by node.
        """
        count = len(self.places)
        check_memory(
            _DISTANCE_BYTES * count**2,
            f"the distances of {count:,} nodes",
            "Use nearest or lengths",
        )
        first, second = np.triu_indices(count, 1)
        table = np.zeros((count, count))
        found = row_distances(self.visited_values, first, second, norm)
        table[first, second] = found
        table[second, first] = found
        return pd.DataFrame(table, self.nodes, self.nodes, copy=False)

    def nearest(self, node: Hashable, count: int = 10, norm: Norm = 1) -> pd.Series:
        """Find those of `nodes` that are nearest to one of them.

        Parameters
        ----------
        node
            The node to measure from.
        count
            The number of nodes to return.
        norm
            1 or 2, as for `distances`.

        Returns
        -------
        Series
            Their distances by label, nearest first.
        """
        check_count("count", count)
        row = find_labels(self.nodes, [node])
        others = np.delete(np.arange(len(self.places)), row)
        found = row_distances(self.visited_values, np.repeat(row, len(others)), others, norm)
        best = np.argsort(found.round(TIE_DIGITS), kind="stable")[:count]
        return pd.Series(found[best], self.nodes[others[best]], name="distance")

    def lengths(self, norm: Norm = 2) -> pd.DataFrame:
        """Measure each link among `nodes`. Loops are left out.

        Parameters
        ----------
        norm
            1 or 2, as for `distances`.

        Returns
        -------
        DataFrame
            The `source`, `target` and `length` of each link, longest first.
        """
        first, second = _ends(outgoing_links(self.graph)[self.places][:, self.places])
        found = row_distances(self.visited_values, first, second, norm)
        table = pd.DataFrame(
            {"source": self.nodes[first], "target": self.nodes[second], "length": found}
        )
        return table.iloc[np.argsort(-found.round(TIE_DIGITS), kind="stable")].reset_index(
            drop=True
        )

    def close_pairs(self) -> pd.DataFrame:
        """Pairs closer in the 1-norm than the critical 2(1 - d), closest first."""
        # Clones lie exactly at the critical distance, and the error must not let them in.
        critical = 2 * (1 - self._damping()) - 2 * self.error_bound
        table = self.distances(1).to_numpy()
        first, second = np.nonzero(np.triu(table < critical, 1))
        pairs = {
            "first": self.nodes[first],
            "second": self.nodes[second],
            "distance": table[first, second],
        }
        return pd.DataFrame(pairs).sort_values("distance", kind="stable", ignore_index=True)

    def influence(self) -> pd.DataFrame:
        """Each row's influence on each column, among `nodes`: F_v(u) / F_v(v) (equation 15)."""
        self._damping()
        columns = np.searchsorted(self.visited, self.places)
        flows = self.visited_values[:, columns] * self.masses[:, None]
        return pd.DataFrame(flows / np.diag(flows), self.nodes, self.nodes, copy=False)

    def pca(
        self,
        dimensions: int = 2,
        nodes: Iterable[Hashable] | None = None,
        *,
        square_root: bool = False,
    ) -> Map:
        """Project nodes on their principal axes. On each axis, the farthest point is positive.

        Parameters
        ----------
        dimensions
            The number of axes: 1, 2 or 3.
        nodes
            The nodes to project. By default, all that were placed.
        square_root
            Whether to project the square roots of the coordinates (Hellinger's distance). On a
            real network this spreads the nodes that the plain projection piles up.

        Returns
        -------
        Map
            The points, and the share of the variance along each axis.
        """
        from scipy.linalg import eigh

        check_choice("dimensions", dimensions, (1, 2, 3))
        rows = np.arange(len(self.places)) if nodes is None else find_labels(self.nodes, nodes)
        count = len(rows)
        check_count("the number of nodes", count)
        check_memory(_MAP_BYTES * count**2, f"the map of {count:,} nodes", "Choose fewer nodes")
        gram = _centred_products(self.visited_values, rows, square_root)
        variances, axes = eigh(gram, subset_by_index=(max(count - dimensions, 0), count - 1))
        variances = np.where(variances > _LEAST_VARIANCE * gram.trace(), variances, 0)[::-1]
        points = np.zeros((count, dimensions))
        points[:, : len(variances)] = axes[:, ::-1] * np.sqrt(variances)
        for axis in points.T:
            is_farthest = np.abs(axis) >= np.abs(axis).max() * _NEARLY_FARTHEST
            axis *= np.sign(axis[np.argmax(is_farthest)])
        points += 0.0  # This turns -0.0 into 0.0.
        explained = (points**2).sum(axis=0) / (gram.trace() or 1)
        return Map(pd.DataFrame(points, self.nodes[rows], list("xyz"[:dimensions])), explained)

    def _damping(self) -> float:
        if self.d is None:
            raise InputError("this is defined for the damped model, not for a fixed walk")
        return self.d

    def __repr__(self) -> str:
        model = (
            "fixed walk"
            if self.d is None
            else f"d={self.d:.4g}, error at most {self.error_bound:.1e}"
        )
        return (
            f"<Coordinates of {counted(len(self.places), 'node')} among {self.graph.node_count:,};"
            f" k={self.k:.4g}, {model}>"
        )

    def _repr_html_(self) -> str:
        visited = self.graph.labels[self.visited]
        return as_html(self, pd.DataFrame(self.visited_values, self.nodes, visited, copy=False))


def _centred_products(values: np.ndarray, rows: np.ndarray, square_root: bool) -> np.ndarray:
    """Compute the inner product of every two of these rows, after their mean is taken away."""
    gram = np.zeros((len(rows), len(rows)))
    for first in range(0, values.shape[1], _GRAM_STRIPE):
        stripe = values[rows, first : first + _GRAM_STRIPE]
        if square_root:
            stripe = np.sqrt(stripe)
        stripe = stripe - stripe.mean(axis=0)
        gram += stripe @ stripe.T
    return gram


def link_ends(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the two ends of each link that is not a loop."""
    return _ends(graph.links.tocsr())


def _ends(links: csr_array) -> tuple[np.ndarray, np.ndarray]:
    entries = (links if links.has_sorted_indices else links.sorted_indices()).tocoo()
    apart = entries.row != entries.col
    return entries.row[apart], entries.col[apart]


def row_distances(
    rows: np.ndarray, first: np.ndarray, second: np.ndarray, norm: Norm
) -> np.ndarray:
    """The distance between the rows of each pair."""
    check_choice("norm", norm, (1, 2))
    sums = np.zeros(len(first))
    step = max(_LEAST_PAIRS_A_TASK, _ENTRIES_A_TASK // rows.shape[1])
    first = first.astype(np.int64)
    second = second.astype(np.int64)

    def add(at: int) -> None:
        part = slice(at, at + step)
        _add_differences(rows, first[part], second[part], norm == 2, sums[part])

    with Team(thread_count(len(first) * rows.shape[1] / _ENTRIES_A_LINK)) as team:
        team.share(add, range(0, len(first), step))
    return sums if norm == 1 else np.sqrt(sums)


@partial(kernel, fastmath={"reassoc", "contract"})
def _add_differences(
    rows: np.ndarray, first: np.ndarray, second: np.ndarray, squared: bool, sums: np.ndarray
) -> None:
    """Stripe by stripe, so that a row that serves many pairs stays in the cache."""
    for start in range(0, rows.shape[1], _STRIPE):
        for pair in range(len(first)):
            one = rows[first[pair], start : start + _STRIPE]
            other = rows[second[pair], start : start + _STRIPE]
            total = 0.0
            for column in range(len(one)):
                difference = one[column] - other[column]
                total += difference**2 if squared else abs(difference)
            sums[pair] += total


def clones(graph: Graph) -> list[pd.Index]:
    """Find the groups of nodes that have equal rows of the transition matrix, to 12 digits.

    All the nodes without out-links form one such group.

    Parameters
    ----------
    graph
        The network.

    Returns
    -------
    list of Index
        The nodes of each group of two or more, largest group first.

    Raises
    ------
    InputError
        If `graph` is not a `Graph`.

    Examples
    --------
    >>> clones(Graph.from_edges(["a", "b"], ["c", "c"]))[0].tolist()
    ['a', 'b']

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    links = transitions(graph.links)
    fractions, exponents = np.frexp(links.data)
    entries = pd.DataFrame(
        {"to": links.indices, "share": np.ldexp(fractions.round(TIE_DIGITS), exponents)}
    )
    # A row's hash is the sum of its entries' hashes: a difference of two running totals.
    hashes = np.append(
        np.uint64(0), pd.util.hash_pandas_object(entries, index=False).to_numpy().cumsum()
    )
    rows = pd.Series(np.diff(hashes[links.indptr]))
    rows = rows[rows.duplicated(keep=False)]
    groups = [rows.index[places] for places in rows.groupby(rows, sort=False).indices.values()]
    groups.sort(key=lambda group: (-len(group), group[0]))
    return [graph.labels[group] for group in groups]
