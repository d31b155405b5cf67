"""Degree-preserving swaps of links, over a hash set of the links that exist."""

import numpy as np

from .lanes import prefetch
from .threads import inlined, kernel

_EMPTY = -1
_BATCH = 1_000_000
_AHEAD = 8  # tries, whose memory is fetched early


def swap_targets(
    sources: np.ndarray, targets: np.ndarray, tries: int, rng: np.random.Generator
) -> np.ndarray:
    """The targets after that many tried swaps. The links are distinct, and none is a loop."""
    keys = sources.astype(np.int64) << 32 | targets
    table = np.full(1 << (3 * len(keys)).bit_length(), _EMPTY)
    _insert_all(table, keys)
    for done in range(0, tries, _BATCH):
        _swap(table, keys, rng.integers(len(keys), size=(min(_BATCH, tries - done), 2)))
    return keys & 0xFFFFFFFF


@inlined
def _home(table: np.ndarray, key: int) -> int:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64(mixed >> np.uint64(24)) & (len(table) - 1)  # pyright: ignore[reportReturnType]


@inlined
def _slot(table: np.ndarray, key: int) -> int:
    """Where the key is, or where it would go."""
    slot = _home(table, key)
    while table[slot] != key and table[slot] != _EMPTY:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inlined
def _remove(table: np.ndarray, key: int) -> None:
    """Later keys move back into the hole, so that no search stops short of them."""
    mask = len(table) - 1
    hole = _slot(table, key)
    slot = (hole + 1) & mask
    while table[slot] != _EMPTY:
        if (slot - _home(table, table[slot])) & mask >= (slot - hole) & mask:
            table[hole], hole = table[slot], slot
        slot = (slot + 1) & mask
    table[hole] = _EMPTY


@inlined
def _swapped(keys: np.ndarray, i: int, j: int) -> tuple[int, int]:
    change = (keys[i] ^ keys[j]) & 0xFFFFFFFF
    return keys[i] ^ change, keys[j] ^ change


@kernel
def _insert_all(table: np.ndarray, keys: np.ndarray) -> None:
    for link, key in enumerate(keys):
        prefetch(table, _home(table, keys[min(link + 4 * _AHEAD, len(keys) - 1)]), (0,))
        table[_slot(table, key)] = key


@kernel
def _swap(table: np.ndarray, keys: np.ndarray, pairs: np.ndarray) -> None:
    for turn in range(len(pairs)):
        if turn + 2 * _AHEAD < len(pairs):
            for side in range(2):
                prefetch(keys, pairs[turn + 2 * _AHEAD, side], (0,))
            i, j = pairs[turn + _AHEAD, 0], pairs[turn + _AHEAD, 1]
            for key in (keys[i], keys[j], *_swapped(keys, i, j)):
                prefetch(table, _home(table, key), (0,))
        i, j = pairs[turn, 0], pairs[turn, 1]
        one, other = _swapped(keys, i, j)
        if one >> 32 == one & 0xFFFFFFFF or other >> 32 == other & 0xFFFFFFFF:
            continue
        if table[_slot(table, one)] == _EMPTY and table[_slot(table, other)] == _EMPTY:
            for link, key in ((i, one), (j, other)):
                _remove(table, keys[link])
                table[_slot(table, key)] = keys[link] = key
