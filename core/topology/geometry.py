"""Distances, neighbours and maps of nodes that have coordinates."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from ..checks import check_choice, check_count, check_memory
from ..compiled.jit import kernel
from ..compiled.threads import Team, thread_count
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.labels import find_labels
from ..graphs.transitions import transitions
from ..wording import counted

Norm = Literal[1, 2]
_STRIPE = 1024


@dataclass(frozen=True, eq=False)
class Map:
    """Principal components: `points` by label, and the share of variance that each `explained`."""

    points: pd.DataFrame
    explained: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Coordinates:
    """C(u, k) for some nodes of a graph.

    Attributes
    ----------
    values
        A row for each of `nodes`, and a column for each node of the graph.
    d
        The damping; None for a fixed walk.
    masses
        Each row's sum before it was normalised, ‖F(u)‖₁: what did not leak at leaves.
    error_bounds
        A proved bound on each damped row's 1-norm error.
    """

    graph: Graph
    places: np.ndarray
    values: np.ndarray
    k: float
    d: float | None
    masses: np.ndarray
    error_bounds: np.ndarray | None

    @property
    def nodes(self) -> pd.Index:
        return self.graph.labels[self.places]

    @property
    def error_bound(self) -> float:
        """The largest of `error_bounds`; 0 for a fixed walk, which is exact but for rounding."""
        return 0.0 if self.error_bounds is None else float(self.error_bounds.max())

    def to_pandas(self) -> pd.DataFrame:
        """`values` with their labels."""
        return pd.DataFrame(self.values, self.nodes, self.graph.labels)

    def distances(self, norm: Norm = 1) -> pd.DataFrame:
        """The 1-norm or Euclidean distance between every two of `nodes`."""
        count = len(self.places)
        check_memory(28 * count**2, f"the distances of {count:,} nodes", "Use nearest or lengths")
        first, second = np.triu_indices(count, 1)
        table = np.zeros((count, count))
        table[first, second] = table[second, first] = row_distances(
            self.values, first, second, norm
        )
        return pd.DataFrame(table, self.nodes, self.nodes, copy=False)

    def nearest(self, node: Hashable, count: int = 10, norm: Norm = 1) -> pd.Series:
        """The distances of the `count` of `nodes` that are nearest to one of them."""
        check_count("count", count)
        row = find_labels(self.nodes, [node])
        others = np.delete(np.arange(len(self.places)), row)
        found = row_distances(self.values, np.repeat(row, len(others)), others, norm)
        best = np.argsort(found.round(12), kind="stable")[:count]
        return pd.Series(found[best], self.nodes[others[best]], name="distance")

    def lengths(self, norm: Norm = 2) -> pd.DataFrame:
        """The `length` of each link among `nodes`, longest first. Loops are left out."""
        first, second = link_ends(self.graph.subgraph(self.nodes))
        found = row_distances(self.values, first, second, norm)
        table = pd.DataFrame(
            {"source": self.nodes[first], "target": self.nodes[second], "length": found}
        )
        return table.iloc[np.argsort(-found.round(12), kind="stable")].reset_index(drop=True)

    def close_pairs(self) -> pd.DataFrame:
        """Pairs closer in the 1-norm than the critical 2(1 - d), closest first."""
        critical = 2 * (1 - self._damping()) - 2 * self.error_bound  # clones lie exactly on it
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
        flows = self.values[:, self.places] * self.masses[:, None]
        return pd.DataFrame(flows / np.diag(flows), self.nodes, self.nodes, copy=False)

    def pca(self, dimensions: int = 2, nodes: Iterable[Hashable] | None = None) -> Map:
        """Project all `nodes`, or some, on their principal axes; the farthest point is positive."""
        from scipy.linalg import eigh

        check_choice("dimensions", dimensions, (1, 2, 3))
        rows = np.arange(len(self.places)) if nodes is None else find_labels(self.nodes, nodes)
        check_count("the number of nodes", count := len(rows))
        check_memory(24 * count**2, f"the map of {count:,} nodes", "Choose fewer nodes")
        gram = np.zeros((count, count))
        for first in range(0, self.values.shape[1], 16 * _STRIPE):
            stripe = self.values[rows, first : first + 16 * _STRIPE]
            stripe = stripe - stripe.mean(axis=0)
            gram += stripe @ stripe.T
        variances, axes = eigh(gram, subset_by_index=(max(count - dimensions, 0), count - 1))
        variances = np.where(variances > 1e-14 * gram.trace(), variances, 0)[::-1]
        points = np.zeros((count, dimensions))
        points[:, : len(variances)] = axes[:, ::-1] * np.sqrt(variances)
        for axis in points.T:
            axis *= np.sign(axis[np.argmax(np.abs(axis) >= np.abs(axis).max() * (1 - 1e-6))])
        explained = (points**2).sum(axis=0) / (gram.trace() or 1)
        return Map(
            pd.DataFrame(points + 0.0, self.nodes[rows], list("xyz"[:dimensions])), explained
        )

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


def link_ends(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the two ends of each link that is not a loop."""
    links = graph.links.tocsr().tocoo()
    apart = links.row != links.col
    return links.row[apart], links.col[apart]


def row_distances(
    rows: np.ndarray, first: np.ndarray, second: np.ndarray, norm: Norm
) -> np.ndarray:
    """The distance between the rows of each pair."""
    check_choice("norm", norm, (1, 2))
    sums, step = np.zeros(len(first)), max(64, 2**28 // rows.shape[1])
    first, second = first.astype(np.int64), second.astype(np.int64)

    def add(at: int) -> None:
        part = slice(at, at + step)
        _add_differences(rows, first[part], second[part], norm == 2, sums[part])

    with Team(thread_count(len(first) * rows.shape[1] / 10)) as team:
        team.share(add, range(0, len(first), step))
    return sums if norm == 1 else np.sqrt(sums)


@partial(kernel, fastmath={"reassoc", "contract"})
def _add_differences(
    rows: np.ndarray, first: np.ndarray, second: np.ndarray, squared: bool, sums: np.ndarray
) -> None:
    """Stripe by stripe, so that a row that serves many pairs stays in the cache."""
    for start in range(0, rows.shape[1], _STRIPE):
        for pair in range(len(first)):
            a, b = (
                rows[first[pair], start : start + _STRIPE],
                rows[second[pair], start : start + _STRIPE],
            )
            total = 0.0
            for i in range(len(a)):
                total += (a[i] - b[i]) ** 2 if squared else abs(a[i] - b[i])
            sums[pair] += total


def clones(graph: Graph) -> list[pd.Index]:
    """Groups of nodes with equal rows of A (to 12 digits), largest first. All leaves are one."""
    check_graph(graph)
    links = transitions(graph.links)
    fractions, exponents = np.frexp(links.data)
    entries = pd.DataFrame({"to": links.indices, "share": np.ldexp(fractions.round(12), exponents)})
    hashes = np.append(
        np.uint64(0), pd.util.hash_pandas_object(entries, index=False).to_numpy().cumsum()
    )
    rows = pd.Series(np.diff(hashes[links.indptr]))
    rows = rows[rows.duplicated(keep=False)]
    groups = [rows.index[places] for places in rows.groupby(rows, sort=False).indices.values()]
    return [graph.labels[group] for group in sorted(groups, key=lambda g: (-len(g), g[0]))]
