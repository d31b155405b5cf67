"""The one linear solver under PageRank and everything built like it."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from .elimination import factorise
from .errors import ConvergenceError
from .krylov import chunk_cuts, iterate
from .layout import arrange
from .products import LANES, subtract_exactly
from .threads import Team, thread_count

EPSILON = 2.0**-53
# Ways to propose a step, fastest first. Each serves while it halves the residual.
_KRYLOV, _PLAIN, _ELIMINATION = range(3)
_ITERATIONS = {_KRYLOV: 1000, _PLAIN: 10_000}
_MOST_ROUNDS = 60


class Solution(NamedTuple):
    values: np.ndarray  # a row a right-hand side
    error_bounds: np.ndarray  # absolute, in the solver's norm
    products: int


class Solver:
    """Solves `x (I - αA) = b`, or with `adjoint` `(I - αA) x = b`, for signed `b`.

    A is `links` (row -> column) with each row scaled to sum 1; dangling rows stay zero. Errors
    are in the 1-norm, or for the adjoint in the max-norm. At α = 1 every node must be able to
    reach a dangling one.

    It refines: a fast method proposes a step, the step's residual is computed without loss, and
    only that residual decides. So the bound is true whatever the fast method did.
    """

    def __init__(
        self, links: csr_array | csc_array, alpha: float, *, adjoint: bool = False
    ) -> None:
        self._links, self._alpha, self._adjoint = links, float(alpha), adjoint
        self._size = links.shape[0]
        self._threads = thread_count(links.nnz + self._size)
        with Team(self._threads) as team:
            self._layout = layout = arrange(links, incoming=not adjoint, team=team)
        self._cuts = (
            chunk_cuts(layout, 0, layout.active),
            chunk_cuts(layout, layout.active, self._size),
        )

    def solve(self, b: np.ndarray, tol: float) -> Solution:
        """Solve for each row of `b`, to an error of at most `tol` times that solution's norm.

        Raises ConvergenceError if that cannot be proved.
        """
        values, bounds, products = np.empty(b.shape), np.empty(len(b)), 0
        lanes = 1 if len(b) <= 2 else LANES
        with Team(self._threads) as team:
            for first in range(0, len(b), lanes):
                rows = slice(first, first + lanes)
                block = np.zeros((self._size, lanes))
                block[:, : len(b[rows])] = b[rows].take(self._layout.order, axis=1).T
                x, errors, taken = self._refine(block, tol, self.horizon, team)
                values[rows] = x.take(self._layout.position, axis=0).T[: len(b[rows])]
                bounds[rows], products = errors[: len(b[rows])], products + taken
        return Solution(values, bounds, products)

    @cached_property
    def horizon(self) -> float:
        """An upper bound on the norm of `(I - αA)⁻¹`: the longest mean life of a walk."""
        if self._alpha < 1:
            return 1 / (1 - self._alpha)
        adjoint = self if self._adjoint else Solver(self._links, 1, adjoint=True)
        with Team(self._threads) as team:
            # With residual at most 0.1 everywhere, the true lives are at most these / 0.9.
            lives = adjoint._refine(np.ones((self._size, 1)), 0.1, None, team)[0]
        return float(lives.max()) / 0.89

    def _norms(self, block: np.ndarray) -> np.ndarray:
        return np.abs(block).max(axis=0) if self._adjoint else np.abs(block).sum(axis=0)

    def _refine(
        self, b: np.ndarray, tol: float, horizon: float | None, team: Team
    ) -> tuple[np.ndarray, np.ndarray, int]:
        """Solve a block in solver order. With no `horizon`, `tol` bounds the residual itself."""
        strength = self._layout.strength[:, None]
        # The kernels' unknown is x / strength, so that links keep their own exact weights.
        into, out_of = (strength, 1.0) if self._adjoint else (1.0, strength)
        residual, x = b * strength if self._adjoint else b, np.zeros(b.shape)
        norms = self._norms(b)
        sizes, rounding = norms / 2, 2 * EPSILON * norms * (horizon or 1) * self._adjoint
        method, products = _KRYLOV, 0
        pending = norms > 0
        errors = np.zeros(len(norms))
        for _ in range(_MOST_ROUNDS):
            if not pending.any():
                # One free plain step: it can only shrink the error, and it levels tied nodes.
                return x + residual / into, errors, products
            goal = 0.9 * tol / horizon if horizon else 0.0
            floor = np.where(pending, sizes, np.inf)
            step, taken = self._propose(method, residual, goal, floor, team)
            products += taken + 1
            after = self._subtract(residual, step, team)
            new_norms = self._norms(after / into if self._adjoint else after)
            if not (new_norms < norms / 2)[pending].all():
                if method == _ELIMINATION and not (new_norms < norms)[pending].all():
                    break
                method = min(method + 1, _ELIMINATION)
                if not (new_norms < norms)[pending].all():
                    continue
            elif taken > 2 * _ITERATIONS[_KRYLOV] and method == _KRYLOV and self._factors:
                method = _ELIMINATION
            step *= out_of
            x += step
            residual, norms, sizes = after, new_norms, self._norms(x)
            rounding += EPSILON * (self._norms(step) + sizes + 4 * norms * (horizon or 1))
            errors = norms * horizon + rounding + EPSILON * sizes if horizon else norms
            pending = ~(errors <= (tol * sizes if horizon else tol))
        raise ConvergenceError(
            f"the solver did not converge at alpha = {self._alpha} after {products} products:"
            " the walk mixes too slowly. Use a smaller alpha or a larger tol"
        )

    def _subtract(self, residual: np.ndarray, step: np.ndarray, team: Team) -> np.ndarray:
        after = np.empty(residual.shape)
        arguments = (self._layout, self._alpha, residual, step, after, (0,) * residual.shape[1])
        for cuts in self._cuts:
            shares = cuts[np.arange(team.size + 1) * (len(cuts) - 1) // team.size]
            team.run(subtract_exactly, [(*arguments, *rows) for rows in pairwise(shares)])
        return after

    def _propose(
        self, method: int, residual: np.ndarray, goal: float, floor: np.ndarray, team: Team
    ) -> tuple[np.ndarray, int]:
        """A step, and the products that it took. A method that does not apply proposes zero."""
        if method == _ELIMINATION:
            return (self._factors or np.zeros_like)(residual), 0
        if method == _PLAIN and self._alpha ** (2 * _ITERATIONS[_PLAIN]) > 1e-8:
            return np.zeros_like(residual), 0
        return iterate(
            self._layout,
            self._cuts,
            residual,
            team,
            alpha=self._alpha,
            adjoint=self._adjoint,
            plain=method == _PLAIN,
            goal=goal,
            floor=floor,
            limit=_ITERATIONS[method],
        )

    @cached_property
    def _factors(self) -> Callable[[np.ndarray], np.ndarray] | None:
        return factorise(self._layout, self._alpha)
