"""Sparse elimination, for the walks that mix too slowly to iterate: chains, rings and lattices."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array, diags_array

from .layout import Layout

_MOST_LINKS = 5_000_000
_MOST_BANDED_WORK = 1e12
_MOST_INDEPENDENT_CYCLES = 10_000


def factorise(layout: Layout, alpha: float) -> Callable[[np.ndarray], np.ndarray] | None:
    """A solver of `(strength - alpha * links) @ x = b`, or None if it would fill in too much."""
    from scipy.sparse.linalg import splu

    size = len(layout.order)
    columns = layout.columns[: layout.starts[-1]]
    if len(columns) > _MOST_LINKS:
        return None
    weights = layout.weights.astype(float) if len(layout.weights) else np.ones(len(columns))
    links = csr_array((weights, columns, layout.starts), shape=(size, size))
    matrix = (diags_array(layout.strength) - alpha * links).tocsc()
    neighbours = links + links.T
    is_hub = np.diff(neighbours.indptr) > 10 * np.sqrt(size)
    rest = np.flatnonzero(~is_hub)
    if not _fills_little(neighbours[rest][:, rest]):
        return None

    def eliminate(part: csc_array, ordering: str) -> Any:
        # The diagonal dominates, so pivoting would only add fill.
        return splu(part, ordering, 0.0, options={"SymmetricMode": True})

    try:
        order = np.arange(size)
        if is_hub.any():  # they take the minimum-degree ordering quadratic time, so they go last
            places = eliminate(matrix[rest][:, rest], "MMD_AT_PLUS_A").perm_c
            order = np.concatenate([rest[np.argsort(places)], np.flatnonzero(is_hub)])
        factors = eliminate(matrix[order][:, order], "NATURAL" if is_hub.any() else "MMD_AT_PLUS_A")
    except RuntimeError:  # singular to working precision
        return None
    position = np.argsort(order)
    return lambda b: np.ascontiguousarray(factors.solve(b[order])[position])


def _fills_little(neighbours: csr_array) -> bool:
    """Whether an undirected graph is nearly a forest, or fits in a narrow band."""
    from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

    size = neighbours.shape[0]
    edges = (neighbours.nnz - np.count_nonzero(neighbours.diagonal())) // 2
    if edges - size + connected_components(neighbours)[0] <= _MOST_INDEPENDENT_CYCLES:
        return True
    place = np.argsort(reverse_cuthill_mckee(neighbours, symmetric_mode=True))
    pairs, widths = neighbours.tocoo(), np.zeros(size)
    np.maximum.at(widths, pairs.row, (place[pairs.row] - place[pairs.col]).astype(float))
    return bool((widths**2).sum() <= _MOST_BANDED_WORK)
