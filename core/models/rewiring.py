"""Degree-preserving swaps of links, over a hash set of the links that exist."""

import numpy as np

from ..compiled.jit import inlined, kernel
from ..compiled.simd import prefetch

# A link is one 64-bit key, with its source in the high half and its target in the low half.
_SOURCE_SHIFT = 32
_TARGET_BITS = 0xFFFFFFFF
_EMPTY = -1
_SLOTS_PER_LINK = 3  # A table that is mostly empty keeps searches short.
_BATCH = 1_000_000  # The pairs of this many tries are drawn at once, which bounds the memory.
_AHEAD = 8  # Memory is fetched this many tries before it is needed.
_TRIAL = 2000  # These first tries measure how many succeed. They also mix a tiny graph thoroughly.
_USUAL_SUCCESS = 0.5  # Below this share, the tries are multiplied to make up for it.
_MOST_EXTRA = 30  # That multiplier has a limit, since a graph may allow no swap at all.


def swap_targets(
    sources: np.ndarray, targets: np.ndarray, tries: int, rng: np.random.Generator
) -> np.ndarray:
    """The targets after about that many tried swaps, or more if most of them fail.

    The links are distinct and sorted by source, and none is a loop. Swaps and reversals of
    3-cycles together reach every graph with these degrees (Rao, Jana and Bandyopadhyay, 1996).
    Each move is as likely as its undoing, so all those graphs become equally likely.
    """
    if len(sources) < 2:
        return targets
    keys = sources.astype(np.int64) << _SOURCE_SHIFT | targets
    table = np.full(1 << (_SLOTS_PER_LINK * len(keys)).bit_length(), _EMPTY)
    _insert_all(table, keys)
    # The number of tries is fixed beforehand: to stop by successes would favour loose graphs.
    success = _swap(table, keys, rng.integers(len(keys), size=(_TRIAL, 2))) / _TRIAL
    if success < _USUAL_SUCCESS:
        tries = int(tries * _USUAL_SUCCESS / max(success, _USUAL_SUCCESS / _MOST_EXTRA))
    for done in range(0, tries, _BATCH):
        _swap(table, keys, rng.integers(len(keys), size=(min(_BATCH, tries - done), 2)))
    return keys & _TARGET_BITS


@inlined
def _home(table: np.ndarray, key: int) -> int:
    """Hash a key to its first slot. Large odd factors and shifts mix both ends into every bit."""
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
            table[hole] = table[slot]
            hole = slot
        slot = (slot + 1) & mask
    table[hole] = _EMPTY


@inlined
def _swapped(keys: np.ndarray, first: int, second: int) -> tuple[int, int]:
    """Return the keys of two links with their targets exchanged."""
    change = (keys[first] ^ keys[second]) & _TARGET_BITS
    return keys[first] ^ change, keys[second] ^ change


@kernel
def _insert_all(table: np.ndarray, keys: np.ndarray) -> None:
    for link, key in enumerate(keys):
        prefetch(table, _home(table, keys[min(link + 4 * _AHEAD, len(keys) - 1)]), (0,))
        table[_slot(table, key)] = key


@inlined
def _reversed(key: int) -> int:
    return (key & _TARGET_BITS) << _SOURCE_SHIFT | key >> _SOURCE_SHIFT


@kernel
def _reverse_cycle(table: np.ndarray, keys: np.ndarray, first: int, second: int) -> bool:
    """Reverse the 3-cycle that starts with these two links, if there is one and it has room."""
    start = keys[first] >> _SOURCE_SHIFT
    end = keys[second] & _TARGET_BITS
    closing = end << _SOURCE_SHIFT | start
    if table[_slot(table, closing)] == _EMPTY:
        return False
    cycle = (keys[first], keys[second], closing)
    for key in cycle:
        if table[_slot(table, _reversed(key))] != _EMPTY:
            return False
    # Links keep their sources, so the keys stay sorted by source.
    third = np.searchsorted(keys, end << _SOURCE_SHIFT)
    while keys[third] != closing:
        third += 1
    for key in cycle:
        _remove(table, key)
        table[_slot(table, _reversed(key))] = _reversed(key)
    keys[first] = _reversed(cycle[2])
    keys[second] = _reversed(cycle[0])
    keys[third] = _reversed(cycle[1])
    return True


@kernel
def _swap(table: np.ndarray, keys: np.ndarray, pairs: np.ndarray) -> int:
    """Try a move on each pair of links, and count those that succeed."""
    made = 0
    for turn in range(len(pairs)):
        if turn + 2 * _AHEAD < len(pairs):
            for side in range(2):
                prefetch(keys, pairs[turn + 2 * _AHEAD, side], (0,))
            first = pairs[turn + _AHEAD, 0]
            second = pairs[turn + _AHEAD, 1]
            for key in (keys[first], keys[second], *_swapped(keys, first, second)):
                prefetch(table, _home(table, key), (0,))
        first = pairs[turn, 0]
        second = pairs[turn, 1]
        one, other = _swapped(keys, first, second)
        # Where one link follows the other, a swap would make a loop, but they may be in a cycle.
        if other >> _SOURCE_SHIFT == other & _TARGET_BITS:
            made += _reverse_cycle(table, keys, first, second)
        elif one >> _SOURCE_SHIFT == one & _TARGET_BITS:
            made += _reverse_cycle(table, keys, second, first)
        elif table[_slot(table, one)] == _EMPTY and table[_slot(table, other)] == _EMPTY:
            made += 1
            for link, key in ((first, one), (second, other)):
                _remove(table, keys[link])
                table[_slot(table, key)] = key
                keys[link] = key
    return made
