"""Counts links that are listed as keys, `source * size + target`."""

import numpy as np
from scipy.sparse import csr_array

from ..core.compiled.jit import kernel


def matrix_of_keys(keys: np.ndarray, size: int) -> csr_array:
    """Count how often each link occurs, in a matrix of `size` nodes. This may reorder `keys`."""
    if size**2 <= 2**32:
        keys = keys.astype(np.uint32)  # Narrow keys sort faster.
    keys.sort()
    link_count = np.count_nonzero(keys[1:] != keys[:-1]) + 1 if len(keys) else 0
    counts = np.zeros(link_count)
    columns = np.empty(link_count, np.int32)
    starts = np.zeros(size + 1, np.int32)
    _count_runs(keys, counts, columns, starts)
    return csr_array((counts, columns, starts), shape=(size, size))


@kernel
def _count_runs(
    keys: np.ndarray, counts: np.ndarray, columns: np.ndarray, starts: np.ndarray
) -> None:
    """Fill in a CSR matrix from sorted keys: each run of equal keys is one link."""
    size = len(starts) - 1
    place = 0
    link = -1
    for row in range(size):
        while place < len(keys) and keys[place] < (row + 1) * size:
            # Adding the test's result avoids a branch, which would often be mispredicted.
            link += place == 0 or keys[place] != keys[place - 1]
            columns[link] = keys[place] - row * size
            counts[link] += 1
            place += 1
        starts[row + 1] = link + 1
