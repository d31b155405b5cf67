"""The ways to propose a step, and the choice among them by predicted cost."""

from enum import IntEnum
from threading import Lock

import numpy as np

from ..compiled.threads import Team
from .bicgstab import COST_OF_ELIMINATION, Iteration, Proposal, Request
from .elimination import Elimination
from .layout import Layout
from .products import ROW_WORK

# A trial solve to this accuracy takes about a quarter of a real one's products.
_TRIAL_GOAL = 1e-3
_PRODUCTS_PER_TRIAL_PRODUCT = 4
# Fewer solves than this can repay an elimination only if each is slow, which the first will show.
_LEAST_SOLVES_FOR_A_TRIAL = 5
# Limits on the multiplications of a factorisation: from a moment to a few minutes.
_LEAST_WORK = 1e9
_MOST_WORK = 1e12
# Single precision pays where a block is too large for the cache, and walks are short.
_LEAST_NODES_FOR_SINGLES = 5000
_HIGHEST_ALPHA_FOR_SINGLES = 0.95
_SINGLE_ITERATIONS = 100
_PATIENT_ITERATIONS = 1000
_PLAIN_ITERATIONS = 10_000


class Method(IntEnum):
    """In the order in which they are tried. Each serves while it halves the residual."""

    SINGLE = 0  # BiCGSTAB in single precision
    HURRIED = 1  # BiCGSTAB, as long as it promises to beat elimination
    ELIMINATION = 2
    PATIENT = 3  # BiCGSTAB, however slow
    PLAIN = 4  # the series, which cannot break down


class Methods:
    """Proposes steps for one matrix, and keeps the elimination once it is made."""

    def __init__(self, layout: Layout, alpha: float, *, adjoint: bool) -> None:
        self._layout = layout
        self._alpha = alpha
        self._adjoint = adjoint
        self._iteration = Iteration(layout, alpha, adjoint=adjoint)
        self._elimination: Elimination | None = None
        self._lock = Lock()
        self._product_work = len(layout.columns) + ROW_WORK * len(layout.order)

    def first(self, lanes: int) -> Method:
        """The method to begin with, from what is known so far."""
        if self._elimination is not None:
            return Method.ELIMINATION
        is_large = len(self._layout.order) > _LEAST_NODES_FOR_SINGLES
        if lanes > 1 and is_large and self._alpha <= _HIGHEST_ALPHA_FOR_SINGLES:
            return Method.SINGLE
        return Method.HURRIED

    def prepare_for(self, solves: float, team: Team) -> None:
        """Eliminate now, if that many single solves would take longer than it does."""
        if solves < _LEAST_SOLVES_FOR_A_TRIAL:
            return
        counts: list[int] = []
        b = np.ones((len(self._layout.order), 1))
        request = Request(_TRIAL_GOAL, np.zeros(1), np.ones(1), team, counts.append)
        self._iteration.propose(b, request, COST_OF_ELIMINATION // 10, hurried=True)
        products = solves * _PRODUCTS_PER_TRIAL_PRODUCT * sum(counts)
        if products > COST_OF_ELIMINATION:
            elimination = Elimination(self._layout, self._alpha, team)
            if elimination.factorise_rest(self._work_of(products)):
                self._elimination = elimination

    def propose(self, method: Method, b: np.ndarray, request: Request) -> Proposal:
        """A step towards the solution. A method that does not apply proposes zero."""
        iterate = self._iteration.propose
        if method == Method.SINGLE:
            return iterate(b, request, _SINGLE_ITERATIONS, dtype=np.float32)
        if method == Method.HURRIED:
            return iterate(b, request, COST_OF_ELIMINATION // 2, hurried=True)
        if method == Method.ELIMINATION:
            # At α = 1 a pivot can cancel to zero. The step then fails its check like any other.
            with np.errstate(all="ignore"):
                return self._eliminated(request.team).propose(b, request)
        if method == Method.PATIENT:
            return iterate(b, request, _PATIENT_ITERATIONS)
        if self._series_products() > 2 * _PLAIN_ITERATIONS:
            return Proposal(np.zeros_like(b))
        return iterate(b, request, _PLAIN_ITERATIONS, plain=True)

    def _series_products(self) -> float:
        """How many products the plain series may need for eight digits."""
        return np.log(1e8) / (1 - self._alpha) if self._alpha < 1 else np.inf

    def _work_of(self, products: float) -> float:
        """The multiplications that a factorisation may take, in place of so many products."""
        return float(np.clip(products * self._product_work, _LEAST_WORK, _MOST_WORK))

    def _eliminated(self, team: Team) -> Elimination:
        """The elimination, made now if the iteration has only just proved slow."""
        with self._lock:
            if self._elimination is None:
                elimination = Elimination(self._layout, self._alpha, team)
                if not elimination.factorise_rest(self._work_of(COST_OF_ELIMINATION)):
                    most_work = self._work_of(self._series_products())
                    elimination.stage_rest(most_work, adjoint=self._adjoint)
                self._elimination = elimination
            return self._elimination
