"""Sensitivity, response and ImpactRank, against dense algebra and finite differences."""

from fractions import Fraction

import numpy as np
import pytest
from helpers.reference import (
    RING,
    dense_google,
    dense_stationary,
    exact_pagerank,
    random_weights,
    talk_graph,
)

from googlematrix.core import (
    Graph,
    InputError,
    impact_rank,
    reduced_matrix,
    response,
    sensitivity,
)

DENSE_ROUNDING = 1e-12


def cases(alpha, count=12):
    """Random weights with a link of theirs. At α = 1, all nodes can reach the first."""
    rng = np.random.default_rng(5)
    for trial in range(count):
        weights = random_weights(rng)
        if len(weights) < 3 or not weights.any():
            continue
        if alpha == 1:
            weights[weights.any(axis=1), 0] += 1
        teleport = rng.random(len(weights)) + 0.1 if trial % 2 else None
        yield weights, teleport, rng.choice(np.argwhere(weights)).tolist()


def dense_shift(google, push):
    return np.linalg.solve((np.eye(len(google)) - google + dense_stationary(google)).T, push)


def dense_sensitivity(weights, alpha, teleport, source, target):
    """By a complex step, which is a finite difference that loses no digits."""
    nudged = weights.astype(complex)
    nudged[source, target] *= 1 + 1e-30j
    scores = dense_stationary(dense_google(nudged, alpha, teleport))
    return scores.imag * 1e30, scores.real


@pytest.mark.parametrize("tol", [1e-3, 1e-12])
@pytest.mark.parametrize("alpha", [0, 0.85, 0.99, 1])
def test_sensitivity_is_within_its_bounds(alpha, tol):
    for weights, teleport, link in cases(alpha):
        graph = Graph.from_scipy(weights)
        found = sensitivity(graph, *link, alpha=alpha, teleport=teleport, tol=tol)
        changes, scores = dense_sensitivity(weights, alpha, teleport, *link)
        known = found.values.notna().to_numpy()
        assert known[scores > 2 * tol].all()
        misses = np.abs(found.values[known] - changes[known] / scores[known])
        assert (misses <= found.errors[known] + DENSE_ROUNDING).all()
        assert found.error_bound < 1e-6 or tol > 1e-12 or alpha == 1


def test_sensitivity_bound_holds_to_the_last_digit():
    weights = talk_graph().to_scipy().toarray()
    delta = Fraction(1, 10**40)
    nudged = weights.astype(object)
    nudged[3, 4] = 1 + delta
    pairs = zip(exact_pagerank(nudged, 0.85), exact_pagerank(weights, 0.85), strict=True)
    exact = [float((after / before - 1) / delta) for after, before in pairs]
    found = sensitivity(talk_graph(), 4, 5, tol=1e-14)
    assert (np.abs(found.values - exact) <= found.errors).all()
    assert found.error_bound < 1e-11
    assert found.table()["sensitivity"].abs().is_monotonic_decreasing


@pytest.mark.parametrize("tol", [1e-5, 1e-10])
def test_sensitivity_of_a_reduced_matrix(tol):
    rng = np.random.default_rng(2)
    weights = (rng.random((200, 200)) < 0.02) * rng.random((200, 200))
    google = dense_google(weights, 0.85)
    outside = np.linalg.solve(np.eye(175) - google[25:, 25:], google[25:, :25])
    exact = google[:25, :25] + google[:25, 25:] @ outside
    changes, scores = dense_sensitivity(exact, 1, None, 3, 7)
    found = sensitivity(reduced_matrix(Graph.from_scipy(weights), range(25), tol=tol), 3, 7)
    assert (np.abs(found.values - changes / scores) <= found.errors).all()
    assert found.error_bound < 1e4 * tol


