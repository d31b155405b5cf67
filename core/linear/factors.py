"""Sparse LU factors by SuperLU, for a matrix whose fill is predicted to be affordable."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..compiled.jit import kernel
from ..compiled.threads import in_background

# The factors may hold this many entries, about 2 GB.
MOST_ENTRIES = 150_000_000
# No better order is sought for a factorisation of fewer multiplications than this.
_WORK_OF_A_MOMENT = 3e9
# SuperLU takes long enough beyond this many entries that Ctrl-C must be heard meanwhile.
_LARGE_MATRIX = 100_000


@dataclass(frozen=True, eq=False)
class Factors:
    """Called with b, it solves `matrix @ x = b`, or the same with the transposed matrix."""

    lu: Any  # of the transposed matrix, with the nodes in `order`
    order: np.ndarray
    position: np.ndarray

    def __call__(self, b: np.ndarray, *, transposed: bool = False) -> np.ndarray:
        solution = self.lu.solve(b[self.order], "N" if transposed else "T")
        return np.ascontiguousarray(solution[self.position])


def factorise(
    matrix: csr_array, most_work: float, *, thorough: bool = True, pivoting: float = 0.0
) -> Factors | None:
    """A function that solves `matrix @ x = b`, or None if that is too costly or is singular.

    `most_work` counts multiplications. `thorough` also looks for the better order that a mesh
    needs. Where the diagonal dominates, pivoting would only add fill; for any other matrix give
    SuperLU's threshold, such as 0.01.
    """
    neighbours = _neighbours(matrix)
    # On the web, going by the number of neighbours is as good as any order, and costs nothing.
    order = np.argsort(np.diff(neighbours.indptr), kind="stable")
    try:
        if not _is_affordable(neighbours, order, min(most_work, _WORK_OF_A_MOMENT)):
            if thorough:
                order = _order_of_a_mesh(neighbours, most_work, otherwise=order)
            if not _is_affordable(neighbours, order, most_work):
                return None
        # The arrays of a CSR matrix are those of its transpose as CSC, which SuperLU wants.
        factors = _lu(matrix[order][:, order].T, "NATURAL", pivoting)
    except RuntimeError:  # singular to working precision
        return None
    return Factors(factors, order, np.argsort(order))


def _neighbours(matrix: csr_array) -> csr_array:
    """The pattern of the matrix and of its transpose."""
    pattern = csr_array((np.ones(matrix.nnz, bool), matrix.indices, matrix.indptr), matrix.shape)
    return pattern + pattern.T


def _lu(matrix: csc_array, ordering: str, pivoting: float) -> Any:
    from scipy.sparse.linalg import splu

    def run() -> Any:
        return splu(matrix, ordering, pivoting, options={"SymmetricMode": True})

    return in_background(run).result() if matrix.nnz > _LARGE_MATRIX else run()


def _order_of_a_mesh(neighbours: csr_array, most_work: float, otherwise: np.ndarray) -> np.ndarray:
    """The minimum-degree order, if the graph without its hubs fits in a narrow band."""
    from scipy.sparse import eye_array
    from scipy.sparse.csgraph import reverse_cuthill_mckee
    from scipy.sparse.linalg import spilu

    size = neighbours.shape[0]
    # Hubs would take that ordering quadratic time, so they go last.
    is_hub = np.diff(neighbours.indptr) > 10 * np.sqrt(size)
    rest = np.flatnonzero(~is_hub)
    mesh = neighbours[rest][:, rest]
    if not len(rest):
        return otherwise
    # On a mesh, minimum degree is far cheaper than the band, which only shows that it is one.
    places = np.argsort(reverse_cuthill_mckee(mesh, symmetric_mode=True))
    reach = places - np.minimum.reduceat(places[mesh.indices], mesh.indptr[:-1])
    if (reach.astype(float) ** 2).sum() > min(100 * most_work, len(rest) ** 3 / 100):
        return otherwise
    # SciPy offers the ordering only as a part of a factorisation, so this one drops every entry.
    dominant = csc_array(mesh.astype(float) + size * eye_array(len(rest)))
    settings = {"drop_tol": 1.0, "fill_factor": 1, "options": {"SymmetricMode": True}}
    places = spilu(dominant, permc_spec="MMD_AT_PLUS_A", **settings).perm_c
    return np.concatenate([rest[np.argsort(places)], np.flatnonzero(is_hub)])


def _is_affordable(neighbours: csr_array, order: np.ndarray, most_work: float) -> bool:
    return _fits(neighbours.indptr, neighbours.indices, order, float(most_work), MOST_ENTRIES // 2)


@kernel
def _fits(
    starts: np.ndarray, ends: np.ndarray, order: np.ndarray, most_work: float, most_entries: int
) -> bool:
    """Count the entries of the Cholesky factor of this pattern, which bounds L and U (Liu, 1986).

    A row of the factor holds the paths from the row's own entries up the elimination tree. A column
    of c entries costs c² multiplications. The count stops as soon as it passes a limit.
    """
    size = len(order)
    position = np.empty(size, np.int64)
    for row in range(size):
        position[order[row]] = row
    parents = np.full(size, -1, np.int64)
    last_row_seen = np.full(size, -1, np.int64)
    column_counts = np.zeros(size, np.int64)
    entries = 0
    work = 0.0
    for row in range(size):
        last_row_seen[row] = row
        for link in range(starts[order[row]], starts[order[row] + 1]):
            column = position[ends[link]]
            while column < row and last_row_seen[column] != row:
                last_row_seen[column] = row
                work += 2 * column_counts[column] + 1
                column_counts[column] += 1
                entries += 1
                if parents[column] < 0:
                    parents[column] = row
                column = parents[column]
        if work > most_work or entries > most_entries:
            return False
    return True
