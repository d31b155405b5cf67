"""Lists long rows by how they differ from the row before, where they are nearly the same.

The pages of a site's menu are all linked from the same pages. Their sums then follow from each
other by a few additions and subtractions. On a crawl this halves the links that a product reads.
"""

from typing import NamedTuple

import numpy as np

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at
from .layout import Layout
from .products import Rows

# A shorter row gains less than the mispredicted branches cost.
_LEAST_LENGTH = 24
# A row is listed by its differences only if they are fewer than this share of its links.
_MOST_CHANGED = 0.4


class Differences(NamedTuple):
    rows: np.ndarray  # rising, and ended by the number of rows
    changes: Rows  # two for each of them: the columns to add, and those to take away


def find_differences(layout: Layout) -> Differences:
    """The active rows that are best summed from the row before. There are none with weights."""
    searched = 0 if len(layout.weights) else layout.active
    links = int(layout.starts[searched])
    rows = np.empty(links // _LEAST_LENGTH + 1, layout.starts.dtype)
    starts = np.empty(2 * len(rows) + 1, layout.starts.dtype)
    changes = Rows(starts, np.empty(2 * links, layout.columns.dtype), layout.weights[:0])
    count = _find(Rows(*layout[:3]), searched, len(layout.order), rows, changes)
    rows[count] = len(layout.order)
    return Differences(rows[: count + 1], changes)


@kernel
def _find(given: Rows, searched: int, size: int, rows: np.ndarray, changes: Rows) -> int:
    marks = np.zeros(size if searched else 0, np.bool_)
    count = 0
    changes.starts[0] = 0
    for row in range(1, searched):
        if at(given.starts, row + 1) - at(given.starts, row) < _LEAST_LENGTH:
            continue
        before = given.columns[given.starts[row - 1] : given.starts[row]]
        own = given.columns[given.starts[row] : given.starts[row + 1]]
        most_changes = _MOST_CHANGED * len(own)
        # Columns are listed in node order, so rows that are alike mostly begin or end alike.
        if abs(len(own) - len(before)) > most_changes:
            continue
        if own[0] != before[0] and own[-1] != before[-1]:
            continue
        head, tail = _common_ends(own, before)
        own = own[head : len(own) - tail]
        before = before[head : len(before) - tail]
        first = changes.starts[2 * count]
        middle = _list_missing(own, before, marks, changes.columns, first)
        end = _list_missing(before, own, marks, changes.columns, middle)
        if end - first < most_changes:
            rows[count] = row
            changes.starts[2 * count + 1] = middle
            changes.starts[2 * count + 2] = end
            count += 1
    return count


@inlined
def _common_ends(one: np.ndarray, other: np.ndarray) -> tuple[int, int]:
    """How many columns two rows share at their start, and at their end."""
    shorter = min(len(one), len(other))
    head = 0
    while head < shorter and at(one, head) == at(other, head):
        head += 1
    tail = 0
    while head + tail < shorter and at(one, len(one) - 1 - tail) == at(
        other, len(other) - 1 - tail
    ):
        tail += 1
    return head, tail


@inlined
def _list_missing(
    wanted: np.ndarray, present: np.ndarray, marks: np.ndarray, listed: np.ndarray, end: int
) -> int:
    """Append the columns of `wanted` that are not `present` to `listed`, and return its new end."""
    for column in present:
        marks[np.uint64(column)] = True
    for column in wanted:
        listed[np.uint64(end)] = column
        end += not marks[np.uint64(column)]
    for column in present:
        marks[np.uint64(column)] = False
    return end
