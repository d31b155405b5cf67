"""Which node's rank changes most over a series of networks, and whether chance explains it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, History, rank_history
from .chance import chance_of_reaching

# A node that ranks low throughout moves by chance, so a mover must once have had such a rank.
HIGH_RANK = 30
_SHUFFLED_ORDERS = 999


@dataclass(frozen=True, eq=False)
class Change:
    """The node with the largest value of a statistic, and the largest value in each control."""

    node: object
    observed: float
    controls: np.ndarray

    @property
    def p(self) -> float:
        """The chance of so large a value. It allows for the choice among many nodes."""
        return chance_of_reaching(self.observed, self.controls)


def high_movers(history: History) -> pd.DataFrame:
    """The `first` and `last` rank of the nodes that once ranked high, by falling `factor`."""
    moved = history.movers(len(history.K))
    moved = moved[(history.K.loc[moved.index].min(axis=1) <= HIGH_RANK).to_numpy(bool)]
    return moved.assign(factor=moved.max(axis=1) / moved.min(axis=1))


def against_histories(
    movers: pd.DataFrame, controls: Iterable[Mapping[str, Graph]], alpha: float
) -> Change:
    """Set the largest mover's factor against that of each control's own largest mover."""
    factors = [
        high_movers(rank_history(networks, alpha=alpha))["factor"].to_numpy().max(initial=1)
        for networks in controls
    ]
    return Change(movers.index[0], float(movers["factor"].iloc[0]), np.array(factors, float))


def against_shuffled_steps(ranks: pd.DataFrame, seed: int) -> Change:
    """Set the steadiest trend, the largest |correlation| of log K with the step, against chance.

    A node counts as having its mean rank at a step that lacks it.
    """
    logs = ranks.astype(float).apply(np.log)
    centred = logs.sub(logs.mean(axis=1), axis=0).fillna(0).to_numpy()
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    directions = centred / np.maximum(lengths, np.finfo(float).eps ** 0.5)
    steps = np.arange(ranks.shape[1]) - (ranks.shape[1] - 1) / 2
    steps /= np.linalg.norm(steps)
    trends = np.abs(directions @ steps)
    orders = np.random.default_rng(seed).permuted(np.tile(steps, (_SHUFFLED_ORDERS, 1)), axis=1)
    shuffled = np.abs(directions @ orders.T).max(axis=0)
    return Change(ranks.index[trends.argmax()], float(trends.max()), shuffled)


def swings(ranks: pd.DataFrame, steps: Sequence[str]) -> pd.Series:
    """The factor between each node's best and worst rank among these steps."""
    among = ranks[list(steps)].astype(float)
    return (among.max(axis=1) / among.min(axis=1)).fillna(1)
