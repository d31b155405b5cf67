"""Counts liberties, and finds what a move would do to the chains beside it."""

from typing import NamedTuple

import numpy as np

from ....core.compiled.jit import inlined
from ..plaquettes import EMPTY
from ..replay import COLOUR, HEAD, STEPS, STONES, is_stone, point_at
from .shapes import MOST_LIBERTIES

# A list of liberties is a row: their number, and then the points. It holds one more than are
# counted, because a move beside the chain fills one.
_MOST_LISTED = MOST_LIBERTIES + 1
LIST_LENGTH = _MOST_LISTED + 1
_COUNT = 0
_SPARE_LIST = 0  # This point is off the board, so its row is free for a move that is being tried.


class Effects(NamedTuple):
    """What a move would do. Liberties are counted up to MOST_LIBERTIES."""

    captured: int  # The opponent's stones that it takes.
    threatened: int  # The opponent's stones that it puts in atari.
    rescued: int  # The mover's stones in atari that it joins.
    liberties: int  # Those of its chain afterwards; 1 is a self-atari.
    own_chains: int
    other_chains: int
    weakest_own: int  # The fewest liberties of the mover's chains beside it.
    weakest_other: int


@inlined
def liberty_count(liberties: np.ndarray, head: int) -> int:
    """The liberties of a chain, up to MOST_LIBERTIES."""
    return min(liberties[head, _COUNT], MOST_LIBERTIES)


@inlined
def _note_liberty(liberties: np.ndarray, head: int, point: int) -> None:
    """Add a point to a chain's list, unless the list has it or is full."""
    count = liberties[head, _COUNT]
    if count == _MOST_LISTED:
        return
    for place in range(1, count + 1):
        if liberties[head, place] == point:
            return
    liberties[head, count + 1] = point
    liberties[head, _COUNT] = count + 1


@inlined
def list_liberties(board: np.ndarray, size: int, liberties: np.ndarray) -> None:
    """Fill in the list of each chain, in the row of its head."""
    for point in range(point_at(0, 0), point_at(size, 0)):
        liberties[point, _COUNT] = 0
    for row in range(size):
        for point in range(point_at(row, 0), point_at(row, size)):
            if not is_stone(board[point, COLOUR]):
                continue
            head = board[point, HEAD]
            if liberties[head, _COUNT] == _MOST_LISTED:
                continue
            for step in STEPS:
                if board[point + step, COLOUR] == EMPTY:
                    _note_liberty(liberties, head, point + step)


@inlined
def _met_before(board: np.ndarray, point: int, side: int) -> bool:
    """Whether the chain on this side of the point also lies on an earlier side."""
    head = board[point + STEPS[side], HEAD]
    for earlier in range(side):
        neighbour = point + STEPS[earlier]
        if is_stone(board[neighbour, COLOUR]) and board[neighbour, HEAD] == head:
            return True
    return False


@inlined
def effects_of(board: np.ndarray, liberties: np.ndarray, point: int, mover: int) -> Effects:
    """Judge a move without playing it. Of the stones taken, only neighbours become liberties."""
    captured = threatened = rescued = 0
    own_chains = other_chains = 0
    weakest_own = weakest_other = MOST_LIBERTIES
    liberties[_SPARE_LIST, _COUNT] = 0
    for side in range(4):
        neighbour = point + STEPS[side]
        colour = board[neighbour, COLOUR]
        if colour == EMPTY:
            _note_liberty(liberties, _SPARE_LIST, neighbour)
        if not is_stone(colour):
            continue
        head = board[neighbour, HEAD]
        count = liberties[head, _COUNT]
        if colour != mover and count == 1:
            _note_liberty(liberties, _SPARE_LIST, neighbour)
        if _met_before(board, point, side):
            continue
        if colour == mover:
            own_chains += 1
            weakest_own = min(weakest_own, count)
            if count == 1:
                rescued += board[head, STONES]
            for place in range(1, count + 1):
                if liberties[head, place] != point:
                    _note_liberty(liberties, _SPARE_LIST, liberties[head, place])
        else:
            other_chains += 1
            weakest_other = min(weakest_other, count)
            if count == 1:
                captured += board[head, STONES]
            elif count == 2:
                threatened += board[head, STONES]
    return Effects(
        captured,
        threatened,
        rescued,
        liberty_count(liberties, _SPARE_LIST),
        own_chains,
        other_chains,
        weakest_own,
        weakest_other,
    )
