"""A Krylov basis kept well-conditioned through random sketches (Balabanov and Grigori, 2022).

Orthogonalising the sketches takes one pass over the basis for a block of vectors, where ARPACK
takes up to four for each vector.
"""

from collections.abc import Callable

import numpy as np

from ..compiled.jit import kernel
from ..compiled.simd import at, fma, load, store
from ..compiled.threads import Team

WIDEST_BLOCK = 8
# A sketch this much longer than the basis keeps the lengths of all vectors in its span.
_SKETCH_ROWS_PER_VECTOR = 4
_SKETCH_ENTRIES = 6  # how many entries of the sketch each node adds to
_STRIPE = 4096  # columns are worked on in stripes that fit in the processor's cache
# A direction that shrinks below the first share is only rounding. One that shrinks below the
# second has lost digits, and is orthogonalised again.
_LOST_SHARE = 1e-15
_SOUND_SHARE = 1e-4


class Basis:
    """Rows V with orthonormal sketches, and H with `operator(V[:j]) = H[:, :j].T @ V`."""

    def __init__(self, size: int, most: int, team: Team) -> None:
        self._team = team
        self._rng = np.random.default_rng(0)
        self.vectors = np.empty((most + WIDEST_BLOCK, size))
        self.hessenberg = np.zeros((most + WIDEST_BLOCK, most))
        rows = _SKETCH_ROWS_PER_VECTOR * len(self.vectors)
        self._sketch = np.copy if size <= 2 * rows else self._random_signs(rows, size)
        self._sketches = np.empty((len(self.vectors), size if self._sketch is np.copy else rows))

    def _random_signs(self, rows: int, size: int) -> Callable[[np.ndarray], np.ndarray]:
        """A sketch that adds each entry, with a random sign, to one row in each of a few bands."""
        band = rows // _SKETCH_ENTRIES
        shape = (size, _SKETCH_ENTRIES)
        # An entry is added to a row's even bin, or to its odd one, which is then subtracted.
        bins = self._rng.integers(2 * band, size=shape) + 2 * band * np.arange(_SKETCH_ENTRIES)
        bins = bins.astype(np.uint32)

        def sketch(block: np.ndarray) -> np.ndarray:
            sums = np.zeros((len(block), 2 * rows))
            self._team.share(
                lambda row: _add_to_bins(block[row], bins, sums[row]), range(len(block))
            )
            return (sums[:, ::2] - sums[:, 1::2]) / np.sqrt(_SKETCH_ENTRIES)

        return sketch

    def _by_stripes(self, work: Callable[[slice], None]) -> None:
        """The same stripes for any number of threads, so that results repeat exactly."""
        starts = range(0, self.vectors.shape[1], _STRIPE)
        stripes = [slice(start, start + _STRIPE) for start in starts]
        self._team.share(work, stripes)

    def combine(self, factors: np.ndarray, out: np.ndarray, first: int = 0) -> None:
        """`out = factors @ V[first:]`, where `out` may be a part of V."""
        rows = self.vectors[first : first + factors.shape[1]]
        factors = np.ascontiguousarray(factors)

        def work(stripe: slice) -> None:
            if len(factors) > WIDEST_BLOCK or stripe.stop > rows.shape[1]:
                out[:, stripe] = factors @ rows[:, stripe]
            else:
                out[:, stripe] = _thin_product(factors, rows, stripe.start)

        self._by_stripes(work)

    def restart(self, start: int, width: int) -> np.ndarray:
        """Go on from row `start` with random vectors, and return their coordinates."""
        self.hessenberg[start:] = 0
        return self.append(self._rng.standard_normal((width, self.vectors.shape[1])), start)

    def append(self, block: np.ndarray, start: int) -> np.ndarray:
        """Extend the basis from row `start` to span `block`, and return the block's coordinates."""
        width = len(block)
        known = self._sketches[:start]
        new = self.vectors[start : start + width]
        # Throughout, block = old_part @ V[:start] + new_part @ new.
        old_part = np.zeros((width, start))
        new_part = np.eye(width)
        new[:] = block
        sketch = self._sketch(block)
        while True:
            scale = max(np.linalg.norm(sketch, axis=1).max(), 1.0)
            overlap = sketch @ known.T
            overlap += (sketch - overlap @ known) @ known.T
            self.combine(np.hstack([-overlap, np.eye(width)]), new)
            turn, sizes, sketch = np.linalg.svd(self._sketch(new), full_matrices=False)
            lost = sizes < _LOST_SHARE * scale  # the space is invariant: any new direction will do
            old_part += new_part @ overlap
            new_part = new_part @ turn * np.where(lost, 0, sizes)
            self.combine((turn / np.where(lost, 1, sizes)).T, new, first=start)
            if sizes[-1] > _SOUND_SHARE * scale:
                self._sketches[start : start + width] = sketch
                return np.hstack([old_part, new_part])
            noise = self._rng.standard_normal((lost.sum(), new.shape[1]))
            new[lost] = noise / np.sqrt(new.shape[1])
            sketch = self._sketch(new)

    def project(self, images: np.ndarray, kept: int) -> tuple[np.ndarray, np.ndarray]:
        """Coordinates of `images` in the first `kept` rows, and the sketch of what is left."""
        sketch = self._sketch(images)
        known = self._sketches[:kept]
        overlap = np.linalg.solve(known @ known.T, known @ sketch.T).T
        return overlap, sketch - overlap @ known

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


@kernel
def _add_to_bins(vector: np.ndarray, bins: np.ndarray, sums: np.ndarray) -> None:
    for node in range(len(vector)):
        value = vector[node]
        for entry in range(_SKETCH_ENTRIES):
            sums[at(bins, _SKETCH_ENTRIES * node + entry)] += value


@kernel
def _thin_product(factors: np.ndarray, rows: np.ndarray, first: int) -> np.ndarray:
    """`factors @ rows` on one stripe. For so few factors, BLAS spends its time copying `rows`.

    Four rows are added at once, so that each sum is loaded and stored a quarter as often. Past the
    end, the last row stands in, with factors of zero.
    """
    lanes = (0, 0, 0, 0)  # the length of this tuple tells `load` how many numbers to take
    steps = _STRIPE // len(lanes)
    count = len(rows)
    padded_count = count + 3
    sums = np.zeros((len(factors), _STRIPE))
    padded = np.zeros((len(factors), padded_count))
    for part in range(len(factors)):
        for row in range(count):
            padded[part, row] = factors[part, row]
    for row in range(0, count, 4):
        row_0 = rows[row, first:]
        row_1 = rows[min(row + 1, count - 1), first:]
        row_2 = rows[min(row + 2, count - 1), first:]
        row_3 = rows[min(row + 3, count - 1), first:]
        for step in range(steps):
            entries_0 = load(row_0, step, lanes)
            entries_1 = load(row_1, step, lanes)
            entries_2 = load(row_2, step, lanes)
            entries_3 = load(row_3, step, lanes)
            for part in range(len(factors)):
                place = part * steps + step
                factor = part * padded_count + row
                total = fma(at(padded, factor), entries_0, load(sums, place, lanes))
                total = fma(at(padded, factor + 1), entries_1, total)
                total = fma(at(padded, factor + 2), entries_2, total)
                total = fma(at(padded, factor + 3), entries_3, total)
                store(sums, place, total)
    return sums
