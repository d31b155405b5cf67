"""The classes of plaquettes: a move's neighbourhood before the stone is played, up to symmetry."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from ...core.checks import check_choice
from ..tables.links import text_index

EMPTY, OWN, OTHER, OFF, OWN_IN_ATARI, OTHER_IN_ATARI = range(6)
ATARI_SHIFT = OWN_IN_ATARI - OWN  # The atari flag adds this to a stone's digit.
LETTERS = ".XO~xo"
# (row, column): the four nearest points in turn, the corner after each, and the four far points.
POINTS = np.array(
    [
        (-1, 0),
        (0, 1),
        (1, 0),
        (0, -1),
        (-1, 1),
        (1, 1),
        (1, -1),
        (-1, -1),
        (-2, 0),
        (0, 2),
        (2, 0),
        (0, -2),
    ]
)
# A plaquette's code has a digit for each point, in these bases.
BASES = {1: [4] * 8, 2: [6] * 4 + [4] * 4, 3: [4] * 12}


@dataclass(frozen=True, eq=False)
class Plaquettes:
    """A network's nodes. A class holds the codes that rotations and reflections make of one."""

    network: int
    codes: np.ndarray  # The least code of each class.
    class_of: np.ndarray  # The class of each code.

    @cached_property
    def labels(self) -> pd.Index:
        """Each class drawn in rows from the top, as `.X./O*./~~~`; see docs/go.md."""
        outline = ".../.*./..." if self.network < 3 else "./.../..*../.../."
        rows = outline.split("/")
        middles = [
            len("/".join(rows[: number + 1])) - 1 - len(row) // 2 for number, row in enumerate(rows)
        ]
        text = np.tile(np.frombuffer(outline.encode(), np.uint8), (len(self.codes), 1))
        letters = np.frombuffer(LETTERS.encode(), np.uint8)
        bases = BASES[self.network]
        for (row, column), unit, base in zip(POINTS, _units(bases), bases, strict=False):
            place = middles[row + len(rows) // 2] + column
            text[:, place] = letters[self.codes // unit % base]
        return text_index(text)


@cache
def plaquettes(network: int) -> Plaquettes:
    """Enumerate network 1, 2 or 3 from its rules."""
    check_choice("network", network, (1, 2, 3))
    bases = BASES[network]
    points = POINTS[: len(bases)]
    reach = np.abs(points).max()
    # Up to symmetry, the nearest edges are below the move and to its left, this many lines away.
    edges = [(below, left) for below in range(reach + 1) for left in range(below, reach + 1)]
    images = np.hstack([_images(network, points, below, left) for below, left in edges])
    least = images.min(axis=0)
    codes = np.sort(pd.unique(least))
    class_of = np.zeros(np.prod(bases), np.int32)
    class_of[codes] = np.arange(len(codes))
    class_of[images] = class_of[least]
    return Plaquettes(network, codes, class_of)


def _images(network: int, points: np.ndarray, below: int, left: int) -> np.ndarray:
    """The codes of all plaquettes at this distance from the edges, with a row for each symmetry."""
    bases = BASES[network]
    units = _units(bases)
    off_board = (points[:, 0] > below) | (points[:, 1] < -left)
    states = [
        [OFF] if is_off else [state for state in range(base) if state != OFF]
        for is_off, base in zip(off_board, bases, strict=True)
    ]
    # Each point has an axis of its own, so a sum over the points lists every combination.
    digits = np.ix_(*(np.array(each, np.int32) for each in states))
    images = []
    for order in _symmetries(points):
        codes = sum(digit * unit for digit, unit in zip(digits, units[order], strict=True))
        images.append(np.ravel(codes))
    if network == 2:
        return np.array(images)[:, _can_be_played(np.broadcast_arrays(*digits)).ravel()]
    return np.array(images)


def _symmetries(points: np.ndarray) -> list[list[int]]:
    """Where each point goes, under each of the square's eight rotations and reflections."""
    number_of = {tuple(point): number for number, point in enumerate(points.tolist())}
    return [
        [number_of[row_sign * row, column_sign * column] for row, column in turned.tolist()]
        for turned in (points, points[:, ::-1])
        for row_sign in (1, -1)
        for column_sign in (1, -1)
    ]


def _units(bases: list[int]) -> np.ndarray:
    """What one unit of each point's digit adds to a code."""
    return np.cumprod([1, *bases[:-1]]).astype(np.int32)


def _can_be_played(digits: tuple[np.ndarray, ...]) -> np.ndarray:
    """Whether network II's atari flags are consistent, and the move is no suicide."""
    flags = [digit >= OWN_IN_ATARI for digit in digits]
    colours = [
        np.where(flag, digit - ATARI_SHIFT, digit)
        for flag, digit in zip(flags, digits, strict=True)
    ]
    no_liberty = [np.isin(digit, (OFF, OWN_IN_ATARI, OTHER)) for digit in digits[:4]]
    possible = ~np.all(no_liberty, axis=0)
    for near in range(4):
        after = (near + 1) % 4
        before = (near - 1) % 4
        # Each corner beside this point leads on to another of the four nearest points.
        for corner, beyond in ((4 + near, after), (4 + before, before)):
            joined = colours[corner] == colours[near]
            # A flagged chain's one liberty is the centre, and all its stones share the flag.
            second_liberty = (colours[corner] == EMPTY) | (joined & (colours[beyond] == EMPTY))
            flags_differ = joined & (colours[beyond] == colours[near]) & ~flags[beyond]
            possible &= ~(flags[near] & (second_liberty | flags_differ))
    return possible
