"""The form of a list of links: which row is its header, and what its columns mean."""

import re
from collections.abc import Iterator
from functools import partial

from ...core import InputError
from ...core.graphs.columns import Columns, check_ends, choose_columns, distinct
from ...core.wording import plain_name
from .dialects import find_dialect
from .grid import Grid
from .header import (
    NUMERIC_NAME,
    Header,
    Rows,
    column,
    count_titles,
    counts_from_zero,
    header_of_links,
    mostly_numbers,
)
from .links import LinkTable
from .list_parser import parse_list
from .numbers import is_number
from .options import Column, TableOptions
from .reading import Fit, Reading

LIST = {"matrix": False, "adjacency": False}
_UNIX_TIME = re.compile(r"9\d{8}|1\d{9}(\d{3})?")
# Fewer rows than this, or smaller numbers, often rise by chance.
_FEWEST_TIMES = 5
_SMALLEST_LAST_TIME = 100
# From this many rows on, a pattern in a column is no chance.
_MANY_ROWS = 30
_CHOOSE_COLUMNS = "choose the source, target and weight columns, or switch weights off"


def offer_lists(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer the table as a list with a header, and as one without."""
    titles = count_titles(grid)
    first_row = Header(grid.sample[titles].cells, titles + 1, titles)
    bare = Header(None, titles, titles)
    found = header_of_links(grid, options.column_names)
    if found or grid.has_header or options.column_names:
        header, evidence = found or (first_row, "its columns have names")
        fits = (Fit.PLAUSIBLE, Fit.ON_REQUEST)
    elif evidence := _doubt_about_first_row(grid, titles):
        header = first_row
        fits = (Fit.PLAUSIBLE, Fit.PLAUSIBLE)
    else:
        header = first_row
        evidence = "the option header says that it has one"
        fits = (Fit.ON_REQUEST, Fit.PLAUSIBLE)

    # A header in a comment takes no row, so it holds whatever the option says of the first row.
    settings = LIST | {"header": True} if header.start else LIST
    parse = partial(read_list, grid, header, options)
    yield Reading("a list of links under a header", fits[0], settings, parse, evidence, titles)
    if grid.has_header or not header.start:
        return
    settings = LIST | {"header": False}
    parse = partial(read_list, grid, bare, options)
    if options.weight is True and options.source is None and _may_hold_times(grid, bare):
        evidence = "column 3 may hold times"
        yield Reading(
            "a list with weights", fits[1], settings | {"weight": 3}, parse, evidence, titles
        )
        yield Reading(
            "a list with times", fits[1], settings | {"weight": False}, parse, evidence, titles
        )
    else:
        evidence = "its first row is taken as a link"
        yield Reading("a list of links with no header", fits[1], settings, parse, evidence, titles)


def _doubt_about_first_row(grid: Grid, at: int) -> str:
    """Why the first row may be a header of unusual names, or nothing if it is like the others."""
    cells, *body = grid.sample_cells[at:]
    if not body or len(cells) < grid.width or find_dialect(grid.comments).name:
        return ""
    if cells[0] == cells[1]:
        return ""  # a loop; no header gives two columns one name
    if counts_from_zero(cells):
        return _doubt_about_column_numbers(grid, cells, body)
    numbers = [cell for cell in cells if is_number(cell)]
    if any(map(is_number, cells[:2])) or not all(map(NUMERIC_NAME.fullmatch, numbers)):
        return ""
    alike = {_outline(cell) for row in body for cell in row}
    if any(_outline(cell) != cell and _outline(cell) in alike for cell in cells[:2]):
        return ""  # `n1` above `n2` is a label
    if {cell.casefold() for cell in cells[:2]} & {c.casefold() for row in body for c in row}:
        return ""
    if any(number in row[2:] for number in numbers for row in body):
        return ""
    if any(grid.recurs(cell, at) for cell in cells[:2] if cell):
        return ""
    return f"{cells[0]!r} and {cells[1]!r} never occur again"


def _outline(label: str) -> str:
    return re.sub(r"\d+", "#", label)


def _doubt_about_column_numbers(grid: Grid, cells: list[str], body: Rows) -> str:
    """pandas writes `0,1` above unnamed columns, and many lists open with that link."""
    if grid.comments or grid.separator == " ":
        return ""
    is_only_repeat = body[0] == cells and len(set(map(tuple, body))) == len(body) > 2
    is_rich = len(body) >= _MANY_ROWS and len(set(column(body, 0))) < len(body)
    if is_only_repeat or (not grid.recurs("0", 0) and (is_rich or not grid.recurs("1", 0))):
        return "the first row counts from 0, as pandas names columns"
    return ""


def _may_hold_times(grid: Grid, header: Header) -> bool:
    cells = column(grid.sample_cells[header.start :], 2)
    if find_dialect(grid.comments).fixed_columns:
        return False
    return _rises(cells) or (len(cells) > 2 and all(map(_UNIX_TIME.fullmatch, cells)))


def _rises(cells: list[str]) -> bool:
    """Whether the cells grow as the times of a log do."""
    if len(cells) < _FEWEST_TIMES or not all(re.fullmatch(r"\d+(\.\d+)?", c) for c in cells):
        return False
    values = [float(cell) for cell in cells]
    if values != sorted(values) or values[0] == values[-1]:
        return False
    return values[-1] >= _SMALLEST_LAST_TIME or len(values) >= _MANY_ROWS


def read_list(grid: Grid, header: Header, options: TableOptions) -> LinkTable:
    """Give each column its role, by the options or by its name, and parse the list."""
    if (options.source is None) != (options.target is None):
        raise InputError("choose both the source and the target column, or neither")
    body = grid.sample_cells[header.start :]
    if len(body) > 2 and all(len(cells) == 1 for cells in grid.sample_cells):
        cause = "each row has one cell, and a link needs two; is the separator right?"
        raise grid.error_in_row(0, cause)
    width = len(header.names) if header.names else _width_without_names(grid, body, options)
    try:
        columns = _find_columns(header.names, width, body, options)
    except InputError as error:
        row = header.titles if header.names else min(header.start, len(grid.sample) - 1)
        raise grid.error_in_row(row, str(error)) from None
    return parse_list(grid, header, width, columns, options)


def _width_without_names(grid: Grid, body: Rows, options: TableOptions) -> int:
    """Later columns, which are not read, may be left out of some rows."""
    has_spare = grid.width > 3 or options.source is not None or options.weight is False
    return max([grid.width, *map(len, body)]) if grid.width > 2 and has_spare else grid.width


def _find_columns(
    names: list[str] | None, width: int, body: Rows, options: TableOptions
) -> Columns:
    place = partial(_place_of, names, width)
    ends = None
    if options.source is not None and options.target is not None:
        ends = (place(options.source), place(options.target))
    weight = options.weight if isinstance(options.weight, bool) else place(options.weight)
    kind = options.kind if isinstance(options.kind, bool) else place(options.kind)
    if names:
        return choose_columns(
            names, lambda at: mostly_numbers(column(body, at)), ends=ends, weight=weight, kind=kind
        )
    filled = [index for index in range(width) if not body or column(body, index)]
    if ends is None and _opens_with_times(body):
        raise InputError(f"column 1 may hold times, and the next two the nodes; {_CHOOSE_COLUMNS}")
    pair = ends or (filled[:2] if len(filled) > 1 else (0, 1))
    check_ends(pair, width)
    kind_column = None if isinstance(kind, bool) else kind
    others = [index for index in filled if index not in (*pair, kind_column)]
    weight_column = None if isinstance(weight, bool) else weight
    if weight is True and others and others[0] > max(pair):
        weight_column = _unnamed_weight(others[0], body)
    return distinct(Columns(pair[0], pair[1], weight_column, kind_column))


def _opens_with_times(body: Rows) -> bool:
    """Lists of contacts are written `t i j`: the nodes recur in the second and third columns."""
    first, second, third = (set(column(body, index)) for index in range(3))
    shared = len(second & third)
    is_mostly_shared = shared > max(_FEWEST_TIMES, len(third) / 4)
    return is_mostly_shared and first.isdisjoint(second | third) and _rises(column(body, 0))


def _unnamed_weight(index: int, body: Rows) -> int | None:
    cells = column(body, index)
    if set(cells) == {"{}"}:  # NetworkX's list of no attributes
        return None
    if not any(map(is_number, cells)) and not set(map(str.casefold, cells)) <= {"nan", "inf"}:
        raise InputError(f"column {index + 1} holds {cells[0]!r}, not a weight; {_CHOOSE_COLUMNS}")
    if len(cells) > 2 and all(map(_UNIX_TIME.fullmatch, cells)):
        raise InputError(f"column {index + 1} may hold times, not weights; {_CHOOSE_COLUMNS}")
    return index


def _place_of(names: list[str] | None, width: int, wanted: Column) -> int:
    if not isinstance(wanted, str):
        if not 1 <= wanted <= width:
            raise InputError(f"there is no column {wanted}; they count from 1 to {width}")
        return wanted - 1
    for key in (str, plain_name):
        matches = [place for place, name in enumerate(names or []) if key(name) == key(wanted)]
        if len(matches) == 1:
            return matches[0]
    raise InputError(f"there is not exactly one column {wanted!r} among {names}")
