"""Makes checked sparse matrices of links' weights."""

from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csc_array, csr_array

from ..compiled.threads import Team, thread_count
from ..errors import InputError

Links: TypeAlias = csr_array | csc_array

# With fewer links than this, adding two halves costs more than a second thread saves.
_LINKS_WORTH_SPLITTING = 1_000_000


def summed(weights: np.ndarray, sources: np.ndarray, targets: np.ndarray, size: int) -> csr_array:
    """Return the links as CSR, with repeats added up. A long list is sorted in two halves."""

    def matrix_of(part: slice) -> csr_array:
        return coo_array((weights[part], (sources[part], targets[part])), (size, size)).tocsr()

    if len(weights) < _LINKS_WORTH_SPLITTING:
        return matrix_of(slice(None))
    half = len(weights) // 2
    with Team(min(thread_count(half), 2)) as team:
        first, second = team.share(matrix_of, [slice(half), slice(half, None)])
    return first + second


def as_weights(values: Any) -> np.ndarray:
    """Return the values as an array of floats, or refuse them if they are not real numbers."""
    if np.iscomplexobj(values):
        raise InputError("weights must be real, not complex")
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"weights must be numbers: {error}") from None


def canonical(entries: Links | coo_array, labels: pd.Index) -> Links:
    """Return the links as a `Graph` keeps them. A CSR or CSC input is changed in place.

    The weights are checked, repeats are added up, zeros are dropped, and the indices take 32 bits
    where that is enough.
    """
    _check_weights(entries, labels)
    if isinstance(entries, coo_array):
        links = summed(entries.data, entries.row, entries.col, len(labels))
    else:
        links = entries
    try:
        links.check_format()
    except ValueError as error:
        raise InputError(f"the sparse matrix is damaged: {error}") from None
    links.sum_duplicates()
    links.eliminate_zeros()
    _check_weights(links, labels)  # A sum of finite weights can overflow.
    if max(links.nnz, len(labels)) <= np.iinfo(np.int32).max:
        links.indices = links.indices.astype(np.int32, copy=False)
        links.indptr = links.indptr.astype(np.int32, copy=False)
    return links


def at_least(links: Links, min_weight: float) -> Links:
    """Return a copy of the links without those that weigh less than `min_weight`."""
    if not isinstance(min_weight, Real) or not float(min_weight) >= 0:
        raise InputError(f"min_weight must be a number of at least 0, not {min_weight!r}")
    if links.nnz and links.data.max() < min_weight:
        raise InputError(
            f"min_weight {min_weight:g} leaves no link; the heaviest weighs {links.data.max():g}"
        )
    kept = links.copy()
    kept.data[kept.data < min_weight] = 0
    kept.eliminate_zeros()
    return kept


def _check_weights(links: Links | coo_array, labels: pd.Index) -> None:
    """Refuse the first weight that is negative, infinite or NaN, and name its link."""
    if links.data.min(initial=0) >= 0 and links.data.max(initial=0) < np.inf:
        return
    entries = links.tocoo()
    bad = np.argmin((entries.data >= 0) & (entries.data < np.inf))
    source, target = labels[[entries.row[bad], entries.col[bad]]].tolist()
    raise InputError(
        f"the link {source!r} → {target!r} has weight {entries.data[bad]};"
        " weights must be finite and not negative"
    )
