"""What is done to a network once it is read: attributes are added, links dropped, nodes merged."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from ..core import Graph
from ..core.graphs.groups import Grouping
from ..core.wording import counted
from .io.files import FilePath, provenance, read_file
from .tables.attribute_tables import read_attribute_table

Attributes: TypeAlias = FilePath | pd.DataFrame

# The warning points past `apply` and the two functions that read, at the user's line.
_USERS_STACK_LEVEL = 5


@dataclass(frozen=True, eq=False)
class Preparation:
    """The three steps, in their order. `read_graph` describes them. None leaves a step out."""

    attributes: Attributes | None = None
    min_weight: float | None = None
    group_by: Grouping | None = None

    def apply(self, graph: Graph, encoding: str = "utf-8") -> Graph:
        """Take the steps. `encoding` is that of the file of attributes."""
        if isinstance(self.attributes, pd.DataFrame):
            graph = graph.with_attributes(self.attributes)
        elif self.attributes is not None:
            graph = _with_attribute_file(graph, self.attributes, encoding)
        if self.min_weight is not None:
            graph = graph.without_weak_links(self.min_weight)
        if self.group_by is not None:
            graph = graph.grouped(self.group_by)
        return graph

    def recorded(self) -> dict[str, Any]:
        """The options that were given, as JSON holds them. A table or a mapping is left out."""
        options: dict[str, Any] = {}
        if self.attributes is not None and not isinstance(self.attributes, pd.DataFrame):
            options["attributes"] = recorded_path(self.attributes)
        if self.min_weight is not None:
            options["min_weight"] = float(self.min_weight)
        if isinstance(self.group_by, str):
            options["group_by"] = self.group_by
        return options


PREPARATION_OPTIONS = tuple(field.name for field in fields(Preparation))


def split_preparation(options: Mapping[str, Any]) -> tuple[Preparation, dict[str, Any]]:
    """Part the options of a `Preparation` from the others, which are the builder's."""
    own = {name: value for name, value in options.items() if name in PREPARATION_OPTIONS}
    others = {name: value for name, value in options.items() if name not in own}
    return Preparation(**own), others


def recorded_path(path: FilePath) -> str:
    """A relative path as it is. Of any other only the name, since its folders may be private."""
    path = Path(path)
    return path.name if path.is_absolute() else str(path)


def _with_attribute_file(graph: Graph, path: FilePath, encoding: str) -> Graph:
    file = read_file(path)
    table = read_attribute_table(file, graph.labels, encoding)
    record = graph.provenance
    record["inputs"] = record.get("inputs", []) + provenance("", [file], {})["inputs"]
    record["attributes"] = {
        "file": Path(file.name).name,
        "label_column": table.label_column,
        "matched": len(table.rows),
        "nodes": graph.node_count,
        "unmatched_rows": table.unmatched_rows,
    }
    graph = graph.with_provenance(record)
    # A table may cover few of the nodes, or many more. If both, labels are spelt in two ways.
    if len(table.rows) < min(graph.node_count / 2, table.unmatched_rows):
        warnings.warn(f"few labels match: {attribute_match(graph)}", stacklevel=_USERS_STACK_LEVEL)
    return graph.with_attributes(table.rows)


def attribute_match(graph: Graph) -> str | None:
    """A sentence on how many nodes the file of attributes covers, if there was such a file."""
    match = graph.provenance.get("attributes")
    if match is None:
        return None
    sentence = (
        f"{match['file']} has attributes for {match['matched']:,} of the"
        f" {counted(match['nodes'], 'node')}"
    )
    if match["unmatched_rows"]:
        sentence += f", and {counted(match['unmatched_rows'], 'row')} for no node"
    return f"{sentence}."
