"""The eigenvalues of largest modulus of a large real operator, with their multiplicities.

Krylov-Schur (Stewart, 2001) with two changes. It works on blocks of vectors, which find repeated
eigenvalues and read the basis once a block. And it orthogonalises random sketches of the vectors
(Balabanov and Grigori, 2022), which takes one pass over the basis where ARPACK takes up to four.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.linalg import eig, lapack, schur
from scipy.sparse import csc_array

from .products import Product
from .threads import Team

SAME_MODULUS = 1e-10
_SAME_VALUE = 1e-6  # generous, since a defective eigenvalue splits by the root of the rounding
_FIRST_WIDTH, _LATER_WIDTH = 4, 8
_SKETCH_ROWS_PER_VECTOR, _SKETCH_ENTRIES = 4, 6
_STRIPE = 8192


class Leading(NamedTuple):
    """A conjugate pair is listed by its upper value. Values below `floor` may be missing."""

    values: np.ndarray
    vectors: np.ndarray | None  # a row a value
    floor: float
    converged: bool = True


def eigenvalue_order(values: np.ndarray) -> np.ndarray:
    """By falling modulus, then real part, then imaginary part; rounding does not decide."""
    groups = np.zeros(len(values), np.int64)
    for key in (np.abs(values), np.real(values), np.imag(values)):
        order = np.lexsort((-key, groups))
        steps = (np.diff(groups[order]) > 0) | (-np.diff(key[order]) > SAME_MODULUS)
        groups[order] = np.append(0, np.cumsum(steps))[: len(values)]
    return np.argsort(groups, kind="stable")


def basis_size(count: int) -> int:
    return 2 * count + 80


class _Basis:
    """Rows V with orthonormal sketches, and H with `operator(V[:j]) = H[:, :j].T @ V`."""

    def __init__(self, size: int, most: int, team: Team) -> None:
        self._team, self._rng = team, np.random.default_rng(0)
        self.vectors = np.empty((most + _LATER_WIDTH, size))
        self.hessenberg = np.zeros((most + _LATER_WIDTH, most))
        rows = _SKETCH_ROWS_PER_VECTOR * len(self.vectors)
        self._sketch = np.copy if size <= 2 * rows else self._random_signs(rows, size)
        self._sketches = np.empty((len(self.vectors), size if self._sketch is np.copy else rows))

    def _random_signs(self, rows: int, size: int) -> Product:
        band, shape = rows // _SKETCH_ENTRIES, (size, _SKETCH_ENTRIES)
        places = self._rng.integers(band, size=shape) + band * np.arange(_SKETCH_ENTRIES)
        signs = self._rng.choice([-1.0, 1.0], shape) / np.sqrt(_SKETCH_ENTRIES)
        parts = (signs.ravel(), places.ravel(), np.arange(size + 1) * _SKETCH_ENTRIES)
        matrix = csc_array(parts, shape=(rows, size)).tocsr()
        return Product(matrix, self._team)

    def _by_stripes(self, work: Callable[[slice], None]) -> None:
        """The same stripes for any number of threads, so that results repeat exactly."""
        stripes = [slice(at, at + _STRIPE) for at in range(0, self.vectors.shape[1], _STRIPE)]
        shares = np.arange(self._team.size + 1) * len(stripes) // self._team.size
        calls = [(stripes[first:last],) for first, last in pairwise(shares)]
        self._team.run(lambda share: [work(stripe) for stripe in share], calls)

    def combine(self, factors: np.ndarray, out: np.ndarray, first: int = 0) -> None:
        """`out = factors @ V[first:]`, where `out` may be a part of V."""

        def work(stripe: slice) -> None:
            out[:, stripe] = factors @ self.vectors[first : first + factors.shape[1], stripe]

        self._by_stripes(work)

    def restart(self, at: int, width: int) -> None:
        """Go on from row `at` with random vectors."""
        self.hessenberg[at:] = 0
        self.append(self._rng.standard_normal((width, self.vectors.shape[1])), at)

    def append(self, block: np.ndarray, at: int) -> np.ndarray:
        """Extend the basis from row `at` to span `block`, and return the block's coordinates."""
        width, known = len(block), self._sketches[:at]
        new = self.vectors[at : at + width]
        old_part, new_part = np.zeros((width, at)), np.eye(width)
        new[:] = block
        sketch = self._sketch(block)
        while True:
            scale = max(np.linalg.norm(sketch, axis=1).max(), 1.0)
            overlap = sketch @ known.T
            overlap += (sketch - overlap @ known) @ known.T
            self.combine(np.hstack([-overlap, np.eye(width)]), new)
            turn, sizes, sketch = np.linalg.svd(self._sketch(new), full_matrices=False)
            lost = sizes < 1e-15 * scale  # the space is invariant: any new direction will do
            old_part += new_part @ overlap
            new_part = new_part @ turn * np.where(lost, 0, sizes)
            self.combine((turn / np.where(lost, 1, sizes)).T, new, first=at)
            if sizes[-1] > 1e-4 * scale:
                self._sketches[at : at + width] = sketch
                return np.hstack([old_part, new_part])
            noise = self._rng.standard_normal((lost.sum(), new.shape[1]))
            new[lost] = noise / np.sqrt(new.shape[1])
            sketch = self._sketch(new)

    def shrink(self, turn: np.ndarray, triangle: np.ndarray, width: int) -> None:
        """Keep the Schur vectors `turn`, and the last block."""
        filled, kept = turn.shape
        last = slice(filled, filled + width)
        coupling = self.hessenberg[last, :filled] @ turn
        self.combine(np.ascontiguousarray(turn.T), self.vectors[:kept])
        self._sketches[:kept] = turn.T @ self._sketches[:filled]
        for rows in (self.vectors, self._sketches):
            rows[kept : kept + width] = rows[last]
        self.hessenberg[:] = 0
        self.hessenberg[: kept + width, :kept] = np.vstack([triangle[:kept, :kept], coupling])


