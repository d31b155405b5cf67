"""Tables as CSV that is safe to open in a spreadsheet, and as text for people."""

import io
import json
import os
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

from ..core.graphs.labels import guard_formulas
from ..core.outputs import output_file
from ..core.wording import printable

compute: Any = pyarrow.compute


def flat(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """The table with its index as a first column, unless that only counts the rows."""
    is_series, table = isinstance(table, pd.Series), pd.DataFrame(table)
    index = table.index
    # pandas also makes a range of labels such as years, or nodes 0, 1, 2.
    counts = isinstance(index, pd.RangeIndex) and index.equals(pd.RangeIndex(len(index)))
    if counts and index.name is None and not (is_series or index.equals(table.columns)):
        return table
    return table.reset_index(
        names=[name or "" for name in table.index.names], allow_duplicates=True
    )


def csv_bytes(table: pd.DataFrame | pd.Series, separator: str = ",") -> bytes:
    """UTF-8 CSV at full precision. Text that opens like a formula gets an apostrophe in front."""
    table = flat(table)
    header = [_cells(pd.Series([name], dtype=object)) for name in table.columns]
    return _lines(header, separator) + _lines([_cells(c) for _, c in table.items()], separator)


def _cells(column: pd.Series) -> Any:
    if column.dtype.kind in "iufb":
        return pa.array(column)
    return pa.array(guard_formulas(column.astype("str")))


def _lines(columns: list[Any], separator: str) -> bytes:
    table = pa.table(columns, names=[str(number) for number in range(len(columns))])
    texts = [column for column in columns if pa.types.is_large_string(column.type)]
    # A semicolon or a tab separates cells in some spreadsheets, so it is quoted too.
    special = any(
        compute.any(compute.match_substring_regex(t, '[",;\t\r\n]')).as_py() for t in texts
    )
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style="needed" if special else "none"
    )
    stream = io.BytesIO()
    pyarrow.csv.write_csv(table, stream, options)
    return stream.getvalue()


def json_bytes(table: pd.DataFrame) -> bytes:
    """A JSON list with an object a row, at full precision. A missing value is null."""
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
    """Write `csv_bytes(table)` atomically."""
    write_bytes(csv_bytes(table), path)


def shown(value: Any) -> str:
    """A cell as people read it."""
    if isinstance(value, float | complex):
        return "" if value != value else f"{value:.6g}".replace("j", "i")
    return "" if value is None or value is pd.NA else printable(value)


def as_text(table: pd.DataFrame) -> str:
    """Aligned columns for a terminal: numbers to the right, text to the left."""
    columns = []
    for name, column in flat(table).items():
        cells = [shown(name), *map(shown, column.tolist())]
        width, pad = max(map(len, cells)), str.rjust if column.dtype.kind in "iufc" else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))
