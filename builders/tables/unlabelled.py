"""The form of a matrix that lacks labels, as NumPy, MATLAB and `to_csv(index=False)` write it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple, NoReturn

from .grid import SAMPLE_ROWS, Grid, Row
from .header import MOST_TITLE_ROWS, Rows, names_both_ends
from .links import WHOLE_FLOAT, LinkTable
from .matrix import MATRIX, mostly_entries
from .matrix_parser import Corner, is_entry, parse_matrix
from .numbers import is_number
from .options import TableOptions
from .reading import Fit, Reading, titles_above

_WIDEST_LIST = 4  # source, target, weight and time
_CHECKED_ROWS = 10
_is_zero = re.compile(r"[0.,]+(e.*)?").fullmatch


class _Square(NamedTuple):
    top: int  # its first row, below any titles; that is the header, if there is one
    left: int  # the first column of numbers
    size: int
    headed: bool
    sided: bool  # labels stand left of the numbers


class _Labelled(Grid):
    """A square with labels on both sides: those of its one labelled side, or else 0, 1, …"""

    def __init__(self, grid: Grid, square: _Square) -> None:
        self._grid = grid
        self._square = square
        self.name = grid.name
        self.unit = grid.unit
        self.separator = grid.separator

    def rows(self) -> Iterator[Row]:
        top, left, size, headed, sided = self._square
        labels = [str(number) for number in range(size)]
        if headed:
            labels = self._grid.sample[top].cells[left:]
        elif sided:
            rows = islice(self._grid.rows(), top, None)
            labels = ["".join(row.cells[left - 1 : left]) for row in rows]
        yield Row(self._grid.sample[top].line, ["", *labels])
        body = islice(self._grid.rows(), top + headed, None)
        for label, (line, cells) in zip(labels, body, strict=True):
            yield Row(line, [label, *cells[left:]])


def offer_squares(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer a square of numbers, with labels above it, left of it or nowhere."""
    form = "a matrix without labels"
    square = _find_square(grid, options)
    if square is None:
        fit = Fit.PLAUSIBLE if _is_nearly_square(grid) else Fit.ON_REQUEST
        evidence = "it looks like a matrix, but is no full square of numbers"
        yield Reading("a matrix with blanks", fit, MATRIX, partial(_refuse, grid), evidence)
        return
    rows = [cells[square.left :] for cells in grid.sample_cells[square.top :]]
    heads = {cells[0] for cells in grid.sample_cells}
    is_complete_graph = grid.is_named_adjacency_list and len(heads) == len(grid.sample)
    if names_both_ends(rows[0]) or is_complete_graph or ".smat" in grid.suffixes:
        fit = Fit.ON_REQUEST
    elif square.size + square.sided > _WIDEST_LIST:
        fit = Fit.CERTAIN
    else:
        fit = Fit.PLAUSIBLE if _is_odd_for_a_list(rows, square) else Fit.ON_REQUEST
    evidence = f"it has {square.size:,} rows of {square.size:,} numbers"
    yield Reading(form, fit, MATRIX, partial(_parse, grid, square, options), evidence, square.top)


def _parse(grid: Grid, square: _Square, options: TableOptions) -> LinkTable:
    links = parse_matrix(_Labelled(grid, square), Corner(0, 0), options)
    return links.setting_aside(*titles_above(grid, square.top))


def _refuse(grid: Grid) -> NoReturn:
    raise grid.error_in_row(0, "a matrix needs as many rows of numbers as it has columns")


def _is_nearly_square(grid: Grid) -> bool:
    """A matrix with a stray word, a blank or a lost row must not pass for a list of links."""
    rows = [cells for cells in grid.sample_cells if len(cells) > 1]
    width = max(map(len, rows), default=0)
    if width <= _WIDEST_LIST or not 2 < len(rows) <= 2 * width or any(map(names_both_ends, rows)):
        return False
    later = [cell for cells in rows[:_CHECKED_ROWS] for cell in cells[2:]]
    return mostly_entries([cells[1] for cells in rows]) and mostly_entries(later)


def _find_square(grid: Grid, options: TableOptions) -> _Square | None:
    filled = [cells for cells in grid.sample_cells[:MOST_TITLE_ROWS] if sum(map(bool, cells)) > 1]
    indent = min((cells.index(next(filter(None, cells))) for cells in filled), default=0)
    for left, sided in dict.fromkeys([(0, False), (indent, False), (indent + 1, True)]):
        square = _square_from(grid, left, sided, with_blanks=bool(options.matrix))
        if square and options.header in (None, square.headed):
            return square
    return None


def _square_from(grid: Grid, left: int, sided: bool, *, with_blanks: bool) -> _Square | None:
    rows = [cells[left:] for cells in grid.sample_cells]
    numeric = next((at for at, cells in enumerate(rows) if _are_entries(cells)), None)
    if numeric is None or not all(map(_are_entries, rows[numeric : numeric + _CHECKED_ROWS])):
        return None
    size = max(map(len, rows[numeric:]))
    named = numeric > 0 and len(rows[numeric - 1]) >= size
    top = numeric - named
    if named:
        size = len(rows[top])
    count = len(rows)
    if count == SAMPLE_ROWS and count <= top + size + 1:
        count = sum(1 for _ in islice(grid.rows(), top + size + 2))
    headed = count - top == size + 1
    fits = headed or (count - top == size and not named)
    labels = [cell for cells in grid.sample_cells[top:] for cell in cells[left - 1 : left]]
    if sided and (headed or size < 3 or not all(labels) or any(map(is_number, labels))):
        return None
    is_full = (len(rows[top]) == size and all(rows[top])) or (with_blanks and not headed)
    return _Square(top, left, size, headed, sided) if fits and is_full and size > 1 else None


def _are_entries(cells: list[str]) -> bool:
    # A row of nothing but letters, such as `X,x`, holds labels.
    return all(map(is_entry, cells)) and not all(cell in ("X", "x") for cell in cells)


def _is_odd_for_a_list(rows: Rows, square: _Square) -> bool:
    body = rows[square.headed :]
    if square.sided:
        return any(_is_zero(cell) for cells in body for cell in cells[1:])
    counting = [[str(number) for number in range(first, first + square.size)] for first in (0, 1)]
    if square.headed and _are_entries(rows[0]) and rows[0] not in counting:
        return False
    ids = [cell for cells in body for cell in cells[:2] if cell != "NA"]
    pattern = rf"\d+|{WHOLE_FLOAT}" if square.size == 2 else r"\d+"
    if not all(re.fullmatch(pattern, cell) for cell in ids):
        return True
    if square.size > 2:
        is_binary = {cell for cells in body for cell in cells} <= {"0", "1"}
        is_symmetric = [list(cells) for cells in zip(*body, strict=False)] == body
        if is_binary or is_symmetric or any(_is_zero(c) for cells in body for c in cells[2:]):
            return True
    # So few links make a network only if their ids are the first few, or recur.
    nodes = set(map(float, ids))
    are_first_few = max(nodes, default=0) <= square.size + 1
    return not (square.headed or are_first_few or len(nodes) <= square.size)
