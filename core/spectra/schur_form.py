"""A real Schur form whose eigenvalues can be moved, and the order in which they are wanted."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

SAME_MODULUS = 1e-10


def eigenvalue_order(values: np.ndarray) -> np.ndarray:
    """By falling modulus, then real part, then imaginary part; rounding does not decide."""
    return _falling_order(np.abs(values), values)


def nearest_order(values: np.ndarray, point: complex) -> np.ndarray:
    """By rising distance from the point, with ties as in `eigenvalue_order`."""
    return _falling_order(-np.abs(values - point), values)


def _falling_order(first_key: np.ndarray, values: np.ndarray) -> np.ndarray:
    groups = np.zeros(len(values), np.int64)
    for key in (first_key, np.real(values), np.imag(values)):
        order = np.lexsort((-key, groups))
        steps = (np.diff(groups[order]) > 0) | (-np.diff(key[order]) > SAME_MODULUS)
        groups[order] = np.append(0, np.cumsum(steps))[: len(values)]
    return np.argsort(groups, kind="stable")


def diagonal_values(triangle: np.ndarray, power: int) -> np.ndarray:
    """The eigenvalues of a real Schur form in their places, with that root of their modulus."""
    imaginary = np.sqrt(np.abs(np.diag(triangle, 1) * np.diag(triangle, -1)))
    values = np.diag(triangle) + 1j * (np.append(imaginary, 0) - np.append(0, imaginary))
    return np.sign(values) * np.abs(values) ** (1 / power)


class SchurForm(NamedTuple):
    """H = Q T Qᵀ, where T is triangular but for a 2 × 2 block for each conjugate pair."""

    triangle: np.ndarray  # T
    turn: np.ndarray  # Q
    ranks: np.ndarray  # for each value on the diagonal, its place in `eigenvalue_order`

    def moved_up(self, count: int) -> tuple["SchurForm", int]:
        """The form with the first `count` ranks at the top, and how many values that makes.

        It may be more than `count`, since a conjugate pair is never parted.
        """
        chosen = self.ranks < count
        pairs = np.flatnonzero(np.diag(self.triangle, -1))
        chosen[pairs] = chosen[pairs + 1] = chosen[pairs] | chosen[pairs + 1]
        triangle, turn = lapack.dtrsen(chosen, self.triangle, self.turn, job="N")[:2]
        moved = int(chosen.sum())
        # LAPACK stops at two blocks too close to swap; even then, never cut through a pair.
        if moved < len(chosen) and triangle[moved, moved - 1] != 0:
            moved += 1
        ranks = np.append(self.ranks[chosen], self.ranks[~chosen])
        return SchurForm(triangle, turn, ranks), moved
