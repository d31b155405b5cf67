import igraph
import pytest
from helpers.reference import links_of

from googlematrix.core import Graph, InputError, pagerank


def test_a_round_trip_through_igraph():
    graph = Graph.from_edges(["a", "b", "b"], ["b", "a", "b"], [2, 3, 4], nodes=["z"])
    graph = graph.with_attributes({"age": [1, 2, 3]})
    back = Graph.from_igraph(graph.to_igraph())
    assert links_of(back) == links_of(graph)
    assert back.attributes["age"].to_dict() == {"z": 1, "a": 2, "b": 3}
    expected = graph.to_igraph().pagerank(weights="weight")
    assert pagerank(graph).scores.tolist() == pytest.approx(expected)


def test_undirected_edges_go_both_ways_and_add_up():
    peer = igraph.Graph([(0, 1), (1, 0), (1, 1)], edge_attrs={"weight": [2, None, 5]})
    assert links_of(Graph.from_igraph(peer)) == {(0, 1): 3, (1, 0): 3, (1, 1): 5}


def test_a_missing_attribute_and_repeated_names_are_refused():
    with pytest.raises(InputError, match="'flow'"):
        Graph.from_igraph(igraph.Graph([(0, 1)]), weight="flow")
    with pytest.raises(InputError, match="name of its own"):
        Graph.from_igraph(igraph.Graph(2, vertex_attrs={"name": ["a", "a"]}))
