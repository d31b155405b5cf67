"""Describes a move by one value of each feature.

A plain feature has few values, and each has a weight. A keyed feature has too many for that: its
value is a hash, which gets a weight only if moves like it were played often enough.

A stored model's weights belong to these features. Any change needs a new version of its format.
"""

from typing import NamedTuple

import numpy as np

from ....core.compiled.jit import inlined
from ..plaquettes import EMPTY
from ..replay import COLOUR, HEAD, NO_KO, digit_at, is_stone, point_at
from .shapes import (
    DIAMONDS,
    REACH,
    SYMMETRIES,
    Numbers,
    Shapes,
    add_to,
    distance,
    key_of,
    key_of_sum,
    scrambled,
)
from .tactics import effects_of, liberty_count

# The columns of a move's row. The plain features come first, and the network's terms last.
PLAIN_COUNT = 10
SQUARE = PLAIN_COUNT
FIRST_DIAMOND = SQUARE + 1
FIRST_ANSWER = FIRST_DIAMOND + len(DIAMONDS)
_ANSWER_COUNT = 5  # So many of the diamonds are also taken with the last move marked.
OPENING = FIRST_ANSWER + _ANSWER_COUNT
FIRST_LINK = OPENING + 1
FEATURE_COUNT = FIRST_LINK + 3
NO_KEY = 0  # The value of a keyed feature that does not apply.
VALUES_PER_FEATURE = 2**15  # No plain feature has more.

REMEMBERED_MOVES = 4
NOWHERE = -100  # The row and column of a pass, which is far from every point.
LONG_AGO = -1000
_FAR = 31  # Greater distances count as this one.
_LINK_REACH = 4  # As in `build`, a link joins moves at most this many lines apart.
_ANSWER_DISTANCE = 9
_OPENING_MOVES = 30  # Later, whole boards hardly ever recur.
_MOVES_PER_PHASE = 12
_PHASES = 24


class Position(NamedTuple):
    """The arrays that change as a game is played."""

    board: np.ndarray
    liberties: np.ndarray
    shapes: Shapes
    recent: np.ndarray  # The row and column of each remembered move, the last one first.
    disturbed: np.ndarray  # For each row and column, when a point near it last changed.
    emptied: np.ndarray  # For each row and column, when a stone was last taken from it.
    hashes: np.ndarray  # Room for one shape's hash in each symmetry.


class Turn(NamedTuple):
    """What all the possible moves of a position share."""

    mover: int
    number: int  # How many moves have been played.
    ko: int
    last_class: int  # The last move's class in network II, or -1.


@inlined
def distance_to(position: Position, moves_ago: int, row: int, column: int) -> int:
    """How far a point is from a remembered move, of which 0 is the last."""
    recent = position.recent
    return min(distance(recent[moves_ago, 0] - row, recent[moves_ago, 1] - column), _FAR)


@inlined
def _scale(count: int) -> int:
    """A count on a scale of 0 to 7 that doubles: 0, 1, 2 to 3, 4 to 7, and so on."""
    step = 0
    for power in range(7):
        step += count >= 1 << power
    return step


@inlined
def _combined(values: tuple, limits: tuple) -> int:
    """One number for several values, of which each is cut to lie below its limit."""
    number = 0
    for place in range(len(values)):
        number = number * limits[place] + min(values[place], limits[place] - 1)
    return number


