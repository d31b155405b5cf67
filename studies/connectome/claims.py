"""The talk's table of leading neurons, set against the computed rankings."""

import pandas as pd

from ...builders.tables.links import spelling_keys
from ...data import published
from ...report import Claim
from .results import leaders

# The talk does not give its recipe. This many were tried before one gave its table.
RECIPES_SEARCHED = 1920


def _agreement(ranks: pd.DataFrame) -> pd.DataFrame:
    """Whether these rankings have each entry of the talk's table."""
    talk = published.worm_table()
    return leaders(ranks).reindex(talk.index).apply(spelling_keys) == talk.apply(spelling_keys)


def talk_entries(ranks: pd.DataFrame) -> int:
    """How many entries of the talk's table these rankings have."""
    return int(_agreement(ranks).to_numpy().sum())


def talk_table(ranks: pd.DataFrame) -> pd.DataFrame:
    """A row for each entry of the talk's table, with the neuron that was computed."""
    talk = published.worm_table()
    tables = {
        "published": talk,
        "computed": leaders(ranks).reindex(talk.index),
        "same": _agreement(ranks),
    }
    columns = {name: table.unstack() for name, table in tables.items()}
    return pd.DataFrame(columns).rename_axis(["ranking", "rank"]).reset_index()


def talk_claim(ranks: pd.DataFrame, rewired_ranks: pd.DataFrame) -> Claim:
    """The talk's table as one claim, with the same rule tried on a rewired network."""
    control = _judged(rewired_ranks)
    return _judged(ranks).controlled("the links rewired at random", control)


def _judged(ranks: pd.DataFrame) -> Claim:
    size = published.worm_table().size
    matches = talk_entries(ranks)
    return Claim.judged(
        "The table of the first 20 neurons by PageRank, CheiRank and 2DRank",
        f"{size} entries",
        f"{matches} of {size} entries",
        matches == size,
        "every entry has the same neuron at the same rank",
    )
