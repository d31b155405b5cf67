"""The immutable, weighted, directed, labelled graph that everything else works on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import coo_array, csr_array, diags_array

from ..display import graph_html
from ..errors import InputError
from ..wording import counted
from . import peers
from .alignment import aligned, as_series
from .columns import columns_of_frame
from .groups import Grouping, Names, groups_of, links_between, new_labels
from .labels import encode_ends, find_labels, recorded_nodes
from .matrices import links_of_matrix
from .weights import Links, as_weights, at_least, canonical


class Graph:
    """A weighted directed graph with labelled nodes. Build one with a `from_…` method.

    Repeated links add up, loops stay, and links of weight zero vanish. Negative, NaN and
    infinite weights raise InputError. A graph never changes: methods return new objects.

    Attributes
    ----------
    labels
        The nodes' labels, in node order.
    node_count, link_count
        The numbers of nodes and of distinct links.
    links
        The weights as a read-only SciPy array, in which rows are sources and columns are targets.
    attributes
        A table of what is known about each node.
    provenance
        A record of how the graph was built.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "a", "b"], ["b", "b", "c"])
    >>> graph
    <Graph: 3 nodes, 2 links>
    >>> graph.to_scipy().toarray()[0].tolist()
    [0.0, 2.0, 0.0]
    """

    __slots__ = ("_attributes", "_labels", "_links", "_outgoing", "_provenance")

    def __init__(
        self,
        links: Links,
        labels: pd.Index,
        attributes: pd.DataFrame | None = None,
        provenance: Mapping[str, Any] | None = None,
    ) -> None:
        # This is not for users: it takes over `links`, which must have come from `canonical`.
        for array in (links.data, links.indices, links.indptr):
            array.flags.writeable = False
        self._links = links
        self._outgoing: csr_array | None = None  # `outgoing_links` fills this on first use.
        self._labels = labels
        self._attributes = attributes
        self._provenance = provenance or {}

    @classmethod
    def from_scipy(cls, matrix: Any, labels: Iterable[Hashable] | None = None) -> Graph:
        """Build a graph from a square matrix of weights.

        Parameters
        ----------
        matrix
            A SciPy sparse matrix, an array or a DataFrame. `matrix[i, j]` is the weight of the link
            i → j. A DataFrame's columns are matched to its rows by label.
        labels
            A label for each row. By default these are a DataFrame's index, or else 0, 1, …

        Returns
        -------
        Graph
            A graph with its own copy of the weights.

        Raises
        ------
        InputError
            If the matrix is not square, a weight is not valid, or the labels do not fit.

        Examples
        --------
        >>> Graph.from_scipy([[0, 2], [0, 0]], labels=["a", "b"])
        <Graph: 2 nodes, 1 link>
        """
        links, index = links_of_matrix(matrix, labels)
        return cls(links, index)

    @classmethod
    def from_edges(
        cls,
        sources: ArrayLike | Iterable[Hashable],
        targets: ArrayLike | Iterable[Hashable],
        weights: ArrayLike | None = None,
        *,
        nodes: Iterable[Hashable] | None = None,
    ) -> Graph:
        """Link each source to its target.

        Parameters
        ----------
        sources, targets
            The labels of each link's two ends.
        weights
            The weight of each link. By default every link weighs 1.
        nodes
            Labels that come first, in their order, whether or not they have links.

        Returns
        -------
        Graph
            A graph whose nodes are in the order of their first appearance.

        Raises
        ------
        InputError
            If the lists differ in length, a label is missing, or a weight is not valid.

        Examples
        --------
        >>> Graph.from_edges(["b"], ["c"], nodes=["a"]).labels.tolist()
        ['a', 'b', 'c']
        """
        rows, columns, labels = encode_ends(sources, targets, nodes)
        values = np.ones(len(rows)) if weights is None else as_weights(weights)
        if values.shape != rows.shape:
            raise InputError(
                f"{counted(values.size, 'weight')} cannot weigh {counted(len(rows), 'link')}"
            )
        entries = coo_array((values, (rows, columns)), shape=(len(labels), len(labels)))
        return cls(canonical(entries, labels), labels)

    @classmethod
    def from_pandas(
        cls,
        edges: pd.DataFrame,
        *,
        source: Hashable | None = None,
        target: Hashable | None = None,
        weight: Hashable | bool | None = True,
        nodes: Iterable[Hashable] | None = None,
    ) -> Graph:
        """Read a table with a row a link. Its columns are chosen as `read_graph` chooses a file's.

        Parameters
        ----------
        edges
            The table.
        source, target
            The names of the columns of the two ends. By default they are a usual pair, such as
            `from` and `to` or `bodyId_pre` and `bodyId_post`, or else the first two columns.
        weight
            The name of the column of weights; with None or False, every row weighs 1. By default
            it is a column with a usual name, such as `weight` or `count`, or else the only other
            column of numbers that is no id or time. If several could be, InputError is raised.
        nodes
            Labels that come first, in their order, whether or not they have links.

        Returns
        -------
        Graph
            A graph whose nodes are in the order of their first appearance.

        Raises
        ------
        InputError
            If a column is missing or ambiguous, a label is missing, or a weight is not valid.

        Examples
        --------
        >>> Graph.from_pandas(pd.DataFrame({"from": ["a"], "to": ["b"], "count": [3]})).to_pandas()
          source target  weight
        0      a      b     3.0
        """
        columns = columns_of_frame(edges, source, target, weight)
        sources = edges.iloc[:, columns.source]
        targets = edges.iloc[:, columns.target]
        weights = None if columns.weight is None else edges.iloc[:, columns.weight]
        return cls.from_edges(sources, targets, weights, nodes=nodes)

    @classmethod
    def from_networkx(cls, graph: Any, *, weight: str | None = "weight") -> Graph:
        """Take any NetworkX graph, with its node attributes.

        Parameters
        ----------
        graph
            The NetworkX graph. An undirected edge becomes a link in each direction.
        weight
            The edge attribute that holds the weight. An edge without it weighs 1, and with None
            every edge does.

        Returns
        -------
        Graph
            A graph with the same nodes, in the same order.

        Raises
        ------
        InputError
            If no edge has the attribute that you named, or a weight is not valid.
        """
        return peers.from_networkx(cls, graph, weight)

    @classmethod
    def from_igraph(cls, graph: Any, *, weight: str | None = "weight") -> Graph:
        """Take any igraph graph, with its vertex attributes.

        Parameters
        ----------
        graph
            The igraph graph. Its vertices are labelled by their `name`, or else 0, 1, … An
            undirected edge becomes a link in each direction.
        weight
            The edge attribute that holds the weight. An edge without it weighs 1, and with None
            every edge does.

        Returns
        -------
        Graph
            A graph with the same nodes, in the same order.

        Raises
        ------
        InputError
            If no edge has the attribute that you named, a weight is not valid, or a vertex's name
            is missing or repeated.

        Examples
        --------
        >>> import igraph
        >>> Graph.from_igraph(igraph.Graph.Ring(3))
        <Graph: 3 nodes, 6 links>
        """
        return peers.from_igraph(cls, graph, weight)

    @property
    def labels(self) -> pd.Index:
        """The nodes' labels, in node order."""
        return self._labels.view()

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return len(self._labels)

    @property
    def link_count(self) -> int:
        """The number of distinct links."""
        return self._links.nnz

    @property
    def links(self) -> Links:
        """The weights (row → column) as a read-only SciPy array, CSR or CSC, without a copy."""
        links = self._links
        return type(links)((links.data, links.indices, links.indptr), shape=links.shape)

    @property
    def attributes(self) -> pd.DataFrame:
        """A copy of the table of node attributes, indexed by label."""
        table = self._attributes
        return pd.DataFrame(index=self.labels) if table is None else table.copy()

    @property
    def provenance(self) -> dict[str, Any]:
        """How the graph was built: builder, options, and input files with their hashes.

        A graph that was derived from another lists each step, with its arguments, under `changes`.
        """
        return deepcopy(dict(self._provenance))

    def positions(self, labels: Iterable[Hashable]) -> np.ndarray:
        """Find the place of each label in node order.

        Parameters
        ----------
        labels
            The labels to find. A whole number matches its text, so 7 finds "7".

        Returns
        -------
        numpy.ndarray
            The positions, counted from 0.

        Raises
        ------
        InputError
            If a label is not a node.

        Examples
        --------
        >>> graph = Graph.from_edges(["a", "b"], ["b", "c"])
        >>> graph.positions(["c", "a"]).tolist()
        [2, 0]
        """
        return find_labels(self._labels, labels)

    def to_scipy(self) -> csr_array:
        """A CSR copy of the weights, row → column."""
        return self._links.tocsr(copy=True)

    def to_edges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The sources' labels, the targets' labels and the weights."""
        entries = self.to_scipy().tocoo()
        labels = self._labels.to_numpy()
        return labels[entries.row], labels[entries.col], entries.data

    def to_pandas(self) -> pd.DataFrame:
        """A table of `source`, `target` and `weight`. Nodes without links do not show in it."""
        entries = self._links.tocsr().tocoo()
        columns = {
            "source": self._labels.take(entries.row),
            "target": self._labels.take(entries.col),
            "weight": entries.data.copy(),
        }
        return pd.DataFrame(columns, copy=False)

    def to_networkx(self) -> Any:
        """A `networkx.DiGraph` with the weights and the node attributes."""
        return peers.to_networkx(self)

    def to_igraph(self) -> Any:
        """A directed `igraph.Graph` with the weights and the node attributes.

        The labels become the vertices' `name`. An attribute `name` that differs from them becomes
        `original_name`.
        """
        return peers.to_igraph(self)

    def reversed(self) -> Graph:
        """The graph with every link turned round. It shares this one's memory."""
        return self._derived(self._links.T, "reversed")

    def unweighted(self) -> Graph:
        """The graph with every link's weight set to 1."""
        links = self.links
        links.data = np.ones(links.nnz)
        return self._derived(links, "unweighted")

    def smoothed(self) -> Graph:
        """Make every link go both ways, and put a loop on every node.

        A pair gets the larger of its two weights, and a missing loop its node's mean link weight.

        Returns
        -------
        Graph
            The smoothed graph, with the same nodes.

        References
        ----------
        Gaume and Mathieu, *PageRank Induced Topology for Real-World Networks* (2016).
        """
        links = self._links.maximum(self._links.T).tocsr()
        degrees = np.diff(links.indptr)
        means = np.where(degrees > 0, links.sum(axis=1) / np.maximum(degrees, 1), 1)
        new_loops = np.where(links.diagonal() == 0, means, 0)
        links = links + diags_array(new_loops)
        return self._derived(canonical(links.tocsr(), self._labels), "smoothed")

    def subgraph(self, nodes: Iterable[Hashable]) -> Graph:
        """Keep only some nodes, and the links among them.

        Parameters
        ----------
        nodes
            The labels of the nodes to keep.

        Returns
        -------
        Graph
            A graph of these nodes, in the order given, with their attributes.

        Raises
        ------
        InputError
            If a label is not a node, or is given twice.

        Examples
        --------
        >>> graph = Graph.from_edges(["a", "b"], ["b", "c"])
        >>> graph.subgraph(["b", "c"])
        <Graph: 2 nodes, 1 link>
        """
        kept = self.positions(nodes)
        part = Graph.from_scipy(self._links[kept][:, kept], self._labels[kept])
        attributes = None if self._attributes is None else self._attributes.iloc[kept]
        record = self._noted("subgraph", nodes=recorded_nodes(part._labels, kept))
        return Graph(part._links, part._labels, attributes, record)

    def without_weak_links(self, min_weight: float) -> Graph:
        """Drop the links that weigh less than `min_weight`. Every node stays.

        Parameters
        ----------
        min_weight
            The least weight of a link that is kept. Repeated links have been added up before.

        Returns
        -------
        Graph
            A graph with the same nodes, and the links that are left.

        Raises
        ------
        InputError
            If `min_weight` is negative, or is so large that no link would be left.

        Examples
        --------
        >>> Graph.from_edges(["a", "b"], ["b", "c"], [5, 4]).without_weak_links(5)
        <Graph: 3 nodes, 1 link>
        """
        links = at_least(self._links, min_weight)
        return self._derived(links, "without_weak_links", min_weight=float(min_weight))

    def grouped(self, by: Grouping) -> Graph:
        """Merge the nodes of each group into one node.

        The link A → B weighs the sum of the links from A's nodes to B's, so links within a group
        become its loop. This graph's PageRank is not the sum of the PageRank of the members.

        Parameters
        ----------
        by
            An attribute's name, or `{label: group}` as a mapping or a Series. Nodes without a
            group form the group `"(no group)"`, and a warning counts them.

        Returns
        -------
        Graph
            The groups, in the order of their first members. The attribute `members` counts their
            nodes, and the attributes that vary within no group are kept.

        Raises
        ------
        InputError
            If the attribute is unknown, or no node has a group.

        Examples
        --------
        >>> graph = Graph.from_edges(["a1", "a2", "a1"], ["b1", "b1", "a2"])
        >>> graph.grouped({"a1": "A", "a2": "A", "b1": "B"}).to_pandas()
          source target  weight
        0      A      A     1.0
        1      A      B     2.0
        """
        groups = groups_of(self, by)
        links, labels, attributes = links_between(self, groups)
        return Graph(links, labels, attributes, self._noted("grouped", by=str(groups.name)))

    def relabelled(self, names: Names) -> Graph:
        """Give the nodes new labels.

        Parameters
        ----------
        names
            A function from the old label to the new one, or `{old: new}` as a mapping or a
            Series. A node that is not in the mapping keeps its label.

        Returns
        -------
        Graph
            The same links and attributes, under the new labels.

        Raises
        ------
        InputError
            If two nodes would get one label, or the mapping names no node.

        Examples
        --------
        >>> from urllib.parse import unquote
        >>> Graph.from_edges(["%C3%89ire"], ["Europe"]).relabelled(unquote).labels.tolist()
        ['Éire', 'Europe']
        """
        labels = new_labels(self._labels, names)
        attributes = None if self._attributes is None else self._attributes.set_axis(labels)
        record = self._noted("relabelled", names=getattr(names, "__name__", "a mapping"))
        return Graph(self._links, labels, attributes, record)

    def with_attributes(self, table: pd.DataFrame | pd.Series | Mapping[str, Any]) -> Graph:
        """Add columns to the table of node attributes.

        Parameters
        ----------
        table
            A DataFrame, a named Series, or `{name: column}`. A DataFrame, a Series or a column
            given as a mapping is matched by label, and a whole number matches its text. If few
            labels match, a warning says how many. A list or an array is taken in node order.

        Returns
        -------
        Graph
            The same network with the new columns, which replace any of the same name.

        Raises
        ------
        InputError
            If no label matches, a node is listed twice, or a list has the wrong length.

        Examples
        --------
        >>> graph = Graph.from_edges(["a", "b"], ["b", "c"])
        >>> graph.with_attributes({"age": {"c": 3, "b": 2, "a": 1}}).attributes["age"].tolist()
        [1, 2, 3]
        """
        attributes = self.attributes
        if isinstance(table, pd.Series):
            table = aligned(table, self._labels, "the table of attributes").to_frame()
        elif isinstance(table, pd.DataFrame) and len(table.columns):
            table = aligned(table, self._labels, "the table of attributes")
        for name, column in table.items():
            if isinstance(column, pd.Series | Mapping):
                column = aligned(as_series(column), self._labels, f"attribute {name!r}")
            try:
                attributes[name] = column
            except ValueError as error:
                raise InputError(f"attribute {name!r} does not fit the nodes: {error}") from None
        return Graph(self._links, self._labels, attributes, self._provenance)

    def with_provenance(self, record: Mapping[str, Any]) -> Graph:
        """Replace the record of how the graph was built.

        Parameters
        ----------
        record
            The new record. It is stored with the graph, so it must be possible to write it as JSON.

        Returns
        -------
        Graph
            The same network, with a copy of `record` as its provenance.
        """
        return Graph(self._links, self._labels, self._attributes, deepcopy(dict(record)))

    def _noted(self, method: str, **arguments: Any) -> dict[str, Any]:
        """The provenance, with a call of `method` on this graph added to its list of changes."""
        size = {"nodes_before": self.node_count, "links_before": self.link_count}
        changes = [*self._provenance.get("changes", []), {"method": method, **arguments, **size}]
        return {**self._provenance, "changes": changes}

    def _derived(self, links: Links, method: str, **arguments: Any) -> Graph:
        return Graph(links, self._labels, self._attributes, self._noted(method, **arguments))

    def __reduce__(self) -> tuple:
        return Graph, (self._links, self._labels, self._attributes, self._provenance)

    def __repr__(self) -> str:
        return f"<Graph: {counted(self.node_count, 'node')}, {counted(self.link_count, 'link')}>"

    def _repr_html_(self) -> str:
        return graph_html(self)


def outgoing_links(graph: Graph) -> csr_array:
    """The weights as a CSR array, not to be changed. A reversed graph is converted only once."""
    if graph._outgoing is None:
        graph._outgoing = graph.links.tocsr()
    return graph._outgoing


def check_graph(graph: Graph) -> None:
    """Refuse what is not a Graph, or has no nodes."""
    if not isinstance(graph, Graph):
        raise TypeError(
            f"expected a googlematrix Graph, not {type(graph)}; see the Graph.from_… methods"
        )
    if graph.node_count == 0:
        raise InputError("the graph has no nodes")
