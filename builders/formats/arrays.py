"""Matrices that NumPy and SciPy saved. Their nodes are `0` to `N - 1`."""

import io
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import load_npz

from ...core import Graph, InputError
from ..io.files import File, provenance
from .numbered import declared_size

NPY_MAGIC = b"\x93NUMPY"


def load_matrix(file: File) -> Graph:
    """Load what `scipy.sparse.save_npz`, `numpy.save`, or `numpy.savez` of one array wrote."""
    matrix = _load_array(file)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"a network needs a square matrix, but its shape is {matrix.shape}")
    labels = pd.RangeIndex(declared_size("its matrix", matrix.shape[0])).astype("str")
    return Graph.from_scipy(matrix, labels).with_provenance(provenance("scipy", [file], {}))


def _load_array(file: File) -> Any:
    members = file.members()
    stream = io.BytesIO(file.content)
    if "format.npy" in members:
        return load_npz(stream)
    if len(members) > 1:
        raise InputError(f"it holds the arrays {sorted(members)}; save the matrix alone")
    loaded = np.load(stream, allow_pickle=False)
    return loaded[members.pop()] if members else loaded
