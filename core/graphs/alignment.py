"""Lines a user's table of nodes up with a graph's nodes."""

import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..errors import InputError
from ..wording import counted
from .labels import as_index, locate

Table = TypeVar("Table", pd.DataFrame, pd.Series)

# A message shows this many labels of each side, which is enough to see how they are spelled.
_SHOWN_LABELS = 3
# A warning points past `check_overlap`, `aligned` and the public function, at the user's line.
_USERS_STACK_LEVEL = 4


class NoMatch(InputError):
    """No row of a table belongs to a node."""


def as_series(values: pd.Series | Mapping[Any, Any]) -> pd.Series:
    """Values by label, as a Series. Tuples stay single labels."""
    if isinstance(values, pd.Series):
        return values
    if not isinstance(values, Mapping):
        raise InputError(f"expected a Series or a mapping by label, not a {type(values).__name__}")
    return pd.Series(list(values.values()), index=as_index(values.keys()))


def aligned(table: Table, nodes: pd.Index, what: str) -> Table:
    """The table's row for each node, in node order. A node without a row gets missing values.

    Labels match as in `locate`, and the match is judged by `check_overlap`. `what` names the table
    in messages.
    """
    if table.index.equals(nodes):
        return table.set_axis(nodes)
    labels = table.index.to_flat_index()
    labelled_rows = np.flatnonzero(labels.notna())
    labels = as_index(labels[labelled_rows])
    places = locate(nodes, labels)
    found = places >= 0
    matched = int(found.sum())
    if isinstance(table, pd.DataFrame):
        _refuse_row_numbers(table, nodes, matched, what)
    repeated = pd.Index(places).duplicated() & found
    if repeated.any():
        raise InputError(f"{what}: node {labels[repeated].tolist()[0]!r} is listed twice")
    check_overlap(matched, labels, nodes, what)
    rows = np.full(len(nodes), -1)  # There is no row -1, so `reindex` fills in missing values.
    rows[places[found]] = labelled_rows[found]
    return table.reset_index(drop=True).reindex(rows).set_axis(nodes)


def check_overlap(matched: int, labels: pd.Index, nodes: pd.Index, what: str) -> None:
    """Raise if none of `labels` is a node, and warn if fewer than half of those that could be are.

    A table may well cover only some of the nodes, or many more than the graph has. Only when most
    of both are left over have the labels probably been spelled in two ways.
    """
    could_match = min(len(labels), len(nodes))
    if len(nodes) == 0 or (matched > 0 and matched >= could_match / 2):
        return
    first_labels = labels[:_SHOWN_LABELS].tolist()
    first_nodes = nodes[:_SHOWN_LABELS].tolist()
    examples = f"they begin {first_labels}, and the nodes {first_nodes}"
    if not matched:
        raise NoMatch(f"{what}: none of its labels is a node; {examples}")
    warnings.warn(
        f"{what}: its {counted(len(labels), 'label')} match only {matched:,} of the"
        f" {counted(len(nodes), 'node')}; {examples}",
        stacklevel=_USERS_STACK_LEVEL,
    )


def _refuse_row_numbers(table: pd.DataFrame, nodes: pd.Index, matched: int, what: str) -> None:
    """The row numbers that pandas gives a table must not pass for ids that stand in a column."""
    is_numbered = table.index.name is None and table.index.equals(pd.RangeIndex(len(table)))
    if not is_numbered or nodes.dtype.kind in "iu":
        return
    for name, column in table.items():
        if column.dtype.kind not in "iu" and column.dtype != "str":
            continue
        ids = pd.Index(column.dropna())
        if not ids.is_unique or ids.astype("str").equals(table.index.astype("str")):
            continue
        if (locate(nodes, ids) >= 0).sum() >= max(matched, 1):
            raise InputError(
                f"{what}: its index holds row numbers, and its column {name!r} holds nodes; use"
                f" .set_index({name!r}), or name the index if those numbers are the nodes"
            )
