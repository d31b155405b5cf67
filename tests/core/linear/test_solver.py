import numpy as np
import pytest
import scipy.sparse as sp
from helpers.chains import line_with_two_wells
from helpers.reference import leaky_transitions, random_weights
from scipy.sparse import eye_array
from scipy.sparse.linalg import splu

from googlematrix import core
from googlematrix.core import ConvergenceError, Graph
from googlematrix.core.linear.solver import Solver


@pytest.mark.parametrize("adjoint", [False, True])
def test_the_solver_takes_blocks_of_signed_right_hand_sides(adjoint):
    rng = np.random.default_rng(5)
    for trial in range(40):
        weights = random_weights(rng)
        b = rng.normal(size=(rng.choice([1, 3, 19]), len(weights)))
        b[1:2] = 0
        system = np.eye(len(weights)) - 0.9 * leaky_transitions(weights)
        exact = np.linalg.solve(system if adjoint else system.T, b.T).T
        links = (sp.csr_array, sp.csc_array)[trial % 2](weights)
        solution = Solver(links, 0.9, adjoint=adjoint).solve(b, 1e-7)
        order = np.inf if adjoint else 1
        errors = np.linalg.norm(solution.values - exact, order, axis=1)
        assert (errors <= solution.error_bounds + 1e-12).all()
        assert (solution.error_bounds <= 1.01e-7 * np.linalg.norm(exact, order, axis=1)).all()


def test_the_solver_proves_nothing_about_walks_that_outlast_its_precision():
    weights = line_with_two_wells(200, 100).tolil()
    weights[0] = 0
    with pytest.raises(ConvergenceError):
        Solver(weights.tocsr(), 1).solve(np.ones((1, 200)), 1e-6)


@pytest.mark.parametrize("spread", [0, 3, 50])
def test_blocks_in_single_precision_keep_their_bound(spread):
    rng, size = np.random.default_rng(spread), 6000
    sources = rng.integers(size, size=5 * size)
    targets = (sources + rng.integers(-20, 20, len(sources))) % size
    weights = 10 ** (rng.random(len(sources)) + spread * rng.uniform(-1, 1, size)[sources])
    graph = Graph.from_edges(sources, targets, weights, nodes=range(size))
    links = graph.to_scipy()
    steps = links / np.maximum(links.sum(axis=1), 1e-300)[:, None]
    exact = splu((eye_array(size) - 0.8 * steps).T.tocsc()).solve(np.eye(size, 11)).T
    found = core.coordinates(graph, range(11), tol=1e-13)
    errors = np.abs(found.values - exact / exact.sum(axis=1, keepdims=True)).sum(axis=1)
    assert (errors <= found.error_bounds).all()
    assert found.error_bound <= 1e-13
