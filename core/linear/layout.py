"""Arranges a graph's links so that a product with them is as fast as it can be.

Each node gets one row that lists the nodes it gathers from. The *active* nodes, which both gather
and are gathered from, come first: only they need iterating. Within windows of neighbours, rows of
equal length are put together, which keeps the order's locality and makes loop lengths predictable.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at
from ..compiled.threads import Team, even_cuts

# Products read this far past the last link, so `columns` is padded.
LOOKAHEAD = 128
_WINDOW = 2048
# Rows of this length or more count as equally long: their loops are well predicted anyway.
_LONG_ROW = 63
# Each thread that transposes needs a counter for each node.
_MOST_TRANSPOSERS = 4
# Beyond these, squares of scores divided by strengths would leave the range of a float.
TINY_WEIGHT = 2.0**-200
HUGE_WEIGHT = 2.0**200


class Layout(NamedTuple):
    """Rows in solver order. Row `i` is node `order[i]`; node `j` is row `position[j]`."""

    starts: np.ndarray
    columns: np.ndarray
    weights: np.ndarray  # empty if all are 1; float32 if that loses nothing
    strength: np.ndarray  # total out-weight; 1 for a dangling node
    strength_error: np.ndarray  # what rounding took from `strength`
    order: np.ndarray
    position: np.ndarray
    active: int  # how many rows are active
    linked: int  # how many rows have a link, in or out; the others come last


class _Given(NamedTuple):
    """The arrays of the user's CSR or CSC matrix."""

    starts: np.ndarray
    ends: np.ndarray
    weights: np.ndarray


def arrange(links: csr_array | csc_array, *, incoming: bool, team: Team) -> Layout:
    """Lay out each node's incoming links, or its outgoing ones. `links` is row → column."""
    size = links.shape[0]
    given = _Given(links.indptr, links.indices, links.data)
    cuts = even_cuts(given.starts, min(team.size, _MOST_TRANSPOSERS))
    counts = np.zeros((len(cuts) - 1, size), given.starts.dtype)
    parts = [(cuts[part], cuts[part + 1], counts[part]) for part in range(len(counts))]
    surveys = team.run(_survey, [(given, *part) for part in parts])
    weighted, needs_doubles, extreme = map(any, zip(*surveys, strict=True))
    if extreme:
        return arrange(_rescaled(links), incoming=incoming, team=team)

    by_source = links.format == "csr"
    transpose = incoming == by_source
    # One large allocation gets huge pages; several would fault page by page.
    numbers = np.empty(3 * size + 1 + links.nnz + LOOKAHEAD, given.starts.dtype)
    order = numbers[:size]
    position = numbers[size : 2 * size]
    starts = numbers[2 * size : 3 * size + 1]
    columns = numbers[3 * size + 1 :]
    active, linked = _order_rows(given.starts, counts, transpose, order, position, starts)
    columns[links.nnz :] = 0
    weights = np.empty(links.nnz if weighted else 0, np.float64 if needs_doubles else np.float32)
    strength, strength_error = np.zeros((2, size))
    layout = Layout(
        starts, columns, weights, strength, strength_error, order, position, active, linked
    )
    team.run(_move_links, [(given, layout, transpose, *part) for part in parts])
    _add_strengths(given, layout, by_source)
    return layout


def _rescaled(links: csr_array | csc_array) -> csr_array:
    """The same transitions, with each node's weights scaled by a power of two to at most 1."""
    rows = links.tocsr(copy=True)
    exponents = np.frexp(rows.max(axis=1).toarray().ravel())[1]
    rows.data = np.ldexp(rows.data, -np.repeat(exponents, np.diff(rows.indptr)))
    # This moves a probability by under 1e-60, and no walk that can be proved lasts 1e32 steps.
    np.maximum(rows.data, TINY_WEIGHT, out=rows.data)
    return rows


@inlined
def two_sum(a: float, b: float) -> tuple[float, float]:
    """`a + b` rounded, and exactly what the rounding lost (Knuth)."""
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


