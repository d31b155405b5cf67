"""Whether a node, or a group of nodes, is more of a source or more of a sink."""

from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..graphs.graph import Graph
from ..graphs.groups import Grouping, groups_of
from ..linear.perturbation import ROUNDING
from .pagerank import Ranking, Scores, cheirank, pagerank, same_nodes, scores_of

# A balance lies between -1 and 1, so it cannot be wrong by more than this.
_WIDEST_ERROR = 2.0


def balance(page: Scores, chei: Scores, *, by: Grouping = None) -> pd.Series:
    """The balance (P* - P) / (P* + P), which runs from -1 for a sink to 1 for a source.

    `balance_table` sets it beside its plain baseline and its error.

    Parameters
    ----------
    page, chei
        PageRank and CheiRank, as rankings or scores. They are matched by label.
    by
        Each node's group by label, or with rankings the name of an attribute. P and P* are then
        summed over each group first.

    Returns
    -------
    The balance by label in node order, or by group. It is NaN where both scores are zero, or both
    are below the solver's accuracy.

    Raises
    ------
    InputError
        If the two have different nodes, hold ranks or negative numbers, or the groups are unknown.

    Examples
    --------
    >>> chain = Graph.from_edges(["a", "b"], ["b", "c"])
    >>> balance(pagerank(chain), cheirank(chain))[["a", "c"]].round(2).to_dict()
    {'a': 0.44, 'c': -0.44}

    References
    ----------
    Ermann and Shepelyansky (2015), arXiv:1501.03371.
    """
    inward, outward = same_nodes(scores_of(page), scores_of(chei))
    if inward.name == "cheirank" and outward.name == "pagerank":
        raise InputError("give PageRank first and CheiRank second, or every sign is reversed")
    scores = pd.DataFrame({"in": inward, "out": outward})
    if (scores.to_numpy() < 0).any():
        raise InputError("a balance needs scores that are not negative")
    if by is not None:
        graph = page.graph if isinstance(page, Ranking) else _without_links(inward.index)
        scores = _summed(scores, groups_of(graph, by))
    return _contrast(scores["out"], scores["in"]).rename("balance")


def balance_table(graph: Graph, *, by: Grouping = None, **options: Any) -> pd.DataFrame:
    """The balance (P* - P) / (P* + P), beside its plain baseline (out - in) / (out + in).

    The baseline counts the weights of a node's own links. Jumps pull the balance towards 0, so
    compare the two by sign and order, not by size.

    Parameters
    ----------
    graph
        The network, with links in the direction of the flow.
    by
        An attribute's name, or each node's group by label. Scores and weights are then summed over
        each group first, so a link inside a group counts both as out and as in.
    **options
        The options of `pagerank`, which apply to both directions.

    Returns
    -------
    A row a node or group, by falling `balance`. The other columns are `baseline` (NaN without
    links), `pagerank`, `cheirank`, `weight_in`, `weight_out`, and `error`, which bounds the
    balance's error.

    Raises
    ------
    InputError
        For a bad argument, or at α = 1 if there are several closed classes.
    ConvergenceError
        If the accuracy cannot be proved.

    Examples
    --------
    >>> chain = Graph.from_edges(["a", "b"], ["b", "c"])
    >>> balance_table(chain).loc["a", ["balance", "baseline"]].round(2).to_dict()
    {'balance': 0.44, 'baseline': 1.0}

    References
    ----------
    Ermann and Shepelyansky (2015), arXiv:1501.03371.
    """
    page = pagerank(graph, **options)
    chei = cheirank(graph, **options)
    columns = {
        "pagerank": scores_of(page),
        "cheirank": scores_of(chei),
        "weight_in": graph.links.sum(axis=0),
        "weight_out": graph.links.sum(axis=1),
    }
    table = pd.DataFrame(columns).rename_axis("node")
    if by is not None:
        table = _summed(table, groups_of(graph, by))
    table.insert(0, "balance", _contrast(table["cheirank"], table["pagerank"]))
    table.insert(1, "baseline", _contrast(table["weight_out"], table["weight_in"]))
    table["error"] = _errors(table, _score_error(page), _score_error(chei))
    return table.sort_values("balance", ascending=False, kind="stable")


def _without_links(labels: pd.Index) -> Graph:
    return Graph.from_edges([], [], nodes=labels)


def _summed(table: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    sums = table.groupby(groups.to_numpy(), sort=False).sum()
    return sums.rename_axis(index=[groups.name])


def _contrast(outward: pd.Series, inward: pd.Series) -> pd.Series:
    return (outward - inward) / (outward + inward)


def _score_error(ranking: Ranking) -> float:
    """The 1-norm error of the scores, once those that are not resolved count as zero."""
    return ranking.error_bound + float(ranking.scores[~ranking.resolved].sum())


def _errors(table: pd.DataFrame, page_error: float, chei_error: float) -> pd.Series:
    """Errors e and e* move the balance by 2 (e* P - e P*) / (the found sum × the true sum)."""
    total = table["pagerank"] + table["cheirank"]
    least_total = (total - page_error - chei_error).clip(lower=0)
    moved = 2 * (chei_error * table["pagerank"] + page_error * table["cheirank"])
    return np.minimum(moved / (total * least_total) + ROUNDING, _WIDEST_ERROR)
