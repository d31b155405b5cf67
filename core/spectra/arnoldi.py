"""The eigenvalues of largest modulus of a large real operator, with their multiplicities.

Krylov-Schur (Stewart, 2001) on blocks of vectors, which find repeated eigenvalues. It runs on a
power of the operator where that is accurate, since products cost less than the basis does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import eig, lapack, schur

from ..compiled.threads import Team, in_background
from .conditioning import ROUNDING, Cycle, error_estimates, krylov_conditions
from .krylov_basis import WIDEST_BLOCK, Basis

SAME_MODULUS = 1e-10
_SAME_VALUE = 1e-6  # generous, since a defective eigenvalue splits by the root of the rounding
_FIRST_WIDTH = 4
# Odd powers keep λ and -λ apart. A power p loses the digits of |λ|^(p - 1).
_FIRST_POWER, _HIGHEST_POWER, _MOST_LOSS = 3, 41, 1e-4
_BASES_BEFORE_A_HIGHER_POWER = 5

Operator = Callable[[np.ndarray, int], np.ndarray]  # rows and a power, to rows


class Leading(NamedTuple):
    """A conjugate pair is listed by its upper value. Values below `floor` may be missing."""

    values: np.ndarray
    errors: np.ndarray
    vectors: np.ndarray | None  # a row a value
    floor: float = 0.0
    converged: bool = True


class _Outcome(NamedTuple):
    moduli: np.ndarray  # of the Ritz values that were kept, falling
    winners: int  # how many of them are among the first `count`
    cutoff: float  # the modulus of the last value that wins
    converged: bool
    repeats: float  # a modulus of which copies may be missing, or 0
    triangle: np.ndarray  # the Schur form of the values that were kept
    spoiled: bool  # the power drowns or confuses the wanted values


def eigenvalue_order(values: np.ndarray) -> np.ndarray:
    """By falling modulus, then real part, then imaginary part; rounding does not decide."""
    groups = np.zeros(len(values), np.int64)
    for key in (np.abs(values), np.real(values), np.imag(values)):
        order = np.lexsort((-key, groups))
        steps = (np.diff(groups[order]) > 0) | (-np.diff(key[order]) > SAME_MODULUS)
        groups[order] = np.append(0, np.cumsum(steps))[: len(values)]
    return np.argsort(groups, kind="stable")


def by_lapack(function: Callable[[np.ndarray], Any], matrix: np.ndarray) -> Any:
    """Apply one of NumPy's solvers, which unlike SciPy's leave Python free to hear Ctrl-C."""
    return in_background(function, matrix).result() if len(matrix) > 1000 else function(matrix)


def dense_eigenpairs(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`eig`, whose balancing can spoil the vectors of a matrix with tiny entries."""
    values, vectors = by_lapack(np.linalg.eig, matrix)
    probe = np.random.default_rng(0).standard_normal(len(matrix))
    errors = np.abs(probe @ matrix @ vectors - values * (probe @ vectors))
    if errors.max() > 3e-12 and len(matrix) <= 2000:
        values, vectors = eig(matrix, np.eye(len(matrix)))  # slower, but it does not balance
        vectors /= np.linalg.norm(vectors, axis=0)
    return values, vectors


def basis_size(count: int) -> int:
    return 2 * count + 80


