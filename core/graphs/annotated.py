"""Sets the nodes' attributes beside a table of results."""

import pandas as pd

from .labels import as_index, locate


def annotated(table: pd.DataFrame, attributes: pd.DataFrame) -> pd.DataFrame:
    """The table, whose index holds labels, with those nodes' attributes as its last columns.

    An attribute never replaces a result: if its name is taken, it becomes `name (attribute)`.
    """
    if attributes.columns.empty:
        return table
    return _beside(table, as_index(table.index), attributes)


def annotated_if_of_nodes(table: pd.DataFrame, attributes: pd.DataFrame) -> pd.DataFrame:
    """Add the attributes if the table's rows are nodes: its index or a column is named `node`."""
    if attributes.columns.empty or not isinstance(table, pd.DataFrame):
        return table
    if "node" in table.index.names:
        return _beside(table, as_index(table.index.get_level_values("node")), attributes)
    if table.columns.tolist().count("node") == 1:
        return _beside(table, as_index(table["node"]), attributes)
    return table


def _beside(table: pd.DataFrame, nodes: pd.Index, attributes: pd.DataFrame) -> pd.DataFrame:
    # There is no row -1, so a label that is no node gets missing values.
    rows = attributes.reset_index(drop=True).reindex(locate(attributes.index, nodes))
    joined = table.copy()
    for name, column in rows.items():
        if name not in (*table.columns, *table.index.names):
            joined[name] = column.array
        elif name not in table.columns or not column.set_axis(table.index).equals(table[name]):
            joined[f"{name} (attribute)"] = column.array
    return joined
