"""Numbers the labels of two Arrow text columns by first appearance, in one pass over both.

Arrow's `dictionary_encode` does nearly the same, but docs/contributing.md shows how much slower.
With a million labels, the time goes in waiting for memory, so this table fetches ahead.
"""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at, prefetch, word_at
from ..compiled.threads import Team, thread_count

# So many rows, with their hashes, stay in the processor's cache.
_BATCH_ROWS = 2**14
# Memory is requested this many labels before it is needed.
_AHEAD = 12
# Each thread fills a table of its own, and one thread has to merge them all.
_MOST_THREADS = 4
# Text is read this many bytes at a time, so its arrays have as many to spare.
_WORD_BYTES = 8
# The table is kept at most half full, so that a search soon meets an empty slot.
_LEAST_SLOTS_PER_LABEL = 2
# A table that grows gets room to spare, so that it seldom has to grow again.
_NEW_SLOTS_PER_LABEL = 4

# A slot has two halves: the label's hash above, and its number plus one below. Zero means empty.
_HALF_BITS = np.uint64(32)
_LOWER_HALF = np.uint64(0xFFFFFFFF)
# Multiplying by a large odd number mixes low bits into high ones, and a shift mixes them back.
_WORD_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)
_FINAL_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FINAL_SHIFT = np.uint64(29)
# This is the `width` of an array that has one number a row.
_ONE_LANE = (0,)


