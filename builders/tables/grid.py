"""Rows of text cells: what delimited text, a worksheet and a Parquet file have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from ...core import InputError

SAMPLE_ROWS = 200


class Row(NamedTuple):
    """A row that is not empty. Its cells are stripped, and the last one is filled."""

    line: int
    cells: list[str]


def trimmed(cells: Sequence[str]) -> list[str]:
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


class Grid:
    """A table before anything is known of its header or its columns' meaning."""

    name: str
    unit = "line"
    separator = ""
    comments: Sequence[str] = ()  # those above the first row
    lists_targets_below = False  # as NetworkX's multi-line adjacency lists do
    has_header = False  # whatever its first row looks like
    suffixes: Sequence[str] = ()  # of the file's name
    set_aside: Sequence[str] = ()  # sentences that name what else the file holds

    def rows(self) -> Iterator[Row]:
        raise NotImplementedError

    def split(self, line: str) -> list[str]:
        """The cells that a line of text, such as a comment, would have."""
        return line.split()

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows, from which the table's shape is judged."""
        return list(islice(self.rows(), SAMPLE_ROWS))

    @cached_property
    def sample_cells(self) -> list[list[str]]:
        return [row.cells for row in self.sample]

    @cached_property
    def width(self) -> int:
        """The most usual number of cells in a row. Later rows break a tie."""
        widths = Counter(len(cells) for cells in self.sample_cells[::-1] if len(cells) > 1)
        return widths.most_common(1)[0][0] if widths else 2

    @property
    def is_named_adjacency_list(self) -> bool:
        return not {".adj", ".adjlist"}.isdisjoint(self.suffixes)

    def recurs(self, label: str, row: int) -> bool:
        """Whether a row below that one has the label in one of its first two cells."""
        if any(label in cells[:2] for cells in self.sample_cells[row + 1 :]):
            return True
        return len(self.sample) == SAMPLE_ROWS and any(
            (pd.Index(cells.unique().to_pandas()) == label).any() for cells in self._later_ends
        )

    @cached_property
    def _later_ends(self) -> list[pa.ChunkedArray]:
        widest = max(map(len, self.sample_cells[SAMPLE_ROWS // 2 :]))
        try:
            return self.columns(SAMPLE_ROWS - 1, max(widest, 2), [0, 1])
        except InputError:  # the parser will name the bad row, if it is one in its reading
            return []

    def below(self, start: int) -> "Grid":
        """The table from row number `start` on."""
        return _Below(self, start)

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        """The wanted columns from row number `start` on. Short rows are padded; long ones raise."""
        columns: list[list[str]] = [[] for _ in wanted]
        for line, cells in islice(self.rows(), start, None):
            if len(cells) > width:
                raise self.error(line, f"{len(cells)} fields, where the table has {width}")
            cells = cells + [""] * (width - len(cells))
            for column, index in zip(columns, wanted, strict=True):
                column.append(cells[index])
        return [pa.chunked_array([column], pa.string()) for column in columns]

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, {self.unit} {line}: {cause}")

    def error_in_row(self, number: int, cause: str) -> InputError:
        """An error at the row of that number, counting from 0 as `rows` yields them."""
        return self.error(next(islice(self.rows(), number, None)).line, cause)


class _Below(Grid):
    def __init__(self, whole: Grid, start: int) -> None:
        self._whole = whole
        self._start = start
        self.name = whole.name
        self.unit = whole.unit
        self.separator = whole.separator
        if start < SAMPLE_ROWS // 2:  # this spares a long text from being decoded
            self.sample = whole.sample[start:]

    def rows(self) -> Iterator[Row]:
        return islice(self._whole.rows(), self._start, None)

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        return self._whole.columns(self._start + start, width, wanted)
