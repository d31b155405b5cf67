"""The view from one node: its map, the links worth drawing, and the lists beside it."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import Graph
from ...core.graphs.graph import outgoing_links
from ...core.topology.local_maps import Mapper
from ...core.wording import counted
from .nodes import Json, Nodes, pairs, rounded

# With more links than this, a click is quick only if the walks' faint outskirts are left out.
MANY_LINKS = 500_000
_TOLERANCE = 1e-4
_LOOSE_TOLERANCE = 1e-2
_LISTED = 10  # This many nodes stand in each list beside the map.
# All the links among sixty nodes would hide them, so each node keeps only its strongest.
_LINKS_OUT_OF_A_NODE = 2
_LINKS_INTO_A_NODE = 1
_NODES_A_SHORTCUT = 10  # A map marks at most one shortcut for this many nodes.


class Views:
    """Makes the views of a graph, in both directions."""

    def __init__(self, graph: Graph, nodes: Nodes) -> None:
        # Labelled by position, the results need no translating.
        self.forward = Graph(graph.links, pd.RangeIndex(graph.node_count))
        self.backward = self.forward.reversed()
        self._nodes = nodes
        self._mappers = {False: Mapper(self.forward), True: Mapper(self.backward)}
        self._tol = _LOOSE_TOLERANCE if graph.link_count > MANY_LINKS else _TOLERANCE

    def walked(self, is_reversed: bool) -> Graph:
        """The graph on which the walk runs."""
        return self.backward if is_reversed else self.forward

    def view(self, centre: int, k: float, is_reversed: bool, count: int) -> Json:
        """The view from a node."""
        found = self._mappers[is_reversed].local_map(centre, count, k, self._tol)
        nodes = found.points.index
        distances = found.points["distance"].to_numpy()
        nearest = 1 + np.argsort(distances[1:], kind="stable")[:_LISTED]
        sources, targets, shortcuts = _drawn_links(found.links, nodes)
        if is_reversed:
            sources, targets = targets, sources
        incoming = self._strongest(outgoing_links(self.backward), centre)
        outgoing = self._strongest(outgoing_links(self.forward), centre)
        return {
            "nodes": nodes.tolist(),
            "x": rounded(found.points["x"]),
            "y": rounded(found.points["y"]),
            "explained": rounded(found.explained),
            "sources": sources.tolist(),
            "targets": targets.tolist(),
            "shortcuts": shortcuts.tolist(),
            "nearest": pairs(nodes[nearest], distances[nearest]),
            "incoming": incoming,
            "outgoing": outgoing,
            "message": _message(len(nodes), count, bool(incoming), bool(outgoing), is_reversed),
        }

    def _strongest(self, links: csr_array, node: int) -> list[tuple[int, float]]:
        """The heaviest links in a node's row but its loop. Equal ones go by PageRank."""
        row = slice(links.indptr[node], links.indptr[node + 1])
        is_apart = links.indices[row] != node
        others = links.indices[row][is_apart]
        weights = links.data[row][is_apart]
        best = np.lexsort((self._nodes.ranks[others], -weights))[:_LISTED]
        return list(zip(others[best].tolist(), weights[best].tolist(), strict=True))


def named_in_view(view: Json) -> list[int]:
    """Every node that a view names."""
    return view["nodes"] + [node for node, _ in view["incoming"] + view["outgoing"]]


def _drawn_links(links: pd.DataFrame, nodes: pd.Index) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ends of the links to draw, as places in `nodes`, and the places of the shortcuts."""
    sources = nodes.get_indexer(links["source"].to_numpy())
    targets = nodes.get_indexer(links["target"].to_numpy())
    longest_shortcuts = np.flatnonzero(links["shortcut"])[: 1 + len(nodes) // _NODES_A_SHORTCUT]
    # Among links of one weight, the shortest say most about the map.
    order = np.lexsort((links["length"].to_numpy(), -links["weight"].to_numpy()))
    is_drawn = np.zeros(len(links), bool)
    is_drawn[order] = (_earlier_equals(sources[order]) < _LINKS_OUT_OF_A_NODE) | (
        _earlier_equals(targets[order]) < _LINKS_INTO_A_NODE
    )
    is_drawn[order[sources[order] == 0][:_LISTED]] = True  # These leave the centre.
    is_drawn[longest_shortcuts] = True
    # A link that goes both ways must not look as if it went one way.
    pair_keys = np.minimum(sources, targets) * len(nodes) + np.maximum(sources, targets)
    drawn = np.flatnonzero(np.isin(pair_keys, pair_keys[is_drawn]))
    return sources[drawn], targets[drawn], drawn.searchsorted(longest_shortcuts)


def _earlier_equals(values: np.ndarray) -> np.ndarray:
    """For each value, how often it has come before."""
    order = np.argsort(values, kind="stable")
    rising = values[order]
    counts = np.empty(len(values), int)
    counts[order] = np.arange(len(values)) - rising.searchsorted(rising)
    return counts


def _message(
    shown: int, wanted: int, has_incoming: bool, has_outgoing: bool, is_reversed: bool
) -> str:
    """Say why a map has fewer nodes than were asked for."""
    if not (has_incoming or has_outgoing):
        return "This node has no links to or from other nodes, so it has no surroundings."
    if is_reversed and not has_incoming:
        return (
            "No link leads to this node, so a walk against the links ends here."
            " Walk along the links (G) to see where it leads."
        )
    if not (is_reversed or has_outgoing):
        return (
            "This node is a leaf: no link leaves it, so a walk ends here."
            " Walk against the links (G*) to see what leads to it."
        )
    if shown < wanted:
        return f"A short walk from this node reaches only {counted(shown - 1, 'other node')}."
    return ""
