"""Products of sparse rows with blocks of vectors: fast ones, and one that loses no digits."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at, fma, load, prefetch, store, width_of, zeros
from ..compiled.threads import Team, even_cuts
from .layout import LOOKAHEAD, Layout, two_sum

# Eight doubles are one cache line, so a block of eight vectors costs one fetch a link.
LANES = 8
CACHE_LINE = 64
# Starting a row costs about as much as this many links.
ROW_WORK = 4


class Rows(NamedTuple):
    """A sparse matrix by rows, as `gather` reads it."""

    starts: np.ndarray
    columns: np.ndarray  # padded by LOOKAHEAD, if it is read ahead
    weights: np.ndarray  # empty if all are 1


@inlined
def _fetch(columns: np.ndarray, link: int, x: np.ndarray, width: tuple, ahead: bool) -> Any:
    if ahead:
        prefetch(x, at(columns, link + LOOKAHEAD), width)
    return load(x, at(columns, link), width)


@inlined
def gather(rows: Rows, row: int, x: np.ndarray, width: tuple, ahead: bool) -> Any:
    """The weighted sum of `x` over one row. `ahead` asks early for entries that are far apart.

    Two running sums hide the adder's latency.
    """
    starts, columns, weights = rows
    link = np.int64(at(starts, row))
    end = np.int64(at(starts, row + 1))
    even = zeros(width)
    odd = zeros(width)
    if len(weights):
        while link + 2 <= end:
            even = fma(at(weights, link), _fetch(columns, link, x, width, ahead), even)
            odd = fma(at(weights, link + 1), _fetch(columns, link + 1, x, width, ahead), odd)
            link += 2
        if link < end:
            even = fma(at(weights, link), _fetch(columns, link, x, width, ahead), even)
        return even + odd
    while link + 4 <= end:
        first = _fetch(columns, link, x, width, ahead)
        second = _fetch(columns, link + 1, x, width, ahead)
        even = even + (first + _fetch(columns, link + 2, x, width, ahead))
        odd = odd + (second + _fetch(columns, link + 3, x, width, ahead))
        link += 4
    if link + 2 <= end:
        even = even + _fetch(columns, link, x, width, ahead)
        odd = odd + _fetch(columns, link + 1, x, width, ahead)
        link += 2
    if link < end:
        even = even + _fetch(columns, link, x, width, ahead)
    return even + odd


@kernel
def _multiply(
    rows: Rows, x: np.ndarray, result: np.ndarray, width: tuple, first: int, last: int
) -> None:
    for row in range(first, last):
        store(result, row, gather(rows, row, x, width, True))


def aligned_zeros(rows: int, lanes: int, dtype: Any = np.float64) -> np.ndarray:
    """Zeros whose rows do not straddle cache lines."""
    memory = np.zeros(rows * lanes + CACHE_LINE, dtype)
    offset = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[offset : offset + rows * lanes].reshape(rows, lanes)


def work_before(starts: np.ndarray) -> np.ndarray:
    """For each row, about how much of a product's work lies before it."""
    return np.arange(0, ROW_WORK * len(starts), ROW_WORK) + (starts - starts[0])


class Product:
    """Multiplies a sparse matrix with real vectors, several at a time and on several threads."""

    def __init__(self, matrix: csr_array, team: Team) -> None:
        columns = np.pad(matrix.indices, (0, LOOKAHEAD))
        self._rows = Rows(matrix.indptr.copy(), columns, matrix.data.astype(float, copy=False))
        self._team = team
        self._shape = matrix.shape
        self._cuts = even_cuts(work_before(matrix.indptr), team.size)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """`vectors @ matrix.T`: a row a vector, in and out."""
        return in_lanes(self.multiply, vectors, self._shape[1], self._shape[0])

    def multiply(self, x: np.ndarray, image: np.ndarray) -> np.ndarray:
        """`matrix @ x`, written to `image`. Both are contiguous, with a column a lane."""
        arguments = (self._rows, x, image, width_of(x))
        self._team.run(_multiply, [(*arguments, *share) for share in pairwise(self._cuts)])
        return image


def in_lanes(
    apply: Callable[[np.ndarray, np.ndarray], np.ndarray],
    vectors: np.ndarray,
    before: int,
    after: int,
) -> np.ndarray:
    """Map rows by `apply(x, scratch)`, which takes a few at a time as the columns of `x`.

    `x` has `before` rows, and `scratch` has `after`.
    """
    lanes = LANES if len(vectors) > LANES // 2 else LANES // 2
    x = aligned_zeros(before, lanes)
    scratch = aligned_zeros(after, lanes)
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
    lost_in_product = fma(factor, value, product * -1.0)
    return total, lost + (lost_in_sum + lost_in_product)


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
    weights = layout.weights
    for row in range(first, last):
        inflow = zeros(width)
        lost = zeros(width)
        for link in range(at(layout.starts, row), at(layout.starts, row + 1)):
            value = _fetch(layout.columns, link, step, width, True)
            if len(weights):
                inflow, lost = _add_product(inflow, lost, at(weights, link), value)
            else:
                inflow, lost_in_sum = two_sum(inflow, value)
                lost = lost + lost_in_sum
        own = load(step, row, width)
        lost = lost * alpha - own * at(layout.strength_error, row)
        total, lost = _add_product(load(residual, row, width), lost, alpha, inflow)
        total, lost = _add_product(total, lost, -at(layout.strength, row), own)
        store(result, row, total + lost)
