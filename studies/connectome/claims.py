"""The talk's table of leading neurons, set against the computed rankings."""

from collections.abc import Iterator

import pandas as pd

from ...builders.tables.links import spelling_keys
from ...data import published
from ...report import Claim
from .results import leaders


def _agreement(ranks: pd.DataFrame) -> pd.DataFrame:
    """Whether these rankings have each entry of the talk's table."""
    talk = published.worm_table()
    return leaders(ranks).reindex(talk.index).apply(spelling_keys) == talk.apply(spelling_keys)


def talk_entries(ranks: pd.DataFrame) -> int:
    """How many entries of the talk's table these rankings have."""
    return int(_agreement(ranks).to_numpy().sum())


def talk_claims(ranks: pd.DataFrame) -> Iterator[Claim]:
    """One claim for each entry of the talk's table."""
    talk = published.worm_table()
    computed = leaders(ranks)
    agrees = _agreement(ranks)
    for ranking in talk:
        for rank in talk.index:
            yield Claim.judged(
                f"{ranking} {rank}",
                talk.at[rank, ranking],
                computed.at[rank, ranking],
                bool(agrees.at[rank, ranking]),
                "the same neuron",
            )