def intern(sources: pa.ChunkedArray, targets: pa.ChunkedArray) -> tuple[np.ndarray, pd.Index]:
    """Return the positions of the sources and of the targets, as two rows, and the labels."""
    links = pa.table([sources, targets], ["source", "target"])
    ends = np.empty((2, len(links)), np.int32)
    with Team(min(thread_count(len(links)), _MOST_THREADS)) as team:
        cuts = [len(links) * part // team.size for part in range(team.size + 1)]
        shares = list(pairwise(cuts))
        tables = [_LabelTable() for _ in shares]
        calls = [
            (table, links[first:last], ends, first)
            for table, (first, last) in zip(tables, shares, strict=True)
        ]
        team.run(_LabelTable.add, calls)
    # Adding the later tables to the first, in order, keeps the order of first appearance.
    merged = tables[0]
    for table, (first, last) in zip(tables[1:], shares[1:], strict=True):
        numbers = np.empty((1, table.count), np.int32)
        merged.add(pa.table([table.to_arrow()], ["labels"]), numbers, 0)
        for side in ends:
            _renumber(side[first:last], numbers[0])
    return ends, pd.Index(merged.to_arrow().to_pandas())


class _LabelTable:
    """A hash table of labels. The text of label n is `text[offsets[n] : offsets[n + 1]]`."""

    def __init__(self) -> None:
        self.count = 0
        self._slots = np.zeros(_NEW_SLOTS_PER_LABEL, np.uint64)
        self._offsets = np.zeros(1, np.int64)
        self._text = np.zeros(1, np.uint8)

    def add(self, cells: pa.Table, numbers: np.ndarray, done: int) -> None:
        """Number the cells. Each column fills a row of `numbers`, from the place `done` on."""
        for batch in cells.to_batches(_BATCH_ROWS):
            given, spans = _interleaved(batch)
            self._make_room(len(spans), len(given))
            self.count = _number_cells(
                given, spans, self._slots, self._offsets, self._text, self.count, numbers, done
            )
            done += len(batch)

    def to_arrow(self) -> pa.LargeStringArray:
        """The labels, in the order of their numbers."""
        offsets = pa.py_buffer(self._offsets)
        text = pa.py_buffer(self._text)
        return pa.LargeStringArray.from_buffers(self.count, offsets, text)

    def _make_room(self, new_labels: int, new_bytes: int) -> None:
        most_labels = self.count + new_labels
        if _LEAST_SLOTS_PER_LABEL * most_labels > len(self._slots):
            # With a power of two as the size, a bit mask turns a hash into a slot.
            size = _NEW_SLOTS_PER_LABEL * 2 ** most_labels.bit_length()
            self._slots = _rehashed(self._slots, size)
        self._offsets = _grown(self._offsets, most_labels + 1)
        self._text = _grown(self._text, self._offsets.item(self.count) + new_bytes)


def _interleaved(batch: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the bytes of all the columns, and where each cell starts and ends, row by row."""
    spans = np.empty((len(batch), batch.num_columns, 2), np.int64)
    parts = []
    for side, column in enumerate(batch.columns):
        _, offsets, text = column.buffers()
        kind = np.int64 if pa.types.is_large_string(column.type) else np.int32
        bounds = np.frombuffer(offsets, kind)[column.offset :][: len(column) + 1]
        bytes_before = sum(len(part) for part in parts)
        shifted = bounds + np.int64(bytes_before - int(bounds[0]))
        spans[:, side, 0] = shifted[:-1]
        spans[:, side, 1] = shifted[1:]
        parts.append(np.frombuffer(text or b"", np.uint8)[bounds[0] : bounds[-1]])
    padding = np.zeros(_WORD_BYTES, np.uint8)
    return np.concatenate([*parts, padding]), spans.reshape(-1, 2)


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    """The array if it has `size` items, or else a copy that has twice as many as that."""
    if size <= len(array):
        return array
    return np.pad(array, (0, 2 * size - len(array)))


@inlined
def _word(text: np.ndarray, place: int, bytes_left: int) -> np.uint64:
    """A word of text, with the bytes that lie beyond the label's end shifted out."""
    surplus_bits = 8 * max(_WORD_BYTES - bytes_left, 0)
    return word_at(text, place) << np.uint64(surplus_bits)


@inlined
def _hash(text: np.ndarray, first: int, last: int) -> np.uint64:
    """A 32-bit hash of `text[first:last]`."""
    value = np.uint64(last - first)
    for place in range(first, last, _WORD_BYTES):
        value ^= _word(text, place, last - place)
        value = (value ^ (value >> _HALF_BITS)) * _WORD_MULTIPLIER
    value = (value ^ (value >> _FINAL_SHIFT)) * _FINAL_MULTIPLIER
    return value >> _HALF_BITS


@inlined
def _number_in(entry: np.uint64) -> int:
    """The number of a slot's label. An empty slot gives 0, which is safe to fetch ahead."""
    return max(int(np.int64(entry & _LOWER_HALF)) - 1, 0)


@inlined
def _equal(text: np.ndarray, start: int, given: np.ndarray, first: int, length: int) -> bool:
    """Whether `length` bytes of `text`, from `start`, equal those of `given`, from `first`."""
    same = True
    for step in range(0, length, _WORD_BYTES):
        bytes_left = length - step
        same &= _word(text, start + step, bytes_left) == _word(given, first + step, bytes_left)
    return bool(same)


@kernel
def _rehashed(slots: np.ndarray, size: int) -> np.ndarray:
    """The same entries in a table of `size` slots."""
    larger = np.zeros(size, np.uint64)
    mask = np.uint64(size - 1)
    for entry in slots:
        if entry:
            slot = (entry >> _HALF_BITS) & mask
            while larger[slot]:
                slot = (slot + np.uint64(1)) & mask
            larger[slot] = entry
    return larger


@kernel
def _number_cells(
    given: np.ndarray,
    spans: np.ndarray,
    slots: np.ndarray,
    offsets: np.ndarray,
    text: np.ndarray,
    count: int,
    numbers: np.ndarray,
    done: int,
) -> int:
    """Write the cells' numbers from row `done` on, store new labels, and return the new count.

    Indices are unsigned where they can be, which spares Numba's test for a negative index.
    """
    mask = np.uint64(len(slots) - 1)
    # There are one or two columns. With two, the lowest bit of a cell's place is its column.
    column_bit = len(numbers) - 1
    hashes = np.zeros(len(spans) + 3 * _AHEAD, np.uint64)
    for cell in range(len(spans)):
        hashes[cell] = _hash(given, spans[cell, 0], spans[cell, 1])

    for cell in range(len(spans)):
        # A slot leads to an offset, and that to text. Each of the three is fetched in its turn.
        far_slot = at(hashes, cell + 3 * _AHEAD) & mask
        prefetch(slots, far_slot, _ONE_LANE)
        middle_slot = at(hashes, cell + 2 * _AHEAD) & mask
        prefetch(offsets, _number_in(slots[middle_slot]), _ONE_LANE)
        near_slot = at(hashes, cell + _AHEAD) & mask
        prefetch(text, at(offsets, _number_in(slots[near_slot])), _ONE_LANE)

        # Search from the hash's own slot until the label, or an empty slot, is found.
        first = spans[cell, 0]
        length = spans[cell, 1] - first
        cell_hash = hashes[cell]
        slot = cell_hash & mask
        number = count
        while slots[slot]:
            if slots[slot] >> _HALF_BITS == cell_hash:
                candidate = _number_in(slots[slot])
                start = at(offsets, candidate)
                end = at(offsets, candidate + 1)
                if end - start == length and _equal(text, start, given, first, length):
                    number = candidate
                    break
            slot = (slot + np.uint64(1)) & mask

        if number == count:  # The label is new.
            slots[slot] = (cell_hash << _HALF_BITS) | np.uint64(count + 1)
            start = offsets[count]
            for step in range(length):
                text[np.uint64(start + step)] = at(given, first + step)
            offsets[count + 1] = start + length
            count += 1
        numbers[cell & column_bit, np.uint64(done + (cell >> column_bit))] = number
    return count


@kernel
def _renumber(places: np.ndarray, numbers: np.ndarray) -> None:
    """Replace each of `places` by its entry in `numbers`."""
    for link in range(len(places)):
        places[link] = at(numbers, places[link])
