"""The eigenpairs of one diagonal block of S, each with its error."""

from dataclasses import dataclass

import numpy as np

from ..compiled.blas import single_threaded_blas
from ..compiled.threads import Team, thread_count
from ..graphs.dense import MOST_DENSE_NODES
from .arnoldi import Arnoldi, Leading, basis_size
from .block import Block
from .conditioning import ROUNDING, dense_first_order, error_estimates
from .dense_solvers import by_lapack, dense_eigenpairs
from .scaling import Scaled, balanced, symmetrised, unscaled_vectors
from .shift_invert import ShiftInvert

# Rounding splits a repeated zero into a ring. Values below this modulus are never called leading.
LEAST_LEADING_MODULUS = 0.1
_ALWAYS_DENSE = 400
# Past this many products a node, the dense method would have finished.
_PRODUCTS_PER_NODE = 8
# A block is scaled and solved again if one of its first values has an error over this many `tol`.
_ERROR_WORTH_SCALING = 100
_VALUES_WORTH_SCALING = 20
# Keeping the basis costs about as much for each node as a product does for this many links.
_BASIS_WORK_PER_NODE = 50
# A symmetric solver's error is within this many roundings, times the root of the size.
_SYMMETRIC_ROUNDINGS = 8
_NEARLY_WINNING = 1e-6  # a modulus this close below the cutoff may still win by a tie
_NEARLY_ONE = 100 * ROUNDING
# Factors are worth this many multiplications for each link, as a slow iteration takes more.
_FACTOR_WORK_PER_LINK = 50_000
# Products are cheaper than factors if this many steps shrink a walk's change to this share.
_TRIAL_STEPS = 15
_QUICK_DECAY = 0.05
# For a root that is far below 1, inverse iteration is slow, and products do better.
_MOST_PERRON_SOLVES = 300


def largest_trusted_error(tol: float) -> float:
    """The error up to which a value is trusted. It admits a defective value of order three."""
    return max(1e-4, tol**0.5)


def is_dense_job(size: int, count: int) -> bool:
    """Whether a block is so small, or so much of it is wanted, that iterating gains nothing."""
    return size <= max(_ALWAYS_DENSE, 2 * basis_size(count))


def perron_pair(block: Block, tol: float, budget: int) -> Leading | None:
    """The leading pair of a large core by inverse iteration, or None where that does not pay.

    No eigenvalue has a larger modulus than the Perron root, so none is nearer to 1. It is simple,
    because the jumps join the core into one component.
    """
    if is_dense_job(len(block.jump), 1) or _settles_quickly(block):
        return None
    job = ShiftInvert(block, 1, 1, tol, min(budget, _MOST_PERRON_SOLVES), is_simple=True)
    with single_threaded_blas():
        found = job.run(_FACTOR_WORK_PER_LINK * block.links.nnz)
    if found and found.converged and found.errors.max() <= _ERROR_WORTH_SCALING * tol:
        return found
    return None


def _settles_quickly(block: Block) -> bool:
    """Whether the power method makes good progress, once its first steps are over."""
    spread = np.full(len(block.jump), 1 / len(block.jump))
    changes = []
    for _ in range(2 * _TRIAL_STEPS):
        following = block.step(spread)
        following /= following.sum()
        changes.append(np.abs(following - spread).sum())
        spread = following
    return changes[-1] <= max(_QUICK_DECAY * changes[_TRIAL_STEPS - 1], _NEARLY_ONE)