@inlined
def describe_plainly(
    position: Position, turn: Turn, row: int, column: int, move_class: int, values: np.ndarray
) -> None:
    """Fill in the plain features, each as the place of its weight."""
    size = len(position.emptied)
    last = distance_to(position, 0, row, column)
    second = distance_to(position, 1, row, column)
    third = distance_to(position, 2, row, column)
    fourth = distance_to(position, 3, row, column)
    nearness = (last > 3) + (last > 6) + (last > 10)
    row_line = min(row, size - 1 - row)
    column_line = min(column, size - 1 - column)
    low_line = min(row_line, column_line)
    high_line = max(row_line, column_line)
    phase = turn.number // _MOVES_PER_PHASE
    quiet = _scale(turn.number - position.disturbed[row, column])
    vacant = turn.number - position.emptied[row, column]
    move = effects_of(position.board, position.liberties, point_at(row, column), turn.mover)
    captured = _scale(move.captured)
    rescued = _scale(move.rescued)
    threatened = _scale(move.threatened)
    in_ko = np.int64(turn.ko != NO_KO)

    values[0] = move_class
    values[1] = move_class * 8 + quiet
    values[2] = move_class * 8 + min(phase // 3, 7)
    values[3] = _combined((last, phase // 2, in_ko), (_FAR + 1, _PHASES, 2))
    values[4] = _combined((last, second), (_FAR + 1, _FAR + 1))
    values[5] = _combined((third, fourth, nearness), (12, 12, 4))
    values[6] = _combined((low_line, high_line, phase), (10, 10, _PHASES))
    values[7] = _combined(
        (captured, rescued, threatened, move.liberties, quiet, in_ko), (5, 5, 5, 5, 8, 2)
    )
    chains = (move.own_chains, move.other_chains, move.weakest_own, move.weakest_other)
    values[8] = _combined((*chains, move.liberties, nearness), (4, 4, 5, 5, 5, 4))
    values[9] = _combined((vacant, captured, move.liberties, nearness), (8, 3, 5, 4))
    for feature in range(PLAIN_COUNT):
        values[feature] += feature * VALUES_PER_FEATURE


@inlined
def _square_key(position: Position, numbers: Numbers, mover: int, row: int, column: int) -> int:
    """The 3×3 square, with the liberties of each stone's chain."""
    board = position.board
    hashes = position.hashes
    for turn in range(SYMMETRIES):
        hashes[turn] = 0
    for down in range(3):
        for across in range(3):
            point = point_at(row + down - 1, column + across - 1)
            if board[point, COLOUR] == EMPTY:
                continue
            count = 0
            if is_stone(board[point, COLOUR]):
                count = liberty_count(position.liberties, board[point, HEAD])
            add_to(hashes, numbers.square[down, across, digit_at(board, point, mover), count])
    return key_of(hashes)


@inlined
def describe_shapes(
    position: Position, numbers: Numbers, turn: Turn, row: int, column: int, values: np.ndarray
) -> None:
    """Fill in the keys of the square, the diamonds, the answers and the whole board."""
    values[SQUARE] = _square_key(position, numbers, turn.mover, row, column)
    side = turn.mover - 1
    is_answer = distance_to(position, 0, row, column) <= _ANSWER_DISTANCE
    down = position.recent[0, 0] - row + REACH
    across = position.recent[0, 1] - column + REACH
    hashes = position.hashes
    for symmetry in range(SYMMETRIES):
        hashes[symmetry] = 0
    for ring in range(len(DIAMONDS)):
        add_to(hashes, position.shapes.rings[row, column, side, ring])
        values[FIRST_DIAMOND + ring] = key_of(hashes)
        if ring < _ANSWER_COUNT:
            answer = key_of_sum(hashes, numbers.last_move[down, across]) if is_answer else NO_KEY
            values[FIRST_ANSWER + ring] = answer
    values[OPENING] = NO_KEY
    if turn.number < _OPENING_MOVES:
        values[OPENING] = key_of_sum(position.shapes.whole[side], numbers.move[row, column])


@inlined
def describe_links(
    position: Position,
    groups: np.ndarray,
    turn: Turn,
    row: int,
    column: int,
    move_class: int,
    values: np.ndarray,
) -> None:
    """Fill in the network's terms: the link, the link at this distance, and that of the groups."""
    for feature in range(FIRST_LINK, FEATURE_COUNT):
        values[feature] = NO_KEY
    lines_apart = max(abs(position.recent[0, 0] - row), abs(position.recent[0, 1] - column))
    if turn.last_class < 0 or lines_apart > _LINK_REACH:
        return
    # Each term has a number of its own as the first digit, so that their keys differ.
    limits = (4, VALUES_PER_FEATURE, VALUES_PER_FEATURE, _FAR + 1)
    apart = distance_to(position, 0, row, column)
    values[FIRST_LINK] = scrambled(_combined((1, turn.last_class, move_class, 0), limits))
    values[FIRST_LINK + 1] = scrambled(_combined((2, turn.last_class, move_class, apart), limits))
    if len(groups):
        link = (3, groups[turn.last_class], groups[move_class], apart)
        values[FIRST_LINK + 2] = scrambled(_combined(link, limits))
