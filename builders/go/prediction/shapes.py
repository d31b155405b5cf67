"""Hashes of the stones around every point, kept up to date as a game is played.

A shape's hash is the sum of a random number for each of its points and what stands there
(Zobrist's method), so a new stone changes it by one addition. It is kept for each of the eight
rotations and reflections, and the least of the eight is the shape's key.

A stored model holds such keys. Any change to these numbers needs a new version of its format.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ....core.compiled.jit import inlined
from ..plaquettes import EMPTY, OFF, OTHER, OWN

# Each diamond holds the points up to this `distance`: 12, 20, 28, 36, 60 and 80 of them.
DIAMONDS = (4, 5, 6, 7, 9, 11)
REACH = DIAMONDS[-1] // 2  # The largest diamond reaches this many lines from its centre.
SYMMETRIES = 8
MOST_LIBERTIES = 4  # A chain with more is as safe as one with these.
_COLOURS = 4
_SIDE = 2 * REACH + 1


class Numbers(NamedTuple):
    """The random numbers. Each array starts with a row and a column, and ends with a symmetry."""

    ring_of: np.ndarray  # For an offset, the smallest diamond that holds it; or -1.
    nearby: np.ndarray  # By offset, colour and mover.
    last_move: np.ndarray  # By the offset of the last move.
    square: np.ndarray  # By offset in the 3×3 square, colour as the mover sees it, and liberties.
    stone: np.ndarray  # By point of the board, colour and mover.
    move: np.ndarray  # By point of the board.
    empty_rings: np.ndarray  # The hashes of the empty board, as `Shapes.rings`.


class Shapes(NamedTuple):
    """The hashes of one position."""

    colours: np.ndarray  # What the hashes take to stand on each row and column.
    rings: np.ndarray  # By row, column, mover, ring and symmetry. A diamond is a sum of rings.
    whole: np.ndarray  # By mover and symmetry.


@inlined
def scrambled(number: Any) -> Any:
    """A number that looks random and depends only on this one, as in SplitMix64."""
    bits = (np.uint64(number) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))


@inlined
def distance(rows_apart: Any, columns_apart: Any) -> Any:
    """|Δx| + |Δy| + max(|Δx|, |Δy|): 2 for a neighbour, 3 for a diagonal and 4 for a jump."""
    rows = np.abs(rows_apart)
    columns = np.abs(columns_apart)
    return rows + columns + np.maximum(rows, columns)


@cache
def numbers_for(size: int) -> Numbers:
    """The random numbers for a board of this size, which are the same on every machine."""
    offsets = np.arange(-REACH, REACH + 1)
    distances = _uncompiled(distance)(offsets[:, None], offsets)
    ring_of = np.searchsorted(DIAMONDS, distances)
    ring_of[(distances == 0) | (distances > DIAMONDS[-1])] = -1
    nearby = _for_both_movers(_random_grid(1, _SIDE, _COLOURS))

    colours = np.pad(np.full((size, size), EMPTY), REACH, constant_values=OFF)
    empty_rings = np.zeros((size, size, 2, len(DIAMONDS), SYMMETRIES), np.int64)
    for row, column in np.argwhere(ring_of >= 0):
        seen = colours[row : row + size, column : column + size]
        empty_rings[:, :, :, ring_of[row, column]] += nearby[row, column][seen]
    return Numbers(
        ring_of=ring_of,
        nearby=nearby,
        last_move=_random_grid(2, _SIDE),
        square=_random_grid(3, 3, _COLOURS, MOST_LIBERTIES + 1),
        stone=_for_both_movers(_random_grid(4, size, _COLOURS)),
        move=_random_grid(5, size),
        empty_rings=empty_rings,
    )


def _uncompiled(function: Any) -> Any:
    """The plain Python of an inlined function, which then takes whole arrays."""
    return getattr(function, "py_func", function)


def _random_grid(stream: int, side: int, *states: int) -> np.ndarray:
    """A number for each point of a square and each state, in each symmetry of the square."""
    shape = (side, side, *states)
    counters = (stream << 32) + np.arange(np.prod(shape)).reshape(shape)
    grid = _uncompiled(scrambled)(counters)
    images = [np.rot90(image, turns) for image in (grid, grid[::-1]) for turns in range(4)]
    return np.ascontiguousarray(np.stack(images, axis=-1))


def _for_both_movers(grid: np.ndarray) -> np.ndarray:
    """Add an axis for the mover, after that of the colour. White sees the colours swapped."""
    swapped = grid[:, :, [EMPTY, OTHER, OWN, OFF]]
    return np.ascontiguousarray(np.stack([grid, swapped], axis=3))


@inlined
def recolour(shapes: Shapes, numbers: Numbers, row: int, column: int, colour: int) -> None:
    """Change one point's colour in the hash of the board, and of each diamond that holds it."""
    size = len(shapes.colours)
    before = shapes.colours[row, column]
    shapes.colours[row, column] = colour
    for side in range(2):
        for turn in range(SYMMETRIES):
            shapes.whole[side, turn] += numbers.stone[row, column, colour, side, turn]
            shapes.whole[side, turn] -= numbers.stone[row, column, before, side, turn]
    for centre_row in range(max(row - REACH, 0), min(row + REACH + 1, size)):
        for centre_column in range(max(column - REACH, 0), min(column + REACH + 1, size)):
            down = row - centre_row + REACH
            across = column - centre_column + REACH
            ring = numbers.ring_of[down, across]
            if ring < 0:
                continue
            for side in range(2):
                for turn in range(SYMMETRIES):
                    added = numbers.nearby[down, across, colour, side, turn]
                    removed = numbers.nearby[down, across, before, side, turn]
                    shapes.rings[centre_row, centre_column, side, ring, turn] += added - removed


@inlined
def add_to(hashes: np.ndarray, more: np.ndarray) -> None:
    """Add to a shape's hash in each symmetry."""
    for turn in range(SYMMETRIES):
        hashes[turn] += more[turn]


@inlined
def key_of(hashes: np.ndarray) -> int:
    """The same number for every rotation and reflection of a shape."""
    least = hashes[0]
    for turn in range(1, SYMMETRIES):
        least = min(least, hashes[turn])
    return least


@inlined
def key_of_sum(hashes: np.ndarray, more: np.ndarray) -> int:
    """The key of a shape with one more mark on it."""
    least = hashes[0] + more[0]
    for turn in range(1, SYMMETRIES):
        least = min(least, hashes[turn] + more[turn])
    return least
