"""How a stationary vector moves when probability is added at some nodes and removed at others."""

from typing import NamedTuple

import numpy as np

from ..graphs.components import with_hub
from ..graphs.weights import Links
from .refinement import EPSILON
from .solver import Solver

# Covers a pairwise sum, and the few operations that make each entry of a vector.
ROUNDING = 40 * EPSILON


class Shift(NamedTuple):
    values: np.ndarray
    error_bound: float  # in the 1-norm
    gain: float  # no push of sum 0 gives a shift more than this many times its own 1-norm


class Push(NamedTuple):
    """Probability that is added and removed at each step, in equal amounts."""

    added: np.ndarray
    removed: np.ndarray


def stationary_shift(
    links: Links,
    alpha: float,
    jump: np.ndarray,
    push: Push,
    stationary: np.ndarray,
    stationary_error: float,
    tol: float,
) -> Shift:
    """The x of sum 0 with x = xG + added - removed, where G's stationary vector is unique.

    G is αA plus a part of rank one, the jumps. The y with y = αyA + added - removed loses nothing
    to jumps on balance, so it solves the same equation. Taking off a multiple of P gives it sum 0.
    """
    size = len(stationary)
    difference = push.added - push.removed
    if alpha < 1:
        solver = Solver(links, alpha)
    else:
        solver = Solver(_ending_at(links, jump, int(stationary.argmax())), 1)
        difference = np.append(difference, 0)
    solution = solver.solve(difference[None], tol, keep_ties=True)
    visits = solution.values[0, :size]
    excess = visits.sum()

    push_error = ROUNDING * (push.added.sum() + push.removed.sum())
    visits_error = solution.error_bounds[0] + solver.horizon * push_error
    # An error in the visits counts once in itself, and once more through their sum.
    bound = 2 * visits_error + abs(excess) * stationary_error + 2 * ROUNDING * np.abs(visits).sum()
    return Shift(visits - excess * stationary, float(bound), 2 * solver.horizon)


def _ending_at(links: Links, jump: np.ndarray, home: int) -> Links:
    """The undamped chain with no way out of `home`, whose exits then play the part of the jumps."""
    chain = with_hub(links.tocsr(), jump).copy()
    chain.data[chain.indptr[home] : chain.indptr[home + 1]] = 0
    chain.eliminate_zeros()
    return chain
