"""Replays games of Go: captures, atari and each move's plaquettes, in one pass.

An action is three bytes: what is done, the column and the row, as in SGF. A chain keeps the count,
sum and sum of squares of its stones' empty neighbours; it is in atari when all are the same point.
"""

import numpy as np

from ...core.compiled.jit import inlined, kernel
from .plaquettes import EMPTY, OFF

BLACK_MOVE, WHITE_MOVE = b"BW"
BLACK_STONE, WHITE_STONE, NO_STONE = b"bwe"
BLACK_ASKS, WHITE_ASKS = b"PQ"  # a move that is surveyed and not played
FAULTS = (
    "",
    "a move on an occupied point",
    "suicide",
    "a point off the board",
    "a setup without liberties",
)
_OCCUPIED, _SUICIDE, _OFF_BOARD, _BAD_SETUP = range(1, 5)
LARGEST_BOARD = 25
_WIDTH = 32  # a row of the board, with a margin of two
_STEPS = (-_WIDTH, 1, _WIDTH, -1)
_CORNERS = (1 - _WIDTH, 1 + _WIDTH, _WIDTH - 1, -_WIDTH - 1)
# The board's columns, for each point. The last four hold for a chain's head.
_COLOUR, _HEAD, _NEXT, _STONES, _COUNT, _SUM, _SQUARES = range(7)


@inlined
def _add_liberty(board: np.ndarray, head: int, point: int, sign: int) -> None:
    board[head, _COUNT] += sign
    board[head, _SUM] += sign * point
    board[head, _SQUARES] += sign * point * point


@inlined
def _in_atari(board: np.ndarray, point: int) -> bool:
    head = board[point, _HEAD]
    return board[head, _COUNT] * board[head, _SQUARES] == board[head, _SUM] * board[head, _SUM]


@inlined
def _place(board: np.ndarray, point: int, colour: int) -> None:
    board[point, _COLOUR], board[point, _HEAD], board[point, _NEXT] = colour, point, point
    board[point, _STONES], board[point, _COUNT], board[point, _SUM], board[point, _SQUARES] = (
        1,
        0,
        0,
        0,
    )
    for step in _STEPS:
        if board[point + step, _COLOUR] == EMPTY:
            _add_liberty(board, point, point + step, 1)
        elif board[point + step, _COLOUR] != OFF:
            _add_liberty(board, board[point + step, _HEAD], point, -1)
    for step in _STEPS:
        large, small = board[point + step, _HEAD], board[point, _HEAD]
        if board[point + step, _COLOUR] == colour and large != small:
            if board[large, _STONES] < board[small, _STONES]:
                large, small = small, large
            for field in range(_STONES, _SQUARES + 1):
                board[large, field] += board[small, field]
            stone = small
            while board[stone, _HEAD] == small:
                board[stone, _HEAD], stone = large, board[stone, _NEXT]
            board[large, _NEXT], board[small, _NEXT] = board[small, _NEXT], board[large, _NEXT]


@inlined
def _capture(board: np.ndarray, head: int) -> None:
    stone = head
    for _ in range(board[head, _STONES]):
        board[stone, _COLOUR] = EMPTY
        for step in _STEPS:
            if EMPTY < board[stone + step, _COLOUR] < OFF and board[stone + step, _HEAD] != head:
                _add_liberty(board, board[stone + step, _HEAD], stone, 1)
        stone = board[stone, _NEXT]


@inlined
def _rebuild(board: np.ndarray, stones: np.ndarray) -> bool:
    """Make chains of the colours as setup left them. Returns whether all have a liberty."""
    for point in range(len(stones)):
        stones[point] = board[point, _COLOUR]
        board[point, _COLOUR] = OFF if stones[point] == OFF else EMPTY
    for point in range(len(stones)):
        if EMPTY < stones[point] < OFF:
            _place(board, point, stones[point])
    alive = True
    for point in range(len(stones)):
        alive &= not (EMPTY < stones[point] < OFF and board[board[point, _HEAD], _COUNT] == 0)
    return alive


@inlined
def _digit(board: np.ndarray, point: int, mover: int) -> int:
    colour = board[point, _COLOUR]
    return colour if mover == 1 else (colour >> 1) | (colour & 1) << 1


