"""The sparse parts of the Google matrix, which is G = αA + outer(jump chances, 1/N)."""

import numpy as np

from .weights import Links


def transitions(links: Links) -> Links:
    """Return A, a CSR copy of `links` with each row scaled to sum 1. Dangling rows stay zero."""
    rows = links.tocsr(copy=True)
    degrees = np.diff(rows.indptr)
    has_links = degrees > 0
    starts = rows.indptr[:-1][has_links]
    lengths = degrees[has_links]
    # Dividing each row by its largest weight first keeps its sum from overflowing.
    rows.data /= np.repeat(np.maximum.reduceat(rows.data, starts), lengths)
    rows.data /= np.repeat(np.add.reduceat(rows.data, starts), lengths)
    return rows


def jump_chances(rows: Links, alpha: float) -> np.ndarray:
    """Each node's chance of jumping instead of following a link. `rows` must be CSR."""
    is_dangling = np.diff(rows.indptr) == 0
    return np.where(is_dangling, alpha, 0) + (1 - alpha)