@dataclass
class Arnoldi:
    """Finds the eigenpairs that are among the first `count` when merged with the values `rivals`.

    Residuals are at most `tol`. After `budget` products, it returns what has converged.
    """

    operator: Operator
    size: int
    count: int
    rivals: np.ndarray
    tol: float
    budget: int
    team: Team

    def run(self, vectors: bool) -> Leading:
        self._most = basis_size(self.count)
        self._basis = Basis(self.size, self._most, self.team)
        power, patience = _FIRST_POWER, _BASES_BEFORE_A_HIGHER_POWER * self._most
        while True:
            outcome = self._iterate(power, patience)
            values, coordinates, errors = self._rayleigh_ritz(len(outcome.moduli))
            sure = (errors <= self.tol) & (np.abs(values) >= outcome.cutoff - _SAME_VALUE)
            done = outcome.converged and not outcome.repeats and sure.sum() >= outcome.winners
            if done or self.budget <= 0 or power == 1:
                break
            if outcome.converged or outcome.repeats or outcome.spoiled:
                power = 1
            else:
                affordable = np.log(10 * _MOST_LOSS) / np.log(min(outcome.cutoff, 0.99))
                power = max(min(int(affordable), _HIGHEST_POWER) | 1, _FIRST_POWER)
            patience = np.inf
        floor = 0.0 if done else _trusted_above(np.abs(values)[errors <= self.tol], outcome)
        upper, rows = (np.imag(values) >= 0) & (errors <= self.tol), None
        if vectors:
            factors, rows = coordinates[:, upper].T, np.zeros((upper.sum(), self.size), complex)
            for part in (np.real, np.imag):
                self._basis.combine(np.ascontiguousarray(part(factors)), part(rows))
        conditions = krylov_conditions(self._cycles, outcome.triangle, coordinates)
        estimates = error_estimates(values, conditions * (errors + ROUNDING))
        return Leading(values[upper], estimates[upper], rows, floor, done)

    def _iterate(self, power: int, patience: float) -> _Outcome:
        """Leave the wanted Schur vectors of that power at the start of the basis."""
        basis, width, filled, locked = self._basis, _FIRST_WIDTH, 0, np.empty(0, complex)
        self._cycles: list[Cycle] = []
        random_start = basis.restart(0, width)
        while True:
            while filled + width <= self._most:
                block = slice(filled, filled + width)
                image = self.operator(basis.vectors[block], power)
                basis.hessenberg[: block.stop + width, block] = basis.append(image, block.stop).T
                filled, patience = block.stop, patience - width
                self.budget -= power * width
            triangle, turn = schur(basis.hessenberg[:filled, :filled])[:2]
            values = _diagonal(triangle, power)
            merged = np.append(self.rivals, values)
            first = eigenvalue_order(merged)[: self.count]
            last, winners = merged.item(first[-1]), int((first >= len(self.rivals)).sum())
            # Wait for one value more than can win, and for the newcomers of a fresh start.
            wanted = max(winners, len(locked)) + 1
            rank = np.argsort(eigenvalue_order(values))
            triangle, turn, rank, kept = _move_up(
                triangle, turn, rank, (wanted + filled - width) // 2
            )
            triangle, turn, rank, wanted = _move_up(triangle, turn, rank, wanted)
            coupling = basis.hessenberg[filled : filled + width, :filled] @ turn[:, :wanted]
            loss = abs(last) ** (power - 1)
            converged = np.linalg.norm(coupling, axis=0).max() <= self.tol / 300 * loss
            found = _diagonal(triangle, power)[:wanted]
            repeats = _may_repeat_further(found, locked, width, last)
            # A power shuffles arguments, which decide among values of the same modulus.
            tied = values[np.abs(np.abs(values) - abs(last)) <= SAME_MODULUS]
            shuffled = power > 1 and len(tied) > 2 and np.abs(np.imag(tied)).max() > _SAME_VALUE
            spoiled = shuffled or loss < _MOST_LOSS
            if (converged and not repeats) or spoiled or min(self.budget, patience) <= 0:
                self._shrink(turn, triangle, wanted, width, random_start)
                moduli, sound = np.sort(np.abs(found))[::-1], converged and not spoiled
                triangle = triangle[:wanted, :wanted]
                return _Outcome(moduli, winners, abs(last), sound, repeats, triangle, spoiled)
            if converged:  # a block finds at most `width` copies, so look again from a fresh start
                triangle, turn, rank, kept = _move_up(triangle, turn, rank, min(wanted, self.count))
            self._shrink(turn, triangle, kept, width, random_start)
            random_start = None
            filled = kept
            if converged:
                locked, width = _diagonal(triangle, power)[:kept], WIDEST_BLOCK
                random_start = basis.restart(kept, width)
                patience += _BASES_BEFORE_A_HIGHER_POWER * self._most

    def _shrink(
        self,
        turn: np.ndarray,
        triangle: np.ndarray,
        kept: int,
        width: int,
        random_start: np.ndarray | None,
    ) -> None:
        """Keep the first Schur vectors, and note what the error estimates need of the others."""
        filled = len(turn)
        coupling = self._basis.hessenberg[filled : filled + width, :filled] @ turn[:, kept:]
        self._cycles.append(Cycle(turn, triangle[:, kept:].copy(), coupling, random_start))
        self._basis.shrink(turn[:, :kept], triangle, width)

    def _rayleigh_ritz(self, kept: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The operator's own values on the first rows, their coordinates and their residuals."""
        blocks = np.array_split(self._basis.vectors[:kept], range(8, kept, 8))
        parts = [self._basis.project(self.operator(block, 1), kept) for block in blocks]
        matrix, rest = (np.vstack(part) for part in zip(*parts, strict=True))
        values, coordinates = dense_eigenpairs(matrix.T)
        return values, coordinates, np.linalg.norm(coordinates.T @ rest, axis=1)


def _trusted_above(converged: np.ndarray, outcome: _Outcome) -> float:
    """The largest Ritz modulus that no converged value accounts for."""
    expected = outcome.moduli
    seen = np.append(np.sort(converged)[::-1], np.zeros(len(expected) - len(converged)))
    missed = expected[np.abs(seen - expected) > _SAME_VALUE]
    return float(max(outcome.repeats, expected[-1], *missed)) + _SAME_VALUE


def _diagonal(triangle: np.ndarray, power: int) -> np.ndarray:
    """The eigenvalues of a real Schur form in their places, with that root of their modulus."""
    imaginary = np.sqrt(np.abs(np.diag(triangle, 1) * np.diag(triangle, -1)))
    values = np.diag(triangle) + 1j * (np.append(imaginary, 0) - np.append(0, imaginary))
    return np.sign(values) * np.abs(values) ** (1 / power)


def _move_up(
    triangle: np.ndarray, turn: np.ndarray, rank: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """Bring the values of the first `count` ranks to the top, without parting a conjugate pair."""
    chosen, pairs = rank < count, np.flatnonzero(np.diag(triangle, -1))
    chosen[pairs] = chosen[pairs + 1] = chosen[pairs] | chosen[pairs + 1]
    triangle, turn = lapack.dtrsen(chosen, triangle, turn, job="N")[:2]
    count = int(chosen.sum())
    # LAPACK stops at two blocks too close to swap; even then, never cut through a pair.
    count += count < len(rank) and triangle[count, count - 1] != 0
    return triangle, turn, np.append(rank[chosen], rank[~chosen]), int(count)


def _may_repeat_further(found: np.ndarray, locked: np.ndarray, width: int, last: complex) -> float:
    """The largest modulus before `last` that came as often as the block is wide, or 0."""

    def copies(values: np.ndarray) -> np.ndarray:
        return (np.abs(found[:, None] - values) < _SAME_VALUE).sum(axis=1)

    gap = np.abs(found) - abs(last)
    ahead = np.real(found) > last.real + SAME_MODULUS
    ahead |= (last.imag < -_SAME_VALUE) & (np.abs(found - last.conjugate()) < _SAME_VALUE)
    before = (gap > SAME_MODULUS) | ((gap > -SAME_MODULUS) & ahead)
    suspects = before & (copies(found) - copies(locked) >= width) & (np.abs(found) > _SAME_VALUE)
    return float(np.abs(found[suspects]).max(initial=0))
