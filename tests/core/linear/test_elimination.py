"""Elimination, the stages after it, and the choice between them and the iteration."""

import numba
import numpy as np
import pytest
import scipy.sparse as sp
from helpers.reference import leaky_transitions, random_weights

from googlematrix.builders import read_graph
from googlematrix.core import Graph, pagerank, reduced_matrix, structure
from googlematrix.core.compiled.threads import Team
from googlematrix.core.linear import differences, elimination, factors, stages
from googlematrix.core.linear.bicgstab import Request
from googlematrix.core.linear.layout import arrange
from googlematrix.core.linear.solver import Solver


def small_web(seed, sites=60, most_pages=80):
    """Sites that are trees with a menu, of which some are nearly or wholly closed."""
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, most_pages, sites)
    homes = np.cumsum(sizes) - sizes
    links = []
    for home, size in zip(homes, sizes, strict=True):
        for page in range(1, size):
            links.append((home + rng.integers(page), home + page))
            links += [(home + page, home + item) for item in range(min(size, 5))]
        links += [(home + rng.integers(size), rng.choice(homes)) for _ in range(rng.integers(3))]
    graph = Graph.from_edges(*zip(*links, strict=True), nodes=range(sizes.sum()))
    return graph.unweighted().to_scipy()


def exact_solution(weights, alpha, b, adjoint):
    system = np.eye(len(weights)) - alpha * leaky_transitions(weights)
    return np.linalg.solve(system if adjoint else system.T, b.T).T


@pytest.mark.parametrize("adjoint", [False, True])
@pytest.mark.parametrize("rest", ["factorised", "in stages", "iterated"])
def test_one_elimination_step_is_the_solution(monkeypatch, adjoint, rest):
    monkeypatch.setattr(elimination, "_FEW_NODES", 8)
    monkeypatch.setattr(stages, "_LARGE_COMPONENT", 3)
    if rest == "iterated":
        monkeypatch.setattr(factors, "MOST_ENTRIES", -2)
    rng = np.random.default_rng(0)
    for trial in range(60):
        weights = small_web(trial, 6, 30).toarray() if trial % 3 else random_weights(rng, most=150)
        layout = arrange(sp.csr_array(weights), incoming=not adjoint, team=Team(1))
        found = elimination.Elimination(layout, 0.99, Team(1))
        if rest == "factorised":
            assert found.factorise_rest(1e9)
        else:
            found.stage_rest(1e9, adjoint=adjoint)
        b = rng.normal(size=(8 if trial % 2 else 1, len(weights)))
        scale = layout.strength[:, None]
        block = np.ascontiguousarray(b.T[layout.order] * (scale if adjoint else 1))
        step = found.propose(block, Request(0.0, None, None, Team(1), lambda _: None)).step
        ours = (step * (1 if adjoint else scale))[layout.position].T
        assert ours == pytest.approx(exact_solution(weights, 0.99, b, adjoint), abs=1e-8)


@pytest.mark.parametrize("alpha", [0.85, 0.99, 0.999, 0.9999, 1 - 1e-6, 1 - 1e-8])
def test_symmetric_nodes_tie_at_any_alpha(alpha):
    links = small_web(1, 200)
    size = links.shape[0]
    shuffle = np.random.default_rng(0).permutation(size)
    twins = Graph.from_scipy(sp.block_diag([links, links[shuffle][:, shuffle]]))
    for graph in (twins, twins.reversed()):
        ranking = pagerank(graph, alpha=alpha)
        scores = ranking.scores.to_numpy()
        assert scores[:size][shuffle] == pytest.approx(scores[size:], rel=1e-12, abs=0)
        assert ranking.products < 800


def test_elimination_repeats_exactly_on_any_number_of_threads(monkeypatch):
    graph = Graph.from_scipy(small_web(2, 2500))
    results = []
    for threads in (1, 2, 3):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        results.append([pagerank(graph, alpha=alpha).scores for alpha in (0.85, 1 - 1e-7)])
    for other in results[1:]:
        assert all(map(np.array_equal, results[0], other))


def test_many_right_hand_sides_share_one_elimination():
    links = small_web(3)
    b = np.eye(links.shape[0])[:64]
    solver = Solver(links, 0.85)
    solution = solver.solve(b, 1e-10)
    assert solver.has_eliminated
    assert solution.products == 2 * 64 // 8  # for each block, one step and its check
    assert solution.values == pytest.approx(exact_solution(links.toarray(), 0.85, b, False))


def test_a_random_core_is_not_factorised():
    rng = np.random.default_rng(0)
    matrix = sp.random_array((20_000, 20_000), density=4e-4, rng=rng) + 9 * sp.eye_array(20_000)
    assert factors.factorise(matrix.tocsr(), 1e10) is None


def test_a_lattice_is_solved_without_damping():
    side = sp.diags_array([np.ones(299)] * 2, offsets=[-1, 1])
    lattice = sp.kronsum(side, side)
    ranking = pagerank(Graph.from_scipy(lattice), alpha=1)
    degrees = lattice.sum(axis=1)
    assert np.abs(ranking.scores - degrees / degrees.sum()).sum() <= ranking.error_bound <= 1e-10


def test_rows_that_are_nearly_the_same_are_summed_from_each_other():
    links = small_web(4, 12, 300)
    layout = arrange(links, incoming=True, team=Team(1))
    assert len(differences.find_differences(layout).rows) > 20
    b = np.ones((1, links.shape[0]))
    solution = Solver(links, 0.85).solve(b, 1e-10)
    assert solution.products < 100  # a wrong sum would be mended, but only by many more rounds
    assert solution.values == pytest.approx(exact_solution(links.toarray(), 0.85, b, False))


@pytest.fixture(scope="module")
def crawl(real_data):
    return read_graph(real_data / "graphs/cnr-2000.adj.xz")


@pytest.mark.parametrize(
    ("jump", "largest", "in_core"),
    [
        (0.15, 0.01777188, 0.764958),
        (1e-2, 0.05965523, 0.458265),
        (1e-4, 0.09898835, 0.0707545),
        (1e-6, 0.10477453, 0.013872),
        (1e-8, 0.10622346, 0.000205676),
    ],
)
def test_a_real_crawl_at_any_alpha(crawl, jump, largest, in_core):
    scores = pagerank(crawl, alpha=1 - jump).scores
    assert scores.max() == pytest.approx(largest, abs=6e-9)
    assert scores["60595"] == pytest.approx(scores["60597"], rel=1e-13)
    assert scores[structure(crawl, gap=False).core].sum() == pytest.approx(in_core, rel=4e-5)


def test_the_reduced_matrix_of_a_real_crawl(crawl):
    reduced = reduced_matrix(crawl, pagerank(crawl).top(40).index)
    assert reduced.leading_value == pytest.approx(0.96281104, abs=6e-9)
    assert reduced.weights.tolist() == pytest.approx([0.495214, 0.277231, 0.227555], abs=6e-7)
