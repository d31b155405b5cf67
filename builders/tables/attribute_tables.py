"""A table with a row for each node, and a column for each of its attributes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import InputError
from ...core.graphs.alignment import NoMatch
from ...core.graphs.labels import locate, unguard_formulas
from ...core.wording import plain_name
from ..io.files import File
from .grid import Grid
from .header import MOST_TITLE_ROWS
from .numbers import decimal_mark, is_number, read_number
from .options import TableOptions
from .sheets import read_sheets
from .table import open_grid

LABEL_NAMES = ("node", "label", "name", "id", "cell", "cellname", "neuron", "rootid", "bodyid")

# These stand for a missing number. Among words they are words: NA is also Namibia.
_NO_NUMBER = ("", "na", "n/a", "nan", "null", "none", "#n/a")
# Digits with a zero in front are a code, and more than 18 of them fit in no integer.
_CODE = re.compile(r"0\d+|[-+]?\d{19,}")
_WHOLE_NUMBER = re.compile(r"[-+]?\d+")
_SHOWN_LABELS = 3


@dataclass(frozen=True, eq=False)
class AttributeTable:
    """The rows that belong to nodes, by label; the column of labels; and the rows left over."""

    rows: pd.DataFrame
    label_column: str
    unmatched_rows: int


def read_attribute_table(file: File, nodes: pd.Index, encoding: str = "utf-8") -> AttributeTable:
    """Read the attributes of `nodes`. Of a workbook, the sheet that names most of them is read."""
    if file.is_workbook:
        grids = read_sheets(file)
    else:
        grids = [open_grid(file, TableOptions(encoding=encoding))]
    grids = [grid for grid in grids if any(len(cells) > 1 for cells in grid.sample_cells)]
    if not grids:
        raise InputError(f"{file.name}: it needs a column of nodes, and one for each attribute")
    found = [table for grid in grids if (table := _read_grid(grid, nodes))]
    if not found:
        raise NoMatch(
            f"{file.name}: none of its rows names a node; one of them begins"
            f" {grids[0].sample_cells[-1][:_SHOWN_LABELS]}, and the nodes begin"
            f" {nodes[:_SHOWN_LABELS].tolist()}"
        )
    return max(found, key=lambda table: len(table.rows))


def _read_grid(grid: Grid, nodes: pd.Index) -> AttributeTable | None:
    start = _first_row(grid, nodes)
    first, *body = grid.sample_cells[start:]
    width = max(map(len, [first, *body]))
    columns = [
        pd.Series(cells.to_pandas(), dtype="str").fillna("")
        for cells in grid.columns(start, width, range(width))
    ]
    names = [column.iloc[0] for column in columns]
    if len(first) == width - 1 and all(len(cells) == width for cells in body):
        names = ["", *first]  # R writes no name above the names of the rows.

    places = [_places_among(nodes, column) for column in columns]
    key = _label_column(names, columns, places)
    if key is None:
        return None
    is_named = grid.has_header or plain_name(names[key]) in ("", *LABEL_NAMES)
    has_header = is_named or places[key][0] < 0
    if not has_header:
        names = [f"column {number}" for number in range(1, width + 1)]

    is_row = np.arange(len(columns[key])) >= has_header
    is_node = is_row & (places[key] >= 0)
    cells = _named_columns(grid, names, columns, key)[is_node]
    is_new = ~cells.assign(**{"": places[key][is_node]}).duplicated().to_numpy()
    cells = cells[is_new]
    labels = nodes[places[key][is_node][is_new]]
    if labels.has_duplicates:
        repeat = int(labels.duplicated().argmax())
        cause = f"node {labels.tolist()[repeat]!r} is listed again, with other values"
        raise grid.error_in_row(start + cells.index.tolist()[repeat], cause)
    typed = pd.DataFrame({name: _typed(column, grid.separator) for name, column in cells.items()})
    return AttributeTable(typed.set_axis(labels), names[key], int((is_row & ~is_node).sum()))


def _places_among(nodes: pd.Index, cells: pd.Series) -> np.ndarray:
    """The node that each cell names, or -1. An apostrophe that guards a formula is ignored."""
    codes, texts = pd.factorize(cells)
    texts = pd.Index(texts)
    places = locate(nodes, texts)
    return np.where(places >= 0, places, locate(nodes, unguard_formulas(texts)))[codes]


def _first_row(grid: Grid, nodes: pd.Index) -> int:
    """The number of the header, or of the first node's row. Titles above it have fewer cells."""
    for number, cells in enumerate(grid.sample_cells[:MOST_TITLE_ROWS]):
        is_wide = len(cells) >= max(grid.width - 1, 2)
        if is_wide or (locate(nodes, pd.Index(cells[:1])) >= 0).any():
            return number + 1 if _spans_header(grid, number, nodes) else number
    return 0


