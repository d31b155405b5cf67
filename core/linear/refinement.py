"""A solution that is built up step by step, with a proved bound on its error.

The kernels' unknown is x / strength, so that links keep their own exact weights. In the adjoint it
is x itself, and the residual is multiplied by the strength.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..compiled.jit import kernel
from ..compiled.simd import load, store, width_of, zeros
from ..compiled.threads import Team, even_cuts
from .layout import Layout
from .phases import grown_norm
from .products import subtract_exactly

EPSILON = 2.0**-53


class Equations(NamedTuple):
    layout: Layout
    alpha: float
    adjoint: bool
    noise: float  # what a computed residual may be wrong by, as a share of the step's norm


class Refinement:
    """The solution so far for a block of right-hand sides, in solver order with a column each.

    `norms` are the residual's and `sizes` the solution's. The true residual's norm is at most
    `residual_bounds`.
    """

    def __init__(self, equations: Equations, b: np.ndarray | csr_array, lanes: int) -> None:
        self._equations = equations
        layout = equations.layout
        self._x, self.residual, self._spare = np.zeros((3, len(layout.order), lanes))
        if isinstance(b, np.ndarray):
            _to_columns(np.ascontiguousarray(b, float), layout.order, self.residual)
        else:
            entries = b.tocoo()
            self.residual[layout.position[entries.col], entries.row] = entries.data
        if equations.adjoint:
            self.residual *= layout.strength[:, None]
        self.norms = self._norms_of(self.residual)
        self.sizes = self.norms / 2  # the matrix at most doubles a norm
        self._lost_from_residual = (
            2 * EPSILON * self.norms if equations.adjoint else np.zeros(lanes)
        )
        self._lost_from_solution = np.zeros(lanes)

    @property
    def residual_bounds(self) -> np.ndarray:
        return self.norms + self._lost_from_residual

    def error_bounds(self, horizon: float) -> np.ndarray:
        """`horizon` bounds the norm of the matrix's inverse."""
        return horizon * self.residual_bounds + self._lost_from_solution + EPSILON * self.sizes

    def try_step(self, step: np.ndarray, lanes: np.ndarray, team: Team) -> float:
        """Take the step if it helps all these lanes, and return the most that it leaves of one."""
        layout, alpha, adjoint, noise = self._equations
        width = width_of(step)
        arguments = (layout, alpha, self.residual, step, self._spare, width)
        cuts = even_cuts(layout.starts, team.size)
        team.run(subtract_exactly, [(*arguments, *share) for share in pairwise(cuts)])
        norms = self._norms_of(self._spare)
        if not ((norms < self.norms)[lanes].all() and np.isfinite(norms).all()):
            return np.inf
        share_left = float((norms[lanes] / self.norms[lanes]).max())
        self.residual, self._spare = self._spare, self.residual
        self.norms = norms
        moved, self.sizes = _take_step(self._x, step, layout.strength, adjoint, width)
        self._lost_from_residual += 4 * EPSILON * norms + noise * moved
        self._lost_from_solution += EPSILON * (moved + self.sizes)
        return share_left

    def write_rows(self, rows: np.ndarray) -> None:
        """End the refinement, and write the solutions in node order, as many as there are rows."""
        layout = self._equations.layout
        # One free plain step: it can only shrink the error, and it levels tied nodes.
        if self._equations.adjoint:
            self.residual /= layout.strength[:, None]
        self._x += self.residual
        _to_rows(self._x, layout.position, rows)

    def _norms_of(self, residual: np.ndarray) -> np.ndarray:
        strength = self._equations.layout.strength
        return _norms(residual, strength, self._equations.adjoint, width_of(residual))


@kernel
def _norms(residual: np.ndarray, strength: np.ndarray, adjoint: bool, width: tuple) -> np.ndarray:
    norms = zeros(width)
    for row in range(len(residual)):
        value = load(residual, row, width)
        norms = grown_norm(norms, value / strength[row] if adjoint else value, adjoint)
    result = np.empty(len(width))
    store(result, 0, norms)
    return result


@kernel
def _take_step(
    x: np.ndarray, step: np.ndarray, strength: np.ndarray, adjoint: bool, width: tuple
) -> np.ndarray:
    """Add the step to x, and return the norms of both."""
    moved = zeros(width)
    sizes = zeros(width)
    for row in range(len(x)):
        change = load(step, row, width) * (1.0 if adjoint else strength[row])
        value = load(x, row, width) + change
        store(x, row, value)
        moved = grown_norm(moved, change, adjoint)
        sizes = grown_norm(sizes, value, adjoint)
    result = np.empty((2, len(width)))
    store(result, 0, moved)
    store(result, 1, sizes)
    return result


@kernel
def _to_columns(rows: np.ndarray, order: np.ndarray, block: np.ndarray) -> None:
    for place in range(len(order)):
        for lane in range(len(rows)):
            block[place, lane] = rows[lane, order[place]]


@kernel
def _to_rows(block: np.ndarray, position: np.ndarray, rows: np.ndarray) -> None:
    for node in range(len(position)):
        for lane in range(len(rows)):
            rows[lane, node] = block[position[node], lane]
