"""What a study does with the attributes of nodes: it lists them, and colours by them."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from ...builders.preparation import attribute_match
from ...core import Graph
from ...core.graphs.annotated import annotated_if_of_nodes
from ...core.graphs.groups import attribute_of
from ...core.wording import counted
from ...report import Report
from ...report.plots.groups import is_quantity

# If the user chooses no attribute, the first of these that the network has gives the colours.
_USUAL_CLASSES = ("class", "community", "group")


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
    return is_quantity(values.infer_objects())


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
