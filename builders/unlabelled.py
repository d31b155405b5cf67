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
    """A square grid with labels added: those of its header, or else 0, 1, …"""

    def __init__(self, grid: Grid, headed: bool) -> None:
        self._grid, self._headed = grid, headed
        self.name, self.unit, self.separator = grid.name, grid.unit, grid.separator

    def rows(self) -> Iterator[Row]:
        line, first = self._grid.sample[0]
        labels = first if self._headed else [str(number) for number in range(len(first))]
        yield Row(line, ["", *labels])
        body = islice(self._grid.rows(), int(self._headed), None)
        for label, (line, cells) in zip(labels, body, strict=True):
            yield Row(line, [label, *cells])


def with_labels(grid: Grid, is_matrix: bool | None) -> Labelled | None:
    """The grid as a labelled matrix, if it is a square of numbers that cannot be a list of links.

    A small square that could be either raises, unless `is_matrix` settles it.
    """
    rows = [row.cells for row in grid.sample]
    width = len(rows[0]) if rows else 0
    numeric = all(len(row) == width and all(map(is_number, row)) for row in rows[1:10])
    may_be_square = numeric and width > 1 and len(rows) <= width + 1
    if not is_matrix and (not may_be_square or names_both_ends(rows[0]) or not rows[0][0]):
        return None
    count = len(rows) if len(rows) < SAMPLE_ROWS else sum(1 for _ in islice(grid.rows(), width + 2))
    headed = count == width + 1
    if not rows or not (headed or (count == width and all(map(is_number, rows[0])))):
        if is_matrix:
            raise grid.error(1, "a matrix needs as many rows of numbers as it has columns")
        return None
    if is_matrix or width > _WIDEST_LIST:
        return Labelled(grid, headed)
    if not grid.comments and _is_odd_for_a_list(rows, headed):
        raise grid.error_in_row(
            0,
            "this may be a matrix without labels, or a list of links; set matrix to true or false",
        )
    return None


def _is_odd_for_a_list(rows: list[list[str]], headed: bool) -> bool:
    width, body = len(rows[0]), rows[headed:]
    counting = [[str(number) for number in range(first, first + width)] for first in (0, 1)]
    if headed and all(map(is_number, rows[0])) and rows[0] not in counting:
        return False
    ids = r"\d+" + f"|{WHOLE_FLOAT}" * (width == 2)
    odd_ids = not all(re.fullmatch(ids, cell) for row in body for cell in row[:2])
    zero_weights = any(not cell.lower().split("e")[0].strip("0.,") for r in body for cell in r[2:])
    two_nodes = width > 2 and {cell for row in body for cell in row} <= {"0", "1"}
    return odd_ids or zero_weights or two_nodes