@inlined
def _codes(board: np.ndarray, point: int, mover: int) -> tuple[int, int, int]:
    """The plaquette at an empty point, in the three networks; -1 each if the move is suicide."""
    near = flagged = corners = far = 0
    lives = False
    for turn in range(3, -1, -1):
        digit = _digit(board, point + _STEPS[turn], mover)
        atari = EMPTY < digit < OFF and _in_atari(board, point + _STEPS[turn])
        lives |= digit == EMPTY or (digit != OFF and atari == (digit == 2))
        near, flagged = 4 * near + digit, 6 * flagged + digit + 3 * atari
        corners = 4 * corners + _digit(board, point + _CORNERS[turn], mover)
        far = 4 * far + _digit(board, point + 2 * _STEPS[turn], mover)
    square = near + 4**4 * corners
    return (square, flagged + 6**4 * corners, square + 4**8 * far) if lives else (-1, -1, -1)


@kernel
def replay(
    actions: np.ndarray,
    starts: np.ndarray,
    size: int,
    faults: np.ndarray,
    codes: np.ndarray,
    survey: np.ndarray,
    network: int,
) -> None:
    """Fill in each game's fault, and `codes[network - 1, action]` for each move.

    Unless `survey` is empty, its row for a move gets that network's code of every legal point.
    """
    board, stones = np.zeros((_WIDTH**2, 8), np.int64), np.empty(_WIDTH**2, np.int64)
    for game in range(len(faults)):
        board[:, _COLOUR] = OFF
        for row in range(2, size + 2):
            board[row * _WIDTH + 2 : row * _WIDTH + 2 + size, _COLOUR] = EMPTY
        set_up, ko, previous = False, -1, 0
        for action in range(starts[game], starts[game + 1]):
            kind, column, row = actions[action, 0], actions[action, 1] - 97, actions[action, 2] - 97
            if not (0 <= column < size and 0 <= row < size):
                faults[game] = _OFF_BOARD
                break
            point = (np.int64(row) + 2) * _WIDTH + np.int64(column) + 2
            if kind >= BLACK_STONE:
                board[point, _COLOUR] = (kind == BLACK_STONE) + 2 * (kind == WHITE_STONE)
                set_up, ko = True, -1
                continue
            if set_up and not _rebuild(board, stones):
                faults[game] = _BAD_SETUP
                break
            set_up, mover = False, 1 if kind in (BLACK_MOVE, BLACK_ASKS) else 2
            for index in range(size * size if len(survey) else 0):
                other = (index // size + 2) * _WIDTH + index % size + 2
                if board[other, _COLOUR] == EMPTY and (other != ko or mover == previous):
                    survey[action, index] = _codes(board, other, mover)[network - 1]
            if kind in (BLACK_ASKS, WHITE_ASKS):
                continue
            if board[point, _COLOUR] != EMPTY:
                faults[game] = _OCCUPIED
                break
            codes[0, action], codes[1, action], codes[2, action] = _codes(board, point, mover)
            if codes[0, action] < 0:
                faults[game] = _SUICIDE
                break
            _place(board, point, mover)
            taken, previous = 0, mover
            for step in _STEPS:
                head = board[point + step, _HEAD]
                if board[point + step, _COLOUR] == 3 - mover and board[head, _COUNT] == 0:
                    taken, ko = taken + board[head, _STONES], head
                    _capture(board, head)
            head = board[point, _HEAD]
            if not (taken == 1 and board[head, _STONES] == 1 and board[head, _COUNT] == 1):
                ko = -1


@kernel
def link_keys(
    actions: np.ndarray,
    starts: np.ndarray,
    classes: np.ndarray,
    count: int,
    distance: int,
    first: int,
    last: int,
    frequency: np.ndarray,
) -> np.ndarray:
    """`source * count + target` from each move to the first later one within `distance`.

    Only the moves numbered `first` to `last` take part; they are tallied in `frequency`.
    """
    keys, found = np.empty(starts[-1] - starts[0], np.int64), 0
    moves = np.empty((np.diff(starts).max() if len(starts) > 1 else 0, 3), np.int64)
    for game in range(len(starts) - 1):
        number = kept = 0
        for action in range(starts[game], starts[game + 1]):
            number += actions[action, 0] < BLACK_STONE
            if actions[action, 0] < BLACK_STONE and first <= number <= last:
                moves[kept, 0], moves[kept, 1] = actions[action, 1], actions[action, 2]
                moves[kept, 2], kept = classes[action], kept + 1
                frequency[classes[action]] += 1
        for move in range(kept):
            for later in range(move + 1, kept):
                if (
                    max(
                        abs(moves[later, 0] - moves[move, 0]), abs(moves[later, 1] - moves[move, 1])
                    )
                    <= distance
                ):
                    keys[found], found = moves[move, 2] * count + moves[later, 2], found + 1
                    break
    return keys[:found]