@pytest.mark.parametrize("tol", [1e-3, 1e-10])
@pytest.mark.parametrize("alpha", [0, 0.85, 0.99, 1])
def test_response_is_within_its_bound(alpha, tol):
    for weights, teleport, _ in cases(alpha):
        google = dense_google(weights, alpha, teleport)
        found = response(Graph.from_scipy(weights), 1, 2, alpha=alpha, teleport=teleport, tol=tol)
        miss = np.abs(found.values - dense_shift(google, google[1] - google[2])).sum()
        assert miss <= found.error_bound + DENSE_ROUNDING
        assert found.error_bound < 1e3 * tol


def test_response_is_what_a_small_pump_does():
    google = dense_google(talk_graph().to_scipy().toarray(), 0.85)
    pump = 1e-4 * (np.eye(8)[0] - np.eye(8)[7])
    pumped = scores = dense_stationary(google)
    for _ in range(300):
        pumped = (pumped + pump) @ google
    np.testing.assert_allclose(response(talk_graph(), 1, 8).values, (pumped - scores) / 1e-4, 1e-6)


def test_the_pathway_follows_the_links_from_each_end():
    found = response(RING, 0, 6)
    roles = {1: "gains", 2: "gains", 6: "absorb", 0: "inject", 8: "loses", 7: "loses"}
    assert list(found.pathway(2)["role"].items()) == list(roles.items())
    graph = found.pathway_graph(2)
    assert graph.attributes["role"].to_dict() == roles
    assert graph.link_count == 4


def test_nodes_that_do_not_respond_are_not_on_the_pathway():
    graph = Graph.from_edges(["a", "b", "x", "y"], ["b", "a", "y", "x"])
    assert set(response(graph, "a", "b").pathway().index) == {"a", "b"}


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(("gamma", "alpha"), [(0, 0.85), (0.5, 0.85), (0.9, 1), (0.99, 0)])
def test_impact_rank_is_within_its_bound(gamma, alpha, reverse):
    for weights, _, (node, _) in cases(alpha):
        google = dense_google(weights.T if reverse else weights, alpha)
        exact = (1 - gamma) * np.linalg.inv(np.eye(len(google)) - gamma * google)[node]
        graph = Graph.from_scipy(weights)
        found = impact_rank(graph, node, gamma=gamma, alpha=alpha, reverse=reverse)
        assert np.abs(found.scores - exact).sum() <= found.error_bound + DENSE_ROUNDING < 2e-10
        assert found.table().columns.tolist() == ["impact", "K"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sensitivity(RING, 1, 0), "no link from 1 to 0"),
        (lambda: sensitivity(RING, 1, 99), "no node 99"),
        (lambda: sensitivity(reduced_matrix(RING, [0, 1]), 0, 1, alpha=0.5), "to reduced_matrix"),
        (lambda: response(RING, 1, 1), "two nodes"),
        (lambda: response(RING, 1, 2).pathway(-1), "count"),
        (lambda: impact_rank(RING, 1, gamma=1), "gamma"),
        (lambda: impact_rank(RING, 1, alpha=1.5), "alpha"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_smallest_graphs():
    loop = Graph.from_edges(["a"], ["a"])
    assert sensitivity(loop, "a", "a").values.tolist() == [0]
    assert sensitivity(reduced_matrix(loop, ["a"]), "a", "a").values.tolist() == [0]
    assert impact_rank(loop, "a")["a"] == 1
    no_links = Graph.from_edges([], [], nodes=["a", "b"])
    assert response(no_links, "a", "b").values.tolist() == [0, 0]


def test_nodes_that_are_never_visited_have_no_sensitivity():
    graph = Graph.from_edges(["x", "a", "a", "b", "c"], ["a", "b", "c", "a", "a"])
    reduced = reduced_matrix(graph, ["x", "a", "b", "c"], teleport=["a"])
    for found in (sensitivity(graph, "a", "b", teleport=["a"]), sensitivity(reduced, "a", "b")):
        assert np.isnan(found.values["x"])
        assert found.values["b"] > found.error_bound
