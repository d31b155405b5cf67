"""The map of one node's surroundings, with its nearest nodes and its shortcuts."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from ..display import as_html, dots_sketch
from ..graphs.graph import Graph, outgoing_links
from ..wording import counted
from .coordinates import DEFAULT_LENGTH, Length, coordinates, surroundings
from .geometry import TIE_DIGITS, Coordinates, row_distances

# A shortcut's ends share less than this part of what the ends of a usual link share.
_SHORTCUT_OVERLAP = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class LocalMap:
    """The surroundings of a node, as `local_map` returns them.

    Attributes
    ----------
    points
        A row for each node, with its `x` and `y`, and its `distance` from the centre in the 1-norm.
        The centre is first, and the others follow by falling visits of its walk.
    explained
        The share of the variance along each axis.
    links
        The links among these nodes but the loops, longest first: `source`, `target`, `weight`,
        `length` in the 1-norm, and whether the link is a `shortcut`.
    error_bound
        A proved bound on the 1-norm error of any node's coordinates.

    Examples
    --------
    >>> local_map(Graph.from_edges(["a", "b", "c"], ["b", "c", "a"]), "b")
    <LocalMap of 3 nodes around 'b', with 3 links>
    """

    points: pd.DataFrame
    explained: np.ndarray
    links: pd.DataFrame
    error_bound: float

    def __repr__(self) -> str:
        nodes = counted(len(self.points), "node")
        centre = self.points.index[:1].tolist()[0]
        return f"<LocalMap of {nodes} around {centre!r}, with {counted(len(self.links), 'link')}>"

    def _repr_html_(self) -> str:
        return as_html(self, self.points, sketch=dots_sketch(self.points[["x", "y"]].to_numpy()))


def local_map(
    graph: Graph,
    node: Hashable,
    count: int = 60,
    *,
    k: Length = DEFAULT_LENGTH,
    d: float | None = None,
    tol: float = 1e-4,
) -> LocalMap:
    """Map a node's `surroundings` on the principal axes of the square roots of their coordinates.

    A link u → v has the length L = ‖C(u) - C(v)‖₁, so the walks from its ends share 1 - L / 2 of
    their visits. It is a shortcut if they share less than half as much as for the median link.
    Only links that lie on a cycle of the graph are compared. A link into a leaf or a trap is long
    merely because the walk cannot come back.

    Parameters
    ----------
    graph
        The network. To walk against the links, pass `graph.reversed()`.
    node
        The node at the centre.
    count
        The largest number of nodes to map, `node` included.
    k, d
        The walk's mean length or its damping, as for `coordinates`.
    tol
        The largest 1-norm error of a node's coordinates.

    Returns
    -------
    LocalMap
        The points, their distances from the centre, and the links among them.

    Raises
    ------
    InputError
        If the node is unknown, or a number is out of range.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> local_map(graph, "a", k=1).points["distance"].round(3).to_dict()
    {'a': 0.0, 'b': 0.857, 'c': 0.857}

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    nodes = surroundings(graph, node, count, k=k, d=d, tol=tol)
    found = coordinates(graph, nodes, k=k, d=d, tol=tol)
    drawn = found.pca(square_root=True)
    rows = np.arange(len(nodes))
    distances = row_distances(found.visited_values, np.zeros_like(rows), rows, 1)
    points = drawn.points.assign(distance=distances)
    return LocalMap(points, drawn.explained, _measured_links(found), found.error_bound)


def _measured_links(found: Coordinates) -> pd.DataFrame:
    links = outgoing_links(found.graph)
    among = links[found.places][:, found.places].tocoo()
    is_apart = among.row != among.col
    sources = among.row[is_apart]
    targets = among.col[is_apart]
    lengths = row_distances(found.visited_values, sources, targets, 1)
    components = connected_components(links, connection="strong")[1][found.places]
    is_on_cycle = components[sources] == components[targets]
    order = np.lexsort((targets, sources, -lengths.round(TIE_DIGITS)))
    nodes = found.nodes
    columns = {
        "source": nodes[sources[order]],
        "target": nodes[targets[order]],
        "weight": among.data[is_apart][order],
        "length": lengths[order],
        "shortcut": _are_shortcuts(lengths, is_on_cycle)[order],
    }
    return pd.DataFrame(columns)


def _are_shortcuts(lengths: np.ndarray, is_on_cycle: np.ndarray) -> np.ndarray:
    if not is_on_cycle.any():
        return is_on_cycle
    overlaps = 1 - lengths / 2
    return is_on_cycle & (overlaps < _SHORTCUT_OVERLAP * np.median(overlaps[is_on_cycle]))
