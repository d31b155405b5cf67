"""Replays games of Go: captures, atari and each move's plaquettes, in one pass.

An action is three bytes: what is done, the column and the row, as in SGF.

The board has a row of numbers for each point. A chain's stones form a ring, and each of them names
one stone as the chain's head. Distinct liberties are slow to keep count of, so the head counts
contacts: an empty point counts once for each stone that it touches. It keeps their number n, and
the sums Σp and Σp² of their points p. All three simply add when chains join. By the Cauchy-Schwarz
inequality, n Σp² = (Σp)² exactly if all p are equal, which is to say that the chain is in atari.

The inlined functions stay in this file, as Numba's cache notices changes only to the kernel's own.
"""

from typing import Any

import numpy as np

from ...core.compiled.jit import inlined, kernel
from .plaquettes import ATARI_SHIFT, EMPTY, OFF, OTHER

BLACK_MOVE, WHITE_MOVE = b"BW"
BLACK_STONE, WHITE_STONE, NO_STONE = b"bwe"
BLACK_ASKS, WHITE_ASKS = b"PQ"  # a move that is surveyed and not played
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
_STEPS = (-_WIDTH, 1, _WIDTH, -1)
_CORNERS = (1 - _WIDTH, 1 + _WIDTH, _WIDTH - 1, -_WIDTH - 1)
# The numbers that the board keeps for each point. The last four hold only for a chain's head.
_COLOUR, _HEAD, _NEXT, _STONES, _CONTACTS, _SUM, _SQUARES = range(7)
_FIELDS = 8  # One is spare, so that a point is found by a shift.
# With EMPTY and OFF, these are a plaquette's digits as Black sees them.
_BLACK, _WHITE = 1, 2
_NO_KO = -1


@inlined
def _point_at(row: int, column: int) -> Any:
    """A point's row in the board. It is signed, whatever comes in, so that steps can go back."""
    return (np.int64(row) + _MARGIN) * _WIDTH + np.int64(column) + _MARGIN


@inlined
def _is_stone(colour: int) -> bool:
    return EMPTY < colour < OFF


@inlined
def _add_contact(board: np.ndarray, head: int, point: int, sign: int) -> None:
    """Count one more contact of a chain with an empty point; or, if `sign` is -1, one fewer."""
    board[head, _CONTACTS] += sign
    board[head, _SUM] += sign * point
    board[head, _SQUARES] += sign * point * point


@inlined
def _in_atari(board: np.ndarray, point: int) -> bool:
    """Whether all of the chain's contacts are with one point: n Σp² = (Σp)²."""
    head = board[point, _HEAD]
    total = board[head, _SUM]
    return board[head, _CONTACTS] * board[head, _SQUARES] == total * total


@inlined
def _join(board: np.ndarray, large: int, small: int) -> None:
    """Make one chain of those with these two heads. The smaller is renamed, which is quicker."""
    if board[large, _STONES] < board[small, _STONES]:
        large, small = small, large
    for field in range(_STONES, _SQUARES + 1):
        board[large, field] += board[small, field]
    stone = small
    while board[stone, _HEAD] == small:
        board[stone, _HEAD] = large
        stone = board[stone, _NEXT]
    # Swapping one link of each ring makes a single ring of the two.
    board[large, _NEXT], board[small, _NEXT] = board[small, _NEXT], board[large, _NEXT]


@inlined
def _place(board: np.ndarray, point: int, colour: int) -> None:
    """Put a stone down as a chain of its own, then join it to the neighbours of its colour."""
    board[point, _COLOUR] = colour
    board[point, _HEAD] = point
    board[point, _NEXT] = point
    board[point, _STONES] = 1
    board[point, _CONTACTS] = 0
    board[point, _SUM] = 0
    board[point, _SQUARES] = 0
    for step in _STEPS:
        neighbour = point + step
        if board[neighbour, _COLOUR] == EMPTY:
            _add_contact(board, point, neighbour, 1)
        elif board[neighbour, _COLOUR] != OFF:
            _add_contact(board, board[neighbour, _HEAD], point, -1)
    for step in _STEPS:
        neighbour = point + step
        if board[neighbour, _COLOUR] == colour and board[neighbour, _HEAD] != board[point, _HEAD]:
            _join(board, board[neighbour, _HEAD], board[point, _HEAD])


@inlined
def _remove_chain(board: np.ndarray, head: int) -> None:
    """Empty a chain's points, which become liberties of the chains around it."""
    stone = head
    for _ in range(board[head, _STONES]):
        board[stone, _COLOUR] = EMPTY
        for step in _STEPS:
            neighbour = stone + step
            if _is_stone(board[neighbour, _COLOUR]) and board[neighbour, _HEAD] != head:
                _add_contact(board, board[neighbour, _HEAD], stone, 1)
        stone = board[stone, _NEXT]


