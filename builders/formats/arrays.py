"""Matrices that NumPy and SciPy saved. Their nodes are `0` to `N - 1`."""

import io

import numpy as np
import pandas as pd
from scipy.sparse import load_npz

from ...core import Graph, InputError
from ..io.files import File, provenance

NPY_MAGIC = b"\x93NUMPY"


def load_matrix(file: File) -> Graph:
    """From `scipy.sparse.save_npz`, `numpy.save`, or `numpy.savez` of one array."""
    members, stream = file.members(), io.BytesIO(file.content)
    if "format.npy" in members:
        matrix = load_npz(stream)
    elif len(members) > 1:
        raise InputError(f"it holds the arrays {sorted(members)}; save the matrix alone")
    else:
        loaded = np.load(stream, allow_pickle=False)
        matrix = loaded[members.pop()] if members else loaded
    labels = pd.RangeIndex(matrix.shape[0] if matrix.shape else 0).astype("str")
    return Graph.from_scipy(matrix, labels).with_provenance(provenance("scipy", [file], {}))
