"""The eigenpairs of one large block that lie nearest to a point.

Those nearest to a shift σ are the largest of (B - σ)⁻¹, which ARPACK finds. One run may miss copies
of a value, so what is found is projected out, and the search goes on until nothing nearer is left.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import orth
from scipy.sparse import block_array, csr_array, eye_array

from ..linear.factors import Factors, factorise
from .arnoldi import Leading
from .block import Block
from .conditioning import ROUNDING, error_estimates
from .dense_solvers import dense_eigenpairs
from .schur_form import SAME_MODULUS, nearest_order

# How far the shift stands from the point. The first only avoids a singular matrix. The others are
# for a point on an eigenvalue, whose huge inverse drowns the rest in rounding.
_OFFSETS = (1e-12, 1e-5, 1e-3)
_PIVOTING = 0.01  # inside the unit circle, the diagonal does not dominate
_ARPACK_TOL = 1e-13
_MOST_RESTARTS = 100
_SPARE_VECTORS = 36
_SPARE_VECTORS_IF_SIMPLE = 10  # there is one run, for a value that stands out
_MOST_FRUITLESS_RUNS = 30  # runs beyond one for each value that is wanted
_LEAST_NEW_SHARE = 1e-5  # a direction that is less new than this is mostly rounding

NOTHING_FOUND = Leading(np.empty(0), np.empty(0), None, floor=np.inf, converged=False)


class _GaveUpError(Exception):
    """The iteration does not converge with this shift."""


@dataclass
class ShiftInvert:
    """Finds the `count` eigenpairs nearest to `point`, which is not below the real axis.

    Residuals are at most `tol`. It makes at most `budget` solves. With `is_simple`, the values are
    known not to repeat.
    """

    block: Block
    point: complex
    count: int
    tol: float
    budget: int
    is_simple: bool = False

    def run(self, most_work: float) -> Leading | None:
        """The pairs, or `NOTHING_FOUND`; None if the factors need over `most_work` products."""
        found = None
        for offset in _OFFSETS:
            shift = (self.point if self.point.imag else self.point.real) + offset
            factors = factorise(_bordered(self.block, shift), most_work, pivoting=_PIVOTING)
            if factors is None:
                continue
            try:
                return self._eigenpairs(factors, shift)
            except _GaveUpError:
                found = NOTHING_FOUND
        return found

    def _eigenpairs(self, factors: Factors, shift: complex) -> Leading:
        """The pairs from the right invariant subspace, with their errors from the left one."""
        block = self.block
        basis = self._subspace(lambda x: factors(np.append(x, 0))[:-1], block.step, shift)
        values, coordinates = dense_eigenpairs(basis @ block.step(basis).T)
        nearest = values[nearest_order(values, self.point)[: self.count]]
        kept = np.isin(values, nearest) | np.isin(values.conj(), nearest)
        values = values[kept]
        rows = coordinates[:, kept].T @ basis
        residuals = np.linalg.norm(block.step(rows) - values[:, None] * rows, axis=1)
        if not (residuals <= self.tol).all():
            raise _GaveUpError
        left = self._subspace(
            lambda x: factors(np.append(x, 0), transposed=True)[:-1], block.step_back, shift
        )
        if len(left) < len(rows):
            raise _GaveUpError
        # A condition number is the length of the left vector whose product with the row is 1.
        conditions = np.linalg.norm(np.linalg.pinv(rows @ left.T, rcond=0), axis=0)
        errors = error_estimates(values, conditions * (residuals + ROUNDING))
        upper = np.imag(values) >= 0
        return Leading(values[upper], errors[upper], rows[upper])

    def _subspace(self, solve: Callable, step: Callable, shift: complex) -> np.ndarray:
        """Real orthonormal rows that span the vectors of the nearest values, and some more."""
        basis = np.empty((0, len(self.block.jump)))
        rng = np.random.default_rng(0)
        wanted = self.count
        cutoff = np.inf
        for _ in range(self.count + _MOST_FRUITLESS_RUNS):
            inverses, columns = self._dominant(solve, shift, basis, wanted, rng)
            nearest_left = 1 / np.abs(inverses).max() - abs(shift - self.point)
            if nearest_left >= cutoff - SAME_MODULUS:
                return basis
            parts = np.hstack([np.real(columns), np.imag(columns)])
            parts -= basis.T @ (basis @ parts)
            basis = np.vstack([basis, orth(parts, _LEAST_NEW_SHARE).T])
            if self.is_simple:
                return basis
            distances = np.sort(np.abs(np.linalg.eigvals(basis @ step(basis).T) - self.point))
            if len(distances) >= self.count:
                cutoff = distances[self.count - 1]
            wanted = max(self.count - len(distances), 1)
        raise _GaveUpError

    def _dominant(
        self,
        solve: Callable,
        shift: complex,
        basis: np.ndarray,
        wanted: int,
        rng: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The largest eigenpairs of the inverse, by column, with `basis` projected out."""
        from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

        size = basis.shape[1]
        kind = np.result_type(shift)
        known = basis.astype(kind, copy=False)

        def apply(vector: np.ndarray) -> np.ndarray:
            self.budget -= 1
            image = solve(vector - (known @ vector) @ known)
            if self.budget < 0 or not np.isfinite(image).all():
                raise _GaveUpError
            return image - (known @ image) @ known

        spare = _SPARE_VECTORS_IF_SIMPLE if self.is_simple else _SPARE_VECTORS
        settings: dict = {
            "v0": rng.standard_normal(size).astype(kind),
            "ncv": min(2 * wanted + spare, size),
            "maxiter": _MOST_RESTARTS,
            "tol": _ARPACK_TOL,
        }
        operator = LinearOperator((size, size), apply, dtype=kind)  # pyright: ignore
        try:
            return eigs(operator, wanted, **settings)  # pyright: ignore
        except ArpackError:
            raise _GaveUpError from None


def _bordered(block: Block, shift: complex) -> csr_array:
    """shift - Bᵀ as a sparse matrix, with one more unknown for the mass that jumps."""
    shifted = shift * eye_array(len(block.jump)) - block.links.T
    jumps = csr_array(-block.jump[:, None] * block.dangling.any())
    gathering = csr_array(-block.dangling[None])
    return csr_array(block_array([[shifted, jumps], [gathering, eye_array(1)]]))
