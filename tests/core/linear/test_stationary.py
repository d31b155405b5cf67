from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from helpers.reference import (
    dense_google,
    dense_stationary,
    distance,
    exact_stationary,
    from_lists,
    random_weights,
)

from googlematrix.core import ConvergenceError, Graph, InputError, erdos_renyi, pagerank
from googlematrix.core.linear import stationary


def wild_chains():
    yield np.diag([1e-37, 1e-22, 1e-17, 1e-32, 1e40, 1e7, 1e38], 1) + np.diag(
        [1e-40, 1e-34, 1e17, 1, 1e-33, 1e-16, 1e-11], -1
    )
    rng = np.random.default_rng(0)
    for trial in range(150):
        size = int(rng.integers(3, 9))
        pattern = np.eye(size, k=1) + np.eye(size, k=-1)
        pattern += (rng.random((size, size)) < 0.15) * (trial % 2)
        yield pattern * 10.0 ** rng.integers(-40, 41, (size, size))


def test_undamped_on_random_graphs():
    rng = np.random.default_rng(3)
    unique = 0
    for _ in range(200):
        weights = random_weights(rng, most=20)
        teleport = np.eye(len(weights))[0] if rng.random() < 0.3 else None
        google = dense_google(weights, 1, teleport)
        classes = nx.number_attracting_components(nx.DiGraph(google > 0))
        if classes > 1:
            with pytest.raises(InputError, match=f"has {classes} closed classes"):
                pagerank(Graph.from_scipy(weights), alpha=1, teleport=teleport)
        else:
            unique += 1
            ranking = pagerank(Graph.from_scipy(weights), alpha=1, teleport=teleport)
            assert distance(ranking, dense_stationary(google)) < 1e-9
            assert ranking.error_bound <= 1e-10
    assert 50 < unique < 190


def test_undamped_periodic_chain_with_a_transient_node():
    graph = from_lists({"in": ["a"], "a": ["b", "c"], "b": ["a"], "c": ["a"]})
    assert pagerank(graph, alpha=1).scores.tolist() == pytest.approx([0, 0.5, 0.25, 0.25])


@pytest.mark.parametrize("forward", [1.0, 1.5])
def test_undamped_slowly_mixing_chain(forward):
    size = 5000
    weights = sp.diags_array([np.ones(size - 1), np.full(size - 1, forward)], offsets=[-1, 1])
    exact = weights.sum(axis=1) * forward ** (np.arange(size) - size)  # detailed balance
    ranking = pagerank(Graph.from_scipy(weights), alpha=1)
    assert distance(ranking, exact / exact.sum()) <= ranking.error_bound <= 1e-10


@pytest.mark.parametrize("bridge", [1e-11, 1e-40])
def test_undamped_halves_that_barely_touch(bridge):
    weights = np.kron(np.eye(2), np.ones((15, 15)))
    weights[0, 15] = bridge
    weights[15, 0] = 3 * bridge
    scores = pagerank(Graph.from_scipy(weights), alpha=1).scores
    assert scores[:15].sum() == pytest.approx(0.75, abs=1e-9)


def test_undamped_long_path_whose_end_jumps_anywhere():
    nodes = np.arange(20_000)
    ranking = pagerank(Graph.from_edges(nodes[:-1], nodes[1:]), alpha=1)
    assert distance(ranking, (nodes + 1) / (nodes + 1).sum()) <= ranking.error_bound <= 1e-10


@pytest.mark.parametrize("tiny_chain", [0, 20], ids=["solver first", "state reduction"])
def test_the_undamped_bound_is_true_in_exact_arithmetic(monkeypatch, tiny_chain):
    monkeypatch.setattr(stationary, "_TINY_CHAIN", tiny_chain)
    for weights in wild_chains():
        ranking = pagerank(Graph.from_scipy(weights), alpha=1)
        pairs = zip(ranking.scores, exact_stationary(weights), strict=True)
        error = sum(abs(Fraction(ours) - exact) for ours, exact in pairs)
        assert error <= ranking.error_bound <= 1e-10


def test_a_large_chain_that_cannot_be_proved_is_an_error():
    half = erdos_renyi(3000, 60_000, seed=0).to_scipy()
    weights = sp.block_diag([half, half]).tolil()
    weights[0, 3000] = 1e-40
    weights[3000, 0] = 3e-40
    with pytest.raises(ConvergenceError, match="mixes too slowly"):
        pagerank(Graph.from_scipy(weights), alpha=1)
