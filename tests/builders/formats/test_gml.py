import igraph
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError

NODES = 'node [ id 0 label "a" ] node [ id 1 label "b" ] node [ id 2 label "c" ]'


@pytest.mark.parametrize(
    ("edges", "links"),
    [
        (
            "directed 1 edge [ source 0 target 1 value 3 ] edge [ source 1 target 2 directed 0 ]",
            {"ab": 3, "bc": 1, "cb": 1},
        ),
        ("edge [ source 0 target 1 graphics [ source_arrow 0 target_arrow 3 ] ]", {"ab": 1}),
        ('edge [ source 0 target 1 graphics [ sourceArrow "standard" ] ]', {"ba": 1}),
        ('directed 0 edge [ source 0 target 1 graphics [ arrow "last" ] ]', {"ab": 1, "ba": 1}),
        ('\n# a "remark\ndirected 1 edge[source 0 target 1 weight 1.E-05]', {"ab": 1e-5}),
    ],
)
def test_directions_and_weights(write, edges, links):
    graph = read_graph(write(f"graph [ {NODES} {edges} ]"))
    assert links_of(graph) == {tuple(pair): weight for pair, weight in links.items()}


def test_gephi_does_not_quote_its_ids(write):
    lines = ["graph", "[", "Creator Gephi", "directed 1", "node", "[", "id New York", "]"]
    lines += ["node", "[", "id Rome", "]", "edge", "[", "source Rome", "target New York", "]", "]"]
    assert links_of(read_graph(write("\n  ".join(lines)))) == {("Rome", "New York"): 1}


def test_catmaid_escapes_quotation_marks_and_weighs_by_label(write):
    text = r"""Creator "CATMAID" graph [ node [ id 0 name "the \"big\" one" ] node [ id 1 ]
        edge [ source 0 target 1 graphics [ target_arrow 3 ] label "4" ] ]"""
    assert links_of(read_graph(write(text))) == {('the "big" one', "1"): 4}


def test_what_igraph_writes(tmp_path):
    peer = igraph.Graph.TupleList([("a & b", 'c "d"', 2.5)], directed=True, weights=True)
    peer.write_gml(str(tmp_path / "n"))
    assert links_of(read_graph(tmp_path / "n")) == links_of(Graph.from_igraph(peer))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("edge [ source 0 target 9 ]", "no node has"),
        ("edge [ source 0 ]", "no 'target'"),
        ("edge [ source 0 source 1 target 1 ]", "not one value"),
        ("node [ id 0 ]", "same id"),
        ('node [ label "d ]', "quotation mark"),
        ("x [ " * 200, "nested"),
        ("] graph [", "2 graphs"),
    ],
)
def test_refusals_name_the_cause(write, body, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(f"graph [ {NODES} {body} ]"))


def test_edges_may_come_before_their_nodes(write):
    graph = read_graph(write(f"graph [ directed 1 edge [ source 2 target 0 ] {NODES} ]"))
    assert graph.labels.tolist() == ["a", "b", "c"]
    assert links_of(graph) == {("c", "a"): 1}
