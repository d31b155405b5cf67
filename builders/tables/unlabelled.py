"""Matrices that lack labels, as NumPy, MATLAB and `to_csv(index=False)` write them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .grid import SAMPLE_ROWS, Grid, Row
from .header import names_both_ends
from .links import WHOLE_FLOAT
from .matrix import is_entry

_WIDEST_LIST = 4  # source, target, weight and time
_ZERO = re.compile(r"[0.,]+(e.*)?").fullmatch


class _Square(NamedTuple):
    top: int  # its first row, below any titles; that is the header, if there is one
    left: int  # the first column of numbers
    size: int
    headed: bool
    sided: bool  # labels stand left of the numbers


class Labelled(Grid):
    """A square with labels on both sides: those of its one labelled side, or else 0, 1, …"""

    def __init__(self, grid: Grid, square: _Square) -> None:
        self._grid, self._square = grid, square
        self.name, self.unit, self.separator = grid.name, grid.unit, grid.separator

    def rows(self) -> Iterator[Row]:
        top, left, size, headed, sided = self._square
        labels = [str(number) for number in range(size)]
        if headed:
            labels = self._grid.sample[top].cells[left:]
        elif sided:
            labels = [
                "".join(row.cells[left - 1 : left]) for row in islice(self._grid.rows(), top, None)
            ]
        yield Row(self._grid.sample[top].line, ["", *labels])
        body = islice(self._grid.rows(), top + headed, None)
        for label, (line, cells) in zip(labels, body, strict=True):
            yield Row(line, [label, *cells[left:]])


def with_labels(grid: Grid, is_matrix: bool | None, header: bool | None) -> Labelled | None:
    """The grid as a labelled matrix, if it is a square of numbers that cannot be a list of links.

    A small square that could be either raises, unless `is_matrix` settles it.
    """
    filled = [row.cells for row in grid.sample[:30] if sum(map(bool, row.cells)) > 1]
    margin = min((cells.index(next(filter(None, cells))) for cells in filled), default=0)
    squares = (
        _find_square(grid, left, sided, bool(is_matrix))
        for left, sided in dict.fromkeys([(0, False), (margin, False), (margin + 1, True)])
    )
    if not (square := next((s for s in squares if s and header in (None, s.headed)), None)):
        if is_matrix:
            raise grid.error(1, "a matrix needs as many rows of numbers as it has columns")
        return None
    rows = [row.cells[square.left :] for row in grid.sample[square.top :]]
    if not is_matrix and names_both_ends(rows[0]):
        return None
    if is_matrix or square.size + square.sided > _WIDEST_LIST:
        return Labelled(grid, square)
    if _is_odd_for_a_list(rows, square):
        cause = "this may be a matrix without labels, or a list of links"
        raise grid.error_in_row(square.top, f"{cause}; set matrix to true or false")
    return None


def refuse_near_square(grid: Grid) -> None:
    """A matrix with a stray word, a blank or a lost row must not pass for a list of links."""
    rows = [row.cells for row in grid.sample if len(row.cells) > 1]
    width = max(map(len, rows), default=0)
    if width <= _WIDEST_LIST or not 2 < len(rows) <= 2 * width or any(map(names_both_ends, rows)):
        return
    parts = [cells[1] for cells in rows], [cell for cells in rows[:10] for cell in cells[2:]]
    if all(4 * sum(map(is_entry, part)) > 3 * len(part) for part in parts):
        raise grid.error_in_row(
            0,
            "this looks like a matrix, but is no full square of numbers; mend it, set matrix to"
            " true if its blanks are zeros, or to false if it is a list of links",
        )


def _find_square(grid: Grid, left: int, sided: bool, with_blanks: bool) -> _Square | None:
    rows = [row.cells[left:] for row in grid.sample]
    numeric = next((at for at, cells in enumerate(rows) if _are_entries(cells)), None)
    if numeric is None or not all(map(_are_entries, rows[numeric : numeric + 10])):
        return None
    size = max(map(len, rows[numeric:]))
    named = numeric > 0 and len(rows[numeric - 1]) >= size
    top, count = numeric - named, len(rows)
    size = len(rows[top]) if named else size
    if count == SAMPLE_ROWS and count <= top + size + 1:
        count = sum(1 for _ in islice(grid.rows(), top + size + 2))
    headed = count - top == size + 1
    fits = headed or (count - top == size and not named)
    labels = (cell for row in grid.sample[top:] for cell in row.cells[left - 1 : left])
    if sided and (headed or size < 3 or any(map(is_entry, labels))):
        return None
    full = (len(rows[top]) == size and all(rows[top])) or (with_blanks and not headed)
    return _Square(top, left, size, headed, sided) if fits and full and size > 1 else None


def _are_entries(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_entry, cells))


def _is_odd_for_a_list(rows: list[list[str]], square: _Square) -> bool:
    width, body = square.size, rows[square.headed :]
    if square.sided:
        return any(_ZERO(cell) for row in body for cell in row[1:])
    counting = [[str(number) for number in range(first, first + width)] for first in (0, 1)]
    if square.headed and _are_entries(rows[0]) and rows[0] not in counting:
        return False
    ids = r"\d+|NA" + f"|{WHOLE_FLOAT}" * (width == 2)
    odd_ids = not all(re.fullmatch(ids, cell) for row in body for cell in row[:2])
    zero_weights = any(_ZERO(cell) for row in body for cell in row[2:])
    two_nodes = width > 2 and {cell for row in body for cell in row} <= {"0", "1"}
    return odd_ids or zero_weights or two_nodes
