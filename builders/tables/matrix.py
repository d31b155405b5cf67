"""Adjacency matrices with labelled rows and columns (row -> column)."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ...core.wording import counted
from .grid import Grid
from .header import names_both_ends
from .links import LinkTable
from .numbers import is_number, parse_weights

_MOST_MARGIN_ROWS, _MOST_MARGIN_COLUMNS = 12, 4
_NOTHING, _TRUE = {"", "0", "0.0", "False", "FALSE"}, {"True", "TRUE"}
_PLAIN_ENTRIES = _NOTHING | _TRUE


def is_entry(cell: str) -> bool:
    """Whether a matrix could hold it. What is missing counts, to be refused in its place."""
    return cell in _PLAIN_ENTRIES or is_number(cell) or cell.lower() in ("na", "nan", "inf")


def find_matrix(grid: Grid) -> tuple[int, int] | None:
    """The row of column labels and the column of row labels, if the grid is such a matrix."""
    rows = [row.cells for row in grid.sample]
    best, most = None, 1
    for top in range(min(len(rows) - 2, _MOST_MARGIN_ROWS)):
        if top and names_both_ends(rows[top - 1]) and len(rows[top - 1]) >= len(rows[top]):
            break  # these rows are links under their header
        for side in range(_MOST_MARGIN_COLUMNS):
            names = _column_labels(rows[top], rows[top + 1 :], side)
            labels = [cells[side] for cells in rows[top + 1 :] if cells[side : side + 1] > [""]]
            shared = set(map(_as_r_writes, names)) & set(map(_as_r_writes, labels))
            corner = rows[top][side] if side < len(rows[top]) else ""
            crossed = corner and len(names) > 3  # as `pandas.crosstab` writes
            if all(map(str.isdecimal, names)) and not (set(labels) <= set(names) or crossed):
                continue  # row numbers under pandas's column numbers
            if len(shared) <= most or 2 * len(shared) < len(labels):
                continue
            entries = [c for row in rows[top + 1 : top + 9] for c in row[side + 1 :][: len(names)]]
            numbers = sum(map(is_entry, entries))
            # An edge list of numbers can look like all of this, except in the corner.
            cornerless = len(names) == len(rows[top]) and names == labels[: len(names)]
            if 4 * numbers > 3 * len(entries) and (
                cornerless or not (is_number(corner) or corner in labels)
            ):
                best, most = (top, side), len(shared)
    return best


def _column_labels(top: list[str], below: list[list[str]], side: int) -> list[str]:
    """R, and blank-separated text, write no corner cell."""
    cornerless = side == 0 and top[0] == below[0][0] and len(below[0]) == len(top) + 1
    names = top if cornerless else top[side + 1 :]
    numbers = [str(n) for n in range(1, len(names) + 1)]
    # R calls a matrix's columns V1, V2, …; a list of links has no zeros, or more rows than columns.
    if names in ([mark + n for n in numbers] for mark in "VX") and side == 0 and below[0][0] == "1":
        square = len(below) <= len(names) > 2 and any("0" in row for row in below)
        return numbers if square else names
    if all(re.fullmatch(r"X\d+", name) for name in names) and all(
        row[0].isdecimal() for row in below
    ):
        return [name[1:] for name in names]  # R's names cannot open with a digit
    return names


def _as_r_writes(label: str) -> str:
    """A column `New.York`, or `new york`, belongs to the row `New York`."""
    return re.sub(r"\W", ".", label.casefold())


def read_matrix(grid: Grid, corner: tuple[int, int], decimal: str | None) -> LinkTable:
    """Nodes come in the order of the rows, then of the columns that have no row."""
    top, side = corner
    head = grid.sample[top]
    names = _column_labels(head.cells, [row.cells for row in grid.sample[top + 1 :]], side)
    if repeated := [name for name, count in Counter(names).items() if count > 1 and name]:
        raise grid.error(head.line, f"two columns are labelled {repeated[0]!r}")
    position: dict[str, int] = {}
    lines, sources, columns, entries = [], [], [], []
    for line, cells in islice(grid.rows(), top + 1, None):
        label, values = "".join(cells[side : side + 1]), cells[side + 1 :]
        if not label:
            # Labels may stand again below the matrix, and group titles in its margin.
            if any(map(is_number, values)) and values != names:
                raise grid.error(line, "the row has no label")
            continue
        if top and not (position or values or label in names) and head.cells[side]:
            continue  # pandas names the rows on a line of its own
        if label in position:
            raise grid.error(line, f"a second row is labelled {label!r}")
        if values[len(names) :] and not any(map(is_number, values[len(names) :])):
            values = values[: len(names)]  # its label again
        filled = [column for column, value in enumerate(values) if value not in _NOTHING]
        if any(column >= len(names) or not names[column] for column in filled):
            raise grid.error(line, "the row has a value in a column without a label")
        if len(values) < len(names) and values and grid.separator == " ":
            raise grid.error(
                line,
                f"{counted(len(values), 'value')}, where the matrix has"
                f" {counted(len(names), 'column')}",
            )
        sources += [len(position)] * len(filled)
        position[label] = len(position)
        lines.append(line)
        columns += filled
        entries += ["1" if values[column] in _TRUE else values[column] for column in filled]
    for label in position.keys() | names:
        if label.casefold() in ("total", "totals", "sum", "grand total") or (
            label == "All" == names[-1] == next(reversed(position))  # pandas's margins
        ):
            raise InputError(f"{grid.name}: {label!r} looks like a margin of sums; remove it")
    given = set(names)
    alone = [label for label in position if label not in given]
    unmatched = {key(label): label for key in (_as_r_writes, str.casefold) for label in alone}
    names = [n if n in position else unmatched.pop(n.casefold(), n) for n in names]
    places = np.array([position.setdefault(name, len(position)) if name else -1 for name in names])

    def error(index: int, cause: str) -> InputError:
        return grid.error(lines[sources[index]], f"under {names[columns[index]]!r}, {cause}")

    cells = pa.chunked_array([entries], pa.string())
    weights = parse_weights(cells, error, decimal=decimal, separator=grid.separator)
    labels = pd.Index(list(position), dtype="str")
    roles = {"source": "rows", "target": "columns"}
    return LinkTable(np.array(sources, int), places[columns], weights, labels, error, roles)
