"""The board at any move of a game, and the names of its points."""

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.checks import check_count
from ...core.wording import counted
from .games import Games
from .replay import BLACK_MOVE, BLACK_STONE, FAULTS, FIRST_LINE, WHITE_MOVE, WHITE_STONE

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # Boards leave out I, which looks like J and 1.
_STONE_OF = {BLACK_MOVE: 1, BLACK_STONE: 1, WHITE_MOVE: 2, WHITE_STONE: 2}
_OCCUPIED = FAULTS.index("a move on an occupied point")


def point_name(row: int, column: int, size: int) -> str:
    """A point as players name it, such as D4. Rows count from 0 at the top, and A1 is low left."""
    return f"{COLUMNS[column]}{size - row}"


def board_before(games: Games, game: int, move: int | None = None) -> np.ndarray:
    """Give the position in which a move was played, with all earlier captures made.

    Parameters
    ----------
    games
        The games.
    game
        The place of one game among them, from 0.
    move
        The number of the move, from 1 and without passes. None, or one more than the game has,
        gives the final position.

    Returns
    -------
    numpy.ndarray
        A square array of 0 for empty, 1 for black and 2 for white, with row 0 at the top.

    Raises
    ------
    InputError
        If there is no such game or move, or setup stones leave a chain without liberties.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> games = go.parse_games("(;SZ[5];B[ba];W[aa];B[ab])", board_size=5)
    >>> board_before(games, 0, 3)[0].tolist(), board_before(games, 0)[0].tolist()
    ([2, 1, 0, 0, 0], [0, 1, 0, 0, 0])
    """
    actions = _actions_before(games, game, move)
    board = np.zeros((games.board_size, games.board_size), np.int8)
    for kind, column, row in actions.tolist():
        board[row - FIRST_LINE, column - FIRST_LINE] = _STONE_OF.get(kind, 0)
    # A point holds the last stone that was put there, unless that stone was captured.
    rows, columns = np.nonzero(board)
    if len(rows):
        captured = _are_empty(actions, rows, columns, games.board_size)
        board[rows[captured], columns[captured]] = 0
    return board


def _actions_before(games: Games, game: int, move: int | None) -> np.ndarray:
    check_count("game", game, least=0)
    if game >= len(games):
        raise InputError(f"there is no game {game} in {counted(len(games), 'game')}, from 0")
    actions = games.actions[games.starts[game] : games.starts[game + 1]]
    if move is None:
        return actions
    check_count("move", move)
    ends = np.append(np.flatnonzero(actions[:, 0] < BLACK_STONE), len(actions))
    if move > len(ends):
        raise InputError(f"there is no move {move}: the game has {counted(len(ends) - 1, 'move')}")
    return actions[: ends[move - 1]]


def _are_empty(actions: np.ndarray, rows: np.ndarray, columns: np.ndarray, size: int) -> np.ndarray:
    """Whether each point is empty after the actions.

    The replay keeps its board to itself, but it finds fault with a move on an occupied point. So
    the game is replayed with one more move on each point, which takes milliseconds in all.
    """
    count = len(rows)
    trials = np.empty((count, len(actions) + 1, 3), np.uint8)
    trials[:, :-1] = actions
    trials[:, -1, 0] = BLACK_MOVE
    trials[:, -1, 1] = FIRST_LINE + columns
    trials[:, -1, 2] = FIRST_LINE + rows
    starts = np.arange(count + 1) * trials.shape[1]
    no_facts = pd.DataFrame(index=range(count))
    faults = Games(no_facts, trials.reshape(-1, 3), starts, size).replayed.faults
    if faults[0] not in (0, _OCCUPIED):
        raise InputError(f"the position has {FAULTS[faults[0]]}")
    return faults == 0
