"""Estimates how far a computed eigenvalue is from the true one.

A small residual only shows that the value belongs to a nearby matrix. To first order, its error is
the residual times its condition number, ‖left‖ ‖right‖ / |left · right|. For a walk with a drift,
that number grows exponentially with the length of the way.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import coo_array

ROUNDING = 2.0**-52
# First-order estimates are low by about this much where values begin to disturb each other.
_SAFETY = 8.0
_MOST_NEIGHBOURS = 64
_COLUMNS_AT_ONCE = 512
_LARGEST_ESTIMATE = 1e300  # it stands in for infinity, so that logarithms stay finite


class Cycle(NamedTuple):
    """One filling of a Krylov basis V, in Schur form: `A V Q = V Q T + last block × B`."""

    turn: np.ndarray  # Q
    dropped: np.ndarray  # the columns of T that the restart dropped
    coupling: np.ndarray  # the same columns of B
    random_start: np.ndarray | None  # the coordinates of random vectors, if it began with them


def krylov_conditions(
    cycles: list[Cycle], triangle: np.ndarray, coordinates: np.ndarray
) -> np.ndarray:
    """The condition numbers of Ritz pairs, with no product by the transposed matrix.

    A left eigenvector's product with a random vector is about as large as its norm. Its products
    with the last basis are known, and each cycle's equation gives those with the basis before, back
    to the random vectors with which the iteration began.

    `triangle` is the Schur form that was kept last, and `coordinates` are its eigenvectors.
    """
    duals = np.eye(len(triangle))
    last_block_is_known = False
    samples = []
    for cycle in reversed(cycles):
        filled, dropped_count = cycle.dropped.shape
        kept = filled - dropped_count
        on_kept = duals[:, :kept]
        known = on_kept @ cycle.dropped[:kept]
        if last_block_is_known:
            known += duals[:, kept : kept + len(cycle.coupling)] @ cycle.coupling
        if dropped_count:
            known, scale = lapack.dtrsyl(triangle, cycle.dropped[kept:], known, isgn=-1)[:2]
            known /= scale
        duals = np.hstack([on_kept, known]) @ cycle.turn.T
        if not samples:  # the part of a left vector that lies in the last basis
            samples.append(duals)
        last_block_is_known = cycle.random_start is None
        if cycle.random_start is not None:
            width, reach = cycle.random_start.shape
            samples.append(duals[:, :reach] @ cycle.random_start.T / np.sqrt(width))
    products = np.linalg.solve(_jittered(coordinates), np.hstack(samples))
    return np.maximum(np.linalg.norm(products, axis=1), 1)


def dense_first_order(matrix: np.ndarray, values: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """|left| · |residual| for each eigenpair of a real matrix, in LAPACK's order and by column."""
    # A conjugate pair stands as its real and its imaginary part, which is four times as quick.
    upper = np.flatnonzero(np.imag(values) > 0)
    real_form = np.real(vectors).copy()
    real_form[:, upper + 1] = np.imag(vectors[:, upper])
    left_sizes = np.abs(np.linalg.inv(_jittered(real_form)))
    left_sizes[upper] = np.hypot(left_sizes[upper], left_sizes[upper + 1]) / 2
    left_sizes[upper + 1] = left_sizes[upper]
    errors = np.empty(len(values))
    for first in range(0, len(values), _COLUMNS_AT_ONCE):
        part = slice(first, first + _COLUMNS_AT_ONCE)
        right = np.ascontiguousarray(vectors[:, part], complex)
        images = (matrix @ right.view(float)).view(complex)
        residuals = np.abs(images - right * values[part])
        # Rounding has changed each entry of the matrix too. None is negative.
        residuals += ROUNDING * (matrix @ np.abs(right))
        errors[part] = np.einsum("ij,ji->i", left_sizes[part], residuals)
    return errors


def _jittered(vectors: np.ndarray) -> np.ndarray:
    """The vectors with noise at the level of rounding, since a defective value repeats one."""
    noise = np.random.default_rng(0).uniform(-ROUNDING, ROUNDING, vectors.shape)
    return vectors + noise


def error_estimates(values: np.ndarray, first_order: np.ndarray) -> np.ndarray:
    """Errors that also hold where values are so close that the first order does not.

    Values that can reach each other form a cluster, as when rounding splits a defective eigenvalue
    into a ring. The truth may lie anywhere in it.
    """
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    count = len(values)
    first_order = np.nan_to_num(first_order, nan=np.inf)
    first_order = _SAFETY * np.clip(first_order, ROUNDING, _LARGEST_ESTIMATE)
    points = np.column_stack([np.real(values), np.imag(values)])
    nearest_first = list(range(1, min(count, _MOST_NEIGHBOURS) + 1))
    distances, neighbours = KDTree(points).query(points, nearest_first)
    radii = _radii(first_order, distances)

    rows, columns = np.nonzero(distances <= np.minimum(radii[:, None], radii[neighbours]))
    touching = coo_array((np.ones(len(rows)), (rows, neighbours[rows, columns])), (count, count))
    cluster = connected_components(touching, directed=False)[1]
    sums = np.bincount(cluster, points[:, 0]) + 1j * np.bincount(cluster, points[:, 1])
    offsets = np.abs(values - (sums / np.bincount(cluster))[cluster])
    # No eigenvalue lies outside the unit disc.
    return np.minimum(radii + offsets, 1 + np.abs(values))


def _radii(first_order: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Solve `r × Π max(1, r / distance) = first_order`: m close values move by an m-th root."""
    logarithms = np.log(np.maximum(distances, ROUNDING))
    logarithms[:, 0] = np.log(first_order)  # the nearest value is the value itself
    orders = np.arange(1, distances.shape[1] + 1)
    return np.exp((np.cumsum(logarithms, axis=1) / orders).min(axis=1))
