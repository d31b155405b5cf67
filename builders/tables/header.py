"""Finds where a table's links begin, and what its columns mean."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from ...core import InputError
from ...core.graphs.columns import (
    END_NAMES,
    KIND_NAMES,
    WEIGHT_NAMES,
    Columns,
    check_ends,
    choose_columns,
    distinct,
    find_ends,
)
from ...core.wording import plain_name
from .grid import Grid, Row
from .numbers import is_number
from .options import Column

_MISSING_WORDS = {"na", "nan", "null", "none"}
_KNOWN_NAMES = {name for name in chain(*END_NAMES, WEIGHT_NAMES, KIND_NAMES) if len(name) > 1}
_MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class Shape:
    """Where the links are. Columns count from 0, and `start` counts rows as a Grid yields them."""

    start: int
    width: int
    names: list[str] | None
    source: int
    target: int
    weight: int | None
    kind: int | None


def names_both_ends(cells: Sequence[str]) -> bool:
    return find_ends(cells) is not None


def find_shape(
    grid: Grid,
    *,
    first: int,
    header: bool | None,
    source: Column | None,
    target: Column | None,
    weight: Column | bool,
    kind: Column | bool,
) -> Shape:
    """Judge the rows from number `first` on. What is ambiguous raises, naming the option."""
    rows = grid.sample[first:]
    if (source is None) != (target is None):
        raise InputError("choose both the source and the target column, or neither")
    if not rows and not first:
        raise InputError(f"{grid.name}: the file holds no links")
    chosen = [each for each in (source, target, weight, kind) if isinstance(each, str)]
    widths = Counter(len(row.cells) for row in rows[::-1] if len(row.cells) > 1)
    width = widths.most_common(1)[0][0] if widths else 2
    default = _default_header(rows, width) if header is not False else None
    at = 0 if default else None if header is False else _find_header(rows, width, chosen, header)
    if default:
        start, names = 1, default
    elif at is not None:
        start, names = at + 1, rows[at].cells
    else:
        start, names = _skip_titles(rows, width), _commented_header(grid, width)
    body = [row.cells for row in rows[start:]]
    if names:
        width = len(names)
    elif width > 2 and (source is not None or weight is False or width > 3):
        width = max(width, *map(len, body))  # later columns, which are not read, may be left out
    line = rows[start - (at is not None)].line if rows[start - (at is not None) :] else 1

    def find(column: Column) -> int:
        return _find_column(grid, line, names, width, column)

    ends = None if source is None or target is None else (find(source), find(target))
    weight_choice = weight if isinstance(weight, bool) else find(weight)
    kind_choice = kind if isinstance(kind, bool) else find(kind)
    try:
        if names:
            columns = _named_columns(names, body, ends, weight_choice, kind_choice)
        else:
            columns = _unnamed_columns(width, body, ends, weight_choice, kind_choice)
    except InputError as error:
        raise grid.error(line, str(error)) from None
    return Shape(first + start, width, names, *columns)


def _column(body: Sequence[list[str]], index: int) -> list[str]:
    return [cells[index] for cells in body if len(cells) > index and cells[index]]


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells)


def _named_columns(
    names: list[str],
    body: list[list[str]],
    ends: tuple[int, int] | None,
    weight: int | bool,
    kind: int | bool,
) -> Columns:
    has_empty_corner = ends is None and not names_both_ends(names) and not plain_name(names[0])
    if has_empty_corner and (first := _column(body, 0)) and not _mostly_numbers(first):
        raise InputError("this looks like a matrix, but its rows and columns differ in labels")

    def holds_numbers(index: int) -> bool:
        return _mostly_numbers(_column(body, index))

    return choose_columns(names, holds_numbers, ends=ends, weight=weight, kind=kind)


def _unnamed_columns(
    width: int,
    body: list[list[str]],
    ends: Sequence[int] | None,
    weight: int | bool,
    kind: int | bool,
) -> Columns:
    filled = [index for index in range(width) if not body or _column(body, index)]
    ends = ends or (filled[:2] if len(filled) > 1 else (0, 1))
    check_ends(ends, width)
    kind_column = None if isinstance(kind, bool) else kind
    if weight is True:
        others = [index for index in filled if index not in (*ends, kind_column)]
        weight_column = _unnamed_weight(ends, others, body)
    else:
        weight_column = None if weight is False else weight
    return distinct(Columns(ends[0], ends[1], weight_column, kind_column))


def _default_header(rows: list[Row], width: int) -> list[str] | None:
    """pandas names columns 0, 1, …; R writes no name above its row numbers."""
    if len(rows) < 2:
        return None
    cells, body = rows[0].cells, [row.cells for row in rows[1:]]
    numbered = [row[0] for row in body] == [str(n) for n in range(1, len(body) + 1)]
    if len(cells) == width - 1 > 1 and numbered and not any(map(is_number, cells)):
        return ["", *cells]
    if len(cells) == width == 3 and not any(cells[:2]):  # a stacked matrix
        return ["source", "target", "weight"]
    named = cells[1:] if cells[0] == "" else cells
    counting = len(named) > 1 and named == [str(n) for n in range(len(named))]
    over_words = not any(is_number(cell) for row in body for cell in row[:2])
    return cells if counting and (cells[0] == "" or over_words) else None


def _find_header(rows: list[Row], width: int, chosen: list[str], header: bool | None) -> int | None:
    """The first row of names. It, and the titles above it, share no label with the rows below."""
    for test in (_has_known_names, _stands_over_numbers):
        for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
            if chosen and {plain_name(name) for name in chosen} <= set(map(plain_name, cells)):
                return at
            body = [row.cells for row in rows[at + 1 :] if row.cells != cells]
            if chosen or not test(cells, body, width):
                continue
            above = {cell for row in rows[: at + 1] for cell in row.cells if not is_number(cell)}
            is_link = any(_is_all_numbers(row.cells) and len(row.cells) > 1 for row in rows[:at])
            if not is_link and (header or not (above - {""}) & {c for row in body for c in row}):
                return at
    if header or chosen:
        return _skip_titles(rows, width)
    return None


def _has_known_names(cells: list[str], body: list[list[str]], width: int) -> bool:
    ends = find_ends(cells)
    # pandas calls a column of counts `0`, and columns may be named for years.
    if any(
        is_number(cell) and not (ends and re.fullmatch(r"0|(19|20)\d\d", cell)) for cell in cells
    ):
        return False
    if ends is None:
        return len(cells) == width and sum(plain_name(cell) in _KNOWN_NAMES for cell in cells) > 1
    if len(body) and (len(cells) < width - 1 or names_both_ends(body[0])):
        return False  # a title such as "from A to B"
    # `node1,node2` above `node3,node4` is a link.
    stem = re.fullmatch(r"(.*\D)[12]", cells[ends[0]])
    return not (
        stem
        and any(re.fullmatch(rf"{re.escape(stem[1])}\d+", cell) for row in body for cell in row)
    )


def _stands_over_numbers(cells: list[str], body: list[list[str]], width: int) -> bool:
    words = [cell for cell in cells if cell]
    if len(cells) < width or len(words) < 2 or not body or not any(map(is_number, body[0])):
        return False
    if any(is_number(word) or word.casefold() in _MISSING_WORDS for word in words):
        return False
    if len(cells) > max(map(len, body)):
        return False
    columns = [_column(body, index) for index, cell in enumerate(cells) if cell]
    numeric = [bool(column) and _mostly_numbers(column) for column in columns]
    return all(numeric) or any(numeric[2:])


def _is_all_numbers(cells: list[str]) -> bool:
    return all(is_number(cell) for cell in cells if cell)


def _skip_titles(rows: list[Row], width: int) -> int:
    """How many rows at the top are prose. Anything less clear stays, to be judged as a link."""
    for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        body = [row.cells for row in rows[at + 1 :] if len(row.cells) == width]
        if len(cells) == width or not body or is_number(cells[0]):
            return at
        in_one_cell = len(cells) == 1 and len(cells[0].split()) > 1
        apart = rows[at + 1].line > rows[at].line + 1 and len(cells) == 1
        prose = in_one_cell or apart or all(is_number(row[0]) for row in body)
        labels = {cell for row in body for cell in row}
        if not (prose or len(cells) > width + 1) or labels & set(" ".join(cells).split()[:2]):
            return at
    return 0


def _commented_header(grid: Grid, width: int) -> list[str] | None:
    """The names in a last comment such as `# target source time`."""
    cells = grid.split(grid.comments[-1].lstrip("#% \t")) if grid.comments else []
    return cells if len(cells) == width and names_both_ends(cells) else None


def _find_column(grid: Grid, line: int, names: list[str] | None, width: int, column: Column) -> int:
    if not isinstance(column, str):
        if not 1 <= column <= width:
            raise grid.error(line, f"there is no column {column}; they count from 1 to {width}")
        return column - 1
    for same in (str, plain_name):
        matches = [i for i, name in enumerate(names or []) if same(name) == same(column)]
        if len(matches) == 1:
            return matches[0]
    raise grid.error(line, f"there is not exactly one column {column!r} among {names}")


def _unnamed_weight(ends: Sequence[int], others: list[int], body: list[list[str]]) -> int | None:
    if not others or others[0] < max(ends):
        return None
    cells = _column(body, others[0])
    advice = "choose the source, target and weight columns, or switch weights off"
    if set(cells) == {"{}"}:  # NetworkX's list of no attributes
        return None
    if not any(map(is_number, cells)) and not set(map(str.casefold, cells)) <= {"nan", "inf"}:
        raise InputError(f"column {others[0] + 1} holds {cells[0]!r}, not a weight; {advice}")
    if len(cells) > 2 and all(re.fullmatch(r"9\d{8}|1\d{9}(\d{3})?", cell) for cell in cells):
        raise InputError(f"column {others[0] + 1} may hold times, not weights; {advice}")
    return others[0]
