"""Walks with a drift, whose eigenvalues and stationary vectors are hard to get right."""

import numpy as np
import pytest
import scipy.sparse as sp
from helpers.chains import line, line_with_two_wells
from helpers.reference import dense_google, leaky_transitions

from googlematrix.core import ConvergenceError, Graph, erdos_renyi, pagerank, spectrum, structure
from googlematrix.core.spectra import arnoldi, block_pairs


def drifting_line(size):
    return line(np.full(size, 3.0), np.ones(size))


def leaping_line(size):
    """Two steps forward or one back: no scaling makes it symmetric."""
    nodes = np.arange(size)
    targets = np.r_[np.minimum(nodes + 2, size - 1), np.maximum(nodes - 1, 0)]
    return sp.coo_array((np.ones(2 * size), (np.r_[nodes, nodes], targets))).tocsr()


def detailed_balance(weights):
    chances = leaky_transitions(weights.toarray())
    logarithms = np.r_[0, np.cumsum(np.log(np.diag(chances, 1) / np.diag(chances, -1)))]
    scores = np.exp(logarithms - logarithms.max())
    return scores / scores.sum()


@pytest.mark.parametrize(("size", "k"), [(100, None), (100, 5), (700, 5), (2000, 2)])
def test_a_drifting_line_has_its_closed_form(size, k):
    order = np.random.default_rng(0).permutation(size)
    graph = Graph.from_scipy(drifting_line(size)[order][:, order])
    inner = np.sqrt(3) / 2 * np.cos(np.pi * np.arange(1, size) / size)
    found = spectrum(graph, k)
    expected = np.r_[1, inner[np.argsort(-(np.abs(inner) + 1e-12 * inner))]][: len(found.values)]
    assert found.values == pytest.approx(expected, abs=1e-11)
    assert found.errors.max() < 1e-9
    assert found.residuals.max() <= 1e-10
    assert structure(graph).gap == pytest.approx(1 - inner[0], abs=1e-11)


@pytest.mark.parametrize("size", [100, 500])
def test_a_drift_that_is_not_reversible(size):
    weights = leaping_line(size)
    # The reference is scaled by the ratio r that minimises r² + 1/r.
    sources, targets = weights.nonzero()
    scaled = np.zeros((size, size))
    scaled[sources, targets] = 2.0 ** ((sources - targets) / 3) / 2
    exact = np.sort(np.abs(np.linalg.eigvals(scaled)))[::-1][:4]
    found = spectrum(Graph.from_scipy(weights), 4)
    assert np.abs(found.values) == pytest.approx(exact, abs=1e-9)
    assert exact[1] == pytest.approx(3 * 2 ** (1 / 3) / 4, abs=0.002)  # the limit of long lines


def test_a_drift_away_from_a_dangling_node():
    weights = drifting_line(300).tolil()
    weights[0] = 0
    found = spectrum(Graph.from_scipy(weights), 3)
    assert abs(found.values[1]) == pytest.approx(np.sqrt(3) / 2, abs=1e-3)
    assert found.errors.max() < 1e-9


@pytest.mark.parametrize(("size", "dense_up_to"), [(150, 400), (190, 0)])
def test_a_value_that_cannot_be_trusted_is_not_returned(monkeypatch, size, dense_up_to):
    monkeypatch.setattr(block_pairs, "symmetrised", lambda block: None)
    monkeypatch.setattr(block_pairs, "balanced", lambda block: None)
    monkeypatch.setattr(block_pairs, "_ALWAYS_DENSE", dense_up_to)
    monkeypatch.setattr(block_pairs, "MOST_DENSE_NODES", dense_up_to)
    graph = Graph.from_scipy(drifting_line(size))
    with pytest.raises(ConvergenceError, match="eigenvalue 2 cannot be trusted"):
        spectrum(graph, 3, tol=1e-6)
    found = spectrum(graph, 3, tol=1e-6, partial=True)
    assert (found.values.tolist(), found.complete) == ([1], False)


@pytest.mark.parametrize("size", [20, 40, 50])
def test_the_estimate_covers_the_true_error(monkeypatch, size):
    monkeypatch.setattr(block_pairs, "symmetrised", lambda block: None)
    monkeypatch.setattr(block_pairs, "balanced", lambda block: None)
    found = spectrum(Graph.from_scipy(drifting_line(size)))
    exact = np.r_[1, np.sqrt(3) / 2 * np.cos(np.pi * np.arange(1, size) / size)]
    errors = np.abs(found.values[:, None] - exact).min(axis=1)
    assert (errors <= found.errors + 1e-15).all()
    assert found.errors.max() < 1e4 * errors.max()


def test_iteration_estimates_the_condition_number(monkeypatch):
    monkeypatch.setattr(block_pairs, "MOST_DENSE_NODES", 0)
    seen = []
    conditions = arnoldi.krylov_conditions
    monkeypatch.setattr(
        arnoldi, "krylov_conditions", lambda *given: seen.append(conditions(*given)) or seen[-1]
    )
    weights = erdos_renyi(800, 4000, seed=1).to_scipy().toarray()
    spectrum(Graph.from_scipy(weights), 10, vectors=False)
    values, right = np.linalg.eig(dense_google(weights, 1).T)
    exact = np.linalg.norm(np.linalg.inv(right), axis=1)[np.argsort(-np.abs(values))]
    ratios = np.sort(seen[-1]) / np.sort(exact[: len(seen[-1])])
    assert ((ratios > 1 / 4) & (ratios < 4)).all()


def test_a_repeated_zero_is_no_leading_value():
    words = np.repeat(np.arange(64), 2)
    de_bruijn = Graph.from_edges(words, (2 * words + np.tile([0, 1], 64)) % 64)
    found = spectrum(de_bruijn)
    assert (np.abs(found.values[1:]) <= found.errors[1:]).all()
    assert found.gap == 1


@pytest.mark.parametrize(("size", "middle"), [(60, 30), (200, 100), (200, 99), (900, 300)])
def test_the_first_vector_is_p_on_a_line_that_drifts_to_both_ends(size, middle):
    weights = line_with_two_wells(size, middle)
    exact = detailed_balance(weights)
    graph = Graph.from_scipy(weights)
    for k in (1, 4):
        first = spectrum(graph, k).vectors[0].to_numpy().real
        assert np.abs(first / first.sum() - exact).sum() < 1e-9
    assert pagerank(graph, alpha=1).scores.to_numpy() == pytest.approx(exact, abs=1e-10)
