import json

import numpy as np
import pandas as pd
import pytest
from helpers.reference import dense_google, dense_stationary, talk_graph

from googlematrix.core import Graph, InputError
from googlematrix.report.explorer import panels
from googlematrix.report.explorer.answers import Answers
from googlematrix.report.explorer.document import as_json


def asker(graph, **options):
    """Asks as the page does: with text for parameters, and through JSON."""
    settings = {"title": "", "node": None, "k": 4, "count": 60, "colour_by": None} | options
    answers = Answers(graph, **settings)

    def ask(question, **parameters):
        texts = {name: str(value) for name, value in parameters.items()}
        return json.loads(as_json(answers.ask(question, texts)))

    return ask


def labels_of(answer):
    return [answer["described"][str(node)]["label"] for node in answer["nodes"]]


def ring(labels):
    return Graph.from_edges(labels, [*labels[1:], labels[0]])


@pytest.mark.parametrize("direction", [0, 1])
def test_drawn_links_keep_the_graphs_own_direction(direction):
    graph = talk_graph()
    view = asker(graph)("view", node=4, reversed=direction)
    assert labels_of(view)[0] == "4"
    nodes = np.array(view["nodes"])
    assert len(view["sources"]) >= len(nodes) - 1
    assert graph.to_scipy().toarray()[nodes[view["sources"]], nodes[view["targets"]]].all()
    assert {graph.labels[node] for node, _ in view["outgoing"]} == {2, 5, 6}
    assert {graph.labels[node] for node, _ in view["incoming"]} == {2}
    distances = [distance for _, distance in view["nearest"]]
    assert distances == sorted(distances)


def test_a_link_that_goes_both_ways_is_drawn_both_ways():
    weights = np.random.default_rng(0).random((20, 20))
    view = asker(Graph.from_scipy(weights))("view", node=0)
    drawn = set(zip(view["sources"], view["targets"], strict=True))
    assert 0 < len(drawn) < 20 * 19
    assert drawn == {(target, source) for source, target in drawn}


def test_nodes_are_described_by_both_rankings():
    graph = talk_graph()
    described = asker(graph)("plane")["described"].values()
    weights = graph.to_scipy().toarray()
    for name, links in (("pagerank", weights), ("cheirank", weights.T)):
        truth = dense_stationary(dense_google(links, 0.85))
        np.testing.assert_allclose([node[name] for node in described], truth, rtol=1e-3)


@pytest.mark.parametrize(
    ("node", "direction", "words"),
    [("c", 0, "is a leaf"), ("a", 1, "No link leads"), ("z", 0, "no links"), ("b", 0, "1 other")],
)
def test_a_small_map_is_explained(node, direction, words):
    graph = Graph.from_edges(["a", "b"], ["b", "c"], nodes=["z"])
    assert words in asker(graph)("view", node=node, reversed=direction)["message"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("eire", ["%C3%89ire"]),
        ("ÉIRE", ["%C3%89ire"]),
        ("%C3%89", ["%C3%89ire", "New_York"]),
        ("new york", ["New_York"]),
        ("york", ["york", "York", "Yorks", "New_York", "Oyork"]),
        (".*", []),
    ],
)
def test_search_forgives_spelling_and_puts_the_best_first(typed, expected):
    graph = ring(["Oyork", "New_York", "Yorks", "York", "york", "%C3%89ire"])
    assert labels_of(asker(graph)("search", text=typed)) == expected


def test_an_address_may_spell_a_label_loosely_unless_that_is_ambiguous():
    ask = asker(ring(["New_York", "Bath", "bath"]))
    assert labels_of(ask("view", node="new york"))[0] == "New_York"
    assert labels_of(ask("view", node="bath"))[0] == "bath"
    with pytest.raises(InputError, match="no node 'BATH'; did you mean 'Bath' or 'bath'"):
        ask("view", node="BATH")


