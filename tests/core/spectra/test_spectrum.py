import networkx as nx
import numba
import numpy as np
import pytest
import scipy.sparse as sp
from helpers.reference import dense_google, from_lists, random_weights, talk_graph
from scipy.optimize import linear_sum_assignment

from googlematrix import data
from googlematrix.builders import read_graph
from googlematrix.core import (
    ConvergenceError,
    Graph,
    InputError,
    erdos_renyi,
    pagerank,
    preferential_attachment,
    spectrum,
    stochastic_matrix,
    structure,
)
from googlematrix.core.spectra import back_substitution, block_pairs


@pytest.fixture
def no_dense_rescue(monkeypatch):
    """Blocks of a few hundred nodes must be solved by iteration."""
    monkeypatch.setattr(block_pairs, "_ALWAYS_DENSE", 0)
    monkeypatch.setattr(block_pairs, "MOST_DENSE_NODES", 0)
    monkeypatch.setattr(back_substitution, "_MOST_SCHUR_NODES", 100)


def assert_leading(values, exact, tolerance=1e-7, ghosts=0.0):
    """`values` are the largest of `exact`, copies counted. Below `ghosts`, rounding rules both."""
    assert (np.diff(np.abs(values)) <= 1e-9).all()
    values = values[np.abs(values) > ghosts]
    distances = np.abs(values[:, None] - exact)
    ours, theirs = linear_sum_assignment(distances**0.5)
    assert distances[ours, theirs].max() < tolerance
    assert np.abs(np.delete(exact, theirs)).max(initial=0) <= np.abs(values).min() + tolerance


def assert_eigenvectors(result, google):
    vectors = result.vectors.to_numpy()
    residuals = np.linalg.norm(google.T @ vectors - vectors * result.values, axis=0)
    assert residuals.max() <= 1e-10
    assert residuals == pytest.approx(result.residuals, abs=1e-13)
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(1)
    assert vectors.real.max(axis=0) == pytest.approx(np.abs(vectors).max(axis=0))
    assert result.participation == pytest.approx(1 / (np.abs(vectors) ** 4).sum(axis=0))


def with_repeats(rng, hub_size, copies):
    """Copies of one small graph, each tied alike to a random graph, so its eigenvalues repeat."""
    hub = (rng.random((hub_size, hub_size)) < 6 / hub_size) * rng.uniform(0.5, 2, (hub_size,) * 2)
    hub[: rng.integers(3)] = 0
    size = rng.integers(1, 5)
    petal = np.roll(np.eye(size), 1, axis=1) * 9 + rng.random((size, size)) * rng.integers(2)
    weights = sp.block_diag(
        [hub] + [petal] * copies + [np.zeros((rng.integers(30),) * 2)]
    ).toarray()
    firsts = hub_size + size * np.arange(copies)
    weights[firsts, 5], weights[6, firsts] = rng.random() < 0.7, rng.random() < 0.7
    shuffle = rng.permutation(len(weights))
    return weights[shuffle][:, shuffle]


def test_the_talks_example_and_the_worm():
    values = spectrum(talk_graph()).values[:5]
    assert values == pytest.approx([1, -0.908, 0.627, -0.323 + 0.108j, -0.323 - 0.108j], abs=7e-4)
    worm = data.load("varshney-2011", weights="presence", direction="reversed", loops=False)
    seconds = [spectrum(graph, 2).values[1] for graph in (worm, worm.reversed())]
    assert seconds == pytest.approx([0.821400, 0.860838], abs=5e-7)


