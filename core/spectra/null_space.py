"""Eigenvectors of S for the eigenvalue zero."""

import numpy as np
from scipy.linalg import qr
from scipy.sparse import csr_array

from ..graphs.components import find_blocks
from ..graphs.dense import MOST_DENSE_NODES

# In a graph too large for a dense search, only this many nodes are searched.
_FIRST_NULL_SEARCH = 1500
_LEAST_PIVOT = 1e-13  # a smaller pivot is a zero that rounding has moved


def null_vectors(links: csr_array, count: int) -> np.ndarray:
    """Up to `count` independent rows ψ with `ψ S = 0`: dependences among the rows of S."""
    size = links.shape[0]
    # Nodes with the same links, as all dangling nodes are, differ by a null vector.
    fingerprints = links @ np.random.default_rng(0).random(size)
    _, originals, group = np.unique(fingerprints, return_index=True, return_inverse=True)
    clones = np.flatnonzero(originals[group] != np.arange(size))[:count]
    found = np.zeros((len(clones), size))
    found[np.arange(len(clones)), clones] = 1
    found[np.arange(len(clones)), originals[group[clones]]] = -1
    if len(clones) == count:
        return found
    return np.vstack([found, _dependences(links, originals, count - len(clones))])


def _dependences(links: csr_array, nodes: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` null vectors on `nodes`, from a QR factorisation of their rows of S."""
    size = links.shape[0]
    if len(nodes) > MOST_DENSE_NODES // 2:
        nodes = nodes[np.argsort(_heights(links)[nodes], kind="stable")[:_FIRST_NULL_SEARCH]]
    rows = links[nodes]
    touched = np.unique(rows.indices)[:MOST_DENSE_NODES]
    # One more column stands for all the nodes that only a jump reaches.
    matrix = np.zeros((len(nodes), min(len(touched) + 1, size)))
    matrix[:, : len(touched)] = rows[:, touched].toarray()
    matrix[np.diff(rows.indptr) == 0] = 1 / size
    turn, triangle = qr(matrix, pivoting=True)[:2]
    rank = int((np.abs(np.diag(triangle)) > _LEAST_PIVOT).sum())
    found = np.zeros((min(len(nodes) - rank, count), size))
    found[:, nodes] = turn[:, rank : rank + len(found)].T
    return found


def _heights(links: csr_array) -> np.ndarray:
    """The longest path from each node; those of low height link only among themselves."""
    heights = find_blocks(links.T.tocsr()).ages
    return np.where(heights < 0, len(heights), heights)
