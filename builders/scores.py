"""Files that hold a ranking or a list of cells, rather than links."""

import re
from typing import Unpack

import pandas as pd

from ..core import Graph, InputError
from .files import FilePath, read_file
from .graphs import graph_of_file
from .header import names_both_ends, plain_name
from .numbers import parse_weights
from .stored import is_stored
from .table import TableKeywords, TableOptions, open_grid

_LABEL_NAMES = ("node", "label", "name", "id", "cell", "cellname", "neuron", "rootid", "bodyid")


def read_scores_or_graph(
    path: FilePath, measure: str, *, directed: bool | None = None, **table: Unpack[TableKeywords]
) -> pd.Series | Graph:
    """The column `measure` or `score` of a table of nodes, or else the file's network."""
    file, options = read_file(path), TableOptions(**table)
    if is_stored(file) or file.is_workbook:
        return graph_of_file(file, options, directed)
    grid = open_grid(file, options)
    for at, (_, cells) in enumerate(grid.sample[:30]):
        names = [plain_name(cell) for cell in cells]
        column = next((names.index(name) for name in (measure, "score") if name in names), None)
        if column and names[0] in ("", *_LABEL_NAMES) and not names_both_ends(cells):
            labels, values = grid.columns(at + 1, len(names), [0, column])
            scores = parse_weights(
                values,
                lambda index, cause, at=at: grid.error_in_row(at + 1 + index, cause),
                decimal=options.decimal,
                separator=grid.separator,
            )
            # Our CSV puts an apostrophe before what a spreadsheet would take for a formula.
            index = labels.to_pandas().str.replace(re.compile(r"^'(?='*[-=+@])"), "", regex=True)
            return pd.Series(scores, index=index)
    return graph_of_file(file, options, directed)


def read_cells(path: FilePath) -> pd.DataFrame:
    """A table with a row a cell: its name first, then any attributes under a header."""
    file = read_file(path)
    rows = [row.cells for row in open_grid(file, TableOptions()).rows()]
    top = next((i for i, row in enumerate(rows[:30]) if plain_name(row[0]) in _LABEL_NAMES), None)
    if top is None:
        return pd.DataFrame(index=[row[0] for row in rows])
    names = rows[top]
    if len(set(names)) < len(names):
        raise InputError(f"{file.name}: two columns have the same name")
    records = [dict(zip(names, row, strict=False)) for row in rows[top + 1 :]]
    return pd.DataFrame(records, columns=names).set_index(names[0])
