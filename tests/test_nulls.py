from collections import Counter
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from reference import links_of, random_weights
from scipy import stats

from googlematrix.core import (
    Graph,
    degree_distribution,
    element_distribution,
    erdos_renyi,
    null_model,
    null_test,
    preferential_attachment,
    rewired,
    shuffled,
)
from googlematrix.core.models.distributions import _distribution


@pytest.mark.parametrize("model", ["rewired", "shuffled", "erdos_renyi", "preferential_attachment"])
def test_a_seed_fixes_the_graph(model):
    graph = Graph.from_scipy(erdos_renyi(50, 200).links, [f"n{i}" for i in range(50)])
    first, again, other = (null_model(graph, model, seed=seed) for seed in (1, 1, 2))
    assert links_of(first) == links_of(again) != links_of(other)
    assert first.labels.equals(graph.labels)
    assert first.link_count == pytest.approx(200, abs=16)


def test_rewiring_keeps_degrees_loops_and_each_nodes_weights():
    rng = np.random.default_rng(0)
    for seed in range(40):
        before = random_weights(rng, most=80)
        after = rewired(Graph.from_scipy(before), seed=seed).to_scipy().toarray()
        assert np.array_equal(np.sort(before), np.sort(after))
        assert np.array_equal((before > 0).sum(axis=0), (after > 0).sum(axis=0))
        assert np.array_equal(np.diag(before), np.diag(after))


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


def test_exponents_of_known_laws_are_recovered():
    rng = np.random.default_rng(0)
    degrees = np.minimum(rng.zipf(2.5, 20_000), 20_000)
    links = sp.csr_array(
        (
            np.ones(degrees.sum()),
            np.concatenate([*map(np.arange, degrees)]),
            np.r_[0, degrees.cumsum()],
        ),
        (20_000,) * 2,
    )
    tail = degree_distribution(Graph.from_scipy(links), "out").tail
    assert (tail.exponent, tail.last) == (pytest.approx(2.5, abs=3 * tail.error), degrees.max())
    star = Graph.from_edges(np.zeros(20_000, int), np.arange(20_000), 1 + rng.pareto(2, 20_000))
    tail = element_distribution(star).tail
    assert tail.exponent == pytest.approx(3, abs=3 * tail.error)
    assert degree_distribution(Graph.from_edges([], [], nodes=[1])).tail is None


def test_null_test_tells_structure_from_none():
    graph = Graph.from_networkx(nx.cycle_graph(60))
    mutual = null_test(graph, lambda g: g.links.multiply(g.links.T).nnz, samples=39)
    assert (mutual.observed, mutual.p) == (120, 0.05)
    assert mutual.z > 10
    kept = null_test(graph, lambda g: g.link_count, model=shuffled, samples=5)
    assert kept.p == 1
    assert np.isnan(kept.z)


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


@pytest.mark.parametrize("exponent", [-1, 0.5, 1.0001, 1.5, 3])
def test_the_fit_of_elements_respects_the_upper_limit(exponent):
    uniform = np.random.default_rng(0).random(20_000)
    low = 0.01 ** (1 - exponent)
    sample = (low + uniform * (1 - low)) ** (1 / (1 - exponent))
    found = _distribution(sample, "x", 0.01, whole=False)
    assert found.tail.exponent == pytest.approx(exponent, abs=3 * found.tail.error)
    assert found.tail.error == pytest.approx(1 / np.log(sample).std() / 20_000**0.5, rel=0.05)
    assert found.tail.distance < 0.012
    assert (found.fitted - found.at_least).abs().max() < 0.012


@pytest.mark.parametrize(("exponent", "last"), [(0.5, 30), (1.5, 100), (1.2, 200_000)])
def test_the_fit_of_degrees_respects_the_upper_limit(exponent, last):
    values = np.arange(1, last + 1)
    chances = values**-exponent / (values**-exponent).sum()
    sample = np.random.default_rng(0).choice(values, 20_000, p=chances)
    tail = _distribution(sample, "x", 1, whole=True).tail
    assert tail.exponent == pytest.approx(exponent, abs=3 * tail.error)
    assert tail.distance < 0.012
