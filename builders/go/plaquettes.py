"""The classes of plaquettes: a move's neighbourhood before the stone is played, up to symmetry."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from ...core.checks import check_choice
from ..tables.links import text_index

EMPTY, OWN, OTHER, OFF, OWN_IN_ATARI, OTHER_IN_ATARI = range(6)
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
    network: int
    codes: np.ndarray  # of each class, the least of its images
    class_of: np.ndarray  # by code

    @cached_property
    def labels(self) -> pd.Index:
        """Rows from the top, as `.X./O*./~~~`; see docs/go.md."""
        bases = BASES[self.network]
        rows = [3, 3, 3] if self.network < 3 else [1, 3, 5, 3, 1]
        middles = np.cumsum([0, *rows[:-1]]) + np.arange(len(rows)) + np.array(rows) // 2
        text = np.full((len(self.codes), sum(rows) + len(rows) - 1), ord("/"), np.uint8)
        text[:, middles[len(rows) // 2]] = ord("*")
        for (row, column), unit, base in zip(POINTS, _units(bases), bases, strict=False):
            digits = self.codes // unit % base
            text[:, middles[row + len(rows) // 2] + column] = np.frombuffer(
                LETTERS.encode(), np.uint8
            )[digits]
        return text_index(text)


@cache
def plaquettes(network: int) -> Plaquettes:
    """Enumerate network 1, 2 or 3 from its rules."""
    check_choice("network", network, (1, 2, 3))
    bases = BASES[network]
    points, units = POINTS[: len(bases)], _units(bases)
    place = {tuple(point): number for number, point in enumerate(points.tolist())}
    turns = [
        [place[a * p[swap], b * p[1 - swap]] for p in points.tolist()]
        for swap in (0, 1)
        for a in (1, -1)
        for b in (1, -1)
    ]
    reach, images = np.abs(points).max(), []
    for below in range(reach + 1):  # the lines between the move and two sides of the board
        for left in range(below, reach + 1):
            off = (points[:, 0] > below) | (points[:, 1] < -left)
            states = [
                [OFF] if out else [s for s in range(base) if s != OFF]
                for out, base in zip(off, bases, strict=True)
            ]
            digits = np.ix_(*(np.array(each, np.int32) for each in states))
            codes = np.array(
                [
                    np.ravel(sum(d * unit for d, unit in zip(digits, units[turn], strict=True)))
                    for turn in turns
                ]
            )
            images.append(
                codes[:, _can_be_played(np.broadcast_arrays(*digits)).ravel()]
                if network == 2
                else codes
            )
    every = np.hstack(images)
    least = every.min(axis=0)
    codes = np.sort(pd.unique(least))
    class_of = np.zeros(np.prod(bases), np.int32)
    class_of[codes] = np.arange(len(codes))
    class_of[every] = class_of[least]
    return Plaquettes(network, codes, class_of)


def _units(bases: list[int]) -> np.ndarray:
    return np.cumprod([1, *bases[:-1]]).astype(np.int32)


def _can_be_played(digits: tuple[np.ndarray, ...]) -> np.ndarray:
    """Whether network II's atari flags are consistent, and the move is no suicide."""
    flags = [digit >= OWN_IN_ATARI for digit in digits]
    colours = [np.where(flag, digit - 3, digit) for flag, digit in zip(flags, digits, strict=True)]
    possible = ~np.all([np.isin(digit, (OFF, OWN_IN_ATARI, OTHER)) for digit in digits[:4]], axis=0)
    for near in range(4):
        for corner, beyond in ((4 + near, (near + 1) % 4), (4 + (near - 1) % 4, (near - 1) % 4)):
            joined = colours[corner] == colours[near]
            # The chain's one liberty is the centre, and its stones share the flag.
            unflagged = (colours[beyond] == colours[near]) & ~flags[beyond]
            possible &= ~(
                flags[near]
                & ((colours[corner] == EMPTY) | (joined & ((colours[beyond] == EMPTY) | unflagged)))
            )
    return possible
