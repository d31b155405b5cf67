"""The immutable, weighted, directed, labelled graph that everything else works on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from copy import deepcopy
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import coo_array, csc_array, csr_array, diags_array, issparse

from ..errors import InputError
from ..wording import counted
from .alignment import aligned, as_series
from .columns import columns_of_frame
from .labels import as_index, encode_ends, find_labels, locate
from .weights import Links, as_weights, canonical


class Graph:
    """A weighted directed graph with labelled nodes. Build one with a `from_…` method.

    Repeated links add up, loops stay, and links of weight zero vanish. Negative, NaN and
    infinite weights raise InputError. A graph never changes: methods return new objects.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "a", "b"], ["b", "b", "c"])
    >>> graph
    <Graph: 3 nodes, 2 links>
    >>> graph.to_scipy().toarray()[0].tolist()
    [0.0, 2.0, 0.0]
    """

    __slots__ = ("_attributes", "_labels", "_links", "_provenance")

    def __init__(
        self,
        links: Links,
        labels: pd.Index,
        attributes: pd.DataFrame | None = None,
        provenance: Mapping[str, Any] | None = None,
    ) -> None:
        """Not for users: takes over `links`, which must be checked and canonical."""
        for array in (links.data, links.indices, links.indptr):
            array.flags.writeable = False
        self._links, self._labels = links, labels
        self._attributes, self._provenance = attributes, provenance or {}

    @classmethod
    def from_scipy(cls, matrix: Any, labels: Iterable[Hashable] | None = None) -> Graph:
        """`matrix[i, j]`, sparse or dense, is the weight of i → j. Labels default to 0, 1, …"""
        if isinstance(matrix, pd.DataFrame):
            if not len(matrix.index.symmetric_difference(matrix.columns, sort=False)):
                labels = matrix.index if labels is None else labels
                if not matrix.index.equals(matrix.columns):
                    matrix = matrix.loc[:, matrix.index]
            elif (order := _columns_as_rows(matrix)) is not None:
                labels = matrix.index if labels is None else labels
                matrix = matrix.iloc[:, order]
            elif labels is None:
                raise InputError("the table's rows and columns must have the same labels")
        if not issparse(matrix):
            matrix = as_weights(matrix)
        if len(shape := cast(tuple, matrix.shape)) != 2 or shape[0] != shape[1]:
            raise InputError(f"the matrix must be square, not of shape {matrix.shape}")
        size = matrix.shape[0]
        index = pd.RangeIndex(size) if labels is None else as_index(labels)
        if len(index) != size:
            raise InputError(f"{counted(len(index), 'label')} cannot name {counted(size, 'node')}")
        if not index.is_unique:
            raise InputError(f"the label {index[index.duplicated()].tolist()[0]!r} is used twice")
        # Widen before anything is summed, so that narrow integers cannot overflow.
        if issparse(matrix) and (format := cast(str, matrix.format)) in ("csr", "csc"):
            parts = (as_weights(matrix.data).copy(), matrix.indices.copy(), matrix.indptr.copy())
            layout = csr_array if format == "csr" else csc_array
            return cls(canonical(layout(parts, shape=matrix.shape), index), index)
        entries = coo_array(matrix)
        entries.data = as_weights(entries.data)
        return cls(canonical(entries, index), index)

    @classmethod
    def from_edges(
        cls,
        sources: ArrayLike | Iterable[Hashable],
        targets: ArrayLike | Iterable[Hashable],
        weights: ArrayLike | None = None,
        *,
        nodes: Iterable[Hashable] | None = None,
    ) -> Graph:
        """Link each source to its target. Nodes are ordered by first appearance.

        `nodes` come first, in their order, whether or not they have links.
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
        """
        columns = columns_of_frame(edges, source, target, weight)
        sources = edges.iloc[:, columns.source]
        targets = edges.iloc[:, columns.target]
        weights = None if columns.weight is None else edges.iloc[:, columns.weight]
        return cls.from_edges(sources, targets, weights, nodes=nodes)

    @classmethod
    def from_networkx(cls, graph: Any, *, weight: str | None = "weight") -> Graph:
        """Take any NetworkX graph, with its node attributes. Undirected edges link both ways."""
        named = (weight in data for _, _, data in graph.edges(data=True))
        if weight not in ("weight", None) and graph.number_of_edges() and not any(named):
            raise InputError(f"no edge has the attribute {weight!r}")
        edges = [(u, v, data.get(weight, 1)) for u, v, data in graph.edges(data=True)]
        if not graph.is_directed():
            edges += [(v, u, value) for u, v, value in edges if u != v]
        sources, targets, weights = ([edge[part] for edge in edges] for part in range(3))
        built = cls.from_edges(sources, targets, weights, nodes=graph.nodes)
        return built.with_attributes(pd.DataFrame(list(graph.nodes.values()), index=built.labels))

    @property
    def labels(self) -> pd.Index:
        """The nodes' labels, in node order."""
        return self._labels.view()

    @property
    def node_count(self) -> int:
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
        """How the graph was built: builder, options, and input files with their hashes."""
        return deepcopy(dict(self._provenance))

    def positions(self, labels: Iterable[Hashable]) -> np.ndarray:
        """The place of each label in node order. 7 finds "7"; an unknown one raises InputError."""
        return find_labels(self._labels, labels)

    def to_scipy(self) -> csr_array:
        """A CSR copy of the weights, row → column."""
        return self._links.tocsr(copy=True)

    def to_edges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The sources' labels, the targets' labels and the weights."""
        entries, labels = self.to_scipy().tocoo(), self._labels.to_numpy()
        return labels[entries.row], labels[entries.col], entries.data

    def to_pandas(self) -> pd.DataFrame:
        """A table of `source`, `target` and `weight`. Nodes without links do not show in it."""
        entries, labels = self._links.tocsr().tocoo(), self._labels
        ends = {"source": labels.take(entries.row), "target": labels.take(entries.col)}
        return pd.DataFrame(ends | {"weight": entries.data.copy()}, copy=False)

    def to_networkx(self) -> Any:
        """A `networkx.DiGraph` with the weights and the node attributes."""
        import networkx

        graph = networkx.DiGraph()
        graph.add_nodes_from(self._labels)
        for name, column in self.attributes.items():
            graph.add_nodes_from((node, {name: value}) for node, value in column.dropna().items())
        graph.add_weighted_edges_from(
            zip(*(part.tolist() for part in self.to_edges()), strict=True)
        )
        return graph

    def reversed(self) -> Graph:
        """The graph with every link turned round. It shares this one's memory."""
        return self._derived(self._links.T, "reversed")

    def unweighted(self) -> Graph:
        """The graph with every link's weight set to 1."""
        links = self.links
        links.data = np.ones(links.nnz)
        return self._derived(links, "unweighted")

    def smoothed(self) -> Graph:
        """Gaume and Mathieu's smoothing: every link both ways, and a loop on every node.

        A pair gets the larger of its two weights, and a missing loop its node's mean link weight.
        """
        links = self._links.maximum(self._links.T).tocsr()
        degrees = np.diff(links.indptr)
        means = np.where(degrees > 0, links.sum(axis=1) / np.maximum(degrees, 1), 1)
        links = links + diags_array(np.where(links.diagonal() == 0, means, 0))
        return self._derived(canonical(links.tocsr(), self._labels), "smoothed")

    def subgraph(self, nodes: Iterable[Hashable]) -> Graph:
        """The given nodes, in that order, and the links among them."""
        kept = self.positions(nodes)
        part = Graph.from_scipy(self._links[kept][:, kept], self._labels[kept])
        attributes = None if self._attributes is None else self._attributes.iloc[kept]
        return Graph(part._links, part._labels, attributes, self._noted("subgraph"))

    def with_attributes(self, table: pd.DataFrame | pd.Series | Mapping[str, Any]) -> Graph:
        """The graph with these columns added.

        A DataFrame, a Series or a column given as a mapping is matched by label, and a whole number
        matches its text. If no label matches, InputError is raised; if few do, a warning says how
        many. A list or an array is taken in node order.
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
        """The graph with `record`, which must suit JSON, as its provenance."""
        return Graph(self._links, self._labels, self._attributes, deepcopy(dict(record)))

    def _noted(self, change: str) -> dict[str, Any]:
        return {**self._provenance, "changes": [*self._provenance.get("changes", []), change]}

    def _derived(self, links: Links, change: str) -> Graph:
        return Graph(links, self._labels, self._attributes, self._noted(change))

    def __reduce__(self) -> tuple:
        return Graph, (self._links, self._labels, self._attributes, self._provenance)

    def __repr__(self) -> str:
        return f"<Graph: {counted(self.node_count, 'node')}, {counted(self.link_count, 'link')}>"


def _columns_as_rows(matrix: pd.DataFrame) -> np.ndarray | None:
    """The column of each row, if all have one: pandas reads row ids as numbers, but not headers."""
    if len(matrix.index) != len(matrix.columns) or not matrix.columns.is_unique:
        return None
    order = locate(matrix.columns, matrix.index)
    return order if (order >= 0).all() else None


def check_graph(graph: Graph) -> None:
    """Refuse what is not a Graph, or has no nodes."""
    if not isinstance(graph, Graph):
        raise TypeError(
            f"expected a googlematrix Graph, not {type(graph)}; see the Graph.from_… methods"
        )
    if graph.node_count == 0:
        raise InputError("the graph has no nodes")