@dataclass(frozen=True)
class BlockJob:
    """Asks for those eigenpairs that are among the first `count` when merged with `rivals`."""

    count: int
    rivals: np.ndarray
    tol: float
    budget: int
    vectors: bool

    def solve(self, block: Block) -> Leading:
        """At least those eigenpairs, from the scaling of the block that gives them best."""
        scaled = symmetrised(block)
        if scaled:
            return self._unscaled(block, scaled, self._eigenpairs(scaled.block, symmetric=True))
        plain = self._eigenpairs(block, symmetric=False)
        doubt = self._leading_errors(plain).max(initial=0)
        scaled = balanced(block) if doubt > _ERROR_WORTH_SCALING * self.tol else None
        if scaled:
            found = self._eigenpairs(scaled.block, symmetric=False)
            if found.converged and self._score(found) < self._score(plain):
                return self._unscaled(block, scaled, found)
        return plain

    def _leading_errors(self, found: Leading) -> np.ndarray:
        """The errors of the block's first values, as far as they can win a place."""
        moduli = np.abs(found.values)
        merged = np.sort(np.append(moduli, np.abs(self.rivals)))[::-1]
        cutoff = max(merged[: self.count].min(initial=1), LEAST_LEADING_MODULUS)
        first = np.argsort(-moduli)[:_VALUES_WORTH_SCALING]
        return found.errors[first[moduli[first] >= cutoff]]

    def _score(self, found: Leading) -> float:
        """Lower is better: the digits that the first values have lost, added up."""
        return float(np.log(np.maximum(self._leading_errors(found) / self.tol, 1)).sum())

    def _eigenpairs(self, block: Block, *, symmetric: bool) -> Leading:
        size = len(block.jump)
        if not is_dense_job(size, self.count):
            dense_cost = _PRODUCTS_PER_NODE * size
            can_go_dense = size <= MOST_DENSE_NODES and self.budget > dense_cost
            found = self._by_iteration(block, dense_cost if can_go_dense else self.budget)
            trusted = (self._leading_errors(found) <= largest_trusted_error(self.tol)).all()
            if (found.converged and trusted) or not can_go_dense:
                return _made_real(found) if symmetric else found
        return self._dense_symmetric(block) if symmetric else self._dense(block)

    def _by_iteration(self, block: Block, budget: int) -> Leading:
        size = len(block.jump)
        work = block.links.nnz + _BASIS_WORK_PER_NODE * size
        with Team(thread_count(work)) as team, single_threaded_blas():
            operator = block.operator(team)
            search = Arnoldi(operator, size, self.count, self.rivals, self.tol, budget, team)
            return search.run(self.vectors)

    def _dense(self, block: Block) -> Leading:
        matrix = block.toarray().T
        values, columns = dense_eigenpairs(matrix)
        errors = error_estimates(values, dense_first_order(matrix, values, columns))
        upper = np.imag(values) >= 0
        return Leading(values[upper], errors[upper], columns.T[upper] if self.vectors else None)

    def _dense_symmetric(self, block: Block) -> Leading:
        matrix = block.toarray()
        errors = np.full(len(matrix), _SYMMETRIC_ROUNDINGS * ROUNDING * np.sqrt(len(matrix)))
        if not self.vectors:
            return Leading(by_lapack(np.linalg.eigvalsh, matrix), errors, None)
        values, columns = by_lapack(np.linalg.eigh, matrix)
        return Leading(values, errors, columns.T)

    def _unscaled(self, block: Block, scaled: Scaled, found: Leading) -> Leading:
        """The result for the scaled block, as one for the block itself."""
        found = found._replace(errors=found.errors + scaled.imbalance)
        if found.vectors is None:
            return found
        # Scaling back can be costly, so only the values that can win get it.
        moduli = np.abs(found.values)
        cutoff = np.sort(moduli)[::-1][: self.count].min(initial=1)
        kept = moduli >= cutoff - _NEARLY_WINNING
        values = found.values[kept]
        vectors = found.vectors[kept]
        if scaled.symmetric:
            _part_from_the_stationary_vector(values, vectors, scaled.exponents)
        vectors = unscaled_vectors(block, scaled.exponents, values, vectors, self.tol)
        return found._replace(values=values, errors=found.errors[kept], vectors=vectors)


def _made_real(found: Leading) -> Leading:
    """A symmetric block's result, in which rounding may have paired the copies of a value."""
    paired = np.flatnonzero(np.imag(found.values))
    listed = np.append(np.arange(len(found.values)), paired)
    vectors = found.vectors
    if vectors is not None:
        vectors = np.vstack([np.real(vectors), np.imag(vectors[paired])])
    values = np.real(found.values[listed])
    return found._replace(values=values, errors=found.errors[listed], vectors=vectors)


def _part_from_the_stationary_vector(
    values: np.ndarray, vectors: np.ndarray, exponents: np.ndarray
) -> None:
    """Where several values are 1 to rounding, turn their vectors so that only one is √P."""
    ones = np.flatnonzero(np.abs(values - 1) < _NEARLY_ONE)
    if len(ones) < 2:
        return
    overlaps = vectors[ones] @ np.exp(exponents - exponents.max())
    turn = np.linalg.qr(overlaps[:, None], mode="complete")[0]
    vectors[ones] = turn.T @ vectors[ones]
    # The value nearest to 1 is taken for the stationary one.
    values[ones] = 1 - ROUNDING
    values[ones[0]] = 1
