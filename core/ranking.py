"""PageRank, CheiRank and 2DRank."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .checks import check_alpha, check_count, check_tolerance
from .errors import InputError
from .graph import Graph, check_graph
from .jumps import Dangling, Teleport, jump_vectors
from .labels import locate
from .ranks import ordinal_ranks, ranks_from_order
from .stationary import damped_vector, undamped_vector
from .threads import Team, thread_count
from .wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """A stationary vector of the Google matrix, with its accuracy.

    Attributes
    ----------
    scores
        Probabilities by label, in node order. They sum to 1.
    error_bound
        A proved upper bound on the 1-norm distance to the exact vector, rounding included.
    residual
        An upper bound on the 1-norm of `P G - P`.
    products
        How many products with the matrix the solver took.
    """

    scores: pd.Series
    alpha: float
    error_bound: float
    residual: float
    products: int

    @cached_property
    def ranks(self) -> pd.Series:
        """K by label, in node order: 1 to N. Ties (within a relative 1e-12) go by node order."""
        return ordinal_ranks(self.scores)

    def top(self, count: int = 10) -> pd.Series:
        """The scores of the first `count` nodes, in rank order."""
        check_count("count", count, least=0)
        return self.scores.iloc[np.argsort(self.ranks.to_numpy())[:count]]

    def __repr__(self) -> str:
        return (
            f"<{self.scores.name} of {counted(len(self.scores), 'node')}, alpha={self.alpha},"
            f" error at most {self.error_bound:.1e}>\n{self.top(5).to_string()}"
        )


Scores = Ranking | pd.Series | Mapping[Any, float] | np.ndarray


def pagerank(
    graph: Graph,
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    dangling: Dangling = "teleport",
    tol: float = 1e-10,
    start: Ranking | None = None,
) -> Ranking:
    """The stationary vector P of G = αS + (1 - α) × teleport.

    Parameters
    ----------
    alpha
        The chance of following a link, from 0 to 1.
    teleport
        Where the surfer jumps: `{label: weight}`, a Series by label, or an array in node order.
        It is normalised. The default is uniform.
    dangling
        Where the surfer goes from a node without links: by `"teleport"`, as in NetworkX and
        igraph, or `"uniform"`, as in Kandiah's talk.
    tol
        The largest 1-norm error allowed. It does not scale with the number of nodes.
    start
        An earlier ranking of a similar graph, to converge sooner. Nodes that would tie exactly may
        then differ, within `tol`.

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
    """
    check_graph(graph)
    check_alpha(alpha)
    check_tolerance(tol)
    restart, jump = jump_vectors(graph, teleport, dangling)
    if alpha < 1:
        guess = None if start is None else _carried_over(start.scores, graph.labels, restart)
        vector = damped_vector(graph.links, alpha, restart, jump, tol, guess)
    else:
        vector = undamped_vector(graph.links.tocsr(), jump, tol)
    scores = pd.Series(vector.values, index=graph.labels, name="pagerank", copy=False)
    return Ranking(scores, alpha, vector.error_bound, vector.residual, vector.products)


def _carried_over(scores: pd.Series, labels: pd.Index, restart: np.ndarray) -> np.ndarray | None:
    """Earlier scores as a guess. A new node gets its chance of a restart."""
    places = locate(scores.index, labels)
    guess = np.where(places >= 0, scores.to_numpy()[places], restart)
    return guess / guess.sum() if guess.any() else None


def cheirank(
    graph: Graph,
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    dangling: Dangling = "teleport",
    tol: float = 1e-10,
    start: Ranking | None = None,
) -> Ranking:
    """P*: the PageRank of the graph with its links reversed. See `pagerank`."""
    check_graph(graph)
    ranking = pagerank(
        graph.reversed(), alpha=alpha, teleport=teleport, dangling=dangling, tol=tol, start=start
    )
    return replace(ranking, scores=ranking.scores.rename("cheirank"))


def rank_2d(page: Scores, chei: Scores) -> pd.Series:
    """K2 by label: the order of max(K, K*), the smaller K* first on a tie."""
    ranks = [
        r.ranks if isinstance(r, Ranking) else ordinal_ranks(merits_of(r)) for r in (page, chei)
    ]
    k, k_star = (each.to_numpy() for each in same_nodes(*ranks))
    # No two nodes share this key, so a count replaces a sort.
    keys, taken = 2 * np.maximum(k, k_star) + (k_star > k), np.zeros(2 * len(k) + 2, np.int8)
    taken[keys] = 1
    return pd.Series(taken.cumsum()[keys], index=ranks[0].index, name="K2")


def rank_table(graph: Graph, **options: Any) -> pd.DataFrame:
    """`pagerank`, `cheirank`, `K`, `K_star` and `K2` by node, in PageRank order.

    Takes the options of `pagerank`.
    """
    page, chei = pagerank(graph, **options), cheirank(graph, **options)
    with Team(min(thread_count(graph.node_count), 2)) as team:
        k, k_star = team.run(lambda ranking: ranking.ranks, [(page,), (chei,)])
    columns = {"pagerank": page.scores, "cheirank": chei.scores, "K": k, "K_star": k_star}
    table = pd.DataFrame(columns | {"K2": rank_2d(page, chei)}, copy=False).rename_axis("node")
    return table.take(ranks_from_order(k.to_numpy() - 1) - 1)


def _holds_ranks(ranking: Scores) -> bool:
    if not isinstance(ranking, pd.Series) or ranking.dtype.kind not in "iuf" or (ranking < 1).any():
        return False
    if ranking.name in ("rank", "K", "K_star", "K2") or ranking.attrs.get("ranks"):
        return bool((2 * ranking % 1 == 0).all())  # gaps make them floats, and ties halves
    if ranking.dtype.kind != "f" and ranking.is_unique and 10 <= len(ranking) == ranking.max():
        raise InputError(
            f"the whole numbers 1 to {len(ranking):,} may be ranks or scores; name the Series"
            " 'rank', or make it of floats"
        )
    return False


def merits_of(ranking: Scores) -> pd.Series:
    """Numbers of which the higher ranks first: scores, or ranks negated. Gaps are left out."""
    if not isinstance(ranking, pd.Series):
        return scores_of(ranking)
    present = ranking.dropna()
    return scores_of(-present.astype(float) if _holds_ranks(present) else present)


def scores_of(ranking: Scores) -> pd.Series:
    """The scores of a Ranking, or of anything that a Series can hold, checked."""
    if isinstance(ranking, Ranking):
        return ranking.scores
    if _holds_ranks(ranking):
        raise InputError("these are ranks, and scores are needed: give the ranking itself")
    try:
        scores = pd.Series(ranking).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"scores must be one column of numbers: {error}") from None
    for bad, fault in (
        (scores.index.duplicated(), "is listed twice"),
        (~np.isfinite(scores.to_numpy()), "has no finite score"),
    ):
        if bad.any():
            raise InputError(f"node {scores.index[bad].tolist()[0]!r} {fault}")
    return scores


def same_nodes(first: pd.Series, second: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Both in the order of the first; they must have the same labels."""
    if first.index.equals(second.index):
        return first, second
    places = locate(second.index, first.index)
    if len(first) != len(second) or (places < 0).any():
        odd = first.index.symmetric_difference(second.index, sort=False)
        raise InputError(f"node {odd.tolist()[0]!r} is in only one of the two rankings")
    return first, second.take(places).set_axis(first.index)
