from collections import Counter

import networkx as nx
import numpy as np
import pytest
from helpers.reference import links_of
from scipy import stats

from googlematrix.core import (
    Graph,
    degree_distribution,
    erdos_renyi,
    null_model,
    null_test,
    preferential_attachment,
    rewired,
    shuffled,
)


@pytest.mark.parametrize("model", ["rewired", "shuffled", "erdos_renyi", "preferential_attachment"])
def test_a_seed_fixes_the_graph(model):
    graph = Graph.from_scipy(erdos_renyi(50, 200).links, [f"n{i}" for i in range(50)])
    first, again, other = (null_model(graph, model, seed=seed) for seed in (1, 1, 2))
    assert links_of(first) == links_of(again) != links_of(other)
    assert first.labels.equals(graph.labels)
    assert first.link_count == pytest.approx(200, abs=16)


@pytest.mark.parametrize(
    ("draw", "possible"),
    [
        (lambda seed: rewired(Graph.from_edges([0, 1, 2, 3], [1, 2, 3, 0]), seed=seed), 9),
        (lambda seed: erdos_renyi(3, 2, seed=seed), 15),
        (lambda seed: shuffled(Graph.from_edges([0, 1], [1, 0], [2, 3]), seed=seed), 12),
    ],
)
def test_every_possible_graph_is_equally_likely(draw, possible):
    counts = Counter(frozenset(links_of(draw(seed)).items()) for seed in range(450))
    assert len(counts) == possible
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_preferential_attachment_has_its_known_degrees():
    graph = preferential_attachment(100_000, 3)
    assert degree_distribution(graph, "out").counts.to_dict() == {0: 3, 3: 99_997}
    degrees = np.arange(3, 9)
    shares = degree_distribution(graph).counts.to_numpy()[:6] / 100_000
    assert shares == pytest.approx(24 / (degrees * (degrees + 1) * (degrees + 2)), abs=0.004)


def test_null_test_tells_structure_from_none():
    graph = Graph.from_networkx(nx.cycle_graph(60))
    mutual = null_test(graph, lambda g: g.links.multiply(g.links.T).nnz, samples=39)
    assert (mutual.observed, mutual.p) == (120, 0.05)
    assert mutual.z > 10
    kept = null_test(graph, lambda g: g.link_count, model=shuffled, samples=5)
    assert kept.p == 1
    assert np.isnan(kept.z)
