"""How far apart rankings are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd

from ..checks import check_count
from ..display import as_html
from ..errors import InputError
from ..graphs.labels import locate
from ..wording import counted
from .pagerank import Scores, standings_of
from .standings import Standings
from .ties import mean_ranks


def sigma_of_ranks(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """σ, the root mean square difference of rank, along the last axis."""
    return np.sqrt(np.mean((first - second) ** 2, axis=-1))


def zeta_of_ranks(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """ζ along the last axis: σ over its value for two unrelated rankings of as many nodes."""
    node_count = first.shape[-1]
    return sigma_of_ranks(first, second) / np.sqrt((node_count**2 - 1) / 6)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """How far apart rankings are. Each measure is a table with a row and a column a ranking.

    A correlation with a ranking in which all nodes tie is NaN.

    Attributes
    ----------
    ranks
        The labels that all rankings have, ranked afresh. Tied nodes share their mean rank.
    top
        How many of the first nodes `overlap` looks at.
    unlinked
        How many shared nodes were left out for having no link in some graph.

    Examples
    --------
    >>> scores = {"a": {"x": 0.5, "y": 0.3, "z": 0.2}, "b": {"x": 0.1, "y": 0.3, "z": 0.6}}
    >>> compare(scores).pairs()[["first", "second", "zeta"]].round(3)
      first second   zeta
    0     a      b  1.414
    """

    ranks: pd.DataFrame
    top: int
    unlinked: int = 0

    @cached_property
    def sigma(self) -> pd.DataFrame:
        """σ: the root mean square difference of rank."""
        return self._pairwise(sigma_of_ranks)

    @cached_property
    def zeta(self) -> pd.DataFrame:
        """ζ = σ / sqrt((N² - 1) / 6): 0 for equal rankings, about 1 for unrelated ones."""
        return self._pairwise(zeta_of_ranks)

    @cached_property
    def spearman(self) -> pd.DataFrame:
        """Spearman's ρ."""
        return self.ranks.corr()

    @cached_property
    def kendall(self) -> pd.DataFrame:
        """Kendall's τ-b."""
        from scipy.stats import kendalltau

        return self._pairwise(lambda first, second: kendalltau(first, second)[0])

    @cached_property
    def overlap(self) -> pd.DataFrame:
        """The share of the first `top` nodes that two rankings have in common.

        Nodes tied across the cut share the remaining places equally.
        """

        def membership(ranks: np.ndarray) -> np.ndarray:
            _, group, sizes = np.unique(ranks, return_inverse=True, return_counts=True)
            nodes_ahead = np.cumsum(sizes) - sizes
            return np.clip((self.top - nodes_ahead) / sizes, 0, 1)[group]

        def common_share(first: np.ndarray, second: np.ndarray) -> float:
            return np.minimum(first, second).sum() / self.top

        return self._pairwise(common_share, prepare=membership)

    def pairs(self) -> pd.DataFrame:
        """Every measure, with a row for each pair of rankings."""
        first, second = np.triu_indices(self.ranks.shape[1], 1)
        table = {"first": self.ranks.columns[first], "second": self.ranks.columns[second]}
        measures = ("sigma", "zeta", "spearman", "kendall", "overlap")
        values = {name: getattr(self, name).to_numpy()[first, second] for name in measures}
        return pd.DataFrame(table | values)

    def _pairwise(
        self,
        measure: Callable[[np.ndarray, np.ndarray], Any],
        prepare: Callable[[np.ndarray], np.ndarray] = np.asarray,
    ) -> pd.DataFrame:
        columns = [prepare(column) for column in self.ranks.to_numpy().T]
        table = np.empty((len(columns), len(columns)))
        for first, second in combinations_with_replacement(range(len(columns)), 2):
            table[first, second] = table[second, first] = measure(columns[first], columns[second])
        return pd.DataFrame(table, index=self.ranks.columns, columns=self.ranks.columns)

    def __repr__(self) -> str:
        nodes = f"{len(self.ranks):,} shared nodes"
        if self.unlinked:
            nodes += f", leaving out {self.unlinked:,} without links"
        return f"<Comparison on {nodes}; zeta:>\n{self.zeta.round(4)}"

    def _repr_html_(self) -> str:
        return as_html(self, self.pairs())


def compare(
    rankings: Mapping[Any, Scores] | pd.DataFrame, *, top: int = 10, keep_unlinked: bool = False
) -> Comparison:
    """Compare named rankings, matched by label. Nothing in the result depends on node order.

    On the N nodes that all rankings share, σ = sqrt(Σ (K₁ - K₂)² / N), and
    ζ = σ / sqrt((N² - 1) / 6) is 0 for equal rankings and about 1 for unrelated ones.

    Parameters
    ----------
    rankings
        By name: a Ranking, ranks or scores that this package returned, or your own scores, of
        which the highest comes first. A table is a ranking a column, and a missing value is an
        absent node. Wrap other ranks in `as_ranks`, and scores that look like ranks in `as_scores`.
    top
        The k of the top-k overlap.
    keep_unlinked
        Also compare the nodes that have no link in one of the graphs. They tie at the bottom,
        which makes unrelated rankings look alike.

    Returns
    -------
    A `Comparison`, with σ, ζ, Spearman's ρ, Kendall's τ and the overlap of every pair.

    Raises
    ------
    InputError
        If a column could hold ranks or scores, or fewer than two nodes are left to compare.

    Examples
    --------
    >>> a = {"x": 0.5, "y": 0.3, "z": 0.2}
    >>> b = {"z": 0.6, "y": 0.3, "x": 0.1}
    >>> float(compare({"a": a, "b": b}).spearman.loc["a", "b"])
    -1.0
    """
    if isinstance(rankings, pd.DataFrame):
        rankings = {name: rankings[name] for name in rankings}
    if not isinstance(rankings, Mapping) or len(rankings) < 2:
        raise InputError("compare needs two or more named rankings: {name: ranking}")
    check_count("top", top)
    standings = {}
    for name, ranking in rankings.items():
        try:
            standings[name] = standings_of(ranking)
        except InputError as error:
            raise InputError(f"ranking {name!r}: {error}") from None
    ranks, unlinked = _ranks_of_shared_nodes(standings, keep_unlinked)
    return Comparison(ranks, min(top, len(ranks)), unlinked)


def _ranks_of_shared_nodes(
    standings: Mapping[Any, Standings], keep_unlinked: bool
) -> tuple[pd.DataFrame, int]:
    """Fresh ranks of the nodes that all rankings have, and how many were left out as unlinked."""
    indexes = {name: each.values.index for name, each in standings.items()}
    labels = next(iter(indexes.values()))
    places = {name: locate(index, labels) for name, index in indexes.items()}
    kept = np.min(list(places.values()), axis=0) >= 0
    shared = int(kept.sum())
    if shared < 2:
        raise InputError(
            f"the rankings share {counted(shared, 'label')}; a comparison needs two or more"
        )
    if not keep_unlinked:
        for name, each in standings.items():
            kept &= each.linked[places[name]]
    count = int(kept.sum())
    if count < 2:
        raise InputError(
            f"the rankings share {counted(count, 'node')} with a link in every graph; a comparison"
            " needs two or more"
        )
    ranks = {name: mean_ranks(each.merits[places[name][kept]]) for name, each in standings.items()}
    return pd.DataFrame(ranks, index=labels[kept]), shared - count
