"""Closed classes, invariant subspaces and the core (Frahm, Georgeot and Shepelyansky, 2011)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..display import as_html
from ..graphs.components import Blocks, find_blocks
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
        The period of each closed class. One of period p gives S the p-th roots of unity.
    gap
        1 - |λ₂| of G, repeats counted; None if it was not asked for.

    Examples
    --------
    >>> found = structure(Graph.from_edges(["a", "b", "c"], ["b", "a", "d"]))
    >>> found.core.tolist(), found.periods.tolist()
    (['c', 'd'], [2])
    """

    nodes: pd.DataFrame
    periods: np.ndarray
    gap: float | None

    @property
    def core(self) -> pd.Index:
        """The nodes that can reach a dangling node."""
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
        return [self.nodes.index[places[group]] for group in range(self.nodes[column].max() + 1)]

    def __repr__(self) -> str:
        gap = "" if self.gap is None else f", gap {self.gap:.6g}"
        return (
            f"<Structure: {len(self.core):,} of {counted(len(self.nodes), 'node')} in the core,"
            f" {counted(self.nodes['subspace'].max() + 1, 'subspace')},"
            f" {counted(len(self.periods), 'closed class')}{gap}>"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.nodes)


def structure(graph: Graph, *, alpha: float = 1.0, gap: bool = True) -> Structure:
    """Split the graph into its core and its invariant subspaces, and find the gap 1 - |λ₂| of G.

    Parameters
    ----------
    graph
        The network to split.
    alpha
        The chance of following a link. Only the gap depends on it.
    gap
        Whether to find the gap. All the rest takes one pass over the links.

    Returns
    -------
    A `Structure`, with each node's subspace and closed class.

    Raises
    ------
    InputError
        For a bad argument.
    ConvergenceError
        If λ₂ has not converged or cannot be trusted.

    Examples
    --------
    >>> structure(Graph.from_edges("a b c d".split(), "b a d c".split()))
    <Structure: 0 of 4 nodes in the core, 2 subspaces, 2 closed classes, gap 0>

    References
    ----------
    Frahm, Georgeot and Shepelyansky (2011), arXiv:1105.1062.
    """
    check_graph(graph)
    links = graph.links.tocsr()
    blocks = find_blocks(links)
    closed_class, periods = _number_closed_classes(blocks)
    columns = {"subspace": _number_subspaces(links, blocks), "closed_class": closed_class}
    found_gap = spectrum(graph, 2, alpha=alpha, vectors=False).gap if gap else None
    return Structure(pd.DataFrame(columns, index=graph.labels), periods, found_gap)


def _number_closed_classes(blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
    """Each node's closed class, by falling size or -1 for none; and each class's period."""
    sizes = np.diff(blocks.starts)
    is_closed = blocks.periods > 0
    if blocks.has_core:
        is_closed[0] = False
    closed = np.flatnonzero(is_closed)
    first_nodes = blocks.order[blocks.starts[closed]]
    closed = closed[np.lexsort((first_nodes, -sizes[closed]))]
    class_of_block = np.full(len(sizes), -1)
    class_of_block[closed] = np.arange(len(closed))
    class_of_node = np.full(len(blocks.order), -1)
    class_of_node[blocks.order] = np.repeat(class_of_block, sizes)
    return class_of_node, blocks.periods[closed]


def _number_subspaces(links: csr_array, blocks: Blocks) -> np.ndarray:
    """Each node's subspace, by falling size, or -1 for a node of the core."""
    from scipy.sparse.csgraph import connected_components

    core_size = blocks.starts[1] if blocks.has_core else 0
    trapped = np.sort(blocks.order[core_size:])
    subspace = np.full(len(blocks.order), -1)
    if len(trapped):
        group = connected_components(links[trapped][:, trapped], connection="weak")[1]
        largest_first = np.argsort(-np.bincount(group), kind="stable")
        subspace[trapped] = np.argsort(largest_first)[group]
    return subspace
