"""Products of sparse rows with blocks of vectors: fast ones, and one that loses no digits."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at, fma, load, prefetch, store, width_of, zeros
from ..compiled.threads import Team, even_cuts
from .layout import LOOKAHEAD, Layout, two_sum

LANES = 8  # one cache line a node


@inlined
def _fetch(columns: np.ndarray, link: int, x: np.ndarray, width: tuple) -> Any:
    prefetch(x, at(columns, link + LOOKAHEAD), width)
    return load(x, at(columns, link), width)


@inlined
def gather(
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    row: int,
    x: np.ndarray,
    width: tuple,
) -> Any:
    """The weighted sum of `x` over one row. Two running sums hide the adder's latency."""
    link, end = np.int64(at(starts, row)), np.int64(at(starts, row + 1))
    even = odd = zeros(width)
    if len(weights):
        while link + 2 <= end:
            even = fma(at(weights, link), _fetch(columns, link, x, width), even)
            odd = fma(at(weights, link + 1), _fetch(columns, link + 1, x, width), odd)
            link += 2
        if link < end:
            even = fma(at(weights, link), _fetch(columns, link, x, width), even)
    else:
        while link + 2 <= end:
            even = even + _fetch(columns, link, x, width)
            odd = odd + _fetch(columns, link + 1, x, width)
            link += 2
        if link < end:
            even = even + _fetch(columns, link, x, width)
    return even + odd


@kernel
def _multiply(
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    x: np.ndarray,
    result: np.ndarray,
    width: tuple,
    first: int,
    last: int,
) -> None:
    for row in range(first, last):
        store(result, row, gather(starts, columns, weights, row, x, width))


def aligned_zeros(rows: int, lanes: int, dtype: Any = np.float64) -> np.ndarray:
    """Zeros whose rows do not straddle cache lines."""
    if lanes == 1:
        return np.zeros((rows, 1), dtype)
    memory = np.zeros(rows * lanes + 16, dtype)
    offset = -memory.ctypes.data % 64 // memory.itemsize
    return memory[offset : offset + rows * lanes].reshape(rows, lanes)


class Product:
    """Multiplies a sparse matrix with real vectors, several at a time and on several threads."""

    def __init__(self, matrix: csr_array, team: Team) -> None:
        columns = np.pad(matrix.indices, (0, LOOKAHEAD))
        self._rows = matrix.indptr.copy(), columns, matrix.data.astype(float, copy=False)
        self._team, self._shape = team, matrix.shape
        self._cuts = even_cuts(matrix.indptr + 4 * np.arange(len(matrix.indptr)), team.size)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """`vectors @ matrix.T`: a row a vector, in and out."""
        return in_lanes(self.multiply, vectors, self._shape[1], self._shape[0])

    def multiply(self, x: np.ndarray, image: np.ndarray) -> np.ndarray:
        """`matrix @ x`, written to `image`. Both are contiguous, with a column a lane."""
        arguments = (*self._rows, x, image, width_of(x))
        self._team.run(_multiply, [(*arguments, *rows) for rows in pairwise(self._cuts)])
        return image


def in_lanes(
    apply: Callable[[np.ndarray, np.ndarray], np.ndarray],
    vectors: np.ndarray,
    before: int,
    after: int,
) -> np.ndarray:
    """Map rows by `apply(x, scratch)`, which takes a few at a time as the columns of `x`."""
    lanes = LANES if len(vectors) > LANES // 2 else LANES // 2
    x, scratch = aligned_zeros(before, lanes), aligned_zeros(after, lanes)
    results = []
    for first in range(0, len(vectors), lanes):
        part = vectors[first : first + lanes]
        x[: part.shape[1], : len(part)] = part.T
        results.append(apply(x, scratch)[:, : len(part)].T.copy())
    return results[0] if len(results) == 1 else np.vstack(results)


@inlined
def _add_product(total: Any, lost: Any, factor: float, value: Any) -> tuple[Any, Any]:
    """`total + factor * value`, with every rounding error added to `lost`."""
    product = value * factor
    total, lost_in_sum = two_sum(total, product)
    return total, lost + (lost_in_sum + fma(factor, value, product * -1.0))


@kernel
def subtract_exactly(
    layout: Layout,
    alpha: float,
    residual: np.ndarray,
    step: np.ndarray,
    result: np.ndarray,
    width: tuple,
    first: int,
    last: int,
) -> None:
    """`result = residual - (strength - alpha * links) @ step`, in twice the working precision.

    Near α = 1, and at a node with a million links, plain sums lose more than the whole tolerance.
    """
    starts, columns, weights = layout.starts, layout.columns, layout.weights
    strength, strength_error = layout.strength, layout.strength_error
    for row in range(first, last):
        inflow = lost = zeros(width)
        for link in range(at(starts, row), at(starts, row + 1)):
            value = _fetch(columns, link, step, width)
            if len(weights):
                inflow, lost = _add_product(inflow, lost, at(weights, link), value)
            else:
                inflow, lost_in_sum = two_sum(inflow, value)
                lost = lost + lost_in_sum
        own = load(step, row, width)
        lost = lost * alpha - own * at(strength_error, row)
        total, lost = _add_product(load(residual, row, width), lost, alpha, inflow)
        total, lost = _add_product(total, lost, -at(strength, row), own)
        store(result, row, total + lost)
