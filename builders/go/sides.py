"""Which side's moves count in each game. Both sides' stones are always played on the board."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.checks import check_choice

COLOURS = ["black", "white"]
SIDES = (*COLOURS, "player", "opponent")
BOTH = "both"


def chosen_colours(facts: pd.DataFrame) -> np.ndarray:
    """A row for each game: whether Black's moves count, and whether White's do."""
    if "side" not in facts:
        return np.ones((len(facts), 2), bool)
    return np.column_stack([facts["side"].isin([colour, BOTH]) for colour in COLOURS])


def with_colours(facts: pd.DataFrame, colours: np.ndarray) -> pd.DataFrame:
    """The facts, with a column `side` that says what `chosen_colours` is to give."""
    sides = np.select([colours.all(axis=1), colours[:, 0]], [BOTH, "black"], "white")
    return facts.assign(side=sides).astype({"side": "str"})


def colours_played(facts: pd.DataFrame, player: str | Sequence[str]) -> np.ndarray:
    """A row for each game: whether one of these names had Black, and whether one had White."""
    names = [player] if isinstance(player, str) else player
    wanted = [name.strip().casefold() for name in names]
    return facts[COLOURS].map(str.casefold).isin(wanted).to_numpy(bool)


def colours_of_side(
    facts: pd.DataFrame, side: str, player: str | Sequence[str] | None
) -> np.ndarray:
    """A row for each game: whether Black is that side, and whether White is."""
    check_choice("side", side, SIDES)
    if side in COLOURS:
        is_that_colour = np.tile(np.equal(COLOURS, side), (len(facts), 1))
        if player is None:
            return is_that_colour
        return is_that_colour & colours_played(facts, player)
    if player is None:
        raise InputError(f"the side {side!r} needs the name of a player")
    played = colours_played(facts, player)
    return played if side == "player" else ~played
