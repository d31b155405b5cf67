"""Counts pairs of consecutive words in coded sequence.

A pair's key is its 2m bases in base 4, two bits a base. Pairs are counted in a table with a byte
for each key if the words are short and the sequence is long, and otherwise by sorting their keys.
"""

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

BLOCK = 20_000  # Resampling draws blocks of this many bases.
MOST_DENSE_LENGTH = 7  # A thread's table has 16^m bytes, which is 256 MiB at this length.
# Sorting one key takes about as long as clearing and scanning this many places of the table.
_PLACES_PER_SORTED_KEY = 32
_KEYS_BEFORE_SORTING = 2**25
_ARRAY_OVERHEAD = 16  # Even an empty array takes the memory of about this many keys.
_BYTES_PER_KEY = 28  # A merge needs this much memory for each key or link.
_AHEAD = 128  # The count for the pair this far ahead is fetched early, to hide memory's delay.
_FULL = 255  # A byte that overflows restarts at 1, so each carry stands for this many pairs.
_BASE_BITS = 0b11


@inlined
def _increment(low: np.ndarray, carries: np.ndarray, key: int) -> None:
    """One byte a count keeps the table near the cache. A full byte is listed, and starts anew."""
    slot = np.uint64(key)
    low[slot] += 1
    if low[slot] == 0:
        carries[0] += 1  # their number, kept in memory to spare the loop a register
        carries[np.uint64(carries[0])] = key
        low[slot] = 1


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
    mask = (1 << 4 * length) - 1  # It keeps the last two words, at two bits a base.
    end = len(codes) - 1
    key = coming_key = count = 0
    record_start = -in_record
    carries[0] = 0
    first_end = 2 * length - 1  # where the next pair that is free of breaks can end
    for place in range(len(codes)):
        if low is not None:
            coming_code = at(codes, min(place + _AHEAD, end))
            coming_key = (coming_key << 2 | coming_code & _BASE_BITS) & mask
            prefetch(low, coming_key, (0,))
        code = at(codes, place)
        key = (key << 2 | code & _BASE_BITS) & mask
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
                keys[count] = key
                count += 1
    return count, record_start


@kernel
def _count_rows(low: np.ndarray, size: int, first: int, last: int, lengths: np.ndarray) -> None:
    """For each row from `first` up to `last`, count the links that any thread has seen."""
    present = np.empty(size, np.uint8)
    for row in range(first, last):
        present[:] = 0
        for table in range(len(low)):
            row_counts = low[table, row * size :][:size]
            for column in range(size):
                present[column] |= row_counts[column]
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
    """Sum the threads' tables and the carries, a CSR matrix, into rows of a CSR matrix."""
    carry_starts, carry_columns, carry_counts = carries
    sums = np.empty(size, np.int64)
    places = np.empty(size, np.int32)
    for row in range(first, last):
        sums[:] = 0
        for table in range(len(low)):
            row_counts = low[table, row * size :][:size]
            for column in range(size):
                sums[column] += row_counts[column]
        for link in range(carry_starts[row], carry_starts[row + 1]):
            sums[carry_columns[link]] += _FULL * np.int64(carry_counts[link])
        found = np.uint64(0)
        for column in range(size):  # without a branch, which would often be mispredicted
            places[found] = column
            found += np.uint64(sums[column] != 0)
        own_columns = columns[starts[row] :]
        own_counts = counts[starts[row] :]
        for link in range(np.int64(found)):
            own_columns[link] = places[link]
            own_counts[link] = at(sums, places[link])


