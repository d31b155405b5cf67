"""Walks among the nodes that a reduced matrix leaves out, which end at a chosen node."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ..compiled.blas import single_threaded_blas
from ..compiled.threads import Team, thread_count
from ..errors import ConvergenceError, InputError
from ..graphs.components import closed_components
from ..graphs.graph import Graph, outgoing_links
from ..graphs.transitions import jump_chances
from ..linear.solver import Solution, Solver, cost_of_solves

_ARNOLDI_VECTORS = 6
# Finding one leading eigenvector takes about this many solves.
_SOLVES_FOR_A_MODE = 12
# The solver's own rounding keeps it from proving less than this.
_LOWEST_TOL = 2e-15
# Left and right vectors that overlap less than this belong to a defective value, or to two values.
_LEAST_OVERLAP = 1e-8
# An error ε splits a defective value into two whose vectors overlap by about √ε. Where a mode need
# not be simple, its overlap must be this many times that.
_OVERLAP_MARGIN = 30
# Two searches that differ by more than this share have not found one simple mode.
_MOST_DISAGREEMENT = 1e-7
_MOST_RESTARTS = 500
# A mode that need not exist is given up sooner, after this many restarts times links.
_WORK_FOR_A_DOUBTFUL_MODE = 50_000_000
_LEAST_RESTARTS = 15
_NO_SIMPLE_MODE = "the other nodes have no simple leading mode"


class OutsideWalks:
    """The block G_ss = α A_ss + outer(jumping, restart), kept at the size of the whole graph.

    The chosen nodes lose their links, so a walk that reaches one ends there. `landing` is the
    chance that each is the first to be met after a jump.
    """

    def __init__(
        self, graph: Graph, chosen: np.ndarray, alpha: float, restart: np.ndarray, tol: float
    ) -> None:
        size = graph.node_count
        self._chosen = chosen
        self._alpha = alpha
        self._tol = tol
        self.restart = restart
        self.outside = np.ones(size)
        self.outside[chosen] = 0
        self.links = links_that_end_at(graph, chosen)
        self.jumping = jump_chances(outgoing_links(graph), alpha)
        # If jumps join every pair of other nodes, Perron's theorem makes the leading mode simple.
        self._jumps_land_everywhere = bool(restart[self.outside > 0].all())
        self.mode_must_exist = alpha < 1 and self._jumps_land_everywhere
        if alpha == 1:
            _refuse_traps(self.links, graph)
        solves = cost_of_solves(len(chosen)) + _SOLVES_FOR_A_MODE
        self._forward = Solver(self.links, alpha, solves=solves)

        solution = self._visits_after_a_jump()
        visits = solution.values[0]
        self._visits = visits * self.outside
        self._arrivals = visits[chosen].sum()
        self.landing = visits[chosen] / self._arrivals
        self.landing_error = 2 * solution.error_bounds[0] / self._arrivals + 1e-15

    def _visits_after_a_jump(self) -> Solution:
        """The chosen nodes may get only a small share of these, which must still be accurate."""
        even_share = len(self._chosen) / len(self.restart)
        solution = self._forward.solve(self.restart[None], self._solver_tol(even_share))
        share = solution.values[0, self._chosen].sum()
        if share < even_share / 2:  # Only uneven jumps can do this.
            solution = self._forward.solve(self.restart[None], self._solver_tol(share))
        if solution.values[0, self._chosen].sum() <= 2 * solution.error_bounds[0]:
            raise InputError(
                "walks from the teleport's nodes never reach a chosen node, or too rarely to"
                " measure; add a chosen node to the teleport"
            )
        return solution

    def _solver_tol(self, share: float) -> float:
        return solver_tol(self._forward, self._tol * share)

    def first_arrivals(self, starts: csr_array) -> Solution:
        """For each row of starts, the chance to meet each chosen node first, before any jump."""
        return self._forward.solve(starts, self._solver_tol(1), lambda x: x[:, self._chosen])

    def slowest_mode(self) -> tuple[float, np.ndarray, np.ndarray]:
        """1 - λ_c, and the left and right eigenvectors of G_ss, by way of (1 - G_ss)⁻¹."""
        if not (self.restart @ self.outside) and len(_traps(self.links)[1]) > 1:
            raise ConvergenceError(_NO_SIMPLE_MODE)  # Each trap then has the leading value, α.
        # After elimination a solve uses one thread, so the two sides can be found at once.
        threads = min(thread_count(self.links.nnz), 2) if self._forward.has_eliminated else 1
        with Team(threads) as team, single_threaded_blas():
            sides = [(self._left_mode,), (self._right_mode,)]
            (growth, left), (right_growth, right) = team.run(lambda find: find(), sides)
        least_overlap = _LEAST_OVERLAP
        if not self._jumps_land_everywhere:
            least_overlap = _OVERLAP_MARGIN * np.sqrt(self._mode_tol)
        if abs(left @ right) < least_overlap * np.abs(left).sum() * np.abs(right).max():
            raise ConvergenceError(_NO_SIMPLE_MODE)
        if not self._jumps_land_everywhere:
            self._check_simple(left, growth, right_growth)
        return 1 / growth, left * self.outside, right * self.outside

    def _check_simple(self, left: np.ndarray, growth: float, right_growth: float) -> None:
        """A repeated value has many eigenvectors, so a search from elsewhere finds another."""
        elsewhere = np.random.default_rng(0).random(len(left)) * self.outside
        with single_threaded_blas():
            _, again = self._mode(self._forward, self._visits, self.jumping, elsewhere)
        is_same_vector = np.abs(np.abs(again) - np.abs(left)).max() <= _MOST_DISAGREEMENT
        is_same_value = abs(growth - right_growth) <= _MOST_DISAGREEMENT * growth
        if not (is_same_vector and is_same_value):
            raise ConvergenceError(_NO_SIMPLE_MODE)

    def _left_mode(self) -> tuple[float, np.ndarray]:
        return self._mode(self._forward, spread=self._visits, gather=self.jumping)

    def _right_mode(self) -> tuple[float, np.ndarray]:
        backward = Solver(self.links, self._alpha, adjoint=True, solves=_SOLVES_FOR_A_MODE)
        return self._mode(backward, spread=self._solve(backward, self.jumping), gather=self.restart)

    def _solve(self, solver: Solver, b: np.ndarray) -> np.ndarray:
        return solver.solve(b[None] * self.outside, self._mode_tol).values[0] * self.outside

    @property
    def _mode_tol(self) -> float:
        return max(self._tol / 100, 1e-14)

    def _mode(
        self,
        solver: Solver,
        spread: np.ndarray,
        gather: np.ndarray,
        start: np.ndarray | None = None,
    ) -> tuple[float, np.ndarray]:
        """The Perron pair of (1 - G_ss)⁻¹, whose jumps come in by Sherman and Morrison's rule."""

        def inverse(b: np.ndarray) -> np.ndarray:
            x = self._solve(solver, b)
            return x + (x @ gather) / self._arrivals * spread

        if start is None:
            # A start that misses some nodes could miss the mode.
            start = spread if self._jumps_land_everywhere and spread.any() else self.outside
        restarts = _MOST_RESTARTS
        if not self._jumps_land_everywhere:
            affordable = _WORK_FOR_A_DOUBTFUL_MODE // (self.links.nnz + 1)
            restarts = min(restarts, max(affordable, _LEAST_RESTARTS))
        return _perron_pair(inverse, start, 10 * self._mode_tol, restarts)


