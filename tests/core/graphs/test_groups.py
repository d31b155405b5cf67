import json
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

from googlematrix.core import Graph, InputError
from googlematrix.core.graphs.annotated import annotated
from googlematrix.core.graphs.groups import NO_GROUP, groups_of

CHAIN = Graph.from_edges(list("abc"), list("bcd"), [1, 2, 3]).with_attributes(
    {"class": list("xxyy"), "side": list("LLRR"), "age": [1, 2, 3, 4]}
)


@pytest.mark.parametrize("seed", range(4))
def test_links_between_groups_are_the_dense_sums(seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(0, 4, (30, 30)).astype(float)
    groups = rng.integers(0, 5, 30)
    graph = Graph.from_scipy(weights).reversed().grouped(dict(enumerate(groups)))
    membership = groups[:, None] == graph.labels.to_numpy()
    assert np.array_equal(graph.to_scipy().toarray(), membership.T @ weights.T @ membership)
    assert graph.attributes["members"].tolist() == membership.sum(axis=0).tolist()


def test_groups_keep_the_attributes_that_their_members_share():
    assert CHAIN.grouped("class").attributes.loc["y"].to_dict() == {
        "class": "y",
        "side": "R",
        "members": 2,
    }


def test_nodes_without_a_group_form_one():
    with pytest.warns(UserWarning, match="missing for 2 of 4 nodes"):
        assert groups_of(CHAIN, {"a": 1, "b": 2}).tolist() == ["1", "2", NO_GROUP, NO_GROUP]
    with pytest.warns(UserWarning, match="missing for 1 of 4 nodes"):
        merged = CHAIN.grouped({"a": "x", "b": "x", "c": "y", "d": ""})
    assert merged.links.sum() == CHAIN.links.sum()


def test_relabelling_keeps_links_and_attributes():
    renamed = CHAIN.relabelled({"a": "b", "b": "a"})
    assert renamed.labels.tolist() == list("bacd")
    assert renamed.attributes.at["b", "age"] == 1
    assert Graph.from_edges(["%C3%89ire"], ["x"]).relabelled(unquote).labels[0] == "Éire"


def test_weak_links_go_and_nodes_stay():
    strong = CHAIN.without_weak_links(2)
    assert (strong.node_count, strong.to_pandas()["weight"].tolist()) == (4, [2, 3])
    assert CHAIN.link_count == 3


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("grouped", "Clas", "did you mean 'class'"),
        ("grouped", "weight", "there are 'class', 'side', 'age'"),
        ("grouped", {"q": 1}, "none of its labels"),
        ("grouped", list("xxyy"), "not a list"),
        ("relabelled", {"a": "b", "c": "e"}, "'a' and 'b' would both be named 'b'"),
        ("without_weak_links", 4, "the heaviest weighs 3"),
        ("without_weak_links", np.nan, "at least 0"),
    ],
)
def test_refusals(method, argument, message):
    with pytest.raises(InputError, match=message):
        getattr(CHAIN, method)(argument)


def test_a_derived_graph_records_each_step():
    graph = CHAIN.subgraph(list("bcd")).without_weak_links(3).grouped("class").relabelled(str.upper)
    assert json.loads(json.dumps(graph.provenance["changes"])) == [
        {"method": "subgraph", "nodes": list("bcd"), "nodes_before": 4, "links_before": 3},
        {"method": "without_weak_links", "min_weight": 3, "nodes_before": 3, "links_before": 2},
        {"method": "grouped", "by": "class", "nodes_before": 3, "links_before": 1},
        {"method": "relabelled", "names": "upper", "nodes_before": 2, "links_before": 1},
    ]


def test_an_attribute_never_replaces_a_result():
    table = annotated(pd.DataFrame({"age": [9, 8]}, ["c", "a"]), CHAIN.attributes)
    assert table[["age", "age (attribute)"]].to_numpy().tolist() == [[9, 3], [8, 1]]


@pytest.mark.parametrize("others", [0, 5000])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Frnace", "France"),
        ("FRANCE", "France"),
        ("united kingdom", "United_Kingdom"),
        ("Édouard Manet", "%C3%89douard_Manet"),
        ("Eire", "%C3%89ire"),
        ("Z%C3%BCrich", "Zürich"),
    ],
)
def test_a_misspelt_node_gets_a_suggestion(typed, meant, others):
    labels = ["France", "United_Kingdom", "%C3%89douard_Manet", "%C3%89ire", "Zürich"]
    labels += [f"page {number}" for number in range(others)]
    graph = Graph.from_edges(labels, labels)
    with pytest.raises(InputError, match=f"did you mean '{meant}'\\?"):
        graph.positions([typed])
    with pytest.raises(InputError, match=r"there is no node 'Qwzx'$"):
        graph.positions(["Qwzx"])
