"""Replays games of Go: captures, atari and each move's plaquettes, in one pass.

An action is three bytes: what is done, the column and the row, as in SGF.

The board has a row of numbers for each point. A chain's stones form a ring, and each of them names
one stone as the chain's head. Distinct liberties are slow to keep count of, so the head counts
contacts: an empty point counts once for each stone that it touches. It keeps their number n, and
the sums Σp and Σp² of their points p. All three simply add when chains join. By the Cauchy-Schwarz
inequality, n Σp² = (Σp)² exactly if all p are equal, which is to say that the chain is in atari.

Numba's cache notices changes only to a kernel's own file. A kernel elsewhere that inlines these
functions must be a `board_kernel`, from `prediction/compiling.py`.
"""

from typing import Any

import numpy as np

from ...core.compiled.jit import inlined, kernel
from .plaquettes import ATARI_SHIFT, EMPTY, OFF, OTHER

BLACK_MOVE, WHITE_MOVE = b"BW"
BLACK_STONE, WHITE_STONE, NO_STONE = b"bwe"
FIRST_LINE = ord("a")  # SGF names the columns and rows by letters.
FAULTS = (
    "",
    "a move on an occupied point",
    "a point off the board",
    "a setup without liberties",
)
_OCCUPIED, _OFF_BOARD, _BAD_SETUP = range(1, 4)
SMALLEST_BOARD = 5  # On a smaller one, a plaquette could cross two opposite edges.
LARGEST_BOARD = 25
NO_CODE = -1  # It stands for the plaquette of a suicide in network II, which has none.

_MARGIN = 2  # A plaquette reaches this far, so no look at a neighbour needs a check of bounds.
_WIDTH = 32  # The least power of two that holds the largest board and its margins.
# From a point to its neighbours and to its corners, in the order of `plaquettes.POINTS`.
STEPS = (-_WIDTH, 1, _WIDTH, -1)
_CORNERS = (1 - _WIDTH, 1 + _WIDTH, _WIDTH - 1, -_WIDTH - 1)
# The numbers that the board keeps for each point. The last four hold only for a chain's head.
COLOUR, HEAD, NEXT, STONES, CONTACTS, SUM, SQUARES = range(7)
_FIELDS = 8  # One is spare, so that a point is found by a shift.
# With EMPTY and OFF, these are a plaquette's digits as Black sees them.
BLACK, WHITE = 1, 2
NO_KO = -1


@inlined
def point_at(row: int, column: int) -> Any:
    """A point's row in the board. It is signed, whatever comes in, so that steps can go back."""
    return (np.int64(row) + _MARGIN) * _WIDTH + np.int64(column) + _MARGIN


@inlined
def is_stone(colour: int) -> bool:
    return EMPTY < colour < OFF


@inlined
def _add_contact(board: np.ndarray, head: int, point: int, sign: int) -> None:
    """Count one more contact of a chain with an empty point; or, if `sign` is -1, one fewer."""
    board[head, CONTACTS] += sign
    board[head, SUM] += sign * point
    board[head, SQUARES] += sign * point * point


@inlined
def _in_atari(board: np.ndarray, point: int) -> bool:
    """Whether all of the chain's contacts are with one point: n Σp² = (Σp)²."""
    head = board[point, HEAD]
    total = board[head, SUM]
    return board[head, CONTACTS] * board[head, SQUARES] == total * total


@inlined
def _join(board: np.ndarray, large: int, small: int) -> None:
    """Make one chain of those with these two heads. The smaller is renamed, which is quicker."""
    if board[large, STONES] < board[small, STONES]:
        large, small = small, large
    for field in range(STONES, SQUARES + 1):
        board[large, field] += board[small, field]
    stone = small
    while board[stone, HEAD] == small:
        board[stone, HEAD] = large
        stone = board[stone, NEXT]
    # Swapping one link of each ring makes a single ring of the two.
    board[large, NEXT], board[small, NEXT] = board[small, NEXT], board[large, NEXT]


@inlined
def _place(board: np.ndarray, point: int, colour: int) -> None:
    """Put a stone down as a chain of its own, then join it to the neighbours of its colour."""
    board[point, COLOUR] = colour
    board[point, HEAD] = point
    board[point, NEXT] = point
    board[point, STONES] = 1
    board[point, CONTACTS] = 0
    board[point, SUM] = 0
    board[point, SQUARES] = 0
    for step in STEPS:
        neighbour = point + step
        if board[neighbour, COLOUR] == EMPTY:
            _add_contact(board, point, neighbour, 1)
        elif board[neighbour, COLOUR] != OFF:
            _add_contact(board, board[neighbour, HEAD], point, -1)
    for step in STEPS:
        neighbour = point + step
        if board[neighbour, COLOUR] == colour and board[neighbour, HEAD] != board[point, HEAD]:
            _join(board, board[neighbour, HEAD], board[point, HEAD])


@inlined
def _remove_chain(board: np.ndarray, head: int) -> None:
    """Empty a chain's points, which become liberties of the chains around it."""
    stone = head
    for _ in range(board[head, STONES]):
        board[stone, COLOUR] = EMPTY
        for step in STEPS:
            neighbour = stone + step
            if is_stone(board[neighbour, COLOUR]) and board[neighbour, HEAD] != head:
                _add_contact(board, board[neighbour, HEAD], stone, 1)
        stone = board[stone, NEXT]


