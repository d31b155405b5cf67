"""A Krylov basis kept well-conditioned through random sketches (Balabanov and Grigori, 2022).

Orthogonalising the sketches takes one pass over the basis for a block of vectors, where ARPACK
takes up to four for each vector.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csc_array

from .products import Product
from .threads import Team

WIDEST_BLOCK = 8
_SKETCH_ROWS_PER_VECTOR, _SKETCH_ENTRIES = 4, 6
_STRIPE = 8192


class Basis:
    """Rows V with orthonormal sketches, and H with `operator(V[:j]) = H[:, :j].T @ V`."""

    def __init__(self, size: int, most: int, team: Team) -> None:
        self._team, self._rng = team, np.random.default_rng(0)
        self.vectors = np.empty((most + WIDEST_BLOCK, size))
        self.hessenberg = np.zeros((most + WIDEST_BLOCK, most))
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
        self._team.share(work, stripes)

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

    def project(self, images: np.ndarray, kept: int) -> tuple[np.ndarray, np.ndarray]:
        """Coordinates of `images` in the first `kept` rows, and the sketch of what is left."""
        sketch, known = self._sketch(images), self._sketches[:kept]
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