class PairCounter:
    """Counts from `workers` threads at once. `groups` also keeps word counts by group of blocks."""

    def __init__(self, length: int, stride: int, workers: int, groups: int = 0) -> None:
        self._length = length
        self._stride = stride if stride > 1 else None  # None compiles the kernel's test away.
        self._size = 4**length
        self._workers = workers
        self._low: np.ndarray | None = None  # each thread's table, once tables are known to pay
        # A stream's length is not known beforehand, so pieces wait here until it is long enough.
        self._undecided: list[tuple[np.ndarray, int, int]] = []
        self._bases_until_tables = self._size**2 // _PLACES_PER_SORTED_KEY
        # These keys wait to be merged into `_sparse`: the tables' carries, or else all the keys.
        self._waiting: list[np.ndarray] = []
        self._held = 0
        self._sparse = csr_array((self._size, self._size))
        self._lock = Lock()
        self._merging = Lock()
        self.words = np.zeros((groups, self._size))

    def add(self, worker: int, codes: np.ndarray, in_record: int, in_genome: int) -> None:
        """Count the pairs in `codes`, whose first is that far into its record and the genome."""
        pieces = [(codes, in_record, in_genome)]
        with self._lock:
            if self._low is None and self._length <= MOST_DENSE_LENGTH:
                self._undecided += pieces
                self._bases_until_tables -= len(codes)
                if self._bases_until_tables > 0:
                    return
                self._low = np.zeros((self._workers, self._size**2), np.uint8)
                pieces = self._undecided
                self._undecided = []
        for piece in pieces:
            self._count_piece(worker, *piece)

    def _count_piece(self, worker: int, codes: np.ndarray, in_record: int, in_genome: int) -> None:
        low = None if self._low is None else self._low[worker]
        overlap = 2 * self._length - 1
        end = len(codes) - overlap
        needs_keys = len(self.words) > 0 or low is None
        keys = np.empty(BLOCK, np.int64)
        carries = np.empty(len(codes) + 1, np.int32)
        outputs = (keys if needs_keys else None, low, carries)
        # Keys are listed a block at a time, so that each list belongs to one group.
        cuts = range(-in_genome % BLOCK, end, BLOCK) if needs_keys else ()
        for first, last in pairwise([0, *cuts, end]):
            part = codes[first : last + overlap]
            count, record_start = _count(part, self._length, self._stride, in_record, *outputs)
            in_record = last - first - record_start
            to_sort = keys[:count] if low is None else carries[1 : 1 + carries[0]]
            self._keep(to_sort.astype(np.int64))
            if len(self.words):
                self._add_to_group(keys[:count], block=(in_genome + first) // BLOCK)

    def _add_to_group(self, keys: np.ndarray, block: int) -> None:
        first_words = keys >> 2 * self._length
        counts = np.bincount(first_words, minlength=self._size)
        with self._lock:
            self.words[block % len(self.words)] += counts

    def _keep(self, keys: np.ndarray) -> None:
        with self._lock:
            self._waiting.append(keys)
            self._held += len(keys) + _ARRAY_OVERHEAD
            # A merge copies the whole matrix, so merges get rarer as that grows.
            if self._held < max(_KEYS_BEFORE_SORTING, self._sparse.nnz // 2):
                return
            waiting = self._waiting
            self._waiting = []
            self._held = 0
        self._merge(waiting)  # while the other threads go on

    def _merge(self, waiting: list[np.ndarray]) -> None:
        count = sum(map(len, waiting))
        check_memory(
            _BYTES_PER_KEY * (self._sparse.nnz + count), "the network", "Use shorter words"
        )
        keys = np.concatenate([np.empty(0, np.int64), *waiting])
        waiting.clear()
        counted = matrix_of_keys(keys, self._size)
        del keys
        with self._merging:
            self._sparse = self._sparse + counted if self._sparse.nnz else counted

    def matrix(self, team: Team) -> csr_array:
        """The counts of all the pairs, once every thread has finished adding."""
        while self._undecided:  # The sequence was too short for tables to pay.
            self._count_piece(0, *self._undecided.pop())
        self._merge(self._waiting)
        if self._low is None:
            return self._sparse
        size = self._size
        shares = [
            (self._low, size, *rows)
            for rows in pairwise(np.arange(team.size + 1) * size // team.size)
        ]
        starts = np.zeros(size + 1, np.int32)
        team.run(_count_rows, [(*share, starts[1:]) for share in shares])
        np.cumsum(starts, out=starts)
        columns = np.empty(starts[-1], np.int32)
        counts = np.empty(starts[-1])
        carries = self._sparse.indptr, self._sparse.indices, self._sparse.data
        team.run(_write_rows, [(*share, carries, starts, columns, counts) for share in shares])
        return csr_array((counts, columns, starts), shape=(size, size))
