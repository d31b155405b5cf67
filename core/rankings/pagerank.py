"""PageRank, CheiRank and 2DRank."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..checks import check_alpha, check_count, check_tolerance
from ..compiled.threads import Team, thread_count
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.groups import groups_of
from ..graphs.jumps import Dangling, Teleport, jump_vectors
from ..graphs.labels import as_index, find_labels, locate
from ..linear.stationary import damped_vector, undamped_vector
from ..wording import counted
from .resolution import resolve_scores
from .standings import Column, Standings, joined_records, recorded_values, standings_of_column
from .ties import ranks_from_order, shared_ranks

# Unresolved nodes come after every resolved score, and before the exact zeros.
UNRESOLVED_MERIT = np.finfo(float).tiny


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """A stationary vector of the Google matrix, with its accuracy.

    Attributes
    ----------
    scores
        Probabilities by label, in node order. They sum to 1.
    alpha
        The chance of following a link.
    error_bound
        A proved upper bound on the 1-norm distance to the exact vector, rounding included.
    residual
        An upper bound on the 1-norm of `P G - P`.
    products
        How many products with the matrix the solver took.
    linked
        By label, whether the node has a link, in or out.
    resolved
        By label, False where the true score is positive but below the solver's accuracy.
    graph
        The graph on which the surfer walks. For CheiRank it is the reversed one.

    Examples
    --------
    >>> ranking = pagerank(Graph.from_edges(["a", "b"], ["b", "c"]))
    >>> ranking.top(2).index.tolist()
    ['c', 'b']
    >>> round(ranking["c"], 3)
    0.474
    """

    scores: pd.Series
    alpha: float
    error_bound: float
    residual: float
    products: int
    linked: pd.Series
    resolved: pd.Series
    graph: Graph

    # Without this, Python would iterate by asking `__getitem__` for the nodes 0, 1, 2, …
    __iter__ = None

    @cached_property
    def ranks(self) -> pd.Series:
        """K by label, in node order: 1 to N. Ties (within a relative 1e-12) go by node order.

        Nodes that are not `resolved` share one rank, before the nodes that are never visited.
        """
        standings = standings_of(self)
        return recorded_values(replace(standings, values=_ranks(standings), are_ranks=True))

    def top(self, count: int = 10) -> pd.Series:
        """The scores of the nodes that rank first.

        Parameters
        ----------
        count
            How many nodes to list.

        Returns
        -------
        Their scores by label, in rank order.
        """
        check_count("count", count, least=0)
        return self.scores.iloc[_order(self.ranks.to_numpy(), self.resolved.to_numpy())[:count]]

    def table(self) -> pd.DataFrame:
        """Each node's score and its rank `K`, in rank order."""
        columns = {self.scores.name: self.scores, "K": self.ranks}
        table = pd.DataFrame(columns, copy=False).rename_axis("node")
        order = _order(self.ranks.to_numpy(), self.resolved.to_numpy())
        return joined_records(table.take(order), columns)

    def grouped(self, by: Hashable | Mapping[Any, Any] | pd.Series) -> pd.Series:
        """The scores summed over each group. This is not the ranking of the graph of groups.

        Parameters
        ----------
        by
            The name of one of the graph's attributes, or each node's group by label.

        Returns
        -------
        The sums by group, the largest first.

        Raises
        ------
        InputError
            If there is no such attribute, or no label is a node.

        Examples
        --------
        >>> ranking = pagerank(Graph.from_edges(["a", "b"], ["b", "c"]))
        >>> ranking.grouped({"a": "early", "b": "early", "c": "late"}).round(3).to_dict()
        {'early': 0.526, 'late': 0.474}
        """
        sums = self.scores.groupby(groups_of(self.graph, by), sort=False, observed=True).sum()
        return sums.sort_values(ascending=False, kind="stable")

    def __getitem__(self, node: Hashable) -> float:
        return float(self.scores.iloc[find_labels(self.scores.index, [node])[0]])

    def __contains__(self, node: Hashable) -> bool:
        return bool(locate(self.scores.index, as_index([node]))[0] >= 0)

    def __repr__(self) -> str:
        return (
            f"<{self.scores.name} of {counted(len(self.scores), 'node')}, alpha={self.alpha},"
            f" error at most {self.error_bound:.1e}>\n{self.top(5).to_string()}"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.top(len(self.scores)))


Scores = Ranking | Column


