"""Counts links that are listed as keys, `source * size + target`."""

import numpy as np
from scipy.sparse import csr_array

from ..core.compiled.jit import kernel


def matrix_of_keys(keys: np.ndarray, size: int) -> csr_array:
    """How often each key occurs. This may reorder `keys`."""
    keys = keys.astype(np.uint32) if size <= 2**16 else keys
    keys.sort()
    distinct = np.count_nonzero(keys[1:] != keys[:-1]) + (len(keys) > 0)
    parts = np.zeros(distinct), np.empty(distinct, np.int32), np.zeros(size + 1, np.int32)
    _count_runs(keys, *parts)
    return csr_array(parts, shape=(size, size))


@kernel
def _count_runs(
    keys: np.ndarray, counts: np.ndarray, columns: np.ndarray, starts: np.ndarray
) -> None:
    size, place, link = len(starts) - 1, 0, -1
    for row in range(size):
        while place < len(keys) and keys[place] < (row + 1) * size:
            link += place == 0 or keys[place] != keys[place - 1]
            columns[link] = keys[place] - row * size
            counts[link] += 1
            place += 1
        starts[row + 1] = link + 1
