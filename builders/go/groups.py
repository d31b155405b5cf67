"""Joins sets of games, parts them by a fact, and finds the copies among them."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.checks import check_choice
from .games import Games, joined, with_sides
from .moves import locate_moves
from .replay import BLACK_STONE, FIRST_LINE
from .sides import COLOURS, chosen_colours

Fact = Literal["player", "level", "colour", "side", "year", "decade"]
_FACTS = ("player", "level", "colour", "side", "year", "decade")
_USUAL_GROUPS = 5  # A collection has thousands of players, and most have few games.
# Games that open alike for this long count as one, since a copy may stop early or end differently.
_TELLING_OPENING = 40


def join_games(sets: Iterable[Games]) -> Games:
    """Make one set of games from several. Each game keeps its chosen side, and copies stay.

    Parameters
    ----------
    sets
        The sets, which must be on one size of board.

    Returns
    -------
    Games
        All their games, in order.

    Raises
    ------
    InputError
        If there is no set, or the boards differ.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> join_games([go.parse_games("(;B[pd];W[dd])"), go.parse_games("(;B[qd])")])
    <Games: 2 games, 3 moves>
    """
    parts = [sets] if isinstance(sets, Games) else list(sets)
    if not parts or not all(isinstance(part, Games) for part in parts):
        raise InputError("give a list of one or more sets of games, as read_games returns them")
    sizes = sorted({part.board_size for part in parts})
    if len(sizes) > 1:
        raise InputError(f"games on boards of different sizes cannot be joined: {sizes}")
    return joined(parts)


def split_games(games: Games, by: Fact, *, only: Sequence[str] | None = None) -> dict[str, Games]:
    """Part games into groups by a fact.

    Parameters
    ----------
    games
        The games.
    by
        `"player"`, `"level"` or `"colour"` gives each group the moves of its own side alone, so
        a game may be in two groups. `"side"` sets the side that `Games.filter` chose against the
        other. `"year"` or `"decade"` parts whole games.
    only
        The groups to make, such as `["5d", "9d"]` or `["1990s", "2000s"]`, in any letter case.
        By default they are the five with most games.

    Returns
    -------
    dict
        The `Games` of each group, by its name.

    Raises
    ------
    InputError
        If the fact is unknown, a group has no game, or `"side"` is asked for and none was chosen.

    Examples
    --------
    >>> from googlematrix.builders import go
    >>> games = go.parse_games("(;PB[Ann]PW[Bo];B[pd];W[dd])(;PB[Cy]PW[Ann];B[qd];W[dp])")
    >>> split_games(games, "player")["Ann"].facts["side"].tolist()
    ['black', 'white']
    """
    check_choice("the fact to split by", by, _FACTS)
    values = _values(games, by)
    folded = values.map(str.casefold).to_numpy()
    if only is None or not len(only):
        names = _commonest(values)
    else:
        names = [only] if isinstance(only, str) else [str(name) for name in only]
    groups = {}
    for name in names:
        colours = (folded == name.strip().casefold()) & (folded != "")
        if not colours.any():
            raise InputError(
                f"no game has the {by} {name!r}; the commonest are {_commonest(values)}"
            )
        groups[name] = with_sides(games, colours)
    return groups


def _values(games: Games, by: Fact) -> pd.DataFrame:
    """The fact for Black and for White in each game. It is empty if unknown, or if not chosen."""
    facts = games.facts
    chosen = chosen_colours(facts)
    if by == "side":
        if chosen.all():
            raise InputError("to split by side, choose one first, such as a player's")
        return pd.DataFrame(np.where(chosen, "chosen side", "other side"))
    if by == "player":
        values = facts[COLOURS]
    elif by == "level":
        values = facts[["black_level", "white_level"]].replace("unknown", "")
    elif by == "colour":
        values = pd.DataFrame([COLOURS] * len(facts), columns=COLOURS)
    else:
        dates = facts["date"]
        period = dates.str[:4] if by == "year" else (dates.str[:3] + "0s").where(dates != "", "")
        values = pd.DataFrame(dict.fromkeys(COLOURS, period))
    return values.where(chosen, "")


def _commonest(values: pd.DataFrame) -> list[str]:
    """The commonest values, sorted. Spellings that differ only in letter case count as one."""
    known = pd.Series(values.to_numpy().ravel(), dtype="str").loc[lambda each: each != ""]
    spellings = known.groupby(known.map(str.casefold)).agg(["first", "size"])
    return sorted(spellings.nlargest(_USUAL_GROUPS, "size")["first"])


def game_identities(games: Games) -> np.ndarray:
    """A number for each game, shared by those that open alike in any rotation or reflection."""
    is_move = games.actions[:, 0] < BLACK_STONE
    places, game, numbers = locate_moves(games, is_move, (1, _TELLING_OPENING))
    # The lines are counted from 1 at either edge, so that 0 can pad a short game.
    lines = games.actions[places, 1:] - (FIRST_LINE - 1)
    lines_from = np.zeros((2, 2, len(games), _TELLING_OPENING), np.uint8)
    lines_from[:, 0, game, numbers - 1] = lines.T
    lines_from[:, 1, game, numbers - 1] = games.board_size + 1 - lines.T
    columns, rows = lines_from
    images = [
        [opening.tobytes() for opening in np.hstack(pair)]
        for column in columns
        for row in rows
        for pair in ((column, row), (row, column))
    ]
    least = [min(of_one_game) for of_one_game in zip(*images, strict=True)]
    return pd.factorize(np.array(least, object))[0]
