"""Ranks over a series of networks whose nodes change."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from .errors import InputError
from .graph import Graph
from .labels import locate
from .ranking import Ranking, cheirank, pagerank
from .wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """Tables with a row a node and a column a step. A node that a step lacks is missing there."""

    K: pd.DataFrame
    K_star: pd.DataFrame
    pagerank: pd.DataFrame
    cheirank: pd.DataFrame
    products: int

    def movers(self, count: int = 10, *, reverse: bool = False) -> pd.DataFrame:
        """The nodes whose K, or K*, changes by the largest factor between their end steps."""
        ranks = (self.K_star if reverse else self.K).astype(float)
        ranks = ranks[ranks.count(axis=1) > 1]
        ends = pd.DataFrame(
            {"first": ranks.bfill(axis=1).iloc[:, 0], "last": ranks.ffill(axis=1).iloc[:, -1]}
        )
        order = np.argsort(
            -np.abs(np.log((ends["first"] / ends["last"]).to_numpy())), kind="stable"
        )
        return ends.iloc[order[:count]].astype(int)

    def table(self) -> pd.DataFrame:
        """A row for each node in each step."""
        names = ("pagerank", "cheirank", "K", "K_star")
        steps = {
            step: pd.DataFrame({name: getattr(self, name)[step] for name in names})
            .dropna()
            .sort_values("K")
            for step in self.K
        }
        return pd.concat(steps, names=["step"]).reset_index()

    def __repr__(self) -> str:
        return (
            f"<History of {counted(len(self.K), 'node')} over"
            f" {counted(self.K.shape[1], 'step')}>\n{self.K.head().to_string()}"
        )


def rank_history(
    networks: Mapping[Any, Graph] | Iterable[Graph | tuple[Hashable, Graph]],
    *,
    alpha: float = 0.85,
    tol: float = 1e-10,
) -> History:
    """Rank each named network in turn, starting each solve from the scores of the step before."""
    steps: dict[Hashable, list[Ranking]] = {}
    before: list[Any] = [None, None]
    for number, step in enumerate(networks.items() if isinstance(networks, Mapping) else networks):
        name, graph = (number, step) if isinstance(step, Graph) else step
        if name in steps:
            raise InputError(f"two steps are named {name!r}")
        starts = zip((pagerank, cheirank), before, strict=True)
        before = steps[name] = [
            rank(graph, alpha=alpha, tol=tol, start=start) for rank, start in starts
        ]
    if not steps:
        raise InputError("a history needs at least one network")

    own_labels = [pair[0].scores.index for pair in steps.values()]
    labels = reduce(lambda known, own: known.append(own[locate(known, own) < 0]), own_labels)
    places = [locate(labels, own) for own in own_labels]

    def gathered(which: int, field: str) -> pd.DataFrame:
        values = np.full((len(steps), len(labels)), np.nan)
        for row, rows, pair in zip(values, places, steps.values(), strict=True):
            row[rows] = getattr(pair[which], field)
        return pd.DataFrame(values.T, labels.rename("node"), pd.Index(list(steps)))

    ranks = [gathered(which, "ranks").astype("Int64") for which in (0, 1)]
    for table in ranks:
        table.attrs["ranks"] = True  # its columns are named by step, so no name can say so
    products = sum(ranking.products for pair in steps.values() for ranking in pair)
    return History(ranks[0], ranks[1], gathered(0, "scores"), gathered(1, "scores"), products)
