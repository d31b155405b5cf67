"""BiCGSTAB (van der Vorst, 1992) for `(strength - alpha * links) @ x = b`, a system a lane.

Every update is a polynomial in the matrix, so nodes that the graph cannot tell apart keep equal
scores, which Gauss-Seidel sweeps would not give.
"""

import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.simd import load, store, width_of
from ..compiled.threads import Team, even_cuts
from .coefficients import DONE, ITERATIONS, LEAST_SIZE, SCALARS, SUMS, TOO_SLOW, Rules
from .differences import find_differences
from .layout import Layout
from .phases import FIRST_CLAIM, PHASE, SHADOW, TURN, State, System, inflows, take_part
from .products import CACHE_LINE, LANES, ROW_WORK, Rows, aligned_zeros, work_before

# Eliminating costs about as much as this many products with one vector.
COST_OF_ELIMINATION = 500
# A chunk's vectors stay in the cache between its product and its sums.
_CHUNK_WORK = 50_000
_MOST_CHUNKS = 240
# Python hears Ctrl-C, and shows progress, after about this many link visits.
_WORK_BETWEEN_INTERRUPTS = 200_000_000
_SECONDS_TO_YIELD_THE_CORE = 1e-4
# A core's own cache holds about this much of a vector.
_NEAR_BYTES = 2**19
_LEAST_SCATTERED_SHARE = 0.03
_SAMPLES = 16
_SAMPLED_LINKS = 512
_DEPTH = {np.float32: 2e-6, np.float64: 1e-14}


class Request(NamedTuple):
    """How far to go, for a block of right-hand sides."""

    goal: float  # the residual's norm, as a share of the solution's
    least_sizes: np.ndarray  # of each solution's norm; infinite for a lane that needs no work
    norms: np.ndarray  # of each right-hand side
    team: Team
    count_products: Callable[[int], None]


class Proposal(NamedTuple):
    """An estimate of the solution, which nothing has checked yet."""

    step: np.ndarray
    too_slow: bool = False


