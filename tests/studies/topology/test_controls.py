import numpy as np
import pytest

from googlematrix import data
from googlematrix.core import Graph, erdos_renyi, planted_communities, rewired
from googlematrix.studies import topology
from googlematrix.studies.sections import map_controls
from googlematrix.studies.sections.map_controls import measure_shortcuts, rewired_copy

PLANTED = planted_communities(8, 12, links_per_node=5, mixing=0.08)


def undirected(graph):
    links = graph.to_scipy()
    return Graph.from_scipy(links + links.T).unweighted()


def test_planted_communities_are_discovered():
    report = topology.run(PLANTED)
    assert report.discoveries == [
        "Is it a small world?",
        "Do nodes of one class lie together?",
        "Are there shortcuts?",
    ]
    shortcuts = report.tables["shortcuts"].query("shortcut")
    community = PLANTED.attributes["community"]
    ends = [community[shortcuts[end]].to_numpy() for end in ("source", "target")]
    assert (ends[0] != ends[1]).mean() > 0.9


@pytest.mark.parametrize(
    "graph", [rewired(PLANTED), undirected(erdos_renyi(80, 240))], ids=["rewired", "undirected"]
)
def test_a_structureless_network_gives_no_discovery(graph):
    report = topology.run(graph)
    assert report.discoveries == []
    assert any("no evidence of shortcuts" in finding for finding in report.findings)


def test_a_leaf_a_trap_and_a_loop_change_no_shortcut():
    graph = erdos_renyi(40, 240)
    sources, targets, _ = graph.to_edges()
    added = np.array([(0, 40), (1, 40), (2, 41), (41, 42), (42, 41), (3, 3)])
    spoiled = Graph.from_edges(
        np.append(sources, added[:, 0]), np.append(targets, added[:, 1]), nodes=range(43)
    )
    plain = measure_shortcuts(graph.unweighted(), 4, 0).table
    assert measure_shortcuts(spoiled.unweighted(), 4, 0).table.equals(plain)


def test_the_worms_longest_links_share_no_single_node():
    core, is_cut = map_controls.strong_core(data.load("varshney-2011"))
    longest = map_controls.coordinates(core).lengths(1).head(10)
    assert "DD06" not in core.labels
    assert not is_cut
    assert longest[["source", "target"]].stack().value_counts().max() <= 3


def test_a_large_core_is_cut(monkeypatch):
    monkeypatch.setattr(map_controls, "MOST_CORE_NODES", 50)
    core, is_cut = map_controls.strong_core(erdos_renyi(100, 1000))
    assert is_cut
    assert 40 < core.node_count <= 50


def test_a_copy_of_an_undirected_network_is_undirected_with_the_same_strengths():
    graph = undirected(erdos_renyi(80, 240))
    links = rewired_copy(graph, np.random.SeedSequence(0)).to_scipy().toarray()
    original = graph.to_scipy().toarray()
    np.fill_diagonal(original, 0)
    assert (links == links.T).all()
    assert (links.sum(axis=1) == original.sum(axis=1)).all()
    assert (links != original).any()


def test_a_copy_keeps_nearly_all_mutual_and_one_way_links():
    mixed = undirected(erdos_renyi(200, 300)).to_scipy() + erdos_renyi(200, 400, seed=1).to_scipy()
    graph = Graph.from_scipy(mixed)
    copy = rewired_copy(graph, np.random.SeedSequence(0))
    before, after = (each.to_scipy().toarray() > 0 for each in (graph, copy))
    assert after.sum() == pytest.approx(before.sum(), rel=0.05)
    assert (after & after.T).sum() == pytest.approx((before & before.T).sum(), rel=0.05)
