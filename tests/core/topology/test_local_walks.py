import numpy as np
import pytest
import scipy.sparse as sp
from scipy.sparse.linalg import splu

from googlematrix.core import Graph, coordinates, surroundings

SIZE = 12_000


def band(seed):
    """Weighted links to near numbers only, with loops and leaves, so that walks stay local."""
    rng = np.random.default_rng(seed)
    sources = np.repeat(np.arange(SIZE), rng.integers(0, 6, SIZE))
    targets = (sources + rng.integers(-9, 10, len(sources))) % SIZE
    return sp.csr_array((rng.lognormal(0, 2, len(sources)), (sources, targets)), (SIZE, SIZE))


def by_superlu(weights, places, damping):
    sums = weights.sum(axis=1)
    step = sp.diags_array(damping / np.where(sums > 0, sums, 1)) @ weights
    starts = np.zeros((SIZE, len(places)))
    starts[places, np.arange(len(places))] = 1
    visits = splu((sp.eye_array(SIZE) - step).T.tocsc()).solve(starts).T
    return visits / visits.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(("seed", "k", "tol"), [(0, 4, 1e-4), (1, 0.5, 1e-8), (2, 30, 1e-2)])
@pytest.mark.parametrize("reverse", [False, True])
def test_the_bound_of_a_local_solve_is_true(seed, k, tol, reverse):
    graph = Graph.from_scipy(band(seed))
    if reverse:
        graph = graph.reversed()
    places = np.arange(530, 490, -1)
    found = coordinates(graph, places, k=k, tol=tol)
    exact = by_superlu(graph.to_scipy(), places, k / (k + 1))
    assert len(found.visited) < SIZE / 10
    assert (np.abs(found.values - exact).sum(axis=1) <= found.error_bounds + 1e-14).all()
    assert found.error_bound <= tol


def test_distances_and_maps_need_no_whole_rows():
    graph = Graph.from_scipy(band(3))
    nodes = surroundings(graph, 700, 20, tol=1e-7)
    local = coordinates(graph, nodes, tol=1e-7)
    whole = coordinates(graph, nodes, tol=1e-13)
    assert len(local.visited) < len(whole.visited) == SIZE
    assert np.allclose(local.distances(), whole.distances(), atol=1e-6)
    assert np.allclose(local.influence(), whole.influence(), atol=1e-5)
    assert np.allclose(local.pca().explained, whole.pca().explained, atol=1e-5)
    assert "values" not in vars(local)


def test_walks_that_spread_are_solved_on_the_whole_graph():
    rng = np.random.default_rng(0)
    weights = sp.random_array((SIZE, SIZE), density=8 / SIZE, rng=rng, format="csr")
    assert len(coordinates(Graph.from_scipy(weights), [0, 1], tol=1e-6).visited) == SIZE
