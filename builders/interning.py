"""Numbers the labels of two text columns by first appearance, in one pass over both."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ..core.lanes import prefetch
from ..core.threads import Team, inlined, kernel

compute: Any = pyarrow.compute
_BATCH, _AHEAD = 2**16, 16


def intern(sources: pa.ChunkedArray, targets: pa.ChunkedArray) -> tuple[np.ndarray, pd.Index]:
    """Each link's two positions, a row a side, and the labels."""
    if numbered := _encode_small_ids(sources, targets):
        return numbered
    ends, count, done = np.empty((2, len(sources)), np.int32), 0, 0
    # A slot holds 32 bits of a label's hash, then its number plus one.
    slots, offsets, text = np.zeros(4, np.uint64), np.zeros(1, np.int64), np.zeros(1, np.uint8)
    for batch in pa.table([sources, targets], names=["s", "t"]).to_batches(_BATCH):
        one, other = (_buffers(column) for column in batch.columns)
        most = count + 2 * len(batch)
        if 2 * most > len(slots):
            slots = _rehashed(slots, 4 << most.bit_length())
        offsets = _grown(offsets, most + 1)
        text = _grown(text, offsets.item(count) + sum(int(o[-1] - o[0]) for o, _ in (one, other)))
        count = _intern(*one, *other, slots, offsets, text, count, ends, done)
        done += len(batch)
    labels = pa.LargeStringArray.from_buffers(count, pa.py_buffer(offsets), pa.py_buffer(text))
    return ends, pd.Index(labels.to_pandas())


def _buffers(column: pa.StringArray) -> tuple[np.ndarray, np.ndarray]:
    _, offsets, text = column.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(column) + 1, 4 * column.offset)
    return bounds.copy(), np.frombuffer(memoryview(text or b"").toreadonly(), np.uint8)


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    return array if size <= len(array) else np.pad(array, (0, 2 * size - len(array)))


@inlined
def _hash(text: np.ndarray, first: int, last: int) -> np.uint64:
    value = np.uint64(1)
    for place in range(np.uint64(first), np.uint64(last)):
        value = value * np.uint64(1099511628211) + text[place]
    value = (value ^ (value >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    return value >> np.uint64(32)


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
def _find(
    source: np.ndarray,
    first: int,
    last: int,
    code: np.uint64,
    slots: np.ndarray,
    offsets: np.ndarray,
    text: np.ndarray,
    count: int,
) -> int:
    """The number of that label; `count` if it is new, and now stored."""
    mask = np.uint64(len(slots) - 1)
    slot = code & mask
    while slots[slot]:
        if slots[slot] >> np.uint64(32) == code:
            number = (slots[slot] & np.uint64(0xFFFFFFFF)) - np.uint64(1)
            start = offsets[number]
            same = offsets[number + np.uint64(1)] - start == last - first
            for step in range(last - first if same else 0):
                same &= text[np.uint64(start + step)] == source[np.uint64(first + step)]
            if same:
                return int(np.int64(number))
        slot = (slot + np.uint64(1)) & mask
    slots[slot] = code << np.uint64(32) | np.uint64(count + 1)
    for step in range(last - first):
        text[offsets[count] + step] = source[first + step]
    offsets[count + 1] = offsets[count] + last - first
    return count


@kernel
def _intern(
    bounds: np.ndarray,
    sources: np.ndarray,
    other_bounds: np.ndarray,
    targets: np.ndarray,
    slots: np.ndarray,
    offsets: np.ndarray,
    text: np.ndarray,
    count: int,
    ends: np.ndarray,
    done: int,
) -> int:
    rows, mask = len(bounds) - 1, np.uint64(len(slots) - 1)
    codes = np.zeros((rows + _AHEAD, 2), np.uint64)
    for row in range(rows):
        codes[row, 0] = _hash(sources, bounds[row], bounds[row + 1])
        codes[row, 1] = _hash(targets, other_bounds[row], other_bounds[row + 1])
    for row in range(rows):
        for side in range(2):
            prefetch(slots, codes[row + _AHEAD, side] & mask, (0,))
        number = _find(
            sources, bounds[row], bounds[row + 1], codes[row, 0], slots, offsets, text, count
        )
        ends[0, done + row], count = number, count + (number == count)
        number = _find(
            targets,
            other_bounds[row],
            other_bounds[row + 1],
            codes[row, 1],
            slots,
            offsets,
            text,
            count,
        )
        ends[1, done + row], count = number, count + (number == count)
    return count


def _encode_small_ids(*ends: pa.ChunkedArray) -> tuple[np.ndarray, pd.Index] | None:
    """Ids that are plain whole numbers, as most large lists have, need no hashing."""

    def as_ids(text: pa.ChunkedArray) -> np.ndarray | None:
        ids = text.cast(pa.uint32())
        # `007` and `0x7` are not `7`: the text must be as short as the number allows.
        lengths, values = compute.sum(compute.binary_length(text)).as_py(), ids.to_numpy()
        digits = len(values) + sum(
            int(np.count_nonzero(values >= 10**power)) for power in range(1, 10)
        )
        return (
            np.require(values, requirements="W")
            if lengths == digits and not compute.any(compute.starts_with(text, "0x")).as_py()
            else None
        )

    if len(ends[0]) < 100_000:
        return None
    try:
        with Team(2) as team:
            sources, targets = team.share(as_ids, ends)
    except pa.ArrowInvalid:
        return None
    if (
        sources is None
        or targets is None
        or (size := int(max(sources.max(), targets.max())) + 1) > 8 * len(sources)
    ):
        return None
    places, ids = _by_first_appearance(sources, targets, size)
    return places, pd.Index(pa.array(ids).cast(pa.string()).to_pandas())


@kernel
def _by_first_appearance(
    sources: np.ndarray, targets: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray]:
    place, ids, count = np.full(size, -1, np.int32), np.empty(size, np.int64), 0
    ends = np.empty((2, len(sources)), np.int32)
    for link in range(len(sources)):
        for side, node in enumerate((sources[link], targets[link])):
            if place[node] < 0:
                place[node], ids[count], count = count, node, count + 1
            ends[side, link] = place[node]
    return ends, ids[:count]
