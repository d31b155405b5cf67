"""Groups of nodes, ranked by their summed scores and as a merged network."""

from collections.abc import Mapping

import pandas as pd

from ...core import Graph, rank_table
from ...core.graphs.groups import Grouping, groups_of
from ...core.rankings.group_ranks import summed_ranks
from ...report import Report
from .rank_measures import strengths


def node_groups_section(
    report: Report, graphs: Mapping[str, Graph], by: Grouping, alpha: float
) -> None:
    """Rank the groups of each network in both ways, for a study whose nodes cannot be merged."""
    tables = {name: _groups_ranked(graph, by, alpha) for name, graph in graphs.items()}
    name, table = next(iter(tables.items()))
    plain = table["incoming_share"]
    report.section(
        "Which groups of nodes hold the most PageRank?",
        f"In {name}, the group {table.index[0]} holds the most PageRank:"
        f" {table['summed_pagerank'].iloc[0]:.1%}, with"
        f" {table['members'].iloc[0] / table['members'].sum():.1%} of the nodes."
        f" {table['merged_pagerank'].idxmax()} leads the network of the groups.",
        control=f"By the plain weight of incoming links, {plain.idxmax()} comes first, and"
        f" {table.index[0]} has {plain[table.index[0]]:.1%}. This describes the groups, and tests"
        " nothing.",
    )
    caption = "Scores summed over each group's nodes, and those in the network of merged groups."
    report.table("node-groups", pd.concat(tables, names=["network", "group"]), caption)


def _groups_ranked(graph: Graph, by: Grouping, alpha: float) -> pd.DataFrame:
    groups = groups_of(graph, by)
    scores = ["pagerank", "cheirank"]
    summed = summed_ranks(rank_table(graph, alpha=alpha), groups)
    network = graph.grouped(groups)
    merged = rank_table(network, alpha=alpha)[scores].add_prefix("merged_")
    incoming = strengths(network)["incoming"]
    plain = (incoming / (incoming.sum() or 1)).rename("incoming_share")
    columns = [summed[["members"]], summed[scores].add_prefix("summed_"), merged, plain]
    return pd.concat(columns, axis=1)
