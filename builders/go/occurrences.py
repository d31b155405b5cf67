"""From a plaquette to the games in which it was played."""

from collections.abc import Container

import numpy as np
import pandas as pd

from ...core import InputError
from .games import Games
from .moves import MoveRange, action_nodes, chosen_actions, locate_moves
from .plaquettes import plaquettes
from .positions import point_name
from .replay import BLACK_MOVE, FIRST_LINE

_ROW_LENGTHS = ([3, 3, 3], [1, 3, 5, 3, 1])  # These outline the square and the diamond.


def turned_to_match(plaquette: str, labels: Container[str]) -> str | None:
    """The rotation or reflection of a plaquette that is among the labels, if there is one."""
    rows = plaquette.strip().split("/")
    if [len(row) for row in rows] not in _ROW_LENGTHS:
        return None
    square = np.array([list(row.center(len(rows))) for row in rows])
    for face in (square, square.T):
        for quarters in range(4):
            label = "/".join("".join(row).strip() for row in np.rot90(face, quarters))
            if label in labels:
                return label
    return None


def _network_of(plaquette: str) -> int:
    """The first network in which such a label could stand."""
    if plaquette.count("/") > 2:
        return 3
    return 2 if "x" in plaquette or "o" in plaquette else 1


def plaquette_label(plaquette: str, *, network: int | None = None) -> str:
    """Give the label that a network has for a plaquette in any rotation or reflection.

    Parameters
    ----------
    plaquette
        Its rows from the top, parted by `/`. The move is `*`, the mover's stone `X`, the
        opponent's `O`, an empty point `.`, and one off the board `~`. In network 2, `x` and `o`
        are stones in atari.
    network
        1, 2 or 3. By default it is 3 for five rows, 2 if a stone is in atari, and otherwise 1.

    Returns
    -------
    str
        The label of its node.

    Raises
    ------
    InputError
        If the network has no such plaquette.

    Examples
    --------
    >>> plaquette_label(".../.*./.O.") == plaquette_label(".../O*./...")
    True
    """
    if network is None:
        network = _network_of(plaquette)
    label = turned_to_match(plaquette, plaquettes(network).labels)
    if label is None:
        example = "./.X./..*O./.../." if network == 3 else ".X./.*O/..."
        raise InputError(
            f"{plaquette!r} is no plaquette of network {network}; write one as {example!r}"
        )
    return label


def find_plaquette(
    games: Games, plaquette: str, *, network: int | None = None, moves: MoveRange = (1, None)
) -> pd.DataFrame:
    """List every move that had a plaquette, in any rotation or reflection.

    Parameters
    ----------
    games
        The games to search. If a side was chosen, only its moves are listed.
    plaquette, network
        The plaquette, as `plaquette_label` takes it.
    moves
        Only the moves with these numbers, from 1 and without passes; both ends are included.

    Returns
    -------
    pandas.DataFrame
        A row for each move, in the order of the games: `game`, its place in `games`; the `move`
        number, `colour` and `point`; and the game's `name`, `black`, `white` and `date`.
        `board_before(games, game, move)` gives the position.

    Raises
    ------
    InputError
        If the network has no such plaquette, or `moves` is no range.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> games = go.parse_games("(;B[pd];W[qd];B[dd])")
    >>> find_plaquette(games, ".O./.*./...")[["game", "move", "colour", "point"]]
       game  move colour point
    0     0     2  white   R16
    """
    if network is None:
        network = _network_of(plaquette)
    node = plaquettes(network).labels.get_loc(plaquette_label(plaquette, network=network))
    wanted = (action_nodes(games, network) == node) & chosen_actions(games)
    places, game, numbers = locate_moves(games, wanted, moves)
    kinds, columns, rows = games.actions[places].astype(int).T
    size = games.board_size
    names = pd.Index([point_name(row, column, size) for row, column in np.ndindex(size, size)])
    found = pd.DataFrame(
        {
            "game": game,
            "move": numbers,
            "colour": pd.Index(["white", "black"])[(kinds == BLACK_MOVE).astype(int)],
            "point": names[(rows - FIRST_LINE) * size + columns - FIRST_LINE],
        }
    )
    facts = games.facts[["name", "black", "white", "date"]].iloc[game]
    return found.join(facts.reset_index(drop=True))
