"""The one linear solver under PageRank and everything built like it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..compiled.threads import Team, thread_count
from ..errors import ConvergenceError
from ..progress import Progress
from .bicgstab import Request
from .layout import arrange
from .methods import Method, Methods
from .products import LANES
from .refinement import EPSILON, Equations, Refinement

_MOST_ROUNDS = 60
# A block of eight right-hand sides costs about as much as this many single ones.
_COST_OF_A_BLOCK = 3
# Aim a little beyond the tolerance, so that rounding does not call for another round.
_MARGIN = 0.9
# With a residual of at most this everywhere, the lives of walks are known to within a ninth.
_RESIDUAL_OF_LIVES = 0.1
# Rounding parts symmetric nodes in elimination, and in a longer iteration or on longer walks.
_PRODUCTS_THAT_KEEP_TIES = 150
_HORIZON_THAT_KEEPS_TIES = 50
_TOL_THAT_KEEPS_TIES = 2e-15


class Solution(NamedTuple):
    values: np.ndarray  # a row for each right-hand side
    error_bounds: np.ndarray  # absolute, in the solver's norm
    products: int


class _Job(NamedTuple):
    """What is asked of one block."""

    is_pending: Callable[[Refinement], np.ndarray]  # which lanes are not good enough yet
    goal: float  # for the residual's norm, as a share of the solution's
    first_method: Method
    team: Team
    progress: Progress


class Solver:
    """Solves `x (I - αA) = b`, or with `adjoint` `(I - αA) x = b`, for signed `b`.

    A is `links` (row → column) with each row scaled to sum 1; dangling rows stay zero. Errors are
    in the 1-norm, or for the adjoint in the max-norm. At α = 1 every node must be able to reach a
    dangling one. `solves` says how many single solves will follow, so that it can prepare for them.

    It refines: a fast method proposes a step, the step's residual is computed without loss, and
    only that residual decides. So the bound is true whatever the fast method did.
    """

    def __init__(
        self,
        links: csr_array | csc_array,
        alpha: float,
        *,
        adjoint: bool = False,
        solves: float | None = None,
    ) -> None:
        self._links = links
        self._alpha = float(alpha)
        self._adjoint = adjoint
        self._size = links.shape[0]
        self._threads = thread_count(links.nnz + self._size)
        self._is_prepared = solves is not None
        with Team(self._threads) as team:
            self._layout = arrange(links, incoming=not adjoint, team=team)
            self._methods = Methods(self._layout, self._alpha, adjoint=adjoint)
            self._methods.prepare_for(solves or 0, team)

    def solve(
        self,
        b: np.ndarray | csr_array,
        tol: float,
        keep: Callable[[np.ndarray], np.ndarray] | None = None,
        *,
        keep_ties: bool = False,
    ) -> Solution:
        """Solve for each row of `b`, to an error of at most `tol` times that solution's norm.

        `keep` maps a few solutions, as rows, to the rows to keep of them. `keep_ties` goes on,
        where that is needed, until symmetric nodes agree to rounding. Raises ConvergenceError if
        the accuracy cannot be proved.
        """
        count = b.shape[0]
        lanes = 1 if count < _COST_OF_A_BLOCK else LANES
        firsts = range(0, count, lanes)
        kept_size = keep(np.ones((1, self._size))).shape[1] if keep else self._size
        values = np.empty((count, kept_size))
        bounds = np.empty(count)

        horizon = self.horizon

        def is_pending(found: Refinement) -> np.ndarray:
            return ~(found.error_bounds(horizon) <= tol * found.sizes)

        def solve_block(first: int, job: _Job) -> int:
            rows = slice(first, first + lanes)
            used = min(lanes, count - first)
            found = Refinement(self._equations, b[rows], lanes)
            products = self._refine(found, job, keep_ties=keep_ties)
            bounds[rows] = found.error_bounds(horizon)[:used]
            solved = np.empty((used, self._size)) if keep else values[rows]
            found.write_rows(solved)
            if keep:
                values[rows] = keep(solved)
            return products

        # Many blocks get a thread each; few share all the threads.
        threads = thread_count(count * (self._links.nnz + self._size))
        apart = lanes > 1 and len(firsts) >= threads > 1
        with (
            Team(threads if apart else self._threads) as team,
            Progress("Solving", "products") as progress,
        ):
            if lanes > 1 and not self._is_prepared:
                self._methods.prepare_for(cost_of_solves(count), team)
                self._is_prepared = True
            job = _Job(
                is_pending, _MARGIN * tol / horizon, self._methods.first(lanes), team, progress
            )
            if apart:
                alone = job._replace(team=Team(1))
                products = team.share(lambda first: solve_block(first, alone), firsts)
            else:
                products = [solve_block(first, job) for first in firsts]
        return Solution(values, bounds, sum(products))

    @property
    def has_eliminated(self) -> bool:
        """Whether solves now begin with elimination, which uses one thread."""
        return self._methods.first(1) == Method.ELIMINATION

    @property
    def linked(self) -> np.ndarray:
        """Whether each node has a link, in or out."""
        return self._layout.position < self._layout.linked

    @cached_property
    def horizon(self) -> float:
        """An upper bound on the norm of `(I - αA)⁻¹`: the longest mean life of a walk."""
        if self._alpha < 1:
            return 1 / (1 - self._alpha)
        if not self._adjoint:
            return Solver(self._links, 1, adjoint=True).horizon

        def is_pending(found: Refinement) -> np.ndarray:
            return ~(found.residual_bounds <= _RESIDUAL_OF_LIVES)

        lives = Refinement(self._equations, np.ones((1, self._size)), 1)
        with Team(self._threads) as team, Progress("Bounding the error", "products") as progress:
            self._refine(lives, _Job(is_pending, 0.0, self._methods.first(1), team, progress))
        return float(lives.sizes[0]) / (1 - 1.1 * _RESIDUAL_OF_LIVES)

    @cached_property
    def _equations(self) -> Equations:
        """The equations, with what even twice the precision loses from a residual.

        A compensated sum of n terms errs by at most (nε)² times their sizes (Ogita, Rump and
        Oishi, 2005). That matters once walks last for more than about 1e15 steps.
        """
        longest_sum = self._size
        # Only where that rough bound would show is the true one worth finding.
        if (longest_sum * EPSILON) ** 2 > (1 - self._alpha) * EPSILON:
            longest_row = np.diff(self._layout.starts).max()
            longest_sum = int(max(longest_row, self._links.count_nonzero(axis=1).max()))
        noise = 4 * ((longest_sum + 4) * EPSILON) ** 2
        return Equations(self._layout, self._alpha, self._adjoint, noise)

    def _refine(self, found: Refinement, job: _Job, *, keep_ties: bool = False) -> int:
        """Take steps until no lane is pending, and return the number of products."""
        counts: list[int] = []

        def count_products(products: int) -> None:
            counts.append(products)
            job.progress.add(products)

        def step_by(method: Method, pending: np.ndarray, goal: float) -> tuple[float, bool]:
            least_sizes = np.where(pending, found.sizes, np.inf)
            request = Request(goal, least_sizes, found.norms, job.team, count_products)
            proposal = self._methods.propose(method, found.residual, request)
            if proposal.too_slow and method == Method.HURRIED:
                # Elimination needs no start, and this step's rounding would stay in the bound.
                return np.inf, True
            count_products(1)
            return found.try_step(proposal.step, pending, job.team), proposal.too_slow

        method = job.first_method
        pending = job.is_pending(found)
        for _ in range(_MOST_ROUNDS):
            # Where only rounding is left in the bound, no step can lower it.
            if not pending.any() or (pending & (found.norms < EPSILON**2 * found.sizes)).any():
                break
            share_left, too_slow = step_by(method, pending, job.goal)
            pending = job.is_pending(found)
            has_failed = share_left >= 1 / 2 or (too_slow and method != Method.PATIENT)
            if pending.any() and has_failed:
                if method == max(Method):
                    break
                method = Method(method + 1)
        if pending.any():
            raise ConvergenceError(
                f"the solver did not converge at alpha = {self._alpha} after {sum(counts)}"
                " products: the walk mixes too slowly. Use a smaller alpha or a larger tol"
            )
        is_long = method == Method.ELIMINATION or sum(counts) > _PRODUCTS_THAT_KEEP_TIES
        if keep_ties and (is_long or self.horizon > _HORIZON_THAT_KEEPS_TIES):
            goal = _TOL_THAT_KEEPS_TIES / self.horizon
            if (rough := found.norms > goal * found.sizes).any():
                step_by(method, rough, goal)
        return sum(counts)


def cost_of_solves(count: int) -> float:
    """How many single solves cost as much as `count` right-hand sides given at once."""
    return min(count, _COST_OF_A_BLOCK * -(-count // LANES))