def links_that_end_at(graph: Graph, chosen: np.ndarray) -> csr_array:
    """The graph's links without those that leave a chosen node."""
    links = graph.to_scipy()
    for node in chosen:
        links.data[links.indptr[node] : links.indptr[node + 1]] = 0
    links.eliminate_zeros()
    return links


def solver_tol(solver: Solver, error: float) -> float:
    """The solver's tolerance is relative to all the visits, which the horizon bounds."""
    return max(error / solver.horizon / 4, _LOWEST_TOL)


def _traps(links: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Whether each node is in a class that links never leave, and the numbers of those classes."""
    component, closed = closed_components(links)
    trapped = np.isin(component, closed) & (np.diff(links.indptr) > 0)
    return trapped, np.unique(component[trapped])


def _refuse_traps(links: csr_array, graph: Graph) -> None:
    trapped, _ = _traps(links)
    if trapped.any():
        raise InputError(
            f"at alpha = 1, walks from {graph.labels[trapped].tolist()[0]!r} never reach a chosen"
            " node; use an alpha below 1"
        )


def _perron_pair(
    apply: Callable, start: np.ndarray, tol: float, restarts: int
) -> tuple[float, np.ndarray]:
    """The leading eigenpair of a positive operator that is costly to apply."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

    size = len(start)
    if size <= 2 * _ARNOLDI_VECTORS:
        values, vectors = np.linalg.eig(np.column_stack([apply(unit) for unit in np.eye(size)]))
    else:
        operator = LinearOperator((size, size), apply, dtype=float)
        try:
            values, vectors = eigs(
                operator, 1, v0=start, ncv=_ARNOLDI_VECTORS, tol=tol, maxiter=restarts
            )
        except ArpackError:
            raise ConvergenceError("the leading mode of the other nodes did not converge") from None
    best = np.argmax(np.real(values))
    if np.isclose(values, values[best], rtol=_MOST_DISAGREEMENT, atol=0).sum() > 1:
        raise ConvergenceError(_NO_SIMPLE_MODE)
    return float(values[best].real), np.real(vectors[:, best])
