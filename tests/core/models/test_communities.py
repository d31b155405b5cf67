import numpy as np
import pandas as pd
import pytest
from helpers.reference import from_lists

from googlematrix import data
from googlematrix.core import (
    Graph,
    common_ancestry,
    erdos_renyi,
    planted_communities,
    preferential_attachment,
    rewired,
)


def dense_with_hubs():
    rng = np.random.default_rng(0)
    return Graph.from_scipy(1.0 * (rng.random((120, 120)) < np.outer(*rng.pareto(1, (2, 120))) / 4))


@pytest.mark.parametrize(
    ("count", "size", "mixing"),
    [
        (2, 100, 0),
        (2, 100, 0.1),
        (2, 500, 0.1),
        (3, 20, 0.1),
        (5, 40, 0.1),
        (5, 40, 0.25),
        (10, 100, 0.1),
        (10, 100, 0.3),
        (40, 15, 0.1),
        (20, 100, 0.2),
    ],
)
def test_planted_groups_are_found(count, size, mixing):
    for seed in range(2):
        graph = planted_communities(count, size, mixing=mixing, seed=seed)
        found = common_ancestry(graph).groups
        table = pd.crosstab(found[found >= 0], graph.attributes["community"])
        assert len(table) == table.idxmax(axis=1).nunique() == count
        assert table.max(axis=1).sum() > 0.85 * graph.node_count


def test_a_small_group_stands_out_of_noise():
    links = erdos_renyi(500, 4000).to_scipy().toarray()
    links[100:130, :15] = 1
    (members,) = common_ancestry(Graph.from_scipy(links)).members
    assert set(members) <= set(range(17))
    assert len(members) >= 12


@pytest.mark.parametrize(
    "make",
    [
        lambda: planted_communities(5, 40),
        lambda: planted_communities(3, 6, links_per_node=3),
        lambda: preferential_attachment(200, 3),
        lambda: data.load("witvliet-2021-1"),
        dense_with_hubs,
    ],
)
def test_rewired_graphs_have_no_groups(make):
    graph = make()
    for seed in range(20):
        assert common_ancestry(rewired(graph, seed=seed)).members == []


def test_common_ancestry_finds_planted_groups_and_none_in_noise():
    graph = planted_communities(4, 50, links_per_node=25, mixing=0.1)
    found = common_ancestry(graph)
    assert sorted(map(list, found.members)) == np.arange(200).reshape(4, 50).tolist()
    assert (
        found.agreement(common_ancestry(planted_communities(4, 50, links_per_node=25, seed=1)))
        > 0.95
    )
    assert (common_ancestry(erdos_renyi(200, 5000)).groups >= 0).mean() < 0.1


def test_common_ancestry_with_a_threshold():
    graph = from_lists({1: "abc", 2: "ab", 3: "cd"})
    assert common_ancestry(graph, list("abcd"), threshold=1).groups.tolist() == [0, 0, -1, -1]
    assert common_ancestry(graph, list("abcd"), threshold=0).groups.tolist() == [0] * 4
