"""G = αA + outer(jump chances, 1/N), in sparse parts."""

import numpy as np

from .weights import Links


def transitions(links: Links) -> Links:
    """A: a CSR copy of `links` with each row scaled to sum 1. Dangling rows stay zero."""
    rows = links.tocsr(copy=True)
    lengths = np.diff(rows.indptr)
    starts, lengths = rows.indptr[:-1][lengths > 0], lengths[lengths > 0]
    for reduction in (np.maximum, np.add):  # the maximum first, so that no sum overflows
        rows.data /= np.repeat(reduction.reduceat(rows.data, starts), lengths)
    return rows


def jump_chances(rows: Links, alpha: float) -> np.ndarray:
    """Each node's chance of jumping, not following a link. `rows` is CSR."""
    return alpha * (np.diff(rows.indptr) == 0) + (1 - alpha)