@pytest.mark.parametrize("labels", [[(0, 1), (1, 0)], [1.5, 2.5], ["a", 7], ["", "שלום"], [5, 0]])
def test_any_label_can_be_a_centre(labels):
    ask = asker(ring(labels))
    for label in labels:
        assert labels_of(ask("view", node=label))[0] == str(label)


def test_attributes_of_every_kind_become_json():
    columns = {
        "size": [0.5, np.nan, np.inf],
        "layer": pd.array([3, None, 3], "Int64"),
        "kind": pd.Categorical(["x", "y", "y"]),
        "old": [True, False, True],
        "none": [None] * 3,
    }
    ask = asker(ring(["a", "b", "c"]).with_attributes(columns))
    about = ask("about")
    assert [each["kind"] for each in about["attributes"]] == ["number", *["groups"] * 3, "text"]
    assert (about["colourBy"], about["attributes"][2]["values"]) == ("kind", ["y", "x"])
    assert [node["attributes"] for node in ask("plane")["described"].values()] == [
        [0.5, "3", "x", "True", None],
        [None, None, "y", "False", None],
        [None, "3", "y", "True", None],
    ]


def test_the_spectrum_of_a_ring_is_the_roots_of_unity():
    found = asker(ring([0, 1, 2, 3]))("spectrum")
    assert {complex(each["real"], each["imag"]) for each in found["values"]} == {1, 1j, -1, -1j}
    assert [share for _, share in found["values"][1]["carriers"]] == [0.5] * 4
    assert (found["floor"], found["message"]) == (0, "")


def test_a_bounded_spectrum_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(panels, "_MOST_NODES_OF_A_WHOLE_SPECTRUM", 4)
    monkeypatch.setattr(panels, "_LEADING_VALUES", 3)
    found = asker(talk_graph())("spectrum")
    moduli = np.sort(abs(np.linalg.eigvals(dense_google(talk_graph().to_scipy().toarray(), 1))))
    assert found["floor"] == pytest.approx(moduli[-3], abs=1e-5)
    assert "only the 3 of largest modulus" in found["message"]
    monkeypatch.setattr(panels, "_LINK_VISITS", 1)
    assert "too large" in asker(talk_graph())("spectrum")["message"]


def test_the_density_of_a_large_plane_has_a_row_for_each_range_of_cheirank():
    # The hub has K = 1, and the last K*.
    plane = asker(Graph.from_edges(range(1, 2000), [0] * 1999))("plane")
    assert (np.sum(plane["density"]), plane["density"][-1][0]) == (2000, 1)
    assert 0 in plane["nodes"]


def test_a_path_through_another_node_is_a_hidden_link():
    graph = Graph.from_edges(list("abcdefgd"), list("bcdefgdg"))
    reduced = asker(graph)("reduced", nodes="2,0")
    assert labels_of(reduced) == ["c", "a"]
    assert [link[:2] for link in reduced["hidden"]] == [[1, 0]]
    np.testing.assert_allclose(np.sum(reduced["total"], axis=1), 1, atol=1e-3)


@pytest.mark.parametrize(
    ("question", "parameters", "cause"),
    [
        ("view", {"k": "nan"}, "k must be"),
        ("view", {"k": 33}, "at most 32"),
        ("view", {"count": "many"}, "2 to 200 nodes"),
        ("view", {"count": 201}, "2 to 200 nodes"),
        ("view", {"reversed": "yes"}, "0 or 1"),
        ("reduced", {"nodes": "1,1"}, "2 to 20 nodes"),
        ("reduced", {"nodes": ",".join(map(str, range(21)))}, "2 to 20 nodes"),
        ("reduced", {"nodes": "0,-1"}, "no node number -1"),
        ("reduced", {"nodes": "0,x"}, "no node number 'x'"),
    ],
)
def test_bad_questions_are_refused(question, parameters, cause):
    with pytest.raises(InputError, match=cause):
        asker(talk_graph())(question, **parameters)
