from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers.reference import links_of, random_weights
from scipy import stats

from googlematrix.core import Graph, erdos_renyi, rewired


def test_rewiring_keeps_degrees_loops_and_each_nodes_weights():
    rng = np.random.default_rng(0)
    for seed in range(40):
        before = random_weights(rng, most=80)
        after = rewired(Graph.from_scipy(before), seed=seed).to_scipy().toarray()
        assert np.array_equal(np.sort(before), np.sort(after))
        assert np.array_equal((before > 0).sum(axis=0), (after > 0).sum(axis=0))
        assert np.array_equal(np.diag(before), np.diag(after))


@pytest.mark.parametrize("links", ["01 12 20", "01 12 20 30 31 32", "01 02 12 23 30 31"])
def test_rewiring_is_uniform_over_all_graphs_with_the_degrees(links):
    def degrees(pairs):
        return [sorted(ends) for ends in zip(*pairs, strict=True)]

    pairs = [tuple(link) for link in links.split()]
    candidates = combinations(permutations("0123", 2), len(pairs))
    possible = {frozenset(each) for each in candidates if degrees(each) == degrees(pairs)}
    graph = Graph.from_edges(*map(list, zip(*pairs, strict=True)))
    counts = Counter(frozenset(links_of(rewired(graph, seed=seed))) for seed in range(400))
    assert set(counts) == possible
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_a_dense_graph_forgets_its_start():
    gaps = erdos_renyi(40, 120).to_scipy().toarray()
    after = rewired(Graph.from_scipy(1 - np.eye(40) - gaps)).to_scipy().toarray()
    assert (after[gaps > 0] == 0).mean() < 0.25