@inlined
def _play(board: np.ndarray, point: int, mover: int) -> int:
    """Play a move and make its captures. Returns the point that the ko rule now bars."""
    _place(board, point, mover)
    opponent = _BLACK + _WHITE - mover
    captured = 0
    last_captured = _NO_KO
    for step in _STEPS:
        head = board[point + step, _HEAD]
        if board[point + step, _COLOUR] == opponent and board[head, _CONTACTS] == 0:
            captured += board[head, _STONES]
            last_captured = head
            _remove_chain(board, head)
    head = board[point, _HEAD]
    if board[head, _CONTACTS] == 0:  # SGF plays a suicide: the mover's own chain is taken.
        _remove_chain(board, head)
    # In a ko, a lone stone has taken one stone, and its only liberty is where that stood.
    if captured == 1 and board[head, _STONES] == 1 and board[head, _CONTACTS] == 1:
        return last_captured
    return _NO_KO


@inlined
def _setup_colour(kind: int) -> int:
    if kind == BLACK_STONE:
        return _BLACK
    return _WHITE if kind == WHITE_STONE else EMPTY


@inlined
def _rebuild_chains(board: np.ndarray, colours: np.ndarray) -> bool:
    """Make chains of the colours as setup left them. Returns whether all have a liberty."""
    for point in range(len(colours)):
        colours[point] = board[point, _COLOUR]
        board[point, _COLOUR] = OFF if colours[point] == OFF else EMPTY
    for point in range(len(colours)):
        if _is_stone(colours[point]):
            _place(board, point, colours[point])
    for point in range(len(colours)):
        if _is_stone(colours[point]) and board[board[point, _HEAD], _CONTACTS] == 0:
            return False
    return True


@inlined
def _digit(board: np.ndarray, point: int, mover: int) -> int:
    """A point as the mover sees it: EMPTY, OWN, OTHER or OFF."""
    colour = board[point, _COLOUR]
    # Swapping the two bits swaps black (01) and white (10), and leaves EMPTY (00) and OFF (11).
    return colour if mover == _BLACK else (colour >> 1) | (colour & 1) << 1


@inlined
def _codes(board: np.ndarray, point: int, mover: int) -> tuple[int, int, int]:
    """The plaquette at an empty point, in the three networks. A suicide has NO_CODE in II.

    Each ring of four points is a number of four digits: in base 4, or with atari flags in base 6.
    The first point is the lowest digit, so Horner's rule takes the points backwards.
    """
    near = flagged = corners = far = 0
    has_liberty = False
    for side in range(3, -1, -1):
        digit = _digit(board, point + _STEPS[side], mover)
        atari = _is_stone(digit) and _in_atari(board, point + _STEPS[side])
        # A liberty comes from an empty point, from taking the other's chain that is in atari,
        # or from joining an own chain that is not.
        has_liberty |= digit == EMPTY or (digit != OFF and atari == (digit == OTHER))
        near = 4 * near + digit
        flagged = 6 * flagged + digit + (ATARI_SHIFT if atari else 0)
        corners = 4 * corners + _digit(board, point + _CORNERS[side], mover)
        far = 4 * far + _digit(board, point + 2 * _STEPS[side], mover)
    square = near + 4**4 * corners
    with_atari = flagged + 6**4 * corners if has_liberty else NO_CODE
    return square, with_atari, square + 4**8 * far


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
    """Fill in each game's fault, and the three networks' `codes[:, action]` for each move.

    Unless `survey` is empty, its row for a move gets the code, in `network`, of every legal point.
    The rules on ko and suicide limit only the survey: a recorded move is played in spite of them.
    """
    board = np.zeros((_WIDTH**2, _FIELDS), np.int64)
    colours = np.empty(_WIDTH**2, np.int64)
    surveyed_points = size * size if len(survey) else 0
    for game in range(len(faults)):
        board[:, _COLOUR] = OFF
        for row in range(size):
            board[_point_at(row, 0) : _point_at(row, size), _COLOUR] = EMPTY
        chains_are_stale = False
        ko = _NO_KO
        last_mover = EMPTY
        for action in range(starts[game], starts[game + 1]):
            kind = actions[action, 0]
            column = actions[action, 1] - FIRST_LINE
            row = actions[action, 2] - FIRST_LINE
            if not (0 <= column < size and 0 <= row < size):
                faults[game] = _OFF_BOARD
                break
            point = _point_at(row, column)

            if kind >= BLACK_STONE:  # Setup is in small letters, which sort after the capitals.
                board[point, _COLOUR] = _setup_colour(kind)
                chains_are_stale = True
                ko = _NO_KO
                continue
            if chains_are_stale and not _rebuild_chains(board, colours):
                faults[game] = _BAD_SETUP
                break
            chains_are_stale = False

            mover = _BLACK if kind in (BLACK_MOVE, BLACK_ASKS) else _WHITE
            for index in range(surveyed_points):
                other = _point_at(index // size, index % size)
                if board[other, _COLOUR] == EMPTY and (other != ko or mover == last_mover):
                    found = _codes(board, other, mover)
                    is_suicide = found[1] == NO_CODE
                    survey[action, index] = NO_CODE if is_suicide else found[network - 1]
            if kind in (BLACK_ASKS, WHITE_ASKS):
                continue

            if board[point, _COLOUR] != EMPTY:
                faults[game] = _OCCUPIED
                break
            codes[0, action], codes[1, action], codes[2, action] = _codes(board, point, mover)
            ko = _play(board, point, mover)
            last_mover = mover
