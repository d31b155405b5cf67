"""What a study does with the attributes of nodes: it lists them, colours and sums by them."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from ...builders.preparation import attribute_match
from ...core import Graph, rank_table
from ...core.graphs.annotated import annotated_if_of_nodes
from ...core.graphs.groups import Grouping, attribute_of, groups_of
from ...core.rankings.group_ranks import summed_ranks
from ...core.wording import counted
from ...report import Report

# If the user chooses no attribute, the first of these that the network has gives the colours.
_USUAL_CLASSES = ("class", "community", "group")
# Numbers with more distinct values than this are taken for a quantity.
_MOST_NUMBERED_CLASSES = 20


class AnnotatedReport(Report):
    """A report on one network, whose tables of nodes also list the nodes' attributes."""

    def __init__(self, title: str, graph: Graph, **records: Any) -> None:
        super().__init__(title, **records)
        self._node_attributes = graph.attributes

    def table(self, name: str, table: Any, caption: str, *, rows: int = 20) -> None:
        """Add a table, with the attributes as its last columns if its rows are nodes."""
        super().table(name, annotated_if_of_nodes(table, self._node_attributes), caption, rows=rows)


def coloured(graph: Graph, colour_by: Hashable | None) -> Graph:
    """The graph, with the attribute that colours its figures checked and recorded."""
    if colour_by is None:
        return graph
    attribute_of(graph, colour_by)
    return graph.with_provenance(graph.provenance | {"colour_by": colour_by})


def node_classes(graph: Graph) -> pd.Series | None:
    """The attribute that colours the nodes: the one that `coloured` recorded, or a usual one."""
    chosen = graph.provenance.get("colour_by")
    if chosen is not None:
        return attribute_of(graph, chosen)
    attributes = graph.attributes
    if len(attributes) > 1 and "members" in attributes:
        # In a network of groups, the attribute that they were made by would colour each apart.
        attributes = attributes.loc[:, (attributes.astype("str").nunique() < len(attributes))]
    usual = [name for name in _USUAL_CLASSES if name in attributes]
    return attribute_of(graph, usual[0]) if usual else None


def is_measurement(values: pd.Series) -> bool:
    """Whether an attribute is a quantity, whose equal values make no classes."""
    return values.dtype.kind in "iuf" and values.nunique() > _MOST_NUMBERED_CLASSES


def preparation_note(report: Report, graph: Graph) -> None:
    """Say how many nodes have attributes, and which links were dropped or nodes merged."""
    sentences = [attribute_match(graph)]
    for change in graph.provenance.get("changes", []):
        if not isinstance(change, dict):  # Release 0.2.0 stored only the method's name.
            continue
        if change["method"] == "without_weak_links":
            sentences.append(f"Links that weigh less than {change['min_weight']:g} are left out.")
        if change["method"] == "grouped":
            sentences.append(
                f"Each node here is a group: {counted(change['nodes_before'], 'node')} were merged"
                f" by {change['by']}, and the links within a group became its loop."
            )
    if any(sentences):
        report.note(" ".join(filter(None, sentences)))


def node_groups_section(
    report: Report, graphs: Mapping[str, Graph], by: Grouping, alpha: float
) -> None:
    """Rank the groups of each network in both ways, for a study whose nodes cannot be merged."""
    tables = {name: _groups_ranked(graph, by, alpha) for name, graph in graphs.items()}
    name, table = next(iter(tables.items()))
    report.section(
        "Groups of nodes",
        f"In {name}, the group {table.index[0]} holds the most PageRank:"
        f" {table['summed_pagerank'].iloc[0]:.1%}, with"
        f" {table['members'].iloc[0] / table['members'].sum():.1%} of the nodes."
        f" {table['merged_pagerank'].idxmax()} leads the network of the groups.",
    )
    caption = "Scores summed over each group's nodes, and those in the network of merged groups."
    report.table("node-groups", pd.concat(tables, names=["network", "group"]), caption)


def _groups_ranked(graph: Graph, by: Grouping, alpha: float) -> pd.DataFrame:
    groups = groups_of(graph, by)
    scores = ["pagerank", "cheirank"]
    summed = summed_ranks(rank_table(graph, alpha=alpha), groups)
    merged = rank_table(graph.grouped(groups), alpha=alpha)[scores].add_prefix("merged_")
    return pd.concat([summed[["members"]], summed[scores].add_prefix("summed_"), merged], axis=1)
