import json

import networkx as nx
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError

NAMED = [{"name": "a"}, {"name": "b"}]
WRAPPED = [{"data": {"id": "7", "name": "a"}}, {"data": {"id": "8", "name": "b"}}]
WRAPPED_LINK = {"data": {"source": "8", "target": "7", "weight": 2}}


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
@pytest.mark.parametrize("writer", [nx.cytoscape_data, lambda g: nx.node_link_data(g)])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_what_networkx_writes(write, kind, writer):
    peer = kind()
    peer.add_weighted_edges_from([(2, 0, 2), (0, 1, 0.5), (0, 1, 3)])
    expected = links_of(Graph.from_networkx(nx.relabel_nodes(peer, str)))
    assert links_of(read_graph(write(json.dumps(writer(peer))))) == expected


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": NAMED, "links": [{"source": 1, "target": 0, "value": 2}]},
        {"nodes": NAMED, "links": [{"source": "b", "target": "a", "value": "2"}]},
        {"nodes": NAMED, "links": [{"source": NAMED[1], "target": NAMED[0], "value": 2}]},
        {"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 1, "target": 0, "value": 2}]},
        {"nodes": ["a", "b"], "edges": [{"from": "b", "to": "a", "weight": 2}]},
        {"elements": {"nodes": WRAPPED, "edges": [WRAPPED_LINK]}},
        [*WRAPPED, WRAPPED_LINK],
        {"graph": {"nodes": {"a": {}, "b": {}}, "edges": [["b", "a", 2]]}},
    ],
)
def test_the_ways_to_name_a_links_ends(write, document):
    graph = read_graph(write(json.dumps(document)))
    assert graph.labels.tolist() == ["a", "b"]
    assert links_of(graph) == {("b", "a"): 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"nodes": NAMED, "links": [{"source": 1, "target": 2}]}), "position from 0"),
        (json.dumps({"nodes": NAMED, "links": [{"source": 1}]}), "link 1"),
        (json.dumps({"nodes": NAMED}), "no list"),
        ('{"nodes": [', "cannot be read"),
    ],
)
def test_refusals_name_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(text))


def test_undirected_edges_add_up_or_keep_their_listed_direction(write):
    path = write(
        '{"directed": false, "nodes": [{"id": "a"}, {"id": "b"}], "links": ['
        '{"source": "a", "target": "b", "weight": 2}, {"source": "b", "target": "a", "weight": 3}]}'
    )
    assert read_graph(path).to_scipy().toarray().tolist() == [[0, 5], [5, 0]]
    assert read_graph(path, directed=True).to_scipy().toarray().tolist() == [[0, 2], [3, 0]]
