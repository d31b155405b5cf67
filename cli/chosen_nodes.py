"""The nodes that a command chooses by name, from files, or by an attribute's value."""

from pathlib import Path
from typing import Any

from typer import BadParameter

from .networks import node_labels

_VALUES_LISTED = 8  # An error names this many of an attribute's values, to stay on one line.


def choose_nodes(graph: Any, typed: list[str], files: list[Path], conditions: list[str]) -> Any:
    """The labels that any of the three ways names, each once. None if no way was used."""
    if not (typed or files or conditions):
        return None
    nodes = node_labels(graph, typed)
    for path in files:
        nodes = nodes.append(_listed_in(graph, path))
    for condition in conditions:
        nodes = nodes.append(_having(graph, condition))
    return nodes.unique()


def _listed_in(graph: Any, path: Path) -> Any:
    from ..builders.io.files import read_file
    from ..builders.tables.node_tables import read_cells
    from ..core import InputError
    from ..core.graphs.labels import unguard_formulas

    names = unguard_formulas(read_cells(path).index.astype("str"))
    # Read as a table, a list would lose the second half of "New Zealand".
    text = read_file(path).content.decode("utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    if graph.labels.astype("str").isin(set(lines) - set(names)).any():
        names = lines[-len(names) :]  # This leaves out a header.
    try:
        return node_labels(graph, list(names))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _having(graph: Any, condition: str) -> Any:
    """The nodes for which `ATTRIBUTE=VALUE` holds."""
    import pandas as pd

    from ..core import InputError
    from ..core.checks import check_choice

    name, has_sign, value = condition.partition("=")
    if not has_sign:
        raise BadParameter(f"--where takes ATTRIBUTE=VALUE, not {condition!r}")
    attributes = graph.attributes.rename(columns=str)
    if attributes.columns.empty:
        raise InputError("the nodes have no attributes; give a table of them with --attributes")
    check_choice("the attribute of --where", name, list(attributes.columns))
    column = attributes[name].dropna()
    matches = column.astype("str") == value
    if pd.api.types.is_numeric_dtype(column):  # Typed as 3, a value may be stored as 3.0.
        matches |= column == pd.to_numeric(value, errors="coerce")
    if not matches.any():
        common = column.astype("str").value_counts().index[:_VALUES_LISTED]
        listed = ", ".join(map(repr, common))
        raise InputError(f"no node has {name} = {value!r}; its commonest values are {listed}")
    return column.index[matches]
