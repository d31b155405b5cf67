"""The moves that count in a set of games, each with its game, its number and its plaquette."""

from collections.abc import Sized

import numpy as np

from ...core import InputError
from ...core.checks import check_count
from .games import Games
from .plaquettes import plaquettes
from .replay import BLACK_MOVE, BLACK_STONE, NO_CODE, WHITE_MOVE
from .sides import chosen_colours

MoveRange = tuple[int, int | None]
NO_NODE = -1
_NO_LAST_MOVE = 2**31  # No game is this long.


def move_range(moves: MoveRange) -> tuple[int, int]:
    """The numbers of the first and the last move, checked."""
    if not isinstance(moves, Sized) or len(moves) != 2:
        raise InputError(f"moves must be the first and the last, as in (1, 50), not {moves!r}")
    first, last = moves
    if last is None:
        last = _NO_LAST_MOVE
    check_count("the first move", first)
    check_count("the last move", last, least=first)
    return first, last


def action_nodes(games: Games, network: int) -> np.ndarray:
    """Each action's node in a network. A suicide has NO_NODE in network 2."""
    codes = games.replayed.codes[network - 1]
    nodes = plaquettes(network).class_of[codes]
    nodes[codes == NO_CODE] = NO_NODE
    return nodes


def chosen_actions(games: Games) -> np.ndarray:
    """Whether each action is a move by a side whose moves count."""
    kinds = games.actions[:, 0]
    if "side" not in games.facts:
        return kinds < BLACK_STONE
    black, white = np.repeat(chosen_colours(games.facts), np.diff(games.starts), axis=0).T
    return (black & (kinds == BLACK_MOVE)) | (white & (kinds == WHITE_MOVE))


def locate_moves(
    games: Games, wanted: np.ndarray, moves: MoveRange
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For the moves that a mask of actions picks, in a range: their places, games and numbers."""
    first, last = move_range(moves)
    places = np.flatnonzero(wanted)
    game = np.searchsorted(games.starts, places, side="right") - 1
    setup = np.flatnonzero(games.actions[:, 0] >= BLACK_STONE)
    setup_before = np.searchsorted(setup, places) - np.searchsorted(setup, games.starts)[game]
    numbers = places - games.starts[game] - setup_before + 1
    in_range = (first <= numbers) & (numbers <= last)
    return places[in_range], game[in_range], numbers[in_range]
