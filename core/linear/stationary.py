"""Stationary vectors as linear systems, with the error carried through."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..errors import ConvergenceError, InputError
from ..graphs.components import closed_components, with_hub
from ..graphs.weights import Links
from .refinement import EPSILON
from .solver import Solver
from .state_reduction import reduced_stationary

# Covers normalising the jump vectors and the result, by pairwise sums.
_ROUNDING = 40 * EPSILON
# Up to this size, state reduction is quicker than the solver.
_TINY_CHAIN = 20


class Stationary(NamedTuple):
    values: np.ndarray
    error_bound: float
    residual: float
    products: int
    linked: np.ndarray  # whether each node has a link, which the solver knows at no cost


class _Visits(NamedTuple):
    shares: np.ndarray
    error_bound: float
    products: int


def damped_vector(
    links: Links,
    alpha: float,
    restart: np.ndarray,
    jump: np.ndarray,
    tol: float,
) -> Stationary:
    """P for α < 1. Walks start by `restart`; those that reach a dangling node go on by `jump`."""
    solver = Solver(links, alpha)
    tol -= _ROUNDING
    if restart is jump:
        return _stationary(_normalised_visits(solver, restart, tol), solver.linked)
    # What leaks from the first walk goes on as the stationary vector of `jump`.
    first = solver.solve(restart[None], tol / 5, keep_ties=True)
    later = _normalised_visits(solver, jump, tol / 2)
    direct = (1 - alpha) * np.maximum(first.values[0], 0)
    shares = direct + max(1 - direct.sum(), 0) * later.shares
    bound = later.error_bound + 2 * (1 - alpha) * first.error_bounds[0]
    return _stationary(_Visits(shares, bound, first.products + later.products), solver.linked)


def undamped_vector(links: csr_array, jump: np.ndarray, tol: float) -> Stationary:
    """P for α = 1, which is zero outside the one closed class."""
    chain = with_hub(links, jump)
    component, closed = closed_components(chain)
    if len(closed) > 1:
        raise InputError(
            f"at alpha = 1 the stationary vector is not unique: the graph has {len(closed)}"
            " closed classes. Use an alpha below 1"
        )
    members = np.flatnonzero(component == closed[0])
    chain = chain[members][:, members]
    # The hub holds at most half of the visits, so leaving it out at most doubles the error.
    visits, bound, products = _closed_class_visits(chain, (tol - _ROUNDING) / 2)
    values = np.zeros(links.shape[0] + 1)
    values[members] = visits
    share = values[:-1].sum()
    linked = np.diff(links.indptr) > 0
    linked[links.indices] = True
    return _stationary(_Visits(values[:-1] / share, bound / share, products), linked)


def _closed_class_visits(chain: csr_array, tol: float) -> _Visits:
    """The stationary vector of a strongly connected graph, its error, and the products taken."""
    if chain.shape[0] > _TINY_CHAIN:
        with suppress(ConvergenceError):
            return _visits_between_returns(chain.copy(), tol)
    visits = reduced_stationary(chain)
    if visits is None:
        raise ConvergenceError(
            "at alpha = 1 the walk mixes too slowly for the stationary vector to be found."
            " Use an alpha below 1"
        )
    return _Visits(visits, 2 * EPSILON, 0)


def _visits_between_returns(chain: csr_array, tol: float) -> _Visits:
    """Count the visits to each node between two returns to one node. This changes `chain`."""
    size = chain.shape[0]
    # Returns to a rarely visited node take so long that rounding would swamp them.
    home = Solver(chain, 0.99).solve(np.ones((1, size)), 0.01).values.argmax()
    exits = slice(*chain.indptr[home : home + 2])
    start = np.zeros(size)
    start[chain.indices[exits]] = chain.data[exits] / chain.data[exits].max()
    chain.data[exits] = 0
    chain.eliminate_zeros()
    return _normalised_visits(Solver(chain, 1), start, tol)


def _stationary(visits: _Visits, linked: np.ndarray) -> Stationary:
    bound = float(visits.error_bound + _ROUNDING)
    # One step of the walk cannot enlarge an error, so P G - P is at most twice as large.
    return Stationary(visits.shares, bound, 2 * bound, visits.products, linked)


def _normalised_visits(solver: Solver, start: np.ndarray, tol: float) -> _Visits:
    # Normalising at most doubles the relative error.
    solution = solver.solve(start[None], tol / 2.001, keep_ties=True)
    visits = np.maximum(solution.values[0], 0, out=solution.values[0])
    total = visits.sum()
    visits /= total
    return _Visits(visits, 2 * solution.error_bounds[0] / total, solution.products)
