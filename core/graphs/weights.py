"""Makes checked sparse matrices of links' weights."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csc_array, csr_array

from ..compiled.threads import Team, thread_count
from ..errors import InputError

Links: TypeAlias = csr_array | csc_array

_MANY = 500_000


def summed(weights: np.ndarray, sources: np.ndarray, targets: np.ndarray, size: int) -> csr_array:
    """Listed links as CSR, with repeats added up. Many are sorted in two halves at once."""

    def of(part: slice) -> csr_array:
        return coo_array((weights[part], (sources[part], targets[part])), (size, size)).tocsr()

    if (half := len(weights) // 2) < _MANY:
        return of(slice(None))
    with Team(min(thread_count(half), 2)) as team:
        first, second = team.share(of, [slice(half), slice(half, None)])
    return first + second


def as_weights(values: Any) -> np.ndarray:
    if np.iscomplexobj(values):
        raise InputError("weights must be real, not complex")
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"weights must be numbers: {error}") from None


def canonical(entries: Links | coo_array, labels: pd.Index) -> Links:
    """Checked, summed, free of zeros, and with 32-bit indices where they suffice."""
    _check_weights(entries, labels)
    links = (
        summed(entries.data, entries.row, entries.col, len(labels))
        if isinstance(entries, coo_array)
        else entries
    )
    try:
        links.check_format()
    except ValueError as error:
        raise InputError(f"the sparse matrix is damaged: {error}") from None
    links.sum_duplicates()
    links.eliminate_zeros()
    _check_weights(links, labels)  # a sum can overflow
    if max(links.nnz, len(labels)) < 2**31:
        links.indices = links.indices.astype(np.int32, copy=False)
        links.indptr = links.indptr.astype(np.int32, copy=False)
    return links


def _check_weights(links: Links | coo_array, labels: pd.Index) -> None:
    if links.data.min(initial=0) >= 0 and links.data.max(initial=0) < np.inf:
        return
    entries = links.tocoo()
    bad = np.argmin((entries.data >= 0) & (entries.data < np.inf))
    source, target = labels[[entries.row[bad], entries.col[bad]]].tolist()
    raise InputError(
        f"the link {source!r} → {target!r} has weight {entries.data[bad]};"
        " weights must be finite and not negative"
    )
