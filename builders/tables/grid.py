"""Rows of text cells: what delimited text, a worksheet and a Parquet file have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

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

    def rows(self) -> Iterator[Row]:
        raise NotImplementedError

    def split(self, line: str) -> list[str]:
        """The cells that a line of text, such as a comment, would have."""
        return line.split()

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows, from which the table's shape is judged."""
        return list(islice(self.rows(), SAMPLE_ROWS))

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
