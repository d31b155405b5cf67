import pickle

import networkx
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from helpers.reference import links_of

from googlematrix.core import Graph, InputError, pagerank


def test_nodes_come_in_order_of_first_appearance():
    rng = np.random.default_rng(0)
    for _ in range(30):
        ends = rng.integers(0, 30, (20, 2))
        graph = Graph.from_edges(*ends.T, nodes=[99, 5])
        assert graph.labels.tolist() == list(dict.fromkeys([99, 5, *ends.ravel().tolist()]))
        assert set(links_of(graph)) == set(map(tuple, ends.tolist()))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.float16, bool])
def test_repeats_add_up_without_overflow(dtype):
    weights = np.full(3000, 100).astype(dtype)
    ends = np.zeros(3000, np.int8)
    expected = {(0, 0): 3000.0 * float(weights[0])}
    assert links_of(Graph.from_edges(ends, ends, weights)) == expected
    if dtype != np.float16:
        assert links_of(Graph.from_scipy(sp.coo_array((weights, (ends, ends))))) == expected
        assert links_of(Graph.from_scipy(sp.csr_array((weights, ends, [0, 3000])))) == expected


def test_a_node_with_only_zero_weights_is_dangling():
    graph = Graph.from_edges(["a", "b"], ["b", "a"], [1, 0])
    assert graph.link_count == 1
    assert pagerank(graph).scores["a"] == pytest.approx(1 / 2.85)


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf, None])
def test_bad_weights_are_named_even_where_a_repeat_would_hide_them(weight):
    with pytest.raises(InputError, match="link 'b' → 'c'"):
        Graph.from_edges(["a", "b", "b"], ["b", "c", "c"], [1, weight, 5])
    with pytest.raises(InputError, match="link 'y' → 'x'"):
        Graph.from_scipy([[0, 1], [weight, 0]], ["x", "y"])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Graph.from_scipy(np.ones((2, 3))), "square"),
        (lambda: Graph.from_scipy(np.ones((2, 2)), ["a"]), "1 label cannot"),
        (lambda: Graph.from_scipy(np.ones((2, 2)), ["a", "a"]), "'a' is used twice"),
        (lambda: Graph.from_scipy(np.ones((2, 2)) * 1j), "complex"),
        (lambda: Graph.from_edges([1], [1, 2]), "1 source cannot"),
        (lambda: Graph.from_edges([1], [2], [1, 2]), "2 weights"),
        (lambda: Graph.from_edges([1, 1], [2, 2], [1e308, 1e308]), "inf"),
        (lambda: Graph.from_edges(["a", None], ["b", "c"]), "position 1 is missing"),
        (lambda: Graph.from_pandas(pd.DataFrame({"a": [1]})), "needs two columns"),
        (lambda: Graph.from_edges(["7"], ["8"]).positions([9]), "no node 9"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(InputError, match=message):
        build()


def test_labels_keep_their_type_and_value():
    assert Graph.from_edges([1, "1"], [(0, 1), 1]).labels.tolist() == [1, (0, 1), "1"]
    big = 720575940638875637
    graph = Graph.from_edges(np.array([big], np.int64), np.array([big + 1], np.uint64))
    assert graph.labels.tolist() == [big, big + 1]


def test_a_graph_cannot_be_changed():
    matrix, labels = sp.csr_array([[0, 2.0], [1, 0]]), np.array([5, 6])
    graph = Graph.from_scipy(matrix, labels).with_attributes({"size": [1, 2]})
    matrix.data[:], labels[:] = 9, 9
    graph.to_scipy().data[:] = 9
    table = graph.attributes
    table["size"] = 9
    graph.labels.name = "changed"
    for each in (graph, pickle.loads(pickle.dumps(graph))):
        with pytest.raises(ValueError, match="read-only"):
            each.links.data[0] = 9
    assert links_of(graph) == {(5, 6): 2, (6, 5): 1}
    assert graph.attributes["size"].tolist() == [1, 2]
    assert graph.labels.name is None


def test_round_trips_and_derived_graphs():
    graph = Graph.from_edges(list("abb"), list("bbc"), [1, 2, 3], nodes=["z"])
    graph = graph.with_attributes(pd.Series({"b": "x", "other": "y"}, name="kind"))
    for copy in (
        Graph.from_networkx(graph.to_networkx()),
        Graph.from_pandas(graph.to_pandas(), nodes=graph.labels),
        Graph.from_scipy(graph.to_scipy(), graph.labels),
        graph.reversed().reversed(),
    ):
        assert links_of(copy) == {("a", "b"): 1, ("b", "b"): 2, ("b", "c"): 3}
        assert copy.labels.tolist() == list("zabc")
    assert Graph.from_networkx(graph.to_networkx()).attributes["kind"].dropna().to_dict() == {
        "b": "x"
    }
    assert links_of(graph.reversed().unweighted()) == {("b", "a"): 1, ("b", "b"): 1, ("c", "b"): 1}
    assert links_of(graph.subgraph(["c", "b"])) == {("b", "b"): 2, ("b", "c"): 3}
    assert graph.subgraph(["c", "b"]).attributes["kind"]["b"] == "x"


def test_undirected_multigraphs_from_networkx():
    graph = Graph.from_networkx(nx.MultiGraph([(1, 2), (1, 2), (2, 2)]))
    assert links_of(graph) == {(1, 2): 2, (2, 1): 2, (2, 2): 1}


def test_a_table_is_read_as_its_file_would_be():
    edges = pd.DataFrame({"source": [1, 2], "target": [2, 1], "year": 2020, "Syn count": [3, 4]})
    assert Graph.from_pandas(edges).links.data.tolist() == [3, 4]
    matrix = pd.DataFrame([[5, 0], [0, 0]], ["a", "b"], ["b", "a"])
    assert links_of(Graph.from_scipy(matrix, ["A", "B"])) == {("A", "B"): 5}


def test_labels_replace_a_tables_repeated_names():
    matrix = pd.DataFrame([[0, 5], [0, 0]], ["x", "x"], ["x", "x"])
    assert links_of(Graph.from_scipy(matrix, ["A", "B"])) == {("A", "B"): 5}


def test_named_weights_are_not_dropped():
    table = pd.DataFrame({"Source": ["a"], "Target": ["b"], "Weight": [3]})
    assert Graph.from_pandas(table).to_scipy().sum() == 3
    with pytest.raises(InputError, match="no edge has the attribute 'count'"):
        Graph.from_networkx(networkx.path_graph(3), weight="count")