class Iteration:
    """Iterates on one matrix. Norms are 1-norms of strength × x, or with `adjoint` max-norms."""

    def __init__(self, layout: Layout, alpha: float, *, adjoint: bool) -> None:
        self._layout = layout
        self._alpha = alpha
        self._adjoint = adjoint
        size = len(layout.order)
        self._padded_size = _rounded_up(size)
        gain, measure = np.empty((2, self._padded_size))
        np.divide(alpha, layout.strength, out=gain[:size])
        measure[:size] = 1 if adjoint else layout.strength
        measure[size:] = 0
        rows = Rows(layout.starts, layout.columns, layout.weights)
        differences = find_differences(layout)
        cuts = _chunk_cuts(layout)
        self._system = System(rows, differences, gain, measure, SHADOW, cuts, layout.active, False)

    def propose(
        self,
        b: np.ndarray,
        request: Request,
        most_iterations: int,
        *,
        hurried: bool = False,
        plain: bool = False,
        dtype: type = np.float64,
    ) -> Proposal:
        """Iterate until the request is met, or one of the `Rules` says to stop.

        Single precision is quicker, and gains five digits at most.
        """
        # Each lane is divided by a power of two meanwhile, to keep its squares in range.
        scales = np.ldexp(1.0, np.frexp(request.norms)[1])
        state = self._new_state(b.shape[1], dtype)
        state.scalars[LEAST_SIZE] = request.least_sizes / scales
        _first_guess(b, scales, self._layout.strength, state.x, width_of(b))
        system = self._system._replace(scattered=self._is_scattered(state.x.strides[0]))
        rules = Rules(
            request.goal, _DEPTH[dtype], most_iterations, hurried, plain, self._alpha, self._adjoint
        )
        self._run(system, state, rules, request)

        # The idle rows need one product, now that all that they gather from is known.
        step = state.x[: len(b)] if dtype is np.float64 else np.empty(b.shape)
        team = request.team
        idle_starts = self._layout.starts[system.active : self._layout.linked + 1]
        idle_cuts = system.active + even_cuts(idle_starts - idle_starts[0], team.size)
        arguments = (system, state.x, state.r, width_of(state.x))
        team.run(_idle_inflows, [(*arguments, *share) for share in pairwise(idle_cuts)])
        _finish(state.x, state.r, system.active, scales, step, width_of(b))
        return Proposal(step, bool(state.scalars[TOO_SLOW].any()))

    def _new_state(self, lanes: int, dtype: type) -> State:
        size = self._padded_size
        active = _rounded_up(self._layout.active)
        chunks = len(self._system.cuts) - 1
        # One large allocation gets huge pages; several would fault page by page.
        vectors = aligned_zeros(3 * size + 2 * active, lanes, dtype)
        counters = np.zeros(FIRST_CLAIM + chunks, np.int64)
        counters[TURN] = 1
        return State(
            x=vectors[:size],
            r=vectors[size : 2 * size],
            p=vectors[2 * size : 3 * size],
            v=vectors[3 * size : 3 * size + active],
            t=vectors[3 * size + active :],
            sums=np.zeros((chunks * SUMS, LANES)),
            scalars=np.zeros((SCALARS, LANES)),
            counters=counters,
        )

    def _is_scattered(self, bytes_per_node: int) -> bool:
        """Whether enough links reach beyond the cache that fetching ahead pays."""
        layout = self._layout
        near = _NEAR_BYTES // bytes_per_node
        if len(layout.order) <= near or not layout.active:
            return False
        link_count = layout.starts[layout.active]
        far_lines = 0
        for first in np.linspace(0, link_count, _SAMPLES, endpoint=False).astype(
            layout.starts.dtype
        ):
            columns = layout.columns[first : first + _SAMPLED_LINKS]
            far = columns[np.abs(columns - layout.starts.searchsorted(first)) > near]
            # A hub that many rows gather from stays in the cache, however far away it is.
            far_lines += len(np.unique(far // max(CACHE_LINE // bytes_per_node, 1)))
        return far_lines > _LEAST_SCATTERED_SHARE * _SAMPLES * _SAMPLED_LINKS

    def _run(self, system: System, state: State, rules: Rules, request: Request) -> None:
        """Take every thread of the team through the phases, until the last."""
        width = width_of(state.x)
        wide = width[:1] * LANES
        work = len(width) * (len(self._layout.columns) + self._padded_size)
        turns = 1 + _WORK_BETWEEN_INTERRUPTS // work
        threads = request.team.size
        interrupted = False

        def work_as(thread: int) -> None:
            nonlocal interrupted
            counted = -1  # the start takes one product
            try:
                while state.counters[PHASE] != DONE and not interrupted:
                    if not take_part(system, state, rules, width, wide, thread, threads, turns):
                        time.sleep(_SECONDS_TO_YIELD_THE_CORE)
                    if thread == 0:
                        counted = count_since(counted)
                if thread == 0:
                    count_since(counted)
            except BaseException:
                interrupted = True
                raise

        def count_since(counted: int) -> int:
            products = 2 * int(state.scalars[ITERATIONS, 0])
            request.count_products(products - counted)
            return products

        request.team.run(work_as, [(thread,) for thread in range(threads)])


def _rounded_up(count: int) -> int:
    return -(-count // LANES) * LANES


def _chunk_cuts(layout: Layout) -> np.ndarray:
    """Boundaries of chunks of equal work among the active rows, at multiples of eight."""
    end = _rounded_up(layout.active)
    work = int(layout.starts[layout.active]) + ROW_WORK * layout.active
    chunks = min(work // _CHUNK_WORK, _MOST_CHUNKS)
    if chunks < 2:
        return np.array([0, end])
    starts = layout.starts[: layout.active + 1 : LANES]
    costs = work_before(starts) + np.arange(len(starts)) * ROW_WORK * (LANES - 1)
    cuts = LANES * even_cuts(costs, chunks - chunks % 2)
    cuts[-1] = end
    return cuts


@kernel
def _first_guess(
    b: np.ndarray, scales: np.ndarray, strength: np.ndarray, x: np.ndarray, width: tuple
) -> None:
    for row in range(len(b)):
        store(x, row, load(b, row, width) / (load(scales, 0, width) * strength[row]))


@kernel
def _idle_inflows(
    system: System, x: np.ndarray, image: np.ndarray, width: tuple, first: int, last: int
) -> None:
    inflows(system, x, image, width, first, last)


@kernel
def _finish(
    x: np.ndarray,
    idle_inflows: np.ndarray,
    active: int,
    scales: np.ndarray,
    step: np.ndarray,
    width: tuple,
) -> None:
    """Add the idle rows' inflows to x, and scale it back."""
    for row in range(len(step)):
        value = load(x, row, width)
        if row >= active:
            value = value + load(idle_inflows, row, width)
        store(step, row, value * load(scales, 0, width))
