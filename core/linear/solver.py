"""The one linear solver under PageRank and everything built like it."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..compiled.jit import inlined, kernel
from ..compiled.simd import absolute, load, maximum, store, width_of, zeros
from ..compiled.threads import Team, thread_count
from ..errors import ConvergenceError
from .bicgstab import chunk_cuts, iterate
from .elimination import factorise
from .layout import arrange
from .products import LANES, subtract_exactly

EPSILON = 2.0**-53
# Ways to propose a step, fastest first. Each serves while it halves the residual.
_SINGLE, _KRYLOV, _PLAIN, _ELIMINATION = range(4)
_ITERATIONS = {_SINGLE: 100, _KRYLOV: 1000, _PLAIN: 10_000}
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

    def solve(
        self,
        b: np.ndarray | csr_array,
        tol: float,
        keep: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> Solution:
        """Solve for each row of `b`, to an error of at most `tol` times that solution's norm.

        `keep` maps a few solutions, as rows, to the rows to keep of them.
        Raises ConvergenceError if the accuracy cannot be proved.
        """
        count, horizon, layout = b.shape[0], self.horizon, self._layout
        lanes = 1 if count <= 2 else LANES
        kept = keep(np.ones((1, self._size))).shape[1] if keep else self._size
        values, bounds = np.empty((count, kept)), np.empty(count)

        def solve_block(first: int, team: Team) -> int:
            rows, block = slice(first, first + lanes), np.zeros((self._size, lanes))
            part, used = b[rows], min(lanes, count - first)
            if isinstance(part, np.ndarray):
                block[:, :used] = part.take(layout.order, axis=1).T
            else:
                entries = part.tocoo()
                block[layout.position[entries.col], entries.row] = entries.data
            x, errors, products = self._refine(block, tol, horizon, team)
            solved = np.empty((used, self._size)) if keep else values[rows]
            _to_rows(x, layout.position, solved)
            if keep:
                values[rows] = keep(solved)
            bounds[rows] = errors[:used]
            return products

        # Many blocks get a thread each; few share all the threads.
        firsts, threads = (
            range(0, count, lanes),
            thread_count(count * (self._links.nnz + self._size)),
        )
        apart = len(firsts) >= threads > 1 and lanes > 1
        with Team(threads if apart else self._threads) as team:
            if apart:
                products = team.share(lambda first: solve_block(first, Team(1)), firsts)
            else:
                products = [solve_block(first, team) for first in firsts]
        return Solution(values, bounds, sum(products))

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

    @cached_property
    def _residual_noise(self) -> float:
        """What even twice the precision loses from a residual, as a share of the step's norm.

        A compensated sum of n terms errs by at most (nε)² times their sizes (Ogita, Rump and
        Oishi, 2005). That matters once walks last for more than about 1e15 steps.
        """
        terms = self._size + 4
        if self._alpha > 0.99:  # only then is the true longest sum worth finding
            most_one_way = np.diff(self._links.indptr).max()
            most_other_way = np.bincount(self._links.indices, minlength=1).max()
            terms = int(max(most_one_way, most_other_way)) + 4
        return 4 * (terms * EPSILON) ** 2

    def _fastest_method(self, lanes: int) -> int:
        """Single precision pays where a block is too large for the cache, and walks are short."""
        return _SINGLE if lanes > 1 and self._size > 5000 and self._alpha <= 0.95 else _KRYLOV

    def _refine(
        self,
        b: np.ndarray,
        tol: float,
        horizon: float | None,
        team: Team,
    ) -> tuple[np.ndarray, np.ndarray, int]:
        """Solve a block in solver order. With no `horizon`, `tol` bounds the residual itself."""
        layout, width, life = self._layout, width_of(b), horizon or 1
        # The kernels' unknown is x / strength, so that links keep their own exact weights. In the
        # adjoint it is x itself, and the residual is multiplied by the strength.
        residual, x = b * layout.strength[:, None] if self._adjoint else b, np.zeros(b.shape)
        norms = _norms(residual, layout.strength, self._adjoint, width)
        sizes, rounding = norms / 2, 2 * EPSILON * norms * life * self._adjoint
        pending, errors, products = norms > 0, np.zeros(len(norms)), 0
        method = self._fastest_method(len(width))
        for _ in range(_MOST_ROUNDS):
            if not pending.any():
                # One free plain step: it can only shrink the error, and it levels tied nodes.
                x += residual / layout.strength[:, None] if self._adjoint else residual
                return x, errors, products
            goal = 0.9 * tol / horizon if horizon else 0.0
            floor = np.where(pending, sizes, np.inf)
            step, taken = self._propose(method, residual, norms, goal, floor, team)
            products += taken + 1
            after = self._subtract(residual, step, team)
            new_norms = _norms(after, layout.strength, self._adjoint, width)
            helps, halves = ((new_norms < share * norms)[pending].all() for share in (1, 0.5))
            if method == _ELIMINATION and not helps:
                break
            if not halves:
                method = min(method + 1, _ELIMINATION)
            elif taken > 2 * _ITERATIONS[_KRYLOV] and method == _KRYLOV and self._factors:
                method = _ELIMINATION
            if helps:
                moved, sizes = _take_step(x, step, layout.strength, self._adjoint, width)
                residual, norms = after, new_norms
                rounding += life * (4 * EPSILON * norms + self._residual_noise * moved)
                if horizon:
                    rounding += EPSILON * (moved + sizes)
                errors = norms * life + rounding + (EPSILON * sizes if horizon else 0)
                pending = ~(errors <= (tol * sizes if horizon else tol))
        raise ConvergenceError(
            f"the solver did not converge at alpha = {self._alpha} after {products} products:"
            " the walk mixes too slowly. Use a smaller alpha or a larger tol"
        )

    def _subtract(self, residual: np.ndarray, step: np.ndarray, team: Team) -> np.ndarray:
        after = np.empty(residual.shape)
        arguments = (self._layout, self._alpha, residual, step, after, width_of(residual))
        for cuts in self._cuts:
            shares = cuts[np.arange(team.size + 1) * (len(cuts) - 1) // team.size]
            team.run(subtract_exactly, [(*arguments, *rows) for rows in pairwise(shares)])
        return after

    def _propose(
        self,
        method: int,
        residual: np.ndarray,
        norms: np.ndarray,
        goal: float,
        floor: np.ndarray,
        team: Team,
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
            single=method == _SINGLE,
            goal=goal,
            floor=floor,
            scale=np.ldexp(1.0, np.frexp(norms)[1]),
            limit=_ITERATIONS[method],
        )

    @cached_property
    def _factors(self) -> Callable[[np.ndarray], np.ndarray] | None:
        return factorise(self._layout, self._alpha)


@inlined
def _grown(norms: Any, value: Any, adjoint: bool) -> Any:
    return maximum(norms, absolute(value)) if adjoint else norms + absolute(value)


@kernel
def _norms(residual: np.ndarray, strength: np.ndarray, adjoint: bool, width: tuple) -> np.ndarray:
    norms, result = zeros(width), np.empty(len(width))
    for row in range(len(residual)):
        value = load(residual, row, width)
        norms = _grown(norms, value / strength[row] if adjoint else value, adjoint)
    store(result, 0, norms)
    return result


@kernel
def _take_step(
    x: np.ndarray, step: np.ndarray, strength: np.ndarray, adjoint: bool, width: tuple
) -> np.ndarray:
    """Add the step to x, and return the norms of both."""
    moved, sizes, result = zeros(width), zeros(width), np.empty((2, len(width)))
    for row in range(len(x)):
        change = load(step, row, width) * (1.0 if adjoint else strength[row])
        value = load(x, row, width) + change
        store(x, row, value)
        moved, sizes = _grown(moved, change, adjoint), _grown(sizes, value, adjoint)
    store(result, 0, moved)
    store(result, 1, sizes)
    return result


@kernel
def _to_rows(block: np.ndarray, position: np.ndarray, rows: np.ndarray) -> None:
    for node in range(len(position)):
        for lane in range(len(rows)):
            rows[lane, node] = block[position[node], lane]
