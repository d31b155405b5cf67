"""Closed classes, invariant subspaces and the core (Frahm, Georgeot and Shepelyansky, 2011)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..graphs.components import find_blocks
from ..graphs.graph import Graph, check_graph
from ..wording import counted
from .spectrum import spectrum


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """Where a walk on S can be trapped.

    Attributes
    ----------
    nodes
        By label: the node's `subspace` and its `closed_class`, numbered from 0 by falling size, or
        -1 for none. A node in no subspace is in the core: it can reach a dangling node.
    periods
        Of each closed class. One of period p gives S the p-th roots of unity.
    gap
        1 - |λ₂| of G, repeats counted; None if it was not asked for.
    """

    nodes: pd.DataFrame
    periods: np.ndarray
    gap: float | None

    @property
    def core(self) -> pd.Index:
        return self.nodes.index[self.nodes["subspace"] < 0]

    @property
    def closed_classes(self) -> list[pd.Index]:
        """The strongly connected components with no way out and no dangling node."""
        return self._groups("closed_class")

    @property
    def subspaces(self) -> list[pd.Index]:
        """The connected groups of nodes from which the walk never returns to the core."""
        return self._groups("subspace")

    def _groups(self, column: str) -> list[pd.Index]:
        places = self.nodes.groupby(column).indices
        return [self.nodes.index[places[n]] for n in range(self.nodes[column].max() + 1)]

    def __repr__(self) -> str:
        gap = "" if self.gap is None else f", gap {self.gap:.6g}"
        return (
            f"<Structure: {len(self.core):,} of {counted(len(self.nodes), 'node')} in the core,"
            f" {counted(self.nodes['subspace'].max() + 1, 'subspace')},"
            f" {counted(len(self.periods), 'closed class')}{gap}>"
        )


def structure(graph: Graph, *, alpha: float = 1.0, gap: bool = True) -> Structure:
    """Split the graph into its core and invariant subspaces, and find the gap of G at `alpha`.

    All but the gap takes one pass over the links; `gap=False` leaves it out.
    """
    from scipy.sparse.csgraph import connected_components

    check_graph(graph)
    links = graph.links.tocsr()
    blocks = find_blocks(links)
    sizes = np.diff(blocks.starts)
    closed = np.flatnonzero((blocks.periods > 0) & (np.arange(len(sizes)) >= blocks.has_core))
    closed = closed[np.lexsort((blocks.order[blocks.starts[closed]], -sizes[closed]))]
    number = np.full(len(sizes), -1)
    number[closed] = np.arange(len(closed))
    closed_class, subspace = np.full((2, graph.node_count), -1)
    closed_class[blocks.order] = np.repeat(number, sizes)
    if len(trapped := np.sort(blocks.order[sizes[0] * blocks.has_core :])):
        group = connected_components(links[trapped][:, trapped], connection="weak")[1]
        subspace[trapped] = np.argsort(np.argsort(-np.bincount(group), kind="stable"))[group]
    nodes = pd.DataFrame({"subspace": subspace, "closed_class": closed_class}, index=graph.labels)
    found = spectrum(graph, 2, alpha=alpha, vectors=False).gap if gap else None
    return Structure(nodes, blocks.periods[closed], found)