@inlined
def play(board: np.ndarray, point: int, mover: int) -> int:
    """Play a move and make its captures. Returns the point that the ko rule now bars."""
    _place(board, point, mover)
    opponent = BLACK + WHITE - mover
    captured = 0
    last_captured = NO_KO
    for step in STEPS:
        head = board[point + step, HEAD]
        if board[point + step, COLOUR] == opponent and board[head, CONTACTS] == 0:
            captured += board[head, STONES]
            last_captured = head
            _remove_chain(board, head)
    head = board[point, HEAD]
    if board[head, CONTACTS] == 0:  # SGF plays a suicide: the mover's own chain is taken.
        _remove_chain(board, head)
    # In a ko, a lone stone has taken one stone, and its only liberty is where that stood.
    if captured == 1 and board[head, STONES] == 1 and board[head, CONTACTS] == 1:
        return last_captured
    return NO_KO


@inlined
def setup_colour(kind: int) -> int:
    if kind == BLACK_STONE:
        return BLACK
    return WHITE if kind == WHITE_STONE else EMPTY


@inlined
def rebuild_chains(board: np.ndarray, colours: np.ndarray) -> bool:
    """Make chains of the colours as setup left them. Returns whether all have a liberty."""
    for point in range(len(colours)):
        colours[point] = board[point, COLOUR]
        board[point, COLOUR] = OFF if colours[point] == OFF else EMPTY
    for point in range(len(colours)):
        if is_stone(colours[point]):
            _place(board, point, colours[point])
    for point in range(len(colours)):
        if is_stone(colours[point]) and board[board[point, HEAD], CONTACTS] == 0:
            return False
    return True


@inlined
def digit_at(board: np.ndarray, point: int, mover: int) -> int:
    """A point as the mover sees it: EMPTY, OWN, OTHER or OFF."""
    colour = board[point, COLOUR]
    # Swapping the two bits swaps black (01) and white (10), and leaves EMPTY (00) and OFF (11).
    return colour if mover == BLACK else (colour >> 1) | (colour & 1) << 1


@inlined
def codes_at(board: np.ndarray, point: int, mover: int) -> tuple[int, int, int]:
    """The plaquette at an empty point, in the three networks. A suicide has NO_CODE in II.

    Each ring of four points is a number of four digits: in base 4, or with atari flags in base 6.
    The first point is the lowest digit, so Horner's rule takes the points backwards.
    """
    near = flagged = corners = far = 0
    has_liberty = False
    for side in range(3, -1, -1):
        digit = digit_at(board, point + STEPS[side], mover)
        atari = is_stone(digit) and _in_atari(board, point + STEPS[side])
        # A liberty comes from an empty point, from taking the other's chain that is in atari,
        # or from joining an own chain that is not.
        has_liberty |= digit == EMPTY or (digit != OFF and atari == (digit == OTHER))
        near = 4 * near + digit
        flagged = 6 * flagged + digit + (ATARI_SHIFT if atari else 0)
        corners = 4 * corners + digit_at(board, point + _CORNERS[side], mover)
        far = 4 * far + digit_at(board, point + 2 * STEPS[side], mover)
    square = near + 4**4 * corners
    with_atari = flagged + 6**4 * corners if has_liberty else NO_CODE
    return square, with_atari, square + 4**8 * far


def new_board() -> np.ndarray:
    """Room for a board of any size, which `clear_board` makes ready."""
    return np.zeros((_WIDTH**2, _FIELDS), np.int64)


@inlined
def clear_board(board: np.ndarray, size: int) -> None:
    """Make an empty board of this size."""
    board[:, COLOUR] = OFF
    for row in range(size):
        board[point_at(row, 0) : point_at(row, size), COLOUR] = EMPTY


@kernel
def replay(
    actions: np.ndarray,
    starts: np.ndarray,
    size: int,
    faults: np.ndarray,
    codes: np.ndarray,
) -> None:
    """Fill in each game's fault, and the three networks' `codes[:, action]` for each move.

    A recorded move is played in spite of the rules on ko and suicide.
    """
    board = np.zeros((_WIDTH**2, _FIELDS), np.int64)
    colours = np.empty(_WIDTH**2, np.int64)
    for game in range(len(faults)):
        clear_board(board, size)
        chains_are_stale = False
        for action in range(starts[game], starts[game + 1]):
            kind = actions[action, 0]
            column = actions[action, 1] - FIRST_LINE
            row = actions[action, 2] - FIRST_LINE
            if not (0 <= column < size and 0 <= row < size):
                faults[game] = _OFF_BOARD
                break
            point = point_at(row, column)

            if kind >= BLACK_STONE:  # Setup is in small letters, which sort after the capitals.
                board[point, COLOUR] = setup_colour(kind)
                chains_are_stale = True
                continue
            if chains_are_stale and not rebuild_chains(board, colours):
                faults[game] = _BAD_SETUP
                break
            chains_are_stale = False

            mover = BLACK if kind == BLACK_MOVE else WHITE
            if board[point, COLOUR] != EMPTY:
                faults[game] = _OCCUPIED
                break
            codes[0, action], codes[1, action], codes[2, action] = codes_at(board, point, mover)
            play(board, point, mover)
