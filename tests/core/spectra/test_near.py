import numpy as np
import pytest
import scipy.sparse as sp
from helpers.reference import dense_google, random_weights
from scipy.optimize import linear_sum_assignment

from googlematrix.builders import read_graph
from googlematrix.core import ConvergenceError, Graph, InputError, erdos_renyi, spectrum, structure
from googlematrix.core.spectra import block_pairs, near_search


@pytest.fixture
def no_dense_rescue(monkeypatch):
    monkeypatch.setattr(block_pairs, "_ALWAYS_DENSE", 0)
    monkeypatch.setattr(near_search, "_MOST_RESCUED_NODES", 0)


def flower(trap):
    """A random graph with dangling nodes and five like petals, which give ±0.9 four times."""
    rng = np.random.default_rng(1)
    hub = (rng.random((260, 260)) < 0.03) * rng.uniform(0.5, 2, (260, 260))
    hub[:5] = 0
    swap = np.array([[0, 9.0], [9, 0]])
    weights = sp.block_diag([hub] + [swap] * (5 + trap)).toarray()
    weights[260:270, 7] = 1
    weights[8, 260::2] = 1
    return weights


def assert_nearest(found, google, point, count, tolerance=1e-8):
    exact = np.linalg.eigvals(google)
    distances = np.sort(np.abs(exact - point))[:count]
    assert np.abs(found.values - point) == pytest.approx(distances, abs=tolerance)
    apart = np.abs(found.values[:, None] - exact)
    assert (apart[linear_sum_assignment(apart)] <= found.errors + tolerance / 1e4).all()
    vectors = found.vectors.to_numpy()
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(1)
    assert np.linalg.norm(google.T @ vectors - vectors * found.values, axis=0).max() <= 1e-10


@pytest.mark.parametrize("alpha", [1, 0.85])
@pytest.mark.parametrize("trap", [0, 1])
@pytest.mark.parametrize("point", [1, 0.9, -0.9, 0.3, 0.5 + 0.8j, 0.2 - 0.2j])
def test_iteration_agrees_with_dense_eig(no_dense_rescue, point, trap, alpha):
    weights = flower(trap)
    found = spectrum(Graph.from_scipy(weights), 7, near=point * alpha, alpha=alpha)
    assert_nearest(found, dense_google(weights, alpha), point * alpha, 7)
    assert found.errors.max() < 1e-7
    assert np.linalg.matrix_rank(found.vectors.to_numpy(), 1e-6) == 7


def test_a_point_on_a_complex_value_of_the_core(no_dense_rescue):
    weights = flower(1)
    core = dense_google(weights, 1)[:270, :270]
    point = min(np.linalg.eigvals(core), key=np.imag)
    found = spectrum(Graph.from_scipy(weights), 5, near=point, core_only=True)
    assert_nearest(found, core, point, 5)
    assert np.isnan(found.gap)


@pytest.mark.parametrize("seed", range(40))
def test_small_graphs(seed):
    rng = np.random.default_rng(seed)
    weights = random_weights(rng)
    alpha = [1, 0.85, 1, 0][seed % 4]
    point = [1, -1, 0.5 + 0.8j, -0.6j, 2][seed % 5]
    found = spectrum(Graph.from_scipy(weights), 3, near=point, alpha=alpha)
    assert_nearest(found, dense_google(weights, alpha), point, 3, tolerance=1e-2)


def test_repeats_of_a_real_crawl_are_counted(real_data):
    graph = read_graph(real_data / "graphs/wb-cs.stanford.smat")
    values = spectrum(graph, 217, near=1, vectors=False).values
    assert (np.abs(values - 1) < 1e-12).tolist() == [True] * 215 + [False] * 2


def test_the_perron_root_of_a_core_that_hardly_leaks(no_dense_rescue, monkeypatch):
    monkeypatch.delattr(block_pairs, "Arnoldi")
    weights = flower(1)
    weights[8, 270] = 1e-5
    graph = Graph.from_scipy(weights)
    assert len(structure(graph, gap=False).core) == 270
    exact = np.linalg.eigvals(dense_google(weights, 1)[:270, :270]).real.max()
    found = spectrum(graph, 1, core_only=True)
    assert 1 - found.values[0] == pytest.approx(1 - exact, rel=1e-4)
    assert found.vectors[0].to_numpy().real.min() > 0


def test_too_few_solves_give_no_values(no_dense_rescue):
    graph = Graph.from_scipy(flower(1))
    with pytest.raises(ConvergenceError, match="first 0 of 3"):
        spectrum(graph, 3, near=0.3, max_products=5)
    assert not spectrum(graph, 3, near=0.3, max_products=5, partial=True).complete


def test_costly_factors_are_refused():
    with pytest.raises(InputError, match="LU factors"):
        spectrum(erdos_renyi(30_000, 200_000, seed=1), 3, near=0.5)


@pytest.mark.parametrize("point", ["0.9", np.nan, complex(0, np.inf)])
def test_a_point_must_be_a_finite_number(point):
    with pytest.raises(InputError, match="near must be"):
        spectrum(Graph.from_edges([0], [1]), 1, near=point)