@kernel
def _survey(given: _Given, first: int, last: int, counts: np.ndarray) -> tuple[bool, bool, bool]:
    """Count how often each node ends a link of these lines, and see what their weights need."""
    links = range(given.starts[first], given.starts[last])
    for link in links:
        counts[np.uint64(at(given.ends, link))] += 1
    weighted = False
    needs_doubles = False
    extreme = False
    for link in links:
        weight = at(given.weights, link)
        weighted |= weight != 1
        needs_doubles |= np.float32(weight) != weight
        extreme |= (weight < TINY_WEIGHT) | (weight > HUGE_WEIGHT)
    return weighted, needs_doubles, extreme


@kernel
def _order_rows(
    given_starts: np.ndarray,
    counts: np.ndarray,
    transpose: bool,
    order: np.ndarray,
    position: np.ndarray,
    starts: np.ndarray,
) -> tuple[int, int]:
    """Sort the nodes by (kind, window, length), and return how many are active, and linked.

    For transposing, it also turns `counts` into the places where each part writes its links.
    """
    size = len(order)
    keys_per_window = _LONG_ROW + 1
    first_idle_key = (size // _WINDOW + 1) * keys_per_window
    unlinked_key = 2 * first_idle_key
    next_row = np.zeros(unlinked_key + 2, np.int64)
    next_link = np.zeros(unlinked_key + 2, np.int64)
    for node in range(size):
        begun = at(given_starts, node + 1) - at(given_starts, node)
        ended = 0
        for part in range(len(counts)):
            ended += counts[part, node]
        length = ended if transpose else begun
        key = node // _WINDOW * keys_per_window + min(length, _LONG_ROW)
        key += first_idle_key if min(begun, ended) == 0 else 0
        key = key if begun + ended else unlinked_key
        position[node] = key
        next_row[key + 1] += 1
        next_link[key + 1] += length
    for key in range(unlinked_key + 1):
        next_row[key + 1] += next_row[key]
        next_link[key + 1] += next_link[key]
    active = next_row[first_idle_key]
    linked = next_row[unlinked_key]
    starts[size] = next_link[-1]
    for node in range(size):
        key = np.uint64(position[node])
        row = next_row[key]
        link = next_link[key]
        order[row] = node
        position[node] = row
        starts[row] = link
        if transpose:
            for part in range(len(counts)):
                written_by_part = counts[part, node]
                counts[part, node] = link
                link += written_by_part
        else:
            link += at(given_starts, node + 1) - at(given_starts, node)
        next_row[key] = row + 1
        next_link[key] = link
    return active, linked


@kernel
def _move_links(
    given: _Given, layout: Layout, transpose: bool, first: int, last: int, cursors: np.ndarray
) -> None:
    """Write the links of the given lines from `first` to `last` into their rows."""
    columns = layout.columns
    weights = layout.weights
    for node in range(first, last):
        row = at(layout.position, node)
        begin = at(given.starts, node)
        for link in range(begin, at(given.starts, node + 1)):
            other = np.uint64(at(given.ends, link))
            if transpose:
                slot = np.uint64(cursors[other])
                cursors[other] += 1
                columns[slot] = row
            else:
                slot = np.uint64(at(layout.starts, row) + link - begin)
                columns[slot] = layout.position[other]
            if len(weights):
                weights[slot] = at(given.weights, link)


@kernel
def _add_strengths(given: _Given, layout: Layout, by_source: bool) -> None:
    """Sum each node's outgoing weights, and keep what rounding takes from the sum."""
    strength = layout.strength
    error = layout.strength_error
    weighted = len(layout.weights) > 0
    for node in range(len(strength)):
        links = range(at(given.starts, node), at(given.starts, node + 1))
        row = np.uint64(at(layout.position, node))
        if not by_source:
            for link in links:
                row = np.uint64(at(layout.position, at(given.ends, link)))
                if weighted:
                    strength[row], lost = two_sum(strength[row], at(given.weights, link))
                    error[row] += lost
                else:
                    strength[row] += 1
        elif weighted:
            total = 0.0
            total_lost = 0.0
            for link in links:
                total, lost = two_sum(total, at(given.weights, link))
                total_lost += lost
            strength[row] = total
            error[row] = total_lost
        else:
            strength[row] = len(links)
    for row in range(len(strength)):
        if weighted:
            strength[row], error[row] = two_sum(strength[row], error[row])
        strength[row] = strength[row] if strength[row] else 1.0
