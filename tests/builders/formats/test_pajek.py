import networkx as nx
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import InputError

HEAD = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'
RELATIONS = HEAD + '*Arcs :1 "cites"\n1 2 5\n*Arcs :2 "thanks"\n1 2 1\n*Arcs\n2: 3 1 2\n'
PROJECT = (
    "% a comment\n*Partition kinds\n*Vertices 3\n1\n1\n2\n"
    f"*Network advice\n{HEAD}*Arcs\n1 2\n*Edges\n\n*Network friends\n{HEAD}*Arcs\n2 3\n"
    "*Vector mass\n*Vertices 3\n0.5\n1\n2\n*Cluster few\n1\n"
)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("*Arcs\n1 2 5\n*Edges\n2 3", {"ab": 5, "bc": 1, "cb": 1}),
        ("*edges 2\n1 2 1\n2 1 2\n", {"ab": 3, "ba": 3}),
        ("*Arcslist\n1 2 3\n2\n*Edgeslist\n3 2\n", {"ab": 1, "ac": 1, "bc": 1, "cb": 1}),
        ("*Matrix\n0 2 0\n0 0 0\n1 0 0\n", {"ab": 2, "ca": 1}),
        (
            '*Arcs\n 1\t2 c Blue\n% no\n2 3 [1-4]\n3 1 .5 l "x y"\n\x1a',
            {"ab": 1, "bc": 1, "ca": 0.5},
        ),
    ],
)
def test_sections(write, text, links):
    assert links_of(read_graph(write(HEAD + text))) == {tuple(k): v for k, v in links.items()}


@pytest.mark.parametrize(
    ("graph", "links"),
    [(None, {"ab": 6, "ca": 2}), ("cites", {"ab": 5}), (2, {"ab": 1, "ca": 2})],
)
def test_relations(write, graph, links):
    found = links_of(read_graph(write(RELATIONS), graph=graph))
    assert found == {tuple(pair): weight for pair, weight in links.items()}


def test_a_project(write):
    with pytest.raises(InputError, match=r"2 networks .*advice.*friends"):
        read_graph(write(PROJECT))
    graph = read_graph(write(PROJECT), graph="friends")
    assert links_of(graph) == {("b", "c"): 1}
    assert graph.attributes.to_dict("list") == {"kinds": [1, 1, 2], "mass": [0.5, 1, 2]}


@pytest.mark.parametrize(
    ("vertices", "labels"),
    [
        ("", ["1", "2", "3"]),
        ('3 "x"\n1 "x"\n', ["x (1)", "2", "x (3)"]),
        ('1 New York\n2 b box\n3 "the "Ox" inn" 0.1 0.2\n', ["New York", "b", 'the "Ox" inn']),
        ("0 a\n1 b\n2 c\n", ["a", "b", "c"]),
    ],
)
def test_labels(write, vertices, labels):
    graph = read_graph(write(f"A title\n*Vertices 3\n{vertices}*Arcs\n1 2\n"))
    assert graph.labels.tolist() == labels


def test_parameters_become_attributes(write):
    graph = read_graph(write('*Vertices 1\n1 "a" 0.1 2e-1 box ic Red [1-3]\n*Arcs\n1 1\n'))
    expected = {"x": 0.1, "y": 0.2, "shape": "box", "color": "Red", "time": "[1-3]"}
    assert graph.attributes.loc["a"].to_dict() == expected


def test_two_modes(write):
    graph = read_graph(write("*Vertices 3 1\n*Matrix\n0 4\n"))
    assert links_of(graph) == {("1", "3"): 4, ("3", "1"): 4}
    assert graph.attributes["mode"].tolist() == [1, 2, 2]


def test_what_networkx_writes(tmp_path):
    peer = nx.relabel_nodes(nx.gnp_random_graph(30, 0.2, seed=1, directed=True), "node {}".format)
    nx.write_pajek(peer, tmp_path / "n")
    assert links_of(read_graph(tmp_path / "n")) == dict.fromkeys(peer.edges, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "*Arcs\n1 2\n\n1 4\n", "line 8: '4' is not the number of a node"),
        (HEAD + "*Arcs\n1 2 1,5\n", "line 6: '1,5' is not a number"),
        (HEAD + "*Arcs\n1 2 1\n2 3 -1\n", "line 7: weights"),
        (HEAD + "*Matrix\n0 1\n", "not 3 by 3"),
        (HEAD + "*Events\nTI 1\n", "events cannot be read"),
        ("*Vertices 99999999999\n*Arcs\n", "limit"),
    ],
)
def test_refusals(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(text))