def pagerank(
    graph: Graph,
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    dangling: Dangling = "teleport",
    tol: float = 1e-10,
) -> Ranking:
    """The stationary vector P of G = αS + (1 - α) × teleport.

    S holds the chance of each step along a link, and P G = P.

    Parameters
    ----------
    graph
        The network to rank.
    alpha
        The chance of following a link, from 0 to 1.
    teleport
        Where the surfer jumps: a list of nodes, `{label: weight}`, a Series by label, or an array
        of weights in node order. It is normalised. The default is uniform. Whole numbers that
        could be nodes or weights are refused: a set always holds nodes, and floats are weights.
    dangling
        Where the surfer goes from a node without links: by `"teleport"`, as in NetworkX and
        igraph, or `"uniform"`, as in Kandiah's talk.
    tol
        The largest 1-norm error allowed. It does not scale with the number of nodes.

    Returns
    -------
    A `Ranking`, with the scores P, the ranks K and a proved bound on the error.

    Raises
    ------
    InputError
        For a bad argument, or at α = 1 if there are several closed classes.
    ConvergenceError
        If an error of at most `tol` cannot be proved.

    Examples
    --------
    >>> pagerank(Graph.from_edges(["a", "b"], ["b", "c"]), alpha=0.5).ranks.to_dict()
    {'a': 3, 'b': 2, 'c': 1}

    References
    ----------
    Frahm, Georgeot and Shepelyansky (2011), arXiv:1105.1062, on PageRank as α nears 1.
    """
    check_graph(graph)
    check_alpha(alpha)
    check_tolerance(tol)
    restart, jump = jump_vectors(graph, teleport, dangling)
    if alpha < 1:
        vector = damped_vector(graph.links, alpha, restart, jump, tol)
    else:
        vector = undamped_vector(graph.links.tocsr(), jump, tol)
    if teleport is None and alpha < 1:  # every node gets at least (1 - α) / N
        values = vector.values
        resolved = np.ones(graph.node_count, bool)
    else:
        values, resolved = resolve_scores(graph.links, vector.values, alpha, restart, jump, tol)
    labels = graph.labels
    ranking = Ranking(
        scores=pd.Series(values, labels, name="pagerank", copy=False),
        alpha=alpha,
        error_bound=vector.error_bound,
        residual=vector.residual,
        products=vector.products,
        linked=pd.Series(vector.linked, labels, name="linked", copy=False),
        resolved=pd.Series(resolved, labels, name="resolved", copy=False),
        graph=graph,
    )
    return replace(ranking, scores=recorded_values(standings_of(ranking)))


def cheirank(
    graph: Graph,
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    dangling: Dangling = "teleport",
    tol: float = 1e-10,
) -> Ranking:
    """CheiRank P*, which is the PageRank of the graph with its links reversed.

    Parameters
    ----------
    graph
        The network to rank, with its links in their own direction.
    alpha, teleport, dangling, tol
        These mean the same as in `pagerank`.

    Returns
    -------
    A `Ranking`, with the scores P*, the ranks K* and a proved bound on the error.

    Raises
    ------
    InputError
        For a bad argument, or at α = 1 if the reversed graph has several closed classes.
    ConvergenceError
        If an error of at most `tol` cannot be proved.

    Examples
    --------
    >>> cheirank(Graph.from_edges(["a", "b"], ["b", "c"])).ranks.to_dict()
    {'a': 1, 'b': 2, 'c': 3}
    """
    check_graph(graph)
    ranking = pagerank(graph.reversed(), alpha=alpha, teleport=teleport, dangling=dangling, tol=tol)
    return replace(ranking, scores=ranking.scores.rename("cheirank"))


def rank_2d(page: Scores, chei: Scores) -> pd.Series:
    """2DRank K2: the order of max(K, K*), with the smaller K* first on a tie.

    Parameters
    ----------
    page, chei
        PageRank and CheiRank, as rankings, scores or ranks. They are matched by label.

    Returns
    -------
    K2 by label. Nodes that share both their K and their K* share their K2.

    Raises
    ------
    InputError
        If the two have different nodes, or if a column could hold either ranks or scores.

    Examples
    --------
    >>> chain = Graph.from_edges(["a", "b"], ["b", "c"])
    >>> rank_2d(pagerank(chain), cheirank(chain)).to_dict()
    {'a': 2, 'b': 1, 'c': 3}
    """
    k, k_star = same_nodes(ranks_of(page), ranks_of(chei))
    k2 = pd.Series(_square_ranks(k.to_numpy(), k_star.to_numpy()), k.index, name="K2", copy=False)
    linked = page.linked.to_numpy() if isinstance(page, Ranking) else standings_of(page).linked
    return recorded_values(replace(Standings.plain(k2, are_ranks=True), linked=linked))


