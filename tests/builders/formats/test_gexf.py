import networkx as nx
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError


def document(edges, graph='defaultedgetype="directed"'):
    nodes = '<nodes><node id="0" label="a"/><node id="1" label="b"/></nodes>'
    return f"<gexf><graph {graph}>{nodes}<edges>{edges}</edges></graph></gexf>"


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_what_networkx_writes(tmp_path, kind):
    peer = kind()
    peer.add_node("Zürich", size=2.5, capital=False)
    peer.add_weighted_edges_from([("Zürich", "A & B", 2), ("A & B", "c", 1e-5), ("A & B", "c", 3)])
    nx.write_gexf(peer, tmp_path / "n")
    graph = read_graph(tmp_path / "n")
    assert links_of(graph) == links_of(Graph.from_networkx(peer))
    assert graph.attributes.loc["Zürich", ["size", "capital"]].tolist() == [2.5, False]


@pytest.mark.parametrize(
    "text",
    [
        document('<edge source="0" target="1" type="mutual"/>'),
        document('<edge source="0" target="1"/>', ""),
    ],
)
def test_mutual_and_undeclared_edges_go_both_ways(write, text):
    assert links_of(read_graph(write(text))) == {("a", "b"): 1, ("b", "a"): 1}


def test_the_weights_of_periods_add_up(write):
    values = (
        '<attvalue for="weight" value="2" end="1"/><attvalue for="weight" value="3" start="1"/>'
    )
    text = document(f'<edge source="0" target="1"><attvalues>{values}</attvalues></edge>')
    assert links_of(read_graph(write(text))) == {("a", "b"): 5}


def test_an_unknown_type_is_no_direction(write):
    with pytest.raises(InputError, match="'friend'"):
        read_graph(write(document('<edge source="0" target="1" type="friend"/>')))
