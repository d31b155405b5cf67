"""The one way in which CSV is written, for tables of results and for edge lists."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

from .compiled.threads import Team, thread_count
from .graphs.labels import guard_formulas

compute: Any = pyarrow.compute

# A part is long enough to be worth a thread, and short enough for the threads to end together.
_ROWS_PER_PART = 2**15
_NEEDS_QUOTES = "|".join(
    [
        r'[",;|]',  # a quote, or what some program takes for a separator
        r"[^\PZ ]|[\t-\r]",  # a line break, a tab, or any blank but the plain space
        r"^ | $",  # a space that a reader would strip
        r"^[#%]",  # what would open a comment line
    ]
)


def csv_column(values: pd.Series) -> Any:
    """Turn values into cells. Text that opens like a formula gets an apostrophe in front."""
    if values.dtype.kind not in "iufb":
        values = guard_formulas(values.astype("str"))
    cells = pa.array(values)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def csv_parts(header: Iterable[object], columns: Sequence[Any], separator: str) -> Iterator[Any]:
    """Yield a table as pieces of UTF-8, with its numbers at full precision.

    Each column comes from `csv_column`, or is an Arrow dictionary array of such a column.
    If any text in the rows needs quotes then all of it gets them, and likewise in the header.
    """
    titles = [csv_column(pd.Series([title], dtype=object)) for title in header]
    yield from _lines(titles, separator)
    yield from _lines(columns, separator)


def in_parts(text_of: Callable[[slice], Any], row_count: int) -> Iterator[Any]:
    """Yield the text of all rows in order, making a few parts at a time on several threads."""
    parts = [slice(first, first + _ROWS_PER_PART) for first in range(0, row_count, _ROWS_PER_PART)]
    with Team(thread_count(row_count)) as team:
        for first in range(0, len(parts), team.size):
            yield from team.share(text_of, parts[first : first + team.size])


def _lines(columns: Sequence[Any], separator: str) -> Iterator[Any]:
    names = [str(number) for number in range(len(columns))]
    options = pyarrow.csv.WriteOptions(
        include_header=False,
        delimiter=separator,
        quoting_style="needed" if any(map(_needs_quotes, columns)) else "none",
    )

    def text_of(rows: slice) -> pa.Buffer:
        part = pa.table([_decoded(column[rows]) for column in columns], names=names)
        text = pa.BufferOutputStream()
        pyarrow.csv.write_csv(part, text, options)
        return text.getvalue()

    return in_parts(text_of, len(columns[0]) if columns else 0)


def _decoded(column: Any) -> Any:
    """Look a dictionary's texts up for a whole part, which is quicker than Arrow's writer is."""
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _needs_quotes(column: Any) -> bool:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary
    if not (pa.types.is_large_string(column.type) or pa.types.is_string(column.type)):
        return False
    return bool(compute.any(compute.match_substring_regex(column, _NEEDS_QUOTES)).as_py())