def _square_ranks(k: np.ndarray, k_star: np.ndarray) -> np.ndarray:
    """The order in which a square that grows from the corner of the K-K* plane meets the nodes."""
    # Each square has two new sides, and the one on which K is the larger comes first.
    sides = 2 * np.maximum(k, k_star) + (k_star >= k)
    taken = np.zeros(2 * len(k) + 2, np.int8)
    taken[sides] = 1
    if np.count_nonzero(taken) == len(k):  # no rank is shared, so a count replaces a sort
        return taken.cumsum()[sides]
    places = sides * (len(k) + 1) + np.minimum(k, k_star)
    return np.sort(places).searchsorted(places) + 1


def rank_table(graph: Graph, **options: Any) -> pd.DataFrame:
    """PageRank, CheiRank and 2DRank of every node, in one table.

    Parameters
    ----------
    graph
        The network to rank.
    **options
        The options of `pagerank`, which apply to both directions.

    Returns
    -------
    The columns `pagerank`, `cheirank`, `K`, `K_star` and `K2`, by node in PageRank order.

    Raises
    ------
    InputError
        For a bad argument, or at α = 1 if there are several closed classes.
    ConvergenceError
        If an error of at most `tol` cannot be proved.

    Examples
    --------
    >>> rank_table(Graph.from_edges(["a", "b"], ["b", "c"]))["K_star"].to_dict()
    {'c': 3, 'b': 2, 'a': 1}
    """
    page = pagerank(graph, **options)
    chei = cheirank(graph, **options)
    with Team(min(thread_count(graph.node_count), 2)) as team:
        k, k_star = team.run(lambda ranking: ranking.ranks, [(page,), (chei,)])
    k2 = rank_2d(page, chei)
    columns = {"pagerank": page.scores, "cheirank": chei.scores, "K": k, "K_star": k_star, "K2": k2}
    table = pd.DataFrame(columns, copy=False).rename_axis("node")
    return joined_records(table.take(_order(k.to_numpy(), page.resolved.to_numpy())), columns)


def _order(ranks: np.ndarray, resolved: np.ndarray) -> np.ndarray:
    """Nodes from first rank to last."""
    if resolved.all():
        return ranks_from_order(ranks - 1) - 1  # the inverse of a permutation needs no sort
    return np.argsort(ranks, kind="stable")


def standings_of(ranking: Scores) -> Standings:
    """What a ranking says of its nodes. Numbers that may be ranks or scores raise InputError."""
    if not isinstance(ranking, Ranking):
        return standings_of_column(ranking)
    merits = ranking.scores.to_numpy()
    resolved = ranking.resolved.to_numpy()
    if not resolved.all():
        merits = np.where(resolved, merits, UNRESOLVED_MERIT)
    return Standings(ranking.scores, False, merits, ranking.linked.to_numpy(), resolved)


def ranks_of(ranking: Scores, among: pd.Index | None = None) -> pd.Series:
    """Ranks from 1, of all nodes or `among` some of them. Shared ranks stay shared."""
    if isinstance(ranking, Ranking) and among is None:
        return ranking.ranks
    standings = standings_of(ranking)
    if among is not None:
        standings = standings.take(find_labels(standings.values.index, among))
    return _ranks(standings)


def _ranks(standings: Standings) -> pd.Series:
    if standings.are_ranks:
        ranks = standings.values.rank(method="min").to_numpy(np.int64)
    else:
        ranks = shared_ranks(standings.merits, standings.resolved)
    return pd.Series(ranks, standings.values.index, name="rank", copy=False)


def merits_of(ranking: Scores) -> pd.Series:
    """Numbers of which the higher ranks first: scores, or ranks negated. Gaps are left out."""
    standings = standings_of(ranking)
    merits = -standings.values.to_numpy() if standings.are_ranks else standings.merits
    return pd.Series(merits, standings.values.index)


def scores_of(ranking: Scores, *, keep_unresolved: bool = False) -> pd.Series:
    """The scores by label, checked. Those below the solver's accuracy are 0, unless kept."""
    standings = standings_of(ranking)
    if standings.are_ranks:
        raise InputError("these are ranks, and scores are needed: give the ranking itself")
    if keep_unresolved or standings.resolved.all():
        return standings.values
    return standings.values.where(standings.resolved, 0.0)


def same_nodes(first: pd.Series, second: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Both in the order of the first; they must have the same labels."""
    if first.index.equals(second.index):
        return first, second
    places = locate(second.index, first.index)
    if len(first) != len(second) or (places < 0).any():
        odd = first.index.symmetric_difference(second.index, sort=False)
        raise InputError(f"node {odd.tolist()[0]!r} is in only one of the two rankings")
    return first, second.take(places).set_axis(first.index)
