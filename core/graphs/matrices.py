"""Turns a user's square matrix, whether sparse, dense or a DataFrame, into links and labels."""

from collections.abc import Hashable, Iterable
from typing import Any

import pandas as pd
from scipy.sparse import coo_array, csc_array, csr_array, issparse

from ..errors import InputError
from ..wording import counted
from .labels import as_index, locate
from .weights import Links, as_weights, canonical


def links_of_matrix(matrix: Any, labels: Iterable[Hashable] | None) -> tuple[Links, pd.Index]:
    """Return the checked links and labels, given the arguments of `Graph.from_scipy`."""
    if isinstance(matrix, pd.DataFrame):
        reordered = _columns_in_row_order(matrix)
        if reordered is not None:
            matrix = reordered
            if labels is None:
                labels = reordered.index
        elif labels is None:
            raise InputError("the table's rows and columns must have the same labels")
    if not issparse(matrix):
        matrix = as_weights(matrix)
    shape: Any = matrix.shape
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix must be square, not of shape {shape}")
    index = _checked_labels(labels, shape[0])
    return canonical(_copy_as_floats(matrix), index), index


def _columns_in_row_order(table: pd.DataFrame) -> pd.DataFrame | None:
    """The table with each column in the place of its row, or None if the labels do not pair up."""
    if table.index.equals(table.columns):
        return table
    if len(table.index.symmetric_difference(table.columns, sort=False)) == 0:
        return table.loc[:, table.index]
    if len(table.index) != len(table.columns) or not table.columns.is_unique:
        return None
    # pandas reads the ids of a file's rows as numbers, but the same ids in its header as text.
    order = locate(table.columns, table.index)
    return table.iloc[:, order] if (order >= 0).all() else None


def _checked_labels(labels: Iterable[Hashable] | None, size: int) -> pd.Index:
    """Return `size` distinct labels, which are 0, 1, … if none are given."""
    index = pd.RangeIndex(size) if labels is None else as_index(labels)
    if len(index) != size:
        raise InputError(f"{counted(len(index), 'label')} cannot name {counted(size, 'node')}")
    if not index.is_unique:
        repeated = index[index.duplicated()].tolist()[0]
        raise InputError(f"the label {repeated!r} is used twice")
    return index


def _copy_as_floats(matrix: Any) -> Links | coo_array:
    """Convert the weights before repeats are added up, so that small integers cannot overflow."""
    storage = matrix.format if issparse(matrix) else None
    if storage in ("csr", "csc"):
        parts = (as_weights(matrix.data).copy(), matrix.indices.copy(), matrix.indptr.copy())
        layout = csr_array if storage == "csr" else csc_array
        return layout(parts, shape=matrix.shape)
    entries = coo_array(matrix)
    entries.data = as_weights(entries.data)
    return entries
