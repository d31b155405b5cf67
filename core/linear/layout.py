"""Arranges a graph's links so that a product with them is as fast as it can be.

Each node gets one row that lists the nodes it gathers from. Nodes that both gather and are
gathered from come first: only they need iterating. Within windows of neighbours, rows of equal
length are put together, which keeps the order's locality and makes loop lengths predictable.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at
from ..compiled.threads import Team, even_cuts

LOOKAHEAD = 128  # products read this far past the last link, so `columns` is padded
_WINDOW = 2048
_LONG_ROW = 63
# Each thread that transposes needs a counter a node.
_MOST_TRANSPOSERS = 4
# Beyond these, squares of scores divided by strengths would leave the range of a float.
_TINY_WEIGHT, _HUGE_WEIGHT = 2.0**-200, 2.0**200


class Layout(NamedTuple):
    """Rows in solver order. Row `i` is node `order[i]`; node `j` is row `position[j]`."""

    starts: np.ndarray
    columns: np.ndarray
    weights: np.ndarray  # empty if all are 1; float32 if that loses nothing
    strength: np.ndarray  # total out-weight; 1 for a dangling node
    strength_error: np.ndarray  # what rounding took from `strength`
    order: np.ndarray
    position: np.ndarray
    active: int


def arrange(links: csr_array | csc_array, *, incoming: bool, team: Team) -> Layout:
    """Lay out each node's incoming links, or its outgoing ones. `links` is row -> column."""
    size, by_source = links.shape[0], links.format == "csr"
    starts, ends, weights = links.indptr, links.indices, links.data
    cuts = even_cuts(starts, min(team.size, _MOST_TRANSPOSERS))
    counts = np.zeros((len(cuts) - 1, size), starts.dtype)
    parts = [(cuts[part], cuts[part + 1], counts[part]) for part in range(len(counts))]
    surveys = team.run(_survey, [(starts, ends, weights, *part) for part in parts])
    weighted, wide, extreme = map(any, zip(*surveys, strict=True))
    if extreme:
        return arrange(_rescaled(links), incoming=incoming, team=team)

    transpose = incoming == by_source
    order, position = np.empty((2, size), ends.dtype)
    new_starts = np.empty(size + 1, starts.dtype)
    active = _order_rows(starts, counts, transpose, order, position, new_starts)
    strength, error = np.zeros((2, size))
    columns = np.zeros(len(ends) + LOOKAHEAD, ends.dtype)
    new_weights = np.empty(len(ends) * weighted, np.float64 if wide else np.float32)
    arrays = (starts, ends, weights, position, new_starts, columns, new_weights)
    team.run(_move_links, [(*arrays, transpose, *part) for part in parts])
    _add_strengths(starts, ends, weights, weighted, by_source, position, strength, error)
    return Layout(new_starts, columns, new_weights, strength, error, order, position, active)


def _rescaled(links: csr_array | csc_array) -> csr_array:
    """The same transitions, each node's weights scaled by a power of two to at most 1."""
    rows = links.tocsr(copy=True)
    exponents = np.frexp(rows.max(axis=1).toarray().ravel())[1]
    rows.data = np.ldexp(rows.data, -np.repeat(exponents, np.diff(rows.indptr)))
    np.maximum(rows.data, _TINY_WEIGHT, out=rows.data)  # moves a probability by under 1e-60
    return rows


@inlined
def two_sum(a: float, b: float) -> tuple[float, float]:
    """`a + b` rounded, and exactly what the rounding lost (Knuth)."""
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


@kernel
def _survey(
    starts: np.ndarray,
    ends: np.ndarray,
    weights: np.ndarray,
    first: int,
    last: int,
    counts: np.ndarray,
) -> tuple[bool, bool, bool]:
    for link in range(starts[first], starts[last]):
        counts[np.uint64(at(ends, link))] += 1
    weighted = wide = extreme = False
    for link in range(starts[first], starts[last]):
        weight = at(weights, link)
        weighted |= weight != 1
        wide |= np.float32(weight) != weight
        extreme |= (weight < _TINY_WEIGHT) | (weight > _HUGE_WEIGHT)
    return weighted, wide, extreme


@kernel
def _order_rows(
    starts: np.ndarray,
    counts: np.ndarray,
    transpose: bool,
    order: np.ndarray,
    position: np.ndarray,
    new_starts: np.ndarray,
) -> int:
    """Counting sort by (idle, window, length). Turns `counts` into each part's write cursors."""
    size, bins = len(order), _LONG_ROW + 1
    idle = (size // _WINDOW + 1) * bins
    next_row = np.zeros(2 * idle + 1, np.int64)
    next_link = np.zeros(2 * idle + 1, np.int64)
    for node in range(size):
        major, minor = at(starts, node + 1) - at(starts, node), 0
        for part in range(len(counts)):
            minor += counts[part, node]
        length = minor if transpose else major
        key = node // _WINDOW * bins + min(length, _LONG_ROW) + idle * (min(major, minor) == 0)
        position[node] = key
        next_row[key + 1] += 1
        next_link[key + 1] += length
    for key in range(2 * idle):
        next_row[key + 1] += next_row[key]
        next_link[key + 1] += next_link[key]
    active, new_starts[size] = next_row[idle], next_link[-1]
    for node in range(size):
        key = np.uint64(position[node])
        row, link = next_row[key], next_link[key]
        order[row], position[node], new_starts[row] = node, row, link
        if transpose:
            for part in range(len(counts)):
                counts[part, node], link = link, link + counts[part, node]
        else:
            link += at(starts, node + 1) - at(starts, node)
        next_row[key], next_link[key] = row + 1, link
    return active


@kernel
def _move_links(
    starts: np.ndarray,
    ends: np.ndarray,
    weights: np.ndarray,
    position: np.ndarray,
    new_starts: np.ndarray,
    columns: np.ndarray,
    new_weights: np.ndarray,
    transpose: bool,
    first: int,
    last: int,
    cursors: np.ndarray,
) -> None:
    for node in range(first, last):
        row, begin = at(position, node), at(starts, node)
        for link in range(begin, at(starts, node + 1)):
            other = np.uint64(at(ends, link))
            if transpose:
                slot, column = np.uint64(cursors[other]), row
                cursors[other] += 1
            else:
                slot, column = np.uint64(at(new_starts, row) + link - begin), position[other]
            columns[slot] = column
            if len(new_weights):
                new_weights[slot] = at(weights, link)


@kernel
def _add_strengths(
    starts: np.ndarray,
    ends: np.ndarray,
    weights: np.ndarray,
    weighted: bool,
    by_source: bool,
    position: np.ndarray,
    strength: np.ndarray,
    error: np.ndarray,
) -> None:
    for node in range(len(position)):
        begin, end = at(starts, node), at(starts, node + 1)
        if not by_source:
            for link in range(begin, end):
                row = np.uint64(at(position, at(ends, link)))
                if weighted:
                    strength[row], lost = two_sum(strength[row], at(weights, link))
                    error[row] += lost
                else:
                    strength[row] += 1
        elif weighted:
            total = total_lost = 0.0
            for link in range(begin, end):
                total, lost = two_sum(total, at(weights, link))
                total_lost += lost
            strength[position[node]], error[position[node]] = total, total_lost
        else:
            strength[position[node]] = end - begin
    for row in range(len(position)):
        if weighted:
            strength[row], error[row] = two_sum(strength[row], error[row])
        strength[row] += strength[row] == 0