@pytest.mark.parametrize("alpha", [1, 0.85, 0])
def test_whole_spectra_of_random_graphs(alpha):
    rng = np.random.default_rng(0)
    for trial in range(150):
        weights = with_repeats(rng, 12, 4) if trial % 3 == 0 else random_weights(rng, most=25)
        graph, google = Graph.from_scipy(weights), dense_google(weights, alpha)
        result = spectrum(graph, alpha=alpha)
        assert len(result.values) == len(weights)
        assert_eigenvectors(result, google)
        # Sums of powers fix the eigenvalues with their multiplicities, and resist rounding.
        traces = [np.trace(np.linalg.matrix_power(google, power)) for power in range(1, 12)]
        assert [np.sum(result.values**power) for power in range(1, 12)] == pytest.approx(
            traces, abs=1e-9
        )
        assert_leading(result.values, np.linalg.eigvals(google), 1e-4, ghosts=0.1)
        assert spectrum(graph, 3, alpha=alpha, vectors=False).values == pytest.approx(
            result.values[:3], abs=1e-4
        )
        if alpha < 1:
            first = result.vectors[0].to_numpy()
            assert first / first.sum() == pytest.approx(
                pagerank(graph, alpha=alpha).scores.to_numpy()
            )


@pytest.mark.parametrize("seed", [*range(24), 29, 45, 146])
def test_iteration_finds_every_copy(no_dense_rescue, seed):
    rng = np.random.default_rng(seed)
    weights = with_repeats(rng, 330, rng.choice([2, 4, 5, 6, 13, 30]))
    google, count = dense_google(weights, 1), int(rng.integers(2, 35))
    result = spectrum(Graph.from_scipy(weights), count)
    assert len(result.values) == count
    assert_leading(result.values, np.linalg.eigvals(google))
    assert_eigenvectors(result, google)
    assert np.linalg.matrix_rank(result.vectors.to_numpy(), 1e-6) == count
    assert result.values == pytest.approx(
        spectrum(Graph.from_scipy(weights)).values[:count], abs=1e-8
    )


def test_a_large_graph_with_known_multiplicities():
    """On the cube of 13 dimensions, 1 - 2j/13 comes C(13, j) times."""
    nodes = np.repeat(np.arange(2**13), 13)
    cube = Graph.from_edges(nodes, nodes ^ (1 << np.tile(np.arange(13), 2**13)))
    expected = [1, -1] + [11 / 13] * 13 + [-11 / 13] * 13 + [9 / 13] * 2
    assert spectrum(cube, 30).values == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("name", ["complete", "star", "torus", "bipartite", "chained"])
def test_symmetric_families_by_iteration(no_dense_rescue, name):
    blob = erdos_renyi(300, 3000).to_scipy().toarray() + np.eye(300)
    weights = {
        "complete": lambda: 1 - np.eye(400),
        "star": lambda: nx.to_numpy_array(nx.star_graph(400)),
        "torus": lambda: nx.to_numpy_array(nx.grid_2d_graph(20, 20, periodic=True)),
        "bipartite": lambda: np.kron([[0, 1], [1, 0]], blob),
        "chained": lambda: np.kron([[1, 0.1, 0], [0, 1, 0.1], [0, 0, 1]], blob),
    }[name]()
    google, result = dense_google(weights, 1), spectrum(Graph.from_scipy(weights), 12)
    assert_leading(result.values, np.linalg.eigvals(google), 1e-6)
    assert_eigenvectors(result, google)


def test_a_long_cycle_gives_roots_of_unity_in_order():
    nodes = np.arange(50_000)
    result = spectrum(Graph.from_edges(nodes, np.roll(nodes, -1)), 4)
    assert result.values == pytest.approx(
        np.exp(2j * np.pi * np.array([0, 1, -1, 2]) / 50_000), abs=1e-14
    )
    assert result.participation == pytest.approx(50_000)


def test_without_cycles_all_but_a_few_eigenvalues_are_zero():
    graph = preferential_attachment(20_000, 3)
    depth = nx.dag_longest_path_length(graph.to_networkx(), weight=None) + 1
    result = spectrum(graph, depth + 20)
    assert np.count_nonzero(result.values) == depth
    assert result.values.sum() == pytest.approx(3 / 20_000)  # the trace: three dangling nodes