def _spans_header(grid: Grid, number: int, nodes: pd.Index) -> bool:
    """Whether the row holds merged cells, which stand over several columns of the real header."""
    upper, lower, *_ = [*grid.sample_cells[number : number + 2], []]
    has_gaps = "" in upper[1:] or len(upper) < len(lower)
    if not has_gaps or (locate(nodes, pd.Index(upper + lower)) >= 0).any():
        return False
    return bool(lower) and plain_name(lower[0]) in LABEL_NAMES


def _label_column(
    names: list[str], columns: list[pd.Series], places: list[np.ndarray]
) -> int | None:
    """The column that names the most nodes. A usual name counts double, and row numbers last."""
    counts = [len(np.unique(found[found >= 0])) for found in places]
    naming = [column for column, count in enumerate(counts) if count]

    def merit(column: int) -> tuple[bool, int]:
        is_usual = plain_name(names[column]) in LABEL_NAMES
        holds_data = not _numbers_rows(names[column], columns[column])
        return holds_data, counts[column] * (2 if is_usual else 1)

    best = max(naming, key=merit, default=None)
    # Unnamed ids 0, 1, 2, … look like row numbers, and an attribute may match a few by chance.
    if best is not None and 2 * counts[best] < max(counts):
        is_usual = plain_name(names[best]) in LABEL_NAMES
        return best if is_usual else int(np.argmax(counts))
    return best


def _numbers_rows(name: str, cells: pd.Series) -> bool:
    """Whether this is the unnamed column in which pandas or R number the rows."""
    return not name and bool(cells.iloc[1:].str.isdecimal().all())


def _named_columns(
    grid: Grid, names: list[str], columns: list[pd.Series], key: int
) -> pd.DataFrame:
    """The columns of attributes: all but the labels, the row numbers and the empty ones."""
    named = {}
    for place, (name, cells) in enumerate(zip(names, columns, strict=True)):
        is_filler = _numbers_rows(name, cells) if place == 0 else not name and (cells == "").all()
        if place == key or is_filler:
            continue
        if name in named:
            raise InputError(f"{grid.name}: two columns are named {name!r}; rename one")
        named[name or f"column {place + 1}"] = cells
    if not named:
        raise InputError(f"{grid.name}: it has no column of attributes beside the nodes")
    return pd.DataFrame(named)


def _typed(cells: pd.Series, separator: str) -> pd.Series:
    """The cells as numbers if all of them surely are, and else as text. Blank ones are missing."""
    texts = [text for text in cells.unique().tolist() if text.casefold() not in _NO_NUMBER]
    as_text = cells.where(cells != "")
    if not texts or not all(is_number(text) and not _CODE.fullmatch(text) for text in texts):
        return as_text
    if all(_WHOLE_NUMBER.fullmatch(text) for text in texts):
        # This type has missing values, and unlike a float it rounds no long id.
        return cells.where(cells.isin(texts)).str.removeprefix("+").astype("Int64")
    # If nothing shows whether the comma in 1,200 is a decimal mark, the cells stay text.
    # Semicolons suggest a locale in which 1.200 is as unclear.
    unclear = ",." if separator == ";" else ","
    mark = decimal_mark(texts)
    if mark is None and any(set(unclear) & set(text) for text in texts):
        return as_text
    numbers = {text: read_number(text, mark or ".") for text in texts}
    return as_text if None in numbers.values() else cells.map(numbers).astype(float)
