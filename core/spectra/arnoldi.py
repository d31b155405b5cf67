"""The eigenvalues of largest modulus of a large real operator, with their multiplicities.

Krylov-Schur (Stewart, 2001) on blocks of vectors, which find repeated eigenvalues. It runs on a
power of the operator where that is accurate, since products cost less than the basis does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import schur

from ..compiled.threads import Team
from .conditioning import ROUNDING, Cycle, error_estimates, krylov_conditions
from .dense_solvers import dense_eigenpairs
from .krylov_basis import WIDEST_BLOCK, Basis
from .schur_form import SAME_MODULUS, SchurForm, diagonal_values, eigenvalue_order

_SAME_VALUE = 1e-6  # generous, since a defective eigenvalue splits by the root of the rounding
_FIRST_WIDTH = 4
_SPARE_VECTORS = 80  # so that a search for a few values still has room to converge
# Odd powers keep λ and -λ apart. A power p loses the digits of |λ|^(p - 1).
_FIRST_POWER = 3
_HIGHEST_POWER = 41
_MOST_LOSS = 1e-4
_PLANNED_LOSS = 10 * _MOST_LOSS  # the cutoff is only an estimate when the power is chosen
_LARGEST_PLANNED_CUTOFF = 0.99  # a modulus of 1 would allow any power
_BASES_BEFORE_A_HIGHER_POWER = 5
# Schur vectors converge this far below `tol`, so that the eigenvectors made of them meet it.
_SCHUR_MARGIN = 300

Operator = Callable[[np.ndarray, int], np.ndarray]  # rows and a power, to rows


class Leading(NamedTuple):
    """A conjugate pair is listed by its upper value. Values below `floor` may be missing."""

    values: np.ndarray
    errors: np.ndarray
    vectors: np.ndarray | None  # a row a value
    floor: float = 0.0
    converged: bool = True


class _Outcome(NamedTuple):
    """How the wanted values stand after one filling of the basis."""

    moduli: np.ndarray  # of the wanted Ritz values, falling
    winners: int  # how many of them are among the first `count`
    cutoff: float  # the modulus of the last value that wins
    converged: bool
    repeats: float  # a modulus of which copies may be missing, or 0
    triangle: np.ndarray  # the Schur form of the wanted values
    spoiled: bool  # the power drowns or confuses the wanted values

    @property
    def is_complete(self) -> bool:
        return self.converged and not self.repeats and not self.spoiled


def basis_size(count: int) -> int:
    """How many vectors the basis holds in a search for `count` values."""
    return 2 * count + _SPARE_VECTORS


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
        """Try powers of the operator until the pairs hold for the operator itself."""
        self._capacity = basis_size(self.count)
        self._basis = Basis(self.size, self._capacity, self.team)
        power = _FIRST_POWER
        patience = _BASES_BEFORE_A_HIGHER_POWER * self._capacity
        while True:
            outcome = self._iterate(power, patience)
            values, coordinates, residuals = self._rayleigh_ritz(len(outcome.moduli))
            accurate = residuals <= self.tol
            winning = np.abs(values) >= outcome.cutoff - _SAME_VALUE
            done = outcome.is_complete and (accurate & winning).sum() >= outcome.winners
            if done or self.budget <= 0 or power == 1:
                break
            power = _next_power(outcome)
            patience = np.inf
        floor = 0.0 if done else _trusted_above(np.abs(values)[accurate], outcome)
        listed = accurate & (np.imag(values) >= 0)
        rows = self._ritz_vectors(coordinates[:, listed]) if vectors else None
        conditions = krylov_conditions(self._cycles, outcome.triangle, coordinates)
        errors = error_estimates(values, conditions * (residuals + ROUNDING))
        return Leading(values[listed], errors[listed], rows, floor, done)

    def _iterate(self, power: int, patience: float) -> _Outcome:
        """Leave the wanted Schur vectors of that power at the start of the basis.

        It gives up once it has added `patience` vectors to the basis.
        """
        self._cycles: list[Cycle] = []
        width = _FIRST_WIDTH
        kept = 0
        locked = np.empty(0, complex)  # the values that converged before the last fresh start
        random_start = self._basis.restart(0, width)
        while True:
            filled = self._fill_basis(kept, width, power)
            patience -= filled - kept
            form, kept, outcome = self._assess(filled, width, power, locked)
            wanted = len(outcome.moduli)
            if outcome.is_complete or outcome.spoiled or min(self.budget, patience) <= 0:
                self._shrink(form, wanted, width, random_start)
                return outcome
            if not outcome.converged:
                self._shrink(form, kept, width, random_start)
                random_start = None
                continue
            # A block finds at most `width` copies of a value, so look again from a fresh start.
            form, kept = form.moved_up(min(wanted, self.count))
            self._shrink(form, kept, width, random_start)
            locked = diagonal_values(form.triangle, power)[:kept]
            width = WIDEST_BLOCK
            random_start = self._basis.restart(kept, width)
            patience += _BASES_BEFORE_A_HIGHER_POWER * self._capacity

    def _fill_basis(self, filled: int, width: int, power: int) -> int:
        """Add the image of the last block until the basis is full, and return its new length."""
        basis = self._basis
        while filled + width <= self._capacity:
            block = slice(filled, filled + width)
            image = self.operator(basis.vectors[block], power)
            basis.hessenberg[: block.stop + width, block] = basis.append(image, block.stop).T
            filled = block.stop
            self.budget -= power * width
        return filled

    def _assess(
        self, filled: int, width: int, power: int, locked: np.ndarray
    ) -> tuple[SchurForm, int, _Outcome]:
        """The sorted Schur form, how much of it a restart keeps, and how its first values stand."""
        triangle, turn = schur(self._basis.hessenberg[:filled, :filled])[:2]
        values = diagonal_values(triangle, power)
        last_winner, winners = self._compete(values)
        cutoff = abs(last_winner)
        # Wait for one value more than can win, and for the newcomers of a fresh start.
        wanted = max(winners, len(locked)) + 1
        form = SchurForm(triangle, turn, np.argsort(eigenvalue_order(values)))
        # A restart keeps the wanted vectors and half of the others.
        form, kept = form.moved_up((wanted + filled - width) // 2)
        form, wanted = form.moved_up(wanted)
        residuals = np.linalg.norm(self._coupling(form.turn[:, :wanted], width), axis=0)
        loss = cutoff ** (power - 1)
        found = diagonal_values(form.triangle, power)[:wanted]
        outcome = _Outcome(
            moduli=np.sort(np.abs(found))[::-1],
            winners=winners,
            cutoff=cutoff,
            converged=residuals.max() <= self.tol / _SCHUR_MARGIN * loss,
            repeats=_may_repeat_further(found, locked, width, last_winner),
            triangle=form.triangle[:wanted, :wanted],
            spoiled=loss < _MOST_LOSS or (power > 1 and _arguments_decide(values, cutoff)),
        )
        return form, kept, outcome

    def _compete(self, values: np.ndarray) -> tuple[complex, int]:
        """The last of the first `count` among `values` and the rivals, and how many are ours."""
        merged = np.append(self.rivals, values)
        first = eigenvalue_order(merged)[: self.count]
        return merged.item(first[-1]), int((first >= len(self.rivals)).sum())

    def _coupling(self, schur_vectors: np.ndarray, width: int) -> np.ndarray:
        """The part of each Schur vector's image that lies in the last block: its residual."""
        filled = len(schur_vectors)
        return self._basis.hessenberg[filled : filled + width, :filled] @ schur_vectors

    def _shrink(
        self, form: SchurForm, kept: int, width: int, random_start: np.ndarray | None
    ) -> None:
        """Keep the first Schur vectors, and note what the error estimates need of the others."""
        coupling = self._coupling(form.turn[:, kept:], width)
        dropped = form.triangle[:, kept:].copy()
        self._cycles.append(Cycle(form.turn, dropped, coupling, random_start))
        self._basis.shrink(form.turn[:, :kept], form.triangle, width)

    def _rayleigh_ritz(self, kept: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The operator's own values on the first rows, their coordinates and their residuals."""
        blocks = np.array_split(self._basis.vectors[:kept], range(WIDEST_BLOCK, kept, WIDEST_BLOCK))
        parts = [self._basis.project(self.operator(block, 1), kept) for block in blocks]
        matrix = np.vstack([inside for inside, _ in parts])
        rest = np.vstack([outside for _, outside in parts])
        values, coordinates = dense_eigenpairs(matrix.T)
        return values, coordinates, np.linalg.norm(coordinates.T @ rest, axis=1)

    def _ritz_vectors(self, coordinates: np.ndarray) -> np.ndarray:
        """The rows that have these columns as their coordinates in the basis, which is real."""
        factors = coordinates.T
        rows = np.zeros((len(factors), self.size), complex)
        self._basis.combine(np.real(factors), np.real(rows))
        self._basis.combine(np.imag(factors), np.imag(rows))
        return rows


def _next_power(outcome: _Outcome) -> int:
    """A higher power if the last was only slow, and 1 if it gave wrong or doubtful values."""
    if outcome.converged or outcome.repeats or outcome.spoiled:
        return 1
    affordable = np.log(_PLANNED_LOSS) / np.log(min(outcome.cutoff, _LARGEST_PLANNED_CUTOFF))
    power = min(int(affordable), _HIGHEST_POWER)
    if power % 2 == 0:
        power += 1
    return max(power, _FIRST_POWER)


def _arguments_decide(values: np.ndarray, cutoff: float) -> bool:
    """Whether values that tie at the cutoff go by their arguments, which a power shuffles."""
    tied = values[np.abs(np.abs(values) - cutoff) <= SAME_MODULUS]
    return len(tied) > 2 and np.abs(np.imag(tied)).max() > _SAME_VALUE


def _trusted_above(converged: np.ndarray, outcome: _Outcome) -> float:
    """The largest Ritz modulus that no converged value accounts for."""
    expected = outcome.moduli
    seen = np.append(np.sort(converged)[::-1], np.zeros(len(expected) - len(converged)))
    missed = expected[np.abs(seen - expected) > _SAME_VALUE]
    return float(max(outcome.repeats, expected[-1], *missed)) + _SAME_VALUE


def _may_repeat_further(found: np.ndarray, locked: np.ndarray, width: int, last: complex) -> float:
    """The largest modulus before `last` that came as often as the block is wide, or 0."""

    def copies(values: np.ndarray) -> np.ndarray:
        return (np.abs(found[:, None] - values) < _SAME_VALUE).sum(axis=1)

    lead = np.abs(found) - abs(last)
    wins_a_tie = np.real(found) > last.real + SAME_MODULUS
    wins_a_tie |= (last.imag < -_SAME_VALUE) & (np.abs(found - last.conjugate()) < _SAME_VALUE)
    before = (lead > SAME_MODULUS) | ((lead > -SAME_MODULUS) & wins_a_tie)
    new_copies = copies(found) - copies(locked)
    suspects = before & (new_copies >= width) & (np.abs(found) > _SAME_VALUE)
    return float(np.abs(found[suspects]).max(initial=0))
