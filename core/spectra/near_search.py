"""Gathers the eigenpairs of S that lie nearest to a point from its diagonal blocks."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..compiled.blas import single_threaded_blas
from ..errors import InputError
from ..graphs.components import Blocks
from .arnoldi import Leading
from .block import Block
from .block_pairs import BlockJob, is_dense_job, largest_trusted_error
from .conditioning import ROUNDING
from .schur_form import SAME_MODULUS, nearest_order
from .search import ON_CIRCLE, SAME_ROOT, Candidates, Search
from .shift_invert import ShiftInvert

_MOST_WORK = 2e11  # a bound on the multiplications in a factorisation: minutes at worst
_MOST_RESCUED_NODES = 3000  # where iteration fails, a block of this size is solved densely


class NearSearch(Search):
    """Finds the `count` eigenvalues of S nearest to `point`.

    With `stationary_first`, one copy of the value 1 takes the first place wherever the point is.
    If a block does not converge, no value is sure of its place, and none is kept.
    """

    def __init__(
        self,
        links: csr_array,
        blocks: Blocks,
        count: int,
        point: complex,
        *,
        stationary_first: bool,
        **settings: Any,
    ) -> None:
        self._point = point
        # A conjugate pair is listed by its upper value, so blocks are searched above the axis.
        self._upper_point = complex(point.real, abs(point.imag))
        self._stationary_first = stationary_first
        super().__init__(links, blocks, count, **settings)

    def _order(self, found: Candidates) -> np.ndarray:
        order = nearest_order(found.values, self._point)
        if not self._stationary_first:
            return order
        stationary = np.argmax((found.rows == ON_CIRCLE) & (found.values == 1))
        return np.append(stationary, order[order != stationary])

    def _open_places(self) -> int:
        return self._count - int(self._settled().sum())

    def _settled(self) -> np.ndarray:
        """Which values are sure of a place: nothing inside the circle is nearer than its rim."""
        distances = np.abs(self.values - self._point)
        is_settled = distances <= max(abs(self._point) - 1, 0) + ROUNDING
        is_settled[:1] |= self._stationary_first
        return is_settled

    def _drop_below(self, floor: float) -> None:
        self.keep_first(0)

    def _solve_block(self, number: int, vectors: bool) -> Leading:
        block = self._block_to_solve(number)
        size = len(block.jump)
        others = self._found.blocks != number
        count = max(self._count - int((self._settled() & others).sum()), 1)
        if is_dense_job(size, count):
            return self._dense(block, vectors)
        with single_threaded_blas():
            job = ShiftInvert(block, self._upper_point, count, self._tol, self._budget)
            found = job.run(_MOST_WORK)
        is_trusted = found and (found.errors <= largest_trusted_error(self._tol)).all()
        if size <= _MOST_RESCUED_NODES and not (found and found.converged and is_trusted):
            return self._dense(block, vectors)
        if found is None:
            raise InputError(
                f"near needs the LU factors of a block of {size:,} nodes, which would take too"
                " much time or memory. Leave it out to find the values of largest modulus"
            )
        return found

    def _dense(self, block: Block, vectors: bool) -> Leading:
        """The nearest of all the block's eigenpairs."""
        job = BlockJob(len(block.jump), np.empty(0), self._tol, self._budget, vectors)
        found = job.solve(block)
        kept = nearest_order(found.values, self._upper_point)[: self._count]
        rows = None if found.vectors is None else found.vectors[kept]
        return Leading(found.values[kept], found.errors[kept], rows)

    def _reach_of_a_root(self, found: Leading) -> np.ndarray | float:
        """A root may not be among the values, and then its neighbour must not pass for it."""
        return np.clip(found.errors, SAME_MODULUS, SAME_ROOT)

    def _stationary(self, home: int) -> np.ndarray:
        return self._block(home).stationary()
