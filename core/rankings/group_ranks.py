"""Ranks groups of nodes by the sums of their scores."""

import pandas as pd

from .pagerank import rank_2d, ranks_of
from .standings import as_scores


def summed_ranks(ranks: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """A table like `rank_table`'s `ranks`, with a row for each group and a count of its `members`.

    A group's score is the sum of its nodes', which is not its score in the graph of groups.
    """
    by_group = ranks[["pagerank", "cheirank"]].groupby(groups, sort=False)
    table = pd.DataFrame(by_group.sum())
    # The sums are copied as plain numbers, without the nodes' record of ties.
    page, chei = (as_scores(pd.Series(table[name].to_numpy(), table.index)) for name in table)
    table = table.assign(
        K=ranks_of(page), K_star=ranks_of(chei), K2=rank_2d(page, chei), members=by_group.size()
    )
    return table.rename_axis("group").sort_values("K", kind="stable")
