"""Matrices in MATLAB's files up to version 7, which SciPy reads. Nodes are `1` to `N`, or named."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.sparse import coo_array, issparse

from ...core import InputError
from ..io.files import File
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import (
    TWO_SETS_HINT,
    check_weight,
    choose,
    declared_size,
    distinct_labels,
    listed,
    number_labels,
    two_set_labels,
)

_SUITESPARSE_MATRIX = "Problem.A"
_SUITESPARSE_NAMES = "Problem.aux.nodename"
_REAL_KINDS = "biuf"


def read(file: File, options: TableOptions) -> LinkTable:
    """Read one square matrix. Variables with one value a node give labels and attributes."""
    check_weight(file.name, options)
    variables, complaints = _load(file)
    has_two_sets = options.part == "two-sets"
    name = _choose_matrix(file, variables, options.graph, has_two_sets)
    height, width = (declared_size(file.name, count) for count in variables[name].shape)
    labels = two_set_labels(height, width) if has_two_sets else number_labels(height)
    matrix = coo_array(variables.pop(name).astype(float))
    columns = {
        other: column
        for other, value in variables.items()
        if (column := _node_column(value, len(labels))) is not None
    }
    unused = [other for other in variables if other not in columns]
    if unused:
        complaints.append(f"These variables are set aside: {listed(unused)}.")
    evidence = [f"The MATLAB variable {name} is the matrix, and a link runs from row to column."]
    if source := _source_of_labels(columns):
        labels = distinct_labels(columns.pop(source), labels)
        evidence.append(f"The variable {source} names the nodes.")
    sources, targets = matrix.coords

    def error(index: int, cause: str) -> InputError:
        return InputError(
            f"{file.name}, {name}({sources[index] + 1}, {targets[index] + 1}): {cause}"
        )

    return LinkTable(
        sources,
        targets + height if has_two_sets else targets,
        matrix.data,
        labels,
        error,
        {},
        attributes=pd.DataFrame(columns, index=labels),
        evidence=tuple(evidence),
        set_aside=tuple(complaints),
    )


def _load(file: File) -> tuple[dict[str, Any], list[str]]:
    """Give the variables by their full names, and SciPy's warnings about what it left out."""
    if file.content.startswith(b"MATLAB 7.3"):
        raise InputError(
            f"{file.name}: MATLAB's version 7.3 cannot be read; save the matrix with"
            " save('network.mat', 'A', '-v7')"
        )
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            loaded = loadmat(io.BytesIO(file.content), spmatrix=False)
        variables = {
            name: value
            for top_name, top_value in loaded.items()
            if not top_name.startswith("__")
            for name, value in _unpacked(top_name, top_value)
        }
        for sparse in filter(issparse, variables.values()):
            sparse.tocsc().check_format(full_check=True)
    except Exception as error:  # SciPy raises errors of many kinds for a damaged file
        raise InputError(f"{file.name}: this MATLAB file is damaged ({error})") from None
    return variables, [f"SciPy warns: {warning.message}" for warning in caught or ()]


def _unpacked(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Open structs, cells and stacks of matrices, and name their parts as MATLAB does."""
    if type(value) is not np.ndarray:
        yield name, value
    elif value.dtype.names:
        for number, record in enumerate(value.ravel("F"), 1):
            prefix = name if value.size == 1 else f"{name}({number})"
            for field in value.dtype.names:
                yield from _unpacked(f"{prefix}.{field}", record[field])
    elif value.dtype == object and any(map(_is_matrix, value.flat)):
        for number, cell in enumerate(value.ravel("F"), 1):
            yield from _unpacked(f"{name}{{{number}}}", cell)
    elif value.ndim == 3 and value.shape[0] == value.shape[1] > 1:
        for layer in range(value.shape[2]):
            yield f"{name}(:,:,{layer + 1})", value[:, :, layer]
    else:
        yield name, value


def _is_matrix(value: Any) -> bool:
    shape = getattr(value, "shape", ())
    return len(shape) == 2 and min(shape) > 1 and value.dtype.kind in _REAL_KINDS


def _choose_matrix(
    file: File, variables: dict[str, Any], wanted: str | int | None, has_two_sets: bool
) -> str:
    names = [name for name, value in variables.items() if _is_matrix(value)]
    if not has_two_sets:
        names = [name for name in names if len(set(variables[name].shape)) == 1]
    if wanted is None and _SUITESPARSE_MATRIX in variables:
        names = [name for name in names if name == _SUITESPARSE_MATRIX]
    if not names:
        shapes = [f"{name} {getattr(value, 'shape', '')}" for name, value in variables.items()]
        raise InputError(
            f"{file.name}: a network needs a square matrix of real numbers, but it holds"
            f" {listed(shapes) or 'nothing'}; {TWO_SETS_HINT}, and a graph object G must be saved"
            " as adjacency(G, 'weighted')"
        )
    return names[choose(file.name, names, wanted, "matrices")[0]]


def _node_column(value: Any, size: int) -> Any:
    """Give a variable as one number or one text a node, or None if it is not that."""
    if type(value) is not np.ndarray or value.size != size or size not in value.shape:
        return None
    if value.dtype.kind in _REAL_KINDS:
        return value.ravel().astype(value.dtype.newbyteorder("="))
    if value.dtype.kind == "U":
        return pd.array(np.char.strip(value.ravel()), dtype="str")
    if value.dtype == object and all(map(_is_text, value.flat)):
        return pd.array([cell.item() if cell.size else "" for cell in value.flat], dtype="str")
    return None


def _is_text(cell: Any) -> bool:
    return type(cell) is np.ndarray and (not cell.size or (cell.size, cell.dtype.kind) == (1, "U"))


def _source_of_labels(columns: dict[str, Any]) -> str | None:
    """Find SuiteSparse's names, or else the only variable that has another text for each node."""
    texts = [name for name, column in columns.items() if not isinstance(column, np.ndarray)]
    if _SUITESPARSE_NAMES in texts:
        return _SUITESPARSE_NAMES
    distinct = [name for name in texts if pd.Index(columns[name]).is_unique]
    return distinct[0] if len(distinct) == 1 else None