def test_mostly_isolated_nodes():
    size = 200_000
    result = spectrum(Graph.from_edges([0, 1], [1, 0], nodes=range(size)), 6)
    assert result.values == pytest.approx([1, -1, 1 - 2 / size, 0, 0, 0], abs=1e-12)
    assert np.linalg.matrix_rank(result.vectors.to_numpy()) == 6


def test_a_long_chain_downstream_does_not_overflow():
    nodes = np.arange(2000)
    graph = Graph.from_edges([0, *nodes], [0, *nodes[1:], nodes[-1]], [0.01, *np.ones(2000)])
    assert spectrum(graph, 3).values == pytest.approx([1, 0.01 / 1.01, 0])


def test_a_run_repeats_exactly_on_any_number_of_threads(monkeypatch):
    graph, results = erdos_renyi(20_000, 100_000), []
    graph = Graph.from_scipy(graph.to_scipy() + sp.diags_array(50.0 / np.arange(1, 20_001)))
    for threads in (1, 2):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        results.append(spectrum(graph, 5))
    assert np.array_equal(results[0].values, results[1].values)
    assert results[0].vectors.equals(results[1].vectors)


@pytest.mark.parametrize("vectors", [True, False])
def test_what_has_not_converged_is_not_returned(vectors):
    graph = erdos_renyi(3000, 30_000)
    with pytest.raises(ConvergenceError, match="of 10 eigenpairs converged"):
        spectrum(graph, 10, max_products=100, vectors=vectors)
    result = spectrum(graph, 10, max_products=100, partial=True, vectors=vectors)
    assert (result.complete, result.values.tolist()) == (False, [1])


def test_too_large_a_job_is_refused():
    graph = erdos_renyi(20_000, 200_000)
    for vectors in (True, False):
        with pytest.raises(InputError, match="k="):
            spectrum(graph, vectors=vectors)


def test_structure():
    links = {"a": "bd", "b": "c", "c": "b", "e": "fb", "f": "f", "g": "h", "h": "i", "i": "g"}
    result = structure(from_lists(links, list("abcdefghi")))
    assert list(map("".join, result.closed_classes)) == ["ghi", "bc", "f"]
    assert result.periods.tolist() == [3, 2, 1]
    assert list(map("".join, result.subspaces)) == ["bcef", "ghi"]
    assert (result.core.tolist(), result.gap) == (["a", "d"], 0)
    assert structure(from_lists(links), alpha=0.85).gap == pytest.approx(0.15)
    whole = structure(talk_graph().subgraph([1, 2, 3, 4]))
    assert (len(whole.core), whole.closed_classes, whole.subspaces) == (4, [], [])


def test_a_real_crawl_has_215_eigenvalues_at_one(real_data):
    graph = read_graph(real_data / "graphs/wb-cs.stanford.smat")
    result = spectrum(graph, 300)
    assert (np.abs(result.values - 1) < 1e-9).sum() == len(structure(graph).periods) == 215


def test_a_deep_graph_without_cycles_has_all_its_eigenvectors():
    graph = preferential_attachment(600, 15)
    assert_eigenvectors(spectrum(graph), dense_google(graph.to_scipy().toarray(), 1))


def test_a_large_star_and_a_long_path():
    assert spectrum(Graph.from_networkx(nx.star_graph(12_000)), 5).values == pytest.approx(
        [1, -1, 0, 0, 0]
    )
    path = spectrum(Graph.from_scipy(sp.eye_array(20_000, k=1) + sp.eye_array(20_000, k=-1)), 2)
    assert path.values.tolist() == [1, -1]


def test_the_cores_own_spectrum():
    graph = from_lists({"a": "bdx", "x": "ad", "b": "c", "c": "b"})
    core = structure(graph).core
    exact = np.linalg.eigvals(stochastic_matrix(graph).loc[core, core])
    assert np.sort_complex(spectrum(graph, core_only=True).values) == pytest.approx(
        np.sort_complex(exact + 0j)
    )
