"""Eigenvectors of S for the eigenvalue zero."""

import numpy as np
from scipy.linalg import qr
from scipy.sparse import csr_array

from ..graphs.components import find_blocks
from ..graphs.dense import MOST_DENSE_NODES

_FIRST_NULL_SEARCH = 1500


def null_vectors(links: csr_array, count: int) -> np.ndarray:
    """Up to `count` independent rows ψ with `ψ S = 0`: dependences among the rows of S."""
    size, lengths = links.shape[0], np.diff(links.indptr)
    dangling = np.flatnonzero(lengths == 0)
    # Nodes with the same links, as all dangling nodes are, differ by a null vector.
    fingerprints = links @ np.random.default_rng(0).random(size)
    _, first, group = np.unique(fingerprints, return_index=True, return_inverse=True)
    clones = np.flatnonzero(first[group] != np.arange(size))[:count]
    found = np.zeros((len(clones), size))
    found[np.arange(len(clones)), clones] = 1
    found[np.arange(len(clones)), first[group[clones]]] = -1
    if len(clones) == count:
        return found
    if len(first) > MOST_DENSE_NODES // 2:
        first = first[np.argsort(_heights(links)[first], kind="stable")[:_FIRST_NULL_SEARCH]]
    rows = links[first]
    touched = np.unique(rows.indices)[:MOST_DENSE_NODES]
    matrix = np.zeros((len(first), min(len(touched) + 1, size)))
    matrix[:, : len(touched)] = rows[:, touched].toarray()
    matrix[np.isin(first, dangling)] = 1 / size
    turn, triangle = qr(matrix, pivoting=True)[:2]
    rank = int((np.abs(np.diag(triangle)) > 1e-13).sum())
    others = np.zeros((min(len(first) - rank, count - len(clones)), size))
    others[:, first] = turn[:, rank : rank + len(others)].T
    return np.vstack([found, others])


def _heights(links: csr_array) -> np.ndarray:
    """The longest path from each node; those of low height link only among themselves."""
    heights = find_blocks(links.T.tocsr()).ages
    return np.where(heights < 0, len(heights), heights)
