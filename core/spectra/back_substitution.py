"""Turns eigenvectors of diagonal blocks into eigenvectors of all of S."""

import numpy as np
from scipy.linalg import rsf2csf, schur
from scipy.sparse import csr_array

from ..compiled.jit import kernel
from ..graphs.dense import MOST_DENSE_NODES

# A Schur form serves all values at once. GMRES is quicker for a large block and few values.
_MOST_SCHUR_NODES = 600
_SCHUR_ENTRIES_PER_GMRES = 20_000
_GMRES_SETTINGS = {"rtol": 1e-12, "maxiter": 4}
_GMRES_RESTART = 300
_MOST_FALLBACK_NODES = MOST_DENSE_NODES // 3  # a complex Schur form costs more than `eig`
# This pivot replaces zero, so that the later block's own eigenvector takes over.
_TINY_PIVOT = 1e-15
# A vector is scaled down once an entry passes this, long before it would overflow.
_HUGE_ENTRY = 1e100


def extend(
    links: csr_array, starts: np.ndarray, vectors: np.ndarray, values: np.ndarray, homes: np.ndarray
) -> None:
    """Fill in each row of `vectors` beyond its block `homes[row]`, in place.

    `links` is A in block order. Each later block C solves `ψ_C (λ - A_CC) = inflow`. Where λ is
    C's eigenvalue too and no eigenvector starts at home, the result is C's own, as in LAPACK.
    """
    size = links.shape[0]
    incoming = links.T.tocsr()
    begins = starts[homes + 1]  # for each row, the first node beyond its own block
    arrays = (incoming.indptr, incoming.indices, incoming.data, vectors, values, begins)
    dangling = np.flatnonzero(np.diff(links.indptr) == 0)
    done = starts[homes.min() + 1]
    # Only the core has dangling nodes, and their jumps reach every later node alike.
    vectors[:, done:] += (vectors[:, dangling].sum(axis=1) / size)[:, None]
    oldest = np.zeros(len(values), np.int64)
    for block in np.flatnonzero((np.diff(starts) > 1) & (starts[:-1] >= done)):
        first, last = starts[block : block + 2]
        _flow(*arrays, oldest, done, first, last)
        fed = np.flatnonzero((homes < block) & vectors[:, first:last].any(axis=1))
        if len(fed):
            inflow = vectors[fed, first:last]
            vectors[fed, first:last] = _shifted(
                incoming[first:last, first:last], values[fed], inflow
            )
            for row in fed[np.abs(vectors[fed, first:last]).max(axis=1) > _HUGE_ENTRY]:
                vectors[row] /= np.abs(vectors[row]).max()
        done = last
    _flow(*arrays, oldest, done, size, size)


@kernel
def _flow(
    starts: np.ndarray,
    sources: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    values: np.ndarray,
    begins: np.ndarray,
    oldest: np.ndarray,
    first: int,
    middle: int,
    last: int,
) -> None:
    """Solve the one-node blocks from `first` to `middle`; then gather the inflow up to `last`."""
    for row in range(len(values)):
        vector = vectors[row]
        for node in range(max(first, begins[row]), last):
            inflow = vector[node]
            pivot = values[row]
            for link in range(starts[node], starts[node + 1]):
                if sources[link] < min(node, middle):
                    inflow += weights[link] * vector[sources[link]]
                elif sources[link] == node:
                    pivot -= weights[link]
            if node < middle:
                inflow /= pivot if abs(pivot) > _TINY_PIVOT else _TINY_PIVOT
            vector[node] = inflow
            if abs(inflow.real) + abs(inflow.imag) > _HUGE_ENTRY:
                # Entries before `oldest` have already shrunk to zero.
                # Those after `node` are still zero, unless jumps have reached them.
                end = len(vector) if vector[-1] != 0 else node + 1
                for other in range(oldest[row], end):
                    vector[other] /= _HUGE_ENTRY
                while vector[oldest[row]] == 0:
                    oldest[row] += 1


def _shifted(matrix: csr_array, values: np.ndarray, inflow: np.ndarray) -> np.ndarray:
    """Solve `(value - matrix) @ x = row` for each value and row. The caller checks the result."""
    size = matrix.shape[0]
    if size > _MOST_SCHUR_NODES and size**2 > _SCHUR_ENTRIES_PER_GMRES * len(values):
        from scipy.sparse import eye_array
        from scipy.sparse.linalg import gmres

        # Few of the block's eigenvalues exceed a leading one, so GMRES soon gets past them.
        settings = _GMRES_SETTINGS | {"restart": min(size, _GMRES_RESTART)}
        solved = [
            gmres(value * eye_array(size, format="csr") - matrix, row, **settings)
            for value, row in zip(values, inflow, strict=True)
        ]
        if size > _MOST_FALLBACK_NODES or not any(failed for _, failed in solved):
            return np.array([solution for solution, _ in solved])
    triangle, turn = rsf2csf(*schur(matrix.toarray()))
    rows = inflow @ turn.conj()
    _substitute_back(np.ascontiguousarray(triangle), values, rows)
    return rows @ turn.T


@kernel
def _substitute_back(triangle: np.ndarray, values: np.ndarray, rows: np.ndarray) -> None:
    """Replace each row by the x that solves `(value - triangle) @ x = row`."""
    for row in range(len(values)):
        x = rows[row]
        for i in range(len(x) - 1, -1, -1):
            total = x[i]
            pivot = values[row] - triangle[i, i]
            for j in range(i + 1, len(x)):
                total += triangle[i, j] * x[j]
            x[i] = total / (pivot if abs(pivot) > _TINY_PIVOT else _TINY_PIVOT)
