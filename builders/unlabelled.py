"""Matrices whose rows have no labels, as NumPy, MATLAB and `to_csv(index=False)` write them."""

import re
from collections.abc import Iterator
from itertools import islice

from .grid import SAMPLE_ROWS, Grid, Row
from .header import names_both_ends
from .links import WHOLE_FLOAT
from .numbers import is_number

_WIDEST_LIST = 4  # source, target, weight and time


class Labelled(Grid):
    """A square grid from row `first` on, with labels added: its header's, or else 0, 1, …"""

    def __init__(self, grid: Grid, first: int, headed: bool) -> None:
        self._grid, self._first, self._headed = grid, first, headed
        self.name, self.unit, self.separator = grid.name, grid.unit, grid.separator

    def rows(self) -> Iterator[Row]:
        line, top = self._grid.sample[self._first]
        labels = top if self._headed else [str(number) for number in range(len(top))]
        yield Row(line, ["", *labels])
        body = islice(self._grid.rows(), self._first + self._headed, None)
        for label, (line, cells) in zip(labels, body, strict=True):
            yield Row(line, [label, *cells])


def with_labels(grid: Grid, is_matrix: bool | None, header: bool | None) -> Labelled | None:
    """The grid as a labelled matrix, if it is a square of numbers that cannot be a list of links.

    A small square that could be either raises, unless `is_matrix` settles it.
    """
    if not (square := _find_square(grid, header)):
        if is_matrix:
            raise grid.error(1, "a matrix needs as many rows of numbers as it has columns")
        return None
    first, headed = square
    rows = [row.cells for row in grid.sample[first:]]
    if not is_matrix and names_both_ends(rows[0]):
        return None
    if is_matrix or len(rows[0]) > _WIDEST_LIST:
        return Labelled(grid, first, headed)
    if _is_odd_for_a_list(rows, headed):
        cause = "this may be a matrix without labels, or a list of links"
        raise grid.error_in_row(first, f"{cause}; set matrix to true or false")
    return None


def _find_square(grid: Grid, header: bool | None) -> tuple[int, bool] | None:
    """The number of its first row, below any titles, and whether that row is a header."""
    rows = [row.cells for row in grid.sample]
    numeric = next((at for at, cells in enumerate(rows) if _are_entries(cells)), None)
    if numeric is None or not all(map(_are_entries, rows[numeric : numeric + 10])):
        return None
    width = max(map(len, rows[numeric:]))
    named = numeric > 0 and len(rows[numeric - 1]) == width
    first, count = numeric - named, len(rows)
    if count == SAMPLE_ROWS and count <= first + width + 1:
        count = sum(1 for _ in islice(grid.rows(), first + width + 2))
    headed = count - first == width + 1
    fits = headed or (count - first == width and not named)
    whole = width > 1 and len(rows[first]) == width and all(rows[first])
    return (first, headed) if fits and whole and header in (None, headed) else None


def _are_entries(cells: list[str]) -> bool:
    return all(is_number(cell) or cell.lower() in ("", "na", "nan", "inf") for cell in cells)


def _is_odd_for_a_list(rows: list[list[str]], headed: bool) -> bool:
    width, body = len(rows[0]), rows[headed:]
    counting = [[str(number) for number in range(first, first + width)] for first in (0, 1)]
    if headed and _are_entries(rows[0]) and rows[0] not in counting:
        return False
    ids = r"\d+|NA" + f"|{WHOLE_FLOAT}" * (width == 2)
    odd_ids = not all(re.fullmatch(ids, cell) for row in body for cell in row[:2])
    zero_weights = any(re.fullmatch(r"[0.,]+(e.*)?", cell) for row in body for cell in row[2:])
    two_nodes = width > 2 and {cell for row in body for cell in row} <= {"0", "1"}
    return odd_ids or zero_weights or two_nodes
