import numpy as np
import pytest
from helpers.reference import leaky_transitions, links_of

from googlematrix import data
from googlematrix.core import Graph, coordinates, link_lengths, nearest, planted_communities
from googlematrix.core.topology.neighbours import proved_nearest


def test_estimates_are_close_and_the_first_are_exact():
    graph = data.load("cook-2019-male")
    exact = link_lengths(graph).table.set_index(["source", "target"])["length"]
    result = link_lengths(graph, exact=False)
    lengths = result.table.set_index(["source", "target"])["length"]
    assert result.approximate
    assert (lengths / exact - 1).abs().median() < 0.02
    assert lengths[:20].to_numpy() == pytest.approx(exact[lengths.index[:20]].to_numpy(), abs=1e-9)
    assert lengths[:10].to_numpy() == pytest.approx(exact[:10].to_numpy(), abs=1e-9)
    found = nearest(graph, "AVAL", exact=False).table.set_index("node")["distance"]
    assert found.to_dict() == pytest.approx(coordinates(graph).nearest("AVAL", norm=2).to_dict())


def test_rows_marked_exact_are_the_true_first():
    graph = planted_communities(20, 100)
    rows = np.linalg.inv(np.eye(2000) - 0.8 * leaky_transitions(graph.to_scipy().toarray()))
    rows /= rows.sum(axis=1, keepdims=True)
    truth = [np.linalg.norm(rows[u] - rows[v]) for u, v in links_of(graph)]
    table = link_lengths(graph).table
    assert table["exact"].all()
    assert np.allclose(table["length"], sorted(truth, reverse=True), rtol=0, atol=1e-9)
    for norm in (1, 2):
        closest = np.argsort(np.linalg.norm(rows - rows[7], norm, axis=1))[1:11]
        assert nearest(graph, 7, norm=norm, exact=True).table["node"].tolist() == closest.tolist()
    assert not link_lengths(graph, exact=False).table["exact"].any()
    assert not nearest(graph, 7, exact=False).table["exact"].any()


@pytest.mark.parametrize("damping", [0, 0.5, 0.95])
def test_the_bound_rules_out_no_near_node(damping):
    rng = np.random.default_rng(0)
    for _ in range(10):
        weights = rng.random((150, 150)) * (rng.random((150, 150)) < rng.uniform(0.005, 0.05))
        rows = np.linalg.inv(np.eye(150) - damping * leaky_transitions(weights))
        rows /= rows.sum(axis=1, keepdims=True)
        truth = np.sort(np.linalg.norm(rows - rows[0], axis=1))[1:11]
        assert proved_nearest(Graph.from_scipy(weights), 0, 10, damping)[1] == pytest.approx(truth)


def test_nearest_searches_the_surroundings_and_says_so():
    ring = Graph.from_edges(range(300), [*range(1, 300), 0])
    found = nearest(ring, 0, 1, d=0.9)
    assert found.table["node"].tolist() == [1]
    assert found.table["distance"].tolist() == pytest.approx([2 * (1 - 0.9)])
    assert found.approximate and found.searched == 200
