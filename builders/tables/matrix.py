"""The form of a matrix with labelled rows and columns: finds the corner where the labels meet."""

from collections.abc import Iterator, Sequence
from functools import partial

from .grid import Grid
from .header import Rows, column, names_both_ends
from .matrix_parser import Corner, as_r_writes, column_labels, is_entry, parse_matrix
from .numbers import is_number
from .options import TableOptions
from .reading import Fit, Reading

MATRIX = {"matrix": True, "adjacency": False}
_MOST_ROWS_ABOVE = 12
_MOST_COLUMNS_LEFT = 4
_CHECKED_ROWS = 8
_SHARE_OF_ENTRIES = 0.75  # a few stray words are faults in a matrix, and make no list of it
_WIDEST_LIST = 3  # columns of numbers beside one of words


def offer_matrices(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer a matrix whose rows and columns share labels, or else one whose labels differ."""
    evidence = "the labels of its columns recur beside its rows"
    corner = find_corner(grid)
    if corner is None:
        evidence = "a block of numbers has labels above it and beside it"
        corner = _corner_of_block(grid, is_asked_for=bool(options.asked("matrix")))
    if corner is not None:
        parse = partial(parse_matrix, grid, corner, options)
        yield Reading("a labelled matrix", Fit.CERTAIN, MATRIX | {"header": True}, parse, evidence)


def mostly_entries(cells: Sequence[str]) -> bool:
    return sum(map(is_entry, cells)) > _SHARE_OF_ENTRIES * len(cells)


def _possible_corners(rows: Rows) -> Iterator[Corner]:
    for top in range(min(len(rows) - 2, _MOST_ROWS_ABOVE)):
        if top and names_both_ends(rows[top - 1]) and len(rows[top - 1]) >= len(rows[top]):
            return  # these rows are links under their header
        yield from (Corner(top, side) for side in range(_MOST_COLUMNS_LEFT))


def find_corner(grid: Grid) -> Corner | None:
    """The corner at which the most labels of the columns are also those of the rows."""
    rows = grid.sample_cells
    shared = {corner: _count_shared(rows, corner) for corner in _possible_corners(rows)}
    return max(
        (corner for corner in shared if shared[corner] > 1), key=shared.__getitem__, default=None
    )


def _count_shared(rows: Rows, corner: Corner) -> int:
    """How many labels the rows and the columns share, or 0 if this is no corner of a matrix."""
    head, *body = rows[corner.top :]
    names = column_labels(head, body, corner.side)
    labels = column(body, corner.side)
    in_corner = "".join(head[corner.side : corner.side + 1])
    is_crosstab = in_corner and len(names) > _WIDEST_LIST
    if all(map(str.isdecimal, names)) and not (set(labels) <= set(names) or is_crosstab):
        return 0  # row numbers under pandas's column numbers
    shared = set(map(as_r_writes, names)) & set(map(as_r_writes, labels))
    if len(shared) < len(labels) / 2:
        return 0
    # Further columns, which are no nodes, may hold words.
    places = [at for at, name in enumerate(names, corner.side + 1) if as_r_writes(name) in shared]
    entries = ["".join(cells[at : at + 1]) for cells in body[:_CHECKED_ROWS] for at in places]
    # A list of links between numbers can look like all of this, except in the corner.
    is_cornerless = len(names) == len(head) and names == labels[: len(names)]
    is_link = not is_cornerless and (is_number(in_corner) or in_corner in labels)
    return len(shared) if mostly_entries(entries) and not is_link else 0


def _corner_of_block(grid: Grid, *, is_asked_for: bool) -> Corner | None:
    """The corner of a block of numbers, each of whose rows has a word of its own beside it."""
    rows = grid.sample_cells
    for corner in _possible_corners(rows):
        head, *body = rows[corner.top :]
        if names_both_ends(head):
            return None
        names = head[corner.side + 1 :]
        body = [cells[corner.side :] for cells in body if len(cells) > corner.side + 1]
        if (
            len(names) < 2
            or len(body) < 2
            or not all(names)
            or max(map(len, body)) > len(names) + 1
        ):
            continue
        labels = column(body, 0)
        has_empty_corner = not head[corner.side]
        if any(map(is_number, labels)) and not (is_asked_for and has_empty_corner):
            continue
        is_header = has_empty_corner or not any(map(is_entry, names))
        is_wide = has_empty_corner or is_asked_for or len(names) > _WIDEST_LIST
        entries = [cell for cells in body[:_CHECKED_ROWS] for cell in cells[1:]]
        is_block = mostly_entries(entries) and all(is_entry(cells[1]) for cells in body)
        # Further right, a column of words may be the targets of a list.
        is_leftmost = has_empty_corner or corner.side == 0 or is_asked_for
        if is_header and is_wide and is_block and is_leftmost and len(set(labels)) == len(body):
            return corner
    return None
