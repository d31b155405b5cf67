"""Numbers the labels of two Arrow text columns by first appearance, in one pass over both."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at, prefetch, word_at
from ..compiled.threads import Team, thread_count

_BATCH, _AHEAD, _MOST_THREADS = 2**14, 12, 4
_WORD = 8  # text is read this many bytes at a time, so its arrays have as many to spare


def intern(sources: pa.ChunkedArray, targets: pa.ChunkedArray) -> tuple[np.ndarray, pd.Index]:
    """Each link's two positions, a row a side, and the labels."""
    links, ends = pa.table([sources, targets], ["s", "t"]), np.empty((2, len(sources)), np.int32)
    with Team(min(thread_count(len(links)), _MOST_THREADS)) as team:
        cuts = [len(links) * part // team.size for part in range(team.size + 1)]
        parts = [(_Labels(), links[a:b], ends, a) for a, b in pairwise(cuts)]
        team.run(_Labels.add, parts)
    # Each later part's labels join the first's, in their order.
    known = parts[0][0]
    for (own, *_), first, last in zip(parts[1:], cuts[1:], cuts[2:], strict=False):
        numbers = np.empty((1, own.count), np.int32)
        known.add(pa.table([own.to_arrow()], ["labels"]), numbers, 0)
        for side in ends:
            _renumber(side[first:last], numbers[0])
    return ends, pd.Index(known.to_arrow().to_pandas())


class _Labels:
    """A hash table. A slot holds 32 bits of a label's hash, then its number plus one."""

    def __init__(self) -> None:
        self.count, self._slots = 0, np.zeros(4, np.uint64)
        self._offsets, self._text = np.zeros(1, np.int64), np.zeros(1, np.uint8)

    def add(self, table: pa.Table, numbers: np.ndarray, done: int) -> None:
        """Number the table's cells into `numbers`: a row a column, from place `done` on."""
        for batch in table.to_batches(_BATCH):
            given, spans = _interleaved(batch)
            if 2 * (most := self.count + len(spans)) > len(self._slots):
                self._slots = _rehashed(self._slots, 4 << most.bit_length())
            self._offsets = _grown(self._offsets, most + 1)
            self._text = _grown(self._text, self._offsets.item(self.count) + len(given))
            stored = self._slots, self._offsets, self._text
            self.count = _intern(given, spans, *stored, self.count, numbers, done)
            done += len(batch)

    def to_arrow(self) -> pa.LargeStringArray:
        buffers = map(pa.py_buffer, (self._offsets, self._text))
        return pa.LargeStringArray.from_buffers(self.count, *buffers)


def _interleaved(batch: Any) -> tuple[np.ndarray, np.ndarray]:
    """All the columns' bytes; and row by row, where each cell starts and ends."""
    spans, parts = np.empty((len(batch), batch.num_columns, 2), np.int64), []
    for side, column in enumerate(batch.columns):
        _, offsets, text = column.buffers()
        kind = np.int64 if pa.types.is_large_string(column.type) else np.int32
        bounds = np.frombuffer(offsets, kind)[column.offset :][: len(column) + 1]
        shifted = bounds + np.int64(sum(map(len, parts)) - int(bounds[0]))
        spans[:, side, 0], spans[:, side, 1] = shifted[:-1], shifted[1:]
        parts.append(np.frombuffer(text or b"", np.uint8)[bounds[0] : bounds[-1]])
    return np.concatenate([*parts, np.zeros(_WORD, np.uint8)]), spans.reshape(-1, 2)


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    return array if size <= len(array) else np.pad(array, (0, 2 * size - len(array)))


@inlined
def _piece(text: np.ndarray, place: int, left: int) -> np.uint64:
    """A word of text, without what lies beyond the `left` bytes that remain."""
    return word_at(text, place) << np.uint64(8 * max(_WORD - left, 0))


@inlined
def _hash(text: np.ndarray, first: int, last: int) -> np.uint64:
    value = np.uint64(last - first)
    for place in range(first, last, _WORD):
        value ^= _piece(text, place, last - place)
        value = (value ^ (value >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return (value ^ (value >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)


@inlined
def _number(entry: np.uint64) -> int:
    return max(int(np.int64(entry & np.uint64(0xFFFFFFFF))) - 1, 0)


@kernel
def _rehashed(slots: np.ndarray, size: int) -> np.ndarray:
    larger, mask = np.zeros(size, np.uint64), np.uint64(size - 1)
    for entry in slots:
        if entry:
            slot = (entry >> np.uint64(32)) & mask
            while larger[slot]:
                slot = (slot + np.uint64(1)) & mask
            larger[slot] = entry
    return larger


@inlined
def _equal(text: np.ndarray, start: int, given: np.ndarray, first: int, length: int) -> bool:
    same = True
    for step in range(0, length, _WORD):
        left = length - step
        same &= _piece(text, start + step, left) == _piece(given, first + step, left)
    return bool(same)


@kernel
def _intern(
    given: np.ndarray,
    spans: np.ndarray,
    slots: np.ndarray,
    offsets: np.ndarray,
    text: np.ndarray,
    count: int,
    ends: np.ndarray,
    done: int,
) -> int:
    """Write the labels' numbers from link `done` on, store new labels, and return their count."""
    mask, codes = np.uint64(len(slots) - 1), np.zeros(len(spans) + 3 * _AHEAD, np.uint64)
    paired = len(ends) - 1
    for item in range(len(spans)):
        codes[item] = _hash(given, spans[item, 0], spans[item, 1])
    for item in range(len(spans)):
        # A slot leads to an offset, and that to text; each is fetched well before it is needed.
        prefetch(slots, at(codes, item + 3 * _AHEAD) & mask, (0,))
        prefetch(offsets, _number(slots[at(codes, item + 2 * _AHEAD) & mask]), (0,))
        prefetch(text, at(offsets, _number(slots[at(codes, item + _AHEAD) & mask])), (0,))
        first, length, code = spans[item, 0], spans[item, 1] - spans[item, 0], codes[item]
        slot, number = code & mask, count
        while slots[slot]:
            if slots[slot] >> np.uint64(32) == code:
                found = _number(slots[slot])
                start, end = at(offsets, found), at(offsets, found + 1)
                if end - start == length and _equal(text, start, given, first, length):
                    number = found
                    break
            slot = (slot + np.uint64(1)) & mask
        if number == count:
            slots[slot], start = code << np.uint64(32) | np.uint64(count + 1), offsets[count]
            for step in range(length):
                text[np.uint64(start + step)] = at(given, first + step)
            offsets[count + 1], count = start + length, count + 1
        ends[item & paired, np.uint64(done + (item >> paired))] = number
    return count


@kernel
def _renumber(places: np.ndarray, numbers: np.ndarray) -> None:
    for link in range(len(places)):
        places[link] = at(numbers, places[link])
