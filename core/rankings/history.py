"""Ranks over a series of networks whose nodes change."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.labels import locate
from ..wording import counted
from .pagerank import Ranking, cheirank, pagerank
from .standings import joined_records


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """Tables with a row a node and a column a step. A node that a step lacks is missing there.

    Attributes
    ----------
    K, K_star
        The ranks by PageRank and by CheiRank.
    pagerank, cheirank
        The scores.
    products
        How many products with a matrix the solver took over all steps.

    Examples
    --------
    >>> before = Graph.from_edges(["a"], ["b"])
    >>> rank_history([before, before.reversed()]).movers().loc["a"].to_dict()
    {'first': 2, 'last': 1}
    """

    K: pd.DataFrame
    K_star: pd.DataFrame
    pagerank: pd.DataFrame
    cheirank: pd.DataFrame
    products: int

    def movers(self, count: int = 10, *, reverse: bool = False) -> pd.DataFrame:
        """The nodes whose rank changes by the largest factor from their first step to their last.

        Parameters
        ----------
        count
            The most nodes to list. Those that end where they began are never listed.
        reverse
            Whether to follow K* in place of K.

        Returns
        -------
        Each node's `first` and `last` rank, with the largest change first.
        """
        ranks = (self.K_star if reverse else self.K).astype(float)
        ranks = ranks[ranks.count(axis=1) > 1]
        ends = pd.DataFrame(
            {"first": ranks.bfill(axis=1).iloc[:, 0], "last": ranks.ffill(axis=1).iloc[:, -1]}
        )
        ends = ends[ends["first"] != ends["last"]]
        factors = (ends["first"] / ends["last"]).to_numpy()
        order = np.argsort(-np.abs(np.log(factors)), kind="stable")
        return ends.iloc[order[:count]].astype(int)

    def table(self) -> pd.DataFrame:
        """A row for each node in each step."""
        names = ("pagerank", "cheirank", "K", "K_star")
        steps = {
            step: pd.DataFrame({name: getattr(self, name)[step] for name in names})
            .dropna()
            .sort_values("K", kind="stable")
            for step in self.K
        }
        return pd.concat(steps, names=["step"]).reset_index()

    def __repr__(self) -> str:
        return (
            f"<History of {counted(len(self.K), 'node')} over"
            f" {counted(self.K.shape[1], 'step')}>\n{self.K.head().to_string()}"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.K)


def rank_history(
    networks: Mapping[Any, Graph] | Iterable[Graph | tuple[Hashable, Graph]],
    *,
    alpha: float = 0.85,
    tol: float = 1e-10,
) -> History:
    """Rank each named network in turn. Equal networks get equal ranks.

    Ties go by the order in which the nodes first appear in the history, so a file that only lists
    its links in another order moves no node.

    Parameters
    ----------
    networks
        The steps in order: `{name: graph}`, pairs of a name and a graph, or graphs alone, which
        are then numbered from 0.
    alpha, tol
        The chance of following a link and the largest error allowed, as in `pagerank`.

    Returns
    -------
    A `History`, with each node's ranks and scores at each step.

    Raises
    ------
    InputError
        If there is no network, or two steps have the same name.
    ConvergenceError
        If an error of at most `tol` cannot be proved.

    Examples
    --------
    >>> before = Graph.from_edges(["a"], ["b"])
    >>> rank_history({2019: before, 2020: before.reversed()}).K.loc["a"].tolist()
    [2, 1]
    """
    pages: dict[Hashable, Ranking] = {}
    cheis: dict[Hashable, Ranking] = {}
    rows: dict[Hashable, np.ndarray] = {}
    labels = None
    steps = networks.items() if isinstance(networks, Mapping) else networks
    for number, step in enumerate(steps):
        name, graph = (number, step) if isinstance(step, Graph) else step
        if name in rows:
            raise InputError(f"two steps are named {name!r}")
        check_graph(graph)
        labels, places = _extended(graph.labels if labels is None else labels, graph.labels)
        rows[name] = np.sort(places)
        if not np.array_equal(rows[name], places):
            order = np.argsort(places)
            graph = Graph.from_scipy(graph.links[order][:, order], graph.labels[order])
        pages[name] = pagerank(graph, alpha=alpha, tol=tol)
        cheis[name] = cheirank(graph, alpha=alpha, tol=tol)
    if labels is None:
        raise InputError("a history needs at least one network")
    return _history(labels.rename("node"), rows, pages, cheis)


def _history(
    nodes: pd.Index,
    rows: dict[Hashable, np.ndarray],
    pages: dict[Hashable, Ranking],
    cheis: dict[Hashable, Ranking],
) -> History:
    """Gather the steps' rankings into tables. `rows` has the places of each step's nodes."""

    def gathered(rankings: dict[Hashable, Ranking], field: str) -> pd.DataFrame:
        columns = {name: getattr(ranking, field) for name, ranking in rankings.items()}
        values = np.full((len(columns), len(nodes)), np.nan)
        for row, (name, column) in zip(values, columns.items(), strict=True):
            row[rows[name]] = column
        table = pd.DataFrame(values.T, nodes, pd.Index(list(columns)))
        return joined_records(table.astype("Int64") if field == "ranks" else table, columns)

    return History(
        K=gathered(pages, "ranks"),
        K_star=gathered(cheis, "ranks"),
        pagerank=gathered(pages, "scores"),
        cheirank=gathered(cheis, "scores"),
        products=sum(ranking.products for ranking in (*pages.values(), *cheis.values())),
    )


def _extended(known: pd.Index, labels: pd.Index) -> tuple[pd.Index, np.ndarray]:
    """`known` followed by the labels that are new, and the position of each label in that."""
    places = locate(known, labels)
    new = places < 0
    places[new] = len(known) + np.arange(new.sum())
    return known.append(labels[new]), places
