"""Tables as CSV that is safe to open in a spreadsheet, and as text for people."""

import cmath
import json
import os
from typing import Any

import pandas as pd

from ..core.csv_text import csv_column, csv_parts
from ..core.outputs import output_file
from ..core.wording import printable


def flat(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """Make the index the table's first column, unless it only counts the rows."""
    frame = pd.DataFrame(table)
    if isinstance(table, pd.DataFrame) and _index_only_counts_rows(frame):
        return frame
    names = [name or "" for name in frame.index.names]
    return frame.reset_index(names=names, allow_duplicates=True)


def _index_only_counts_rows(table: pd.DataFrame) -> bool:
    # pandas also makes a range of real labels: years, or the nodes 0, 1, 2 of a square table.
    index = table.index
    counts_from_zero = isinstance(index, pd.RangeIndex) and index.equals(pd.RangeIndex(len(index)))
    return counts_from_zero and index.name is None and not index.equals(table.columns)


def csv_bytes(table: pd.DataFrame | pd.Series, separator: str = ",") -> bytes:
    """Make the bytes that `write_csv` writes."""
    table = flat(table)
    columns = [csv_column(column) for _, column in table.items()]
    return b"".join(csv_parts(table.columns, columns, separator))


def json_bytes(table: pd.DataFrame) -> bytes:
    """Make a JSON list with one object for each row, at full precision. A missing value is null."""
    table = flat(table)
    names = [str(name) for name in table.columns]
    while names[0] in names[1:]:  # a node may be called `node`
        names[0] = "_" + names[0]
    columns = [column.astype(object).where(column.notna(), None) for _, column in table.items()]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    records = [dict(zip(names, row, strict=True)) for row in rows]
    return json.dumps(records, ensure_ascii=False).encode() + b"\n"


def write_bytes(content: bytes, path: str | os.PathLike[str]) -> None:
    """Write a file whole or not at all."""
    with output_file(path) as stream:
        stream.write(content)


def write_csv(table: pd.DataFrame | pd.Series, path: str | os.PathLike[str]) -> None:
    """Write a table as CSV in UTF-8, at full precision, whole or not at all.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.

    Parameters
    ----------
    table
        The table. Its index becomes the first column, unless it only counts the rows.
    path
        The file to write.

    Returns
    -------
    None

    Raises
    ------
    OSError
        If the file cannot be written.

    Examples
    --------
    >>> from pathlib import Path
    >>> scores = pd.Series({"a": 0.75, "=b": 0.25}, name="score").rename_axis("node")
    >>> write_csv(scores, "scores.csv")
    >>> Path("scores.csv").read_text().split()
    ['node,score', 'a,0.75', "'=b,0.25"]
    """
    write_bytes(csv_bytes(table), path)


def shown(value: Any) -> str:
    """Write a cell for people: six digits of a number, and nothing for a missing value."""
    if isinstance(value, float | complex):
        return "" if cmath.isnan(value) else f"{value:.6g}".replace("j", "i")
    return "" if value is None or value is pd.NA else printable(value)


def as_text(table: pd.DataFrame) -> str:
    """Align the columns for a terminal: numbers to the right, text to the left."""
    columns = []
    for name, column in flat(table).items():
        cells = [shown(name), *map(shown, column.tolist())]
        width = max(map(len, cells))
        pad = str.rjust if column.dtype.kind in "iufc" else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))
