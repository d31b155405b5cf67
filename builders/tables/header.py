"""The one finder of headers, for lists of links and for tables of nodes alike."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from ...core.graphs.columns import END_NAMES, KIND_NAMES, WEIGHT_NAMES, find_ends
from ...core.wording import plain_name
from .grid import Grid
from .numbers import is_number

MOST_TITLE_ROWS = 30
_MISSING_WORDS = {"na", "nan", "null", "none"}
_KNOWN_NAMES = {name for name in chain(*END_NAMES, WEIGHT_NAMES, KIND_NAMES) if len(name) > 1}
# pandas calls a column of counts `0`, and columns may be named for years.
NUMERIC_NAME = re.compile(r"0|(19|20)\d\d")

Rows = Sequence[list[str]]
# Given a row and the rows below it, this returns the columns' names if that row is a header.
HeaderTest = Callable[[list[str], Rows], list[str] | None]


@dataclass(frozen=True)
class Header:
    """The columns' names, if there are any, and the row at which the data start."""

    names: list[str] | None
    start: int
    titles: int  # how many rows stand above both


def find_header(grid: Grid, test: HeaderTest, *, in_comment: bool = False) -> Header | None:
    """The first of the top rows that passes the test; or, if asked, the last opening comment."""
    rows = grid.sample_cells
    if in_comment:
        cells = grid.split(grid.comments[-1].lstrip("#% \t")) if grid.comments else []
        names = test(cells, rows) if len(cells) == grid.width else None
        return Header(names, 0, 0) if names else None
    for at, cells in enumerate(rows[:MOST_TITLE_ROWS]):
        if names := test(cells, rows[at + 1 :]):
            return Header(names, at + 1, at)
    return None


def naming(*groups: Sequence[str]) -> HeaderTest:
    """Test for a row that holds one name of each group, whatever its case and punctuation."""

    def test(cells: list[str], _: Rows) -> list[str] | None:
        keys = set(map(plain_name, cells))
        return cells if all(keys & set(map(plain_name, group)) for group in groups) else None

    return test


def names_both_ends(cells: Sequence[str]) -> bool:
    return find_ends(cells) is not None


def column(rows: Rows, index: int) -> list[str]:
    """The filled cells of a column."""
    return [cells[index] for cells in rows if len(cells) > index and cells[index]]


def mostly_numbers(cells: Sequence[str]) -> bool:
    return sum(map(is_number, cells)) > len(cells) / 2


def header_of_links(grid: Grid, chosen: Sequence[str]) -> tuple[Header, str] | None:
    """The header of a list of links, if one shows itself, and the evidence for it."""
    if chosen:
        test = naming(*([name] for name in chosen))
        header = find_header(grid, test) or find_header(grid, test, in_comment=True)
        return (header, "its header holds the chosen names") if header else None
    for test, evidence in _TESTS:
        header = find_header(grid, lambda cells, body, test=test: test(cells, body, grid.width))
        if header and (header.titles == 0 or test in _BELOW_TITLES) and _stands_apart(grid, header):
            return header, evidence
    header = find_header(
        grid, lambda cells, _: cells if names_both_ends(cells) else None, in_comment=True
    )
    return (header, "its last opening comment names the columns") if header else None


def _stands_apart(grid: Grid, header: Header) -> bool:
    """Whether the header and its titles are no links: their words are not labels further down."""
    rows = grid.sample_cells
    if any(len(cells) > 1 and all(map(is_number, cells)) for cells in rows[: header.titles]):
        return False
    words = {cell for cells in rows[: header.start] for cell in cells if not is_number(cell)}
    body = (cells for cells in rows[header.start :] if cells != rows[header.titles])
    return (words - {""}).isdisjoint(chain.from_iterable(body))


def _pandas_numbers(cells: list[str], body: Rows, width: int) -> list[str] | None:
    if len(cells) == width == 3 and not any(cells[:2]):  # a stacked matrix
        return ["source", "target", "weight"]
    if not (body and counts_from_zero(cells[1:] if cells[0] == "" else cells)):
        return None
    over_words = not any(is_number(cell) for row in body for cell in row[:2])
    return cells if cells[0] == "" or over_words else None


def counts_from_zero(cells: list[str]) -> bool:
    return len(cells) > 1 and all(cell == str(place) for place, cell in enumerate(cells))


def _r_row_numbers(cells: list[str], body: Rows, width: int) -> list[str] | None:
    is_short = len(cells) == width - 1 > 1 and not any(map(is_number, cells))
    numbered = is_short and all(row[0] == str(number) for number, row in enumerate(body, 1))
    return ["", *cells] if body and numbered else None


def _usual_names(cells: list[str], body: Rows, width: int) -> list[str] | None:
    ends = find_ends(cells)
    if any(is_number(cell) and not (ends and NUMERIC_NAME.fullmatch(cell)) for cell in cells):
        return None
    if ends is None:
        known = sum(plain_name(cell) in _KNOWN_NAMES for cell in cells)
        return cells if len(cells) == width and known > 1 else None
    if body and (len(cells) < width - 1 or names_both_ends(body[0])):
        return None  # a title such as "from A to B"
    if stem := re.fullmatch(r"(.*\D)[12]", cells[ends[0]]):
        sibling = re.compile(rf"{re.escape(stem[1])}\d+")
        if any(sibling.fullmatch(cell) for row in body if row != cells for cell in row):
            return None  # `node1,node2` above `node3,node4` is a link
    return cells


def _words_over_numbers(cells: list[str], body: Rows, width: int) -> list[str] | None:
    words = [cell for cell in cells if cell]
    if len(words) < 2 or not body or not width <= len(cells) <= max(map(len, body)):
        return None
    if any(is_number(word) or word.casefold() in _MISSING_WORDS for word in words):
        return None
    if not any(map(is_number, body[0])):
        return None
    numeric = [mostly_numbers(column(body, index)) for index, cell in enumerate(cells) if cell]
    return cells if all(numeric) or any(numeric[2:]) else None


_TESTS = (
    (_r_row_numbers, "its header lacks a name above the row numbers, as R writes it"),
    (_pandas_numbers, "its header is one that pandas writes by default"),
    (_usual_names, "its header has usual names"),
    (_words_over_numbers, "its header is a row of words above numbers"),
)
_BELOW_TITLES = (_usual_names, _words_over_numbers)


def count_titles(grid: Grid) -> int:
    """How many rows at the top are prose. Anything less clear stays, to be judged as a link."""
    rows = grid.sample
    for at, (line, cells) in enumerate(rows[:MOST_TITLE_ROWS]):
        body = [row.cells for row in rows[at + 1 :] if len(row.cells) == grid.width]
        if len(cells) == grid.width or not body or is_number(cells[0]):
            return at
        stands_alone = len(cells) == 1 and (" " in cells[0] or rows[at + 1].line > line + 1)
        over_numbers = all(is_number(row[0]) for row in body)
        is_prose = stands_alone or over_numbers or len(cells) > grid.width + 1
        if not is_prose or set(chain(*body)) & set(" ".join(cells).split()[:2]):
            return at
    return 0
