"""Replays games, and lists the features of the moves that could be made in each position."""

from typing import NamedTuple

import numpy as np

from ....core import InputError
from ....core.compiled.jit import inlined
from ..games import Games
from ..plaquettes import EMPTY, OFF, plaquettes
from ..replay import (
    BLACK,
    BLACK_MOVE,
    BLACK_STONE,
    COLOUR,
    FIRST_LINE,
    NO_CODE,
    NO_KO,
    WHITE,
    clear_board,
    codes_at,
    new_board,
    play,
    point_at,
    rebuild_chains,
    setup_colour,
)
from ..sides import chosen_colours
from .compiling import board_kernel
from .features import (
    FEATURE_COUNT,
    LONG_AGO,
    NOWHERE,
    REMEMBERED_MOVES,
    Position,
    Turn,
    describe_links,
    describe_plainly,
    describe_shapes,
    distance_to,
)
from .shapes import SYMMETRIES, Numbers, Shapes, numbers_for, recolour, scrambled
from .tactics import LIST_LENGTH, list_liberties

# Actions that no stored game has: a pass, and a turn that is surveyed and not played.
PASS, BLACK_ASKS, WHITE_ASKS = b"-PQ"
# Which moves to list: the one played; also a sample of the others; all; all, where one is asked.
PLAYED, SAMPLED, LEGAL, ASKED = range(4)
NOT_LISTED = -1

# The closest rivals of the move played are near the last moves, so more are sampled there.
_CLOSE, _NEAR = 4, 8
_CHANCE_NEAR, _CHANCE_FAR = 0.2, 0.04
_CHANCE_AT_START = 0.5  # In the opening they are far apart. This one falls with every move.
_DRAWS = 2**16
_DISTURBED_LINES = 1  # A stone that comes or goes disturbs the points up to this far from it.


class Survey(NamedTuple):
    """The moves listed in some positions. Those of position p are `starts[p] : starts[p + 1]`."""

    starts: np.ndarray
    played: np.ndarray  # For each position, the move that was played; NOT_LISTED if it is illegal.
    values: np.ndarray  # For each move, its value of each feature.
    points: np.ndarray  # For each move, row × size + column.
    chances: np.ndarray  # For each move, the chance that a sample would list it.


class Surveyor:
    """Surveys any game of a collection. Moves of a side that was not chosen count as unlisted."""

    def __init__(self, games: Games, groups: np.ndarray) -> None:
        self.games = games
        self._groups = groups
        self._colours = chosen_colours(games.facts)

    def __call__(self, game: int, listing: int, seed: int = 0) -> Survey:
        games = self.games
        actions = games.actions[games.starts[game] : games.starts[game + 1]]
        found = survey(actions, games.board_size, self._groups, listing, seed)
        movers = actions[actions[:, 0] < BLACK_STONE, 0]
        black_counts, white_counts = self._colours[game]
        found.played[~np.where(movers == BLACK_MOVE, black_counts, white_counts)] = NOT_LISTED
        return found


def survey(
    actions: np.ndarray, size: int, groups: np.ndarray, listing: int, seed: int = 0
) -> Survey:
    """List moves before each move of one game. The seed chooses the sample."""
    turn_count = 1 if listing == ASKED else len(actions)
    # Only the part of this room that is filled takes up memory.
    room = turn_count * (1 if listing == PLAYED else size**2)
    found = Survey(
        starts=np.zeros(turn_count + 1, np.int64),
        played=np.full(turn_count, NOT_LISTED),
        values=np.empty((room, FEATURE_COUNT), np.int64),
        points=np.empty(room, np.int64),
        chances=np.empty(room, np.float32),
    )
    numbers = numbers_for(size)
    position = _empty_position(size, numbers)
    class_of = plaquettes(2).class_of
    count = _survey(actions, position, numbers, class_of, groups, listing, seed, found)
    if count < 0:
        raise InputError("the position has stones without liberties, or cannot be replayed")
    moves = slice(found.starts[count])
    return Survey(
        found.starts[: count + 1],
        found.played[:count],
        found.values[moves],
        found.points[moves],
        found.chances[moves],
    )


def _empty_position(size: int, numbers: Numbers) -> Position:
    board = new_board()
    shapes = Shapes(
        colours=np.full((size, size), EMPTY),
        rings=numbers.empty_rings.copy(),
        whole=np.zeros((2, SYMMETRIES), np.int64),
    )
    return Position(
        board=board,
        liberties=np.zeros((len(board), LIST_LENGTH), np.int64),
        shapes=shapes,
        recent=np.full((REMEMBERED_MOVES, 2), NOWHERE),
        disturbed=np.full((size, size), LONG_AGO),
        emptied=np.full((size, size), LONG_AGO),
        hashes=np.zeros(SYMMETRIES, np.int64),
    )


@inlined
def _remember(position: Position, row: int, column: int) -> None:
    recent = position.recent
    for place in range(REMEMBERED_MOVES - 1, 0, -1):
        recent[place, 0] = recent[place - 1, 0]
        recent[place, 1] = recent[place - 1, 1]
    recent[0, 0] = row
    recent[0, 1] = column


