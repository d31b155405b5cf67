"""Scales eigenvectors, and measures how well they hold."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..compiled.blas import single_threaded_blas
from ..compiled.threads import Team, thread_count
from ..graphs.graph import Graph
from ..graphs.transitions import jump_chances
from ..linear.products import LANES, Product
from ..rankings.measures import participation_ratio
from ..rankings.pagerank import pagerank

_PAGERANK_TOL = 1e-14  # the first vector is to be as accurate as the others
_NEARLY_LARGEST = 1 - 1e-9
# Work in the units of `thread_count`, for writing an entry and for measuring along a link.
_WORK_PER_ENTRY = 10
_LINKS_PER_WORK = 20
# A dense product is quicker for many vectors, if more than one entry in ten is a link.
_MOST_ENTRIES_PER_LINK = 10
_MOST_SPARSE_ROWS = 100
_DENSE_ROWS_AT_ONCE = 256


def finish(
    graph: Graph,
    links: csr_array,
    rows: np.ndarray,
    values: np.ndarray,
    first: int,
    alpha: float,
    tol: float,
) -> np.ndarray:
    """Make eigenvectors of S into scaled ones of G, in place, and measure their residuals."""
    if alpha < 1:
        # Those that sum to zero do not feel teleportation.
        stationary = rows[first] / rows[first].sum()
        for row in rows:
            row -= row.sum() * stationary
        rows[first] = pagerank(graph, alpha=alpha, tol=_PAGERANK_TOL).scores
    jumping = jump_chances(links, alpha)
    residuals = _scale_and_measure(links, alpha, jumping / graph.node_count, rows, values)
    # No eigenvector starts in a block whose eigenvalue recurs downstream: repeat that one's.
    for row in np.flatnonzero(~(residuals <= tol)):
        twins = np.flatnonzero(residuals + np.abs(values - values[row]) <= tol)
        if len(twins):
            rows[row] = rows[twins[0]]
            residuals[row] = residuals[twins[0]] + abs(values[twins[0]] - values[row])
    return residuals


def spelled_out(
    rows: np.ndarray, row_of: np.ndarray, lower: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each value's own vector, conjugated where it is `lower`; and its participation ratio."""
    vectors = np.empty((len(row_of), rows.shape[1]), complex)

    def write(number: int) -> float:
        if lower[number]:
            np.conjugate(rows[row_of[number]], out=vectors[number])
        else:
            vectors[number] = rows[row_of[number]]
        return participation_ratio(vectors[number])

    with Team(thread_count(rows.shape[1] * _WORK_PER_ENTRY)) as team:
        return vectors, np.array(team.share(write, range(len(row_of))))


def _scale(row: np.ndarray) -> None:
    """Give the row a 2-norm of 1, and make its largest entry real and positive."""
    sizes = np.abs(row)
    # The first of the largest, so that rounding does not choose among equals.
    place = np.argmax(sizes >= sizes.max() * _NEARLY_LARGEST)
    with np.errstate(invalid="ignore", divide="ignore"):
        largest = sizes[place]
        sizes /= largest
        row *= row[place].conjugate() / largest / (largest * np.linalg.norm(sizes))
    row[place] = row[place].real


def _scale_and_measure(
    links: csr_array, alpha: float, jumping: np.ndarray, rows: np.ndarray, values: np.ndarray
) -> np.ndarray:
    """Scale each row in place, and return the 2-norms of ψG - λψ."""
    is_dense = links.nnz > links.shape[0] ** 2 / _MOST_ENTRIES_PER_LINK
    if is_dense and len(rows) > _MOST_SPARSE_ROWS:
        dense = links.toarray()

        def dense_product(part: np.ndarray) -> np.ndarray:
            return part @ dense

        product = dense_product
        step = _DENSE_ROWS_AT_ONCE
    else:
        product = Product(links.T.tocsr(), Team(1))
        step = LANES // 2  # a complex row takes two lanes

    def measure(first: int) -> np.ndarray:
        part = rows[first : first + step]
        for row in part:
            _scale(row)
        real, imaginary = np.split(product(np.vstack([np.real(part), np.imag(part)])), 2)
        errors: Any = values[first : first + step, None] * part
        errors.real -= alpha * real
        errors.imag -= alpha * imaginary
        errors -= np.einsum("ij,j->i", part, jumping)[:, None]
        as_reals = errors.view(float)
        return np.sqrt(np.einsum("ij,ij->i", as_reals, as_reals))

    threads = thread_count(len(rows) * links.nnz / _LINKS_PER_WORK)
    if threads == 1:
        return np.concatenate([measure(first) for first in range(0, len(rows), step)])
    with Team(threads) as team, single_threaded_blas():
        return np.concatenate(team.share(measure, range(0, len(rows), step)))
