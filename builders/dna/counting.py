"""Counts pairs of consecutive words in coded sequence. A pair's key is its 2m bases in base 4."""

from itertools import pairwise
from threading import Lock

import numpy as np
from scipy.sparse import csr_array

from ...core.checks import check_memory
from ...core.compiled.jit import inlined, kernel
from ...core.compiled.simd import at, prefetch
from ...core.compiled.threads import Team
from ..keys import matrix_of_keys
from .encoding import BREAK, RECORD

BLOCK = 20_000  # the unit that resampling draws
MOST_DENSE_LENGTH = 7
_KEYS_BEFORE_SORTING = 2**25
_AHEAD, _FULL = 128, 255


@inlined
def _increment(low: np.ndarray, carries: np.ndarray, key: int) -> None:
    """One byte a count keeps the table near the cache. A full byte is listed, and starts anew."""
    slot = np.uint64(key)
    low[slot] += 1
    if low[slot] == 0:
        carries[0] += 1  # their number, kept in memory to spare the loop a register
        carries[np.uint64(carries[0])], low[slot] = key, 1


@kernel
def _count(
    codes: np.ndarray,
    length: int,
    stride: int | None,
    in_record: int,
    keys: np.ndarray | None,
    low: np.ndarray | None,
    carries: np.ndarray,
) -> tuple[int, int]:
    """Find the pairs that start a multiple of `stride` into their record, and count them.

    They are counted in `low` and listed in `keys`. What is None compiles away, which the loop's
    speed depends on. Returns the number listed, and where in `codes` the last record starts.
    """
    mask, end = (1 << 4 * length) - 1, len(codes) - 1
    key, coming, count, record_start, carries[0] = 0, 0, 0, -in_record, 0
    first_end = 2 * length - 1  # where the next pair that is free of breaks can end
    for place in range(len(codes)):
        if low is not None:
            coming = (coming << 2 | at(codes, min(place + _AHEAD, end)) & 3) & mask
            prefetch(low, coming, (0,))
        code = at(codes, place)
        key = (key << 2 | code & 3) & mask
        if code >= BREAK:
            first_end = place + 2 * length
            if code == RECORD:
                record_start = place + 1
        elif place >= first_end:
            if stride is not None and (place + 1 - record_start) % stride:
                continue
            if low is not None:
                _increment(low, carries, key)
            if keys is not None:
                keys[count], count = key, count + 1
    return count, record_start


@kernel
def _count_rows(low: np.ndarray, size: int, first: int, last: int, lengths: np.ndarray) -> None:
    present = np.empty(size, np.uint8)
    for row in range(first, last):
        present[:] = 0
        for table in range(len(low)):
            small = low[table, row * size :][:size]
            for column in range(size):
                present[column] |= small[column]
        found = 0
        for column in range(size):
            found += present[column] != 0
        lengths[row] = found


@kernel
def _write_rows(
    low: np.ndarray,
    size: int,
    first: int,
    last: int,
    carries: tuple,
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
) -> None:
    sums, places = np.empty(size, np.int64), np.empty(size, np.int32)
    for row in range(first, last):
        sums[:] = 0
        for table in range(len(low)):
            small = low[table, row * size :][:size]
            for column in range(size):
                sums[column] += small[column]
        for link in range(carries[0][row], carries[0][row + 1]):
            sums[carries[1][link]] += _FULL * np.int64(carries[2][link])
        found = np.uint64(0)
        for column in range(size):  # without a branch, which would often be mispredicted
            places[found] = column
            found += np.uint64(sums[column] != 0)
        own_columns, own_counts = columns[starts[row] :], counts[starts[row] :]
        for link in range(np.int64(found)):
            own_columns[link], own_counts[link] = places[link], at(sums, places[link])


class PairCounter:
    """Counts from `workers` threads at once. `groups` also keeps word counts by group of blocks."""

    def __init__(self, length: int, stride: int, workers: int, groups: int = 0) -> None:
        self._length, self._stride, self._size = length, stride, 4**length
        dense = self._size**2 * (length <= MOST_DENSE_LENGTH)
        self._low, self._held = np.zeros((workers, dense), np.uint8), 0
        # Of long words, all the keys; of short ones, the carries.
        self._waiting: list[np.ndarray] = []
        self._sparse, self._lock, self._merging = csr_array((self._size,) * 2), Lock(), Lock()
        self.words = np.zeros((groups, self._size))

    def add(self, worker: int, codes: np.ndarray, in_record: int, in_genome: int) -> None:
        """Count the pairs in `codes`, whose first is that far into its record and the genome."""
        overlap, carries = 2 * self._length - 1, np.empty(len(codes) + 1, np.int32)
        keep_keys, end = len(self.words) or not self._low.size, len(codes) - overlap
        keys, stride = np.empty(BLOCK, np.int64), self._stride if self._stride > 1 else None
        outputs = (
            keys if keep_keys else None,
            self._low[worker] if self._low.size else None,
            carries,
        )
        cuts = range(-in_genome % BLOCK, end, BLOCK) if keep_keys else ()
        for first, last in pairwise([0, *cuts, end]):
            part = codes[first : last + overlap]
            count, record_start = _count(part, self._length, stride, in_record, *outputs)
            found, in_record = keys[:count], last - first - record_start
            self._keep((carries[1 : 1 + carries[0]] if self._low.size else found).astype(np.int64))
            if len(self.words):
                counts = np.bincount(found >> 2 * self._length, minlength=self._size)
                with self._lock:
                    self.words[(in_genome + first) // BLOCK % len(self.words)] += counts

    def _keep(self, keys: np.ndarray) -> None:
        with self._lock:
            self._waiting.append(keys)
            self._held += len(keys) + 16
            if self._held < max(_KEYS_BEFORE_SORTING, self._sparse.nnz // 2):
                return
            waiting, self._waiting, self._held = self._waiting, [], 0
        self._merge(waiting)  # while the other threads go on

    def _merge(self, waiting: list[np.ndarray]) -> None:
        count = sum(map(len, waiting))
        check_memory(28 * (self._sparse.nnz + count), "the network", "Use shorter words")
        keys = np.concatenate([np.empty(0, np.int64), *waiting])
        waiting.clear()
        counted = matrix_of_keys(keys, self._size)
        del keys
        with self._merging:
            self._sparse = self._sparse + counted if self._sparse.nnz else counted

    def matrix(self, team: Team) -> csr_array:
        self._merge(self._waiting)
        if not self._low.size:
            return self._sparse
        size = self._size
        shares = [
            (self._low, size, *rows)
            for rows in pairwise(np.arange(team.size + 1) * size // team.size)
        ]
        starts = np.zeros(size + 1, np.int32)
        team.run(_count_rows, [(*share, starts[1:]) for share in shares])
        np.cumsum(starts, out=starts)
        columns, counts = np.empty(starts[-1], np.int32), np.empty(starts[-1])
        carries = self._sparse.indptr, self._sparse.indices, self._sparse.data
        team.run(_write_rows, [(*share, carries, starts, columns, counts) for share in shares])
        return csr_array((counts, columns, starts), shape=(size, size))