def leading_eigenpairs(
    operator: Callable[[np.ndarray], np.ndarray],
    size: int,
    count: int,
    team: Team,
    *,
    rivals: np.ndarray,
    tol: float,
    budget: int,
    vectors: bool,
) -> Leading:
    """Those eigenpairs that are among the first `count` when merged with the values `rivals`.

    `operator` maps rows to rows. After `budget` products, it returns what has converged.
    """
    most = basis_size(count)
    basis = _Basis(size, most, team)
    width, filled, locked = _FIRST_WIDTH, 0, np.empty(0, complex)
    basis.restart(0, width)
    while True:
        while filled + width <= most:
            block = slice(filled, filled + width)
            image = operator(basis.vectors[block])
            basis.hessenberg[: block.stop + width, block] = basis.append(image, block.stop).T
            filled, budget = block.stop, budget - width
        triangle, turn = schur(basis.hessenberg[:filled, :filled])[:2]
        values = _diagonal(triangle)
        order = eigenvalue_order(values)
        merged = eigenvalue_order(np.append(rivals, values))[:count]
        # Wait for one value more than can win, and for the newcomers of a fresh start.
        wanted = min(max((merged >= len(rivals)).sum() + 1, len(locked) + 1), most - 3 * width)
        rank = np.argsort(order)
        triangle, turn, rank, kept = _move_up(triangle, turn, rank, (wanted + filled - width) // 2)
        triangle, turn, rank, wanted = _move_up(triangle, turn, rank, wanted)
        errors = np.linalg.norm(basis.hessenberg[filled : filled + width, :filled] @ turn, axis=0)
        converged = errors[:wanted].max() <= tol
        if not converged and budget > 0:
            basis.shrink(turn[:, :kept], triangle, width)
            filled = kept
            continue
        found = _diagonal(triangle)[:wanted]
        ranked = np.append(rivals, found)
        last = ranked[eigenvalue_order(ranked)[:count]].item(-1)
        floor = _may_repeat_further(found, locked, width, last)
        if floor == 0 or budget <= 0:
            break
        # A block finds at most `width` copies of a value, so look again from a fresh start.
        triangle, turn, rank, filled = _move_up(triangle, turn, rank, min(wanted, count))
        locked = _diagonal(triangle)[:filled]
        basis.shrink(turn[:, :filled], triangle, width)
        width = _LATER_WIDTH
        basis.restart(filled, width)

    values, mix = eig(triangle[:wanted, :wanted])
    coordinates = turn[:, :wanted] @ mix
    if not converged:
        errors = np.linalg.norm(
            basis.hessenberg[filled : filled + width, :filled] @ coordinates, axis=0
        )
        doubtful = np.abs(values) + np.minimum(errors, 1)
        floor = max(floor, doubtful[errors > tol].max(initial=np.abs(values).min()) + SAME_MODULUS)
    upper = values.imag >= 0
    rows = None
    if vectors:
        factors, rows = coordinates[:, upper].T, np.zeros((upper.sum(), size), complex)
        basis.combine(np.ascontiguousarray(factors.real), np.real(rows))
        basis.combine(np.ascontiguousarray(factors.imag), np.imag(rows))
    return Leading(values[upper], rows, floor, bool(converged and floor == 0))


def _diagonal(triangle: np.ndarray) -> np.ndarray:
    """The eigenvalues of a real Schur form, in their places."""
    imaginary = np.sqrt(np.abs(np.diag(triangle, 1) * np.diag(triangle, -1)))
    return np.diag(triangle) + 1j * (np.append(imaginary, 0) - np.append(0, imaginary))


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
    before = (gap > SAME_MODULUS) | (
        (gap > -SAME_MODULUS) & (np.real(found) > last.real + SAME_MODULUS)
    )
    before |= np.abs(found - last.conjugate()) < min(_SAME_VALUE, -last.imag)
    suspects = before & (copies(found) - copies(locked) >= width) & (np.abs(found) > _SAME_VALUE)
    return float(np.abs(found[suspects]).max(initial=0))
