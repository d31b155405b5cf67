"""Walks with a drift, whose eigenvalues and stationary vectors are hard to get right."""

from fractions import Fraction

import numpy as np
import pytest
import scipy.sparse as sp
from reference import dense_google, exact_stationary, leaky_transitions

from googlematrix.core import ConvergenceError, Graph, erdos_renyi, pagerank, spectrum, structure
from googlematrix.core.linear import stationary
from googlematrix.core.linear.solver import Solver
from googlematrix.core.spectra import arnoldi
from googlematrix.core.spectra import block_pairs as diagonal


def line(right, left):
    """Each node's weights to the right and to the left; a step off either end is a loop."""
    loops = np.zeros(len(right))
    loops[0] = left[0]
    loops[-1] = right[-1]
    return sp.diags_array([left[1:], loops, right[:-1]], offsets=[-1, 0, 1]).tocsr()


def drifting_line(size):
    return line(np.full(size, 3.0), np.ones(size))


def line_with_two_wells(size, middle):
    leftward = np.arange(size) < middle
    return line(np.where(leftward, 1.0, 3.0), np.where(leftward, 3.0, 1.0))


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
    monkeypatch.setattr(diagonal, "symmetrised", lambda block: None)
    monkeypatch.setattr(diagonal, "balanced", lambda block: None)
    monkeypatch.setattr(diagonal, "_ALWAYS_DENSE", dense_up_to)
    monkeypatch.setattr(diagonal, "MOST_DENSE_NODES", dense_up_to)
    graph = Graph.from_scipy(drifting_line(size))
    with pytest.raises(ConvergenceError, match="eigenvalue 2 cannot be trusted"):
        spectrum(graph, 3, tol=1e-6)
    found = spectrum(graph, 3, tol=1e-6, partial=True)
    assert (found.values.tolist(), found.complete) == ([1], False)


@pytest.mark.parametrize("size", [20, 40, 50])
def test_the_estimate_covers_the_true_error(monkeypatch, size):
    monkeypatch.setattr(diagonal, "symmetrised", lambda block: None)
    monkeypatch.setattr(diagonal, "balanced", lambda block: None)
    found = spectrum(Graph.from_scipy(drifting_line(size)))
    exact = np.r_[1, np.sqrt(3) / 2 * np.cos(np.pi * np.arange(1, size) / size)]
    errors = np.abs(found.values[:, None] - exact).min(axis=1)
    assert (errors <= found.errors + 1e-15).all()
    assert found.errors.max() < 1e4 * errors.max()


def test_iteration_estimates_the_condition_number(monkeypatch):
    monkeypatch.setattr(diagonal, "MOST_DENSE_NODES", 0)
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


@pytest.mark.parametrize("tiny_chain", [0, 20], ids=["solver first", "state reduction"])
def test_the_undamped_bound_is_true_in_exact_arithmetic(monkeypatch, tiny_chain):
    monkeypatch.setattr(stationary, "_TINY_CHAIN", tiny_chain)
    for weights in wild_chains():
        ranking = pagerank(Graph.from_scipy(weights), alpha=1)
        pairs = zip(ranking.scores, exact_stationary(weights), strict=True)
        error = sum(abs(Fraction(ours) - exact) for ours, exact in pairs)
        assert error <= ranking.error_bound <= 1e-10


def test_the_solver_proves_nothing_about_walks_that_outlast_its_precision():
    weights = line_with_two_wells(200, 100).tolil()
    weights[0] = 0
    with pytest.raises(ConvergenceError):
        Solver(weights.tocsr(), 1).solve(np.ones((1, 200)), 1e-6)


def test_a_large_chain_that_cannot_be_proved_is_an_error():
    half = erdos_renyi(3000, 60_000, seed=0).to_scipy()
    weights = sp.block_diag([half, half]).tolil()
    weights[0, 3000] = 1e-40
    weights[3000, 0] = 3e-40
    with pytest.raises(ConvergenceError, match="mixes too slowly"):
        pagerank(Graph.from_scipy(weights), alpha=1)
