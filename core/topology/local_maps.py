"""The map of one node's surroundings, with its nearest nodes and its shortcuts."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from ..checks import check_count, check_tolerance
from ..display import as_html, dots_sketch
from ..graphs.graph import Graph, check_graph, outgoing_links
from ..rankings.ties import rank_order
from ..wording import counted
from .coordinates import DEFAULT_LENGTH, Length, coordinates, surroundings, walk_length
from .geometry import TIE_DIGITS, Coordinates, row_distances

# A shortcut's ends share less than this part of what the ends of a usual link share.
_SHORTCUT_OVERLAP = 2 / 3
_CHOOSING_TOLERANCE = 1e-4  # A larger error would choose other nodes for the map.
# In so small a graph, the walks from all nodes cost about as much as those of two maps.
_MOST_NODES_SOLVED_AT_ONCE = 500
_SMALL_GRAPH_TOLERANCE = 1e-10
_WALK_LENGTHS_KEPT = 4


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
    their visits. It is a shortcut if they share less than 2/3 as much as for the median link.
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
    return Mapper(graph).local_map(node, count, walk_length(graph, k, d)[0], tol)


class Mapper:
    """Makes many local maps of one graph, and keeps what they have in common."""

    def __init__(self, graph: Graph) -> None:
        check_graph(graph)
        self.graph = graph
        self._all_coordinates = lru_cache(_WALK_LENGTHS_KEPT)(partial(coordinates, graph))

    def local_map(self, node: Hashable, count: int, k: float, tol: float) -> LocalMap:
        """The same as the function `local_map`."""
        found = self._coordinates_around(node, count, k, tol)
        drawn = found.pca(square_root=True)
        rows = np.arange(len(found.places))
        distances = row_distances(found.visited_values, np.zeros_like(rows), rows, 1)
        points = drawn.points.assign(distance=distances)
        links = _measured_links(found, self._components[found.places])
        return LocalMap(points, drawn.explained, links, found.error_bound)

    @cached_property
    def _components(self) -> np.ndarray:
        return connected_components(outgoing_links(self.graph), connection="strong")[1]

    def _coordinates_around(self, node: Hashable, count: int, k: float, tol: float) -> Coordinates:
        check_count("count", count)
        check_tolerance(tol)
        if self.graph.node_count > _MOST_NODES_SOLVED_AT_ONCE:
            nodes = surroundings(self.graph, node, count, k=k, tol=min(tol, _CHOOSING_TOLERANCE))
            return coordinates(self.graph, nodes, k=k, tol=tol)
        whole = self._all_coordinates(k=k, tol=min(tol, _SMALL_GRAPH_TOLERANCE))
        centre = self.graph.positions([node])[0]
        visits = whole.values[centre].copy()
        visits[centre] = 2  # No share is above 1, so the centre comes first.
        best = rank_order(visits)[:count]
        places = best[visits[best] > 0]
        assert whole.error_bounds is not None
        return replace(
            whole,
            places=places,
            visited_values=whole.values[places],
            masses=whole.masses[places],
            error_bounds=whole.error_bounds[places],
        )


def _measured_links(found: Coordinates, components: np.ndarray) -> pd.DataFrame:
    """The links among the nodes, given the strongly connected component of each."""
    links = outgoing_links(found.graph)
    among = links[found.places][:, found.places].tocoo()
    is_apart = among.row != among.col
    sources = among.row[is_apart]
    targets = among.col[is_apart]
    lengths = row_distances(found.visited_values, sources, targets, 1)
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
