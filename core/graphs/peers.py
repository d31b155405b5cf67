"""Conversions between a Graph and the graphs of NetworkX and igraph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..errors import InputError

if TYPE_CHECKING:
    from .graph import Graph

_USUAL_WEIGHT = "weight"


def from_networkx(cls: type[Graph], peer: Any, weight: str | None) -> Graph:
    """Do the work of `Graph.from_networkx`."""
    has_weight = (weight in data for _, _, data in peer.edges(data=True))
    if peer.number_of_edges() and not any(has_weight):
        _refuse_named(weight)
    edges = [
        (source, target, data.get(weight, 1)) for source, target, data in peer.edges(data=True)
    ]
    graph = _from_triples(cls, edges, peer.nodes, directed=peer.is_directed())
    return graph.with_attributes(pd.DataFrame(list(peer.nodes.values()), index=graph.labels))


def from_igraph(cls: type[Graph], peer: Any, weight: str | None) -> Graph:
    """Do the work of `Graph.from_igraph`."""
    attributes = {name: peer.vs[name] for name in peer.vs.attributes()}
    labels = attributes.pop("name", range(peer.vcount()))
    if len(set(labels)) < len(labels) or None in labels:
        raise InputError("each vertex needs a name of its own; or delete the attribute 'name'")
    weights = [None] * peer.ecount()
    if weight in peer.es.attributes():
        weights = peer.es[weight]
    elif peer.ecount():
        _refuse_named(weight)
    edges = [
        (labels[source], labels[target], 1 if value is None else value)
        for (source, target), value in zip(peer.get_edgelist(), weights, strict=True)
    ]
    graph = _from_triples(cls, edges, labels, directed=peer.is_directed())
    return graph.with_attributes(pd.DataFrame(attributes, index=graph.labels))


def to_networkx(graph: Graph) -> Any:
    """Do the work of `Graph.to_networkx`."""
    import networkx

    peer = networkx.DiGraph()
    peer.add_nodes_from(graph.labels)
    for name, column in graph.attributes.items():
        peer.add_nodes_from((node, {name: value}) for node, value in column.dropna().items())
    sources, targets, weights = graph.to_edges()
    edges = zip(sources.tolist(), targets.tolist(), weights.tolist(), strict=True)
    peer.add_weighted_edges_from(edges)
    return peer


def to_igraph(graph: Graph) -> Any:
    """Do the work of `Graph.to_igraph`."""
    import igraph

    entries = graph.to_scipy().tocoo()
    edges = list(zip(entries.row.tolist(), entries.col.tolist(), strict=True))
    peer = igraph.Graph(n=graph.node_count, edges=edges, directed=True)
    peer.es[_USUAL_WEIGHT] = entries.data.tolist()
    labels = graph.labels.tolist()
    for name, column in graph.attributes.items():
        values = column.astype(object).where(column.notna(), None).tolist()
        if name != "name":
            peer.vs[str(name)] = values
        elif values != labels:
            peer.vs["original_name"] = values
    peer.vs["name"] = labels
    return peer


def _refuse_named(weight: str | None) -> None:
    """Only the default attribute may be absent from every edge."""
    if weight not in (_USUAL_WEIGHT, None):
        raise InputError(f"no edge has the attribute {weight!r}")


def _from_triples(
    cls: type[Graph], edges: list[tuple], nodes: Iterable[Hashable], *, directed: bool
) -> Graph:
    """Build a graph from (source, target, weight). An undirected loop counts once."""
    if not directed:
        edges += [(target, source, value) for source, target, value in edges if source != target]
    sources = [source for source, _, _ in edges]
    targets = [target for _, target, _ in edges]
    weights = [value for _, _, value in edges]
    return cls.from_edges(sources, targets, weights, nodes=nodes)