@inlined
def _catch_up(position: Position, numbers: Numbers, move_number: int) -> None:
    """Bring the hashes and the times up to date with the board."""
    size = len(position.emptied)
    for row in range(size):
        for column in range(size):
            colour = position.board[point_at(row, column), COLOUR]
            if colour == position.shapes.colours[row, column]:
                continue
            recolour(position.shapes, numbers, row, column, colour)
            if colour == EMPTY:
                position.emptied[row, column] = move_number
            for near_row in range(row - _DISTURBED_LINES, row + _DISTURBED_LINES + 1):
                for near_column in range(column - _DISTURBED_LINES, column + _DISTURBED_LINES + 1):
                    if 0 <= near_row < size and 0 <= near_column < size:
                        position.disturbed[near_row, near_column] = move_number


@inlined
def _sampling_chance(position: Position, row: int, column: int) -> float:
    last = distance_to(position, 0, row, column)
    if last <= _CLOSE:
        return 1.0
    if last <= _NEAR or distance_to(position, 1, row, column) <= _CLOSE:
        return _CHANCE_NEAR
    return _CHANCE_FAR


@inlined
def _list_moves(
    position: Position,
    numbers: Numbers,
    class_of: np.ndarray,
    groups: np.ndarray,
    turn: Turn,
    played: int,
    listing: int,
    seed: int,
    found: Survey,
    count: int,
) -> None:
    """Add the legal moves of one position to the survey, which has `count` positions so far."""
    size = len(position.emptied)
    move = found.starts[count]
    opening_chance = _CHANCE_AT_START / (turn.number + 1)
    for row in range(size):
        if listing == PLAYED and not point_at(row, 0) <= played < point_at(row, size):
            continue
        for column in range(size):
            point = point_at(row, column)
            if listing == PLAYED and point != played:
                continue
            if position.board[point, COLOUR] != EMPTY or point == turn.ko:
                continue
            chance = 1.0
            if listing == SAMPLED:
                chance = max(_sampling_chance(position, row, column), opening_chance)
                draw = scrambled(seed + point) & (_DRAWS - 1)
                if draw >= chance * _DRAWS and point != played:
                    continue
            code = codes_at(position.board, point, turn.mover)[1]
            if code == NO_CODE:  # It is a suicide.
                continue
            move_class = np.int64(class_of[code])
            values = found.values[move]
            describe_plainly(position, turn, row, column, move_class, values)
            describe_shapes(position, numbers, turn, row, column, values)
            describe_links(position, groups, turn, row, column, move_class, values)
            found.points[move] = row * size + column
            found.chances[move] = chance
            if point == played:
                found.played[count] = move
            move += 1
    found.starts[count + 1] = move


@board_kernel
def _survey(
    actions: np.ndarray,
    position: Position,
    numbers: Numbers,
    class_of: np.ndarray,
    groups: np.ndarray,
    listing: int,
    seed: int,
    found: Survey,
) -> int:
    """Fill in `found`, and return its number of positions; or -1 if the game has a fault."""
    board = position.board
    size = len(position.emptied)
    clear_board(board, size)
    colours = np.full(len(board), OFF)
    chains_are_stale = False
    ko = NO_KO
    last_mover = EMPTY
    last_class = -1
    move_number = 0
    count = 0
    for action in range(len(actions)):
        kind = actions[action, 0]
        column = np.int64(actions[action, 1]) - FIRST_LINE
        row = np.int64(actions[action, 2]) - FIRST_LINE
        if not (0 <= column < size and 0 <= row < size):
            return -1
        point = point_at(row, column)
        if kind >= BLACK_STONE:
            board[point, COLOUR] = setup_colour(kind)
            chains_are_stale = True
            ko = NO_KO
            if row == position.recent[0, 0] and column == position.recent[0, 1]:
                position.recent[0] = NOWHERE  # The last move is undone, and needs no answer.
            continue
        if chains_are_stale and not rebuild_chains(board, colours):
            return -1
        chains_are_stale = False

        mover = BLACK if kind in (BLACK_MOVE, BLACK_ASKS) else WHITE
        # Parsed games drop their passes, but a player who moves twice shows that there was one.
        if kind == PASS or mover == last_mover:
            _remember(position, NOWHERE, NOWHERE)
            ko = NO_KO
            last_mover = EMPTY
        if kind == PASS:
            continue

        _catch_up(position, numbers, move_number)
        is_asked = kind in (BLACK_ASKS, WHITE_ASKS)
        if is_asked or listing != ASKED:
            list_liberties(board, size, position.liberties)
            turn = Turn(mover, move_number, ko, last_class)
            played = NOT_LISTED if is_asked else point
            draws = scrambled(seed + action)
            _list_moves(
                position, numbers, class_of, groups, turn, played, listing, draws, found, count
            )
            count += 1
        if is_asked:
            break

        if board[point, COLOUR] != EMPTY:
            return -1
        code = codes_at(board, point, mover)[1]
        last_class = -1 if code == NO_CODE else int(class_of[code])
        ko = play(board, point, mover)
        _remember(position, row, column)
        last_mover = mover
        move_number += 1
    return count
