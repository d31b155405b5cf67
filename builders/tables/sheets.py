"""Workbooks, Parquet and Feather files as `Grid`s."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.compute

from ...core import InputError
from ..io.files import File
from ..io.opening import damage_named
from .delimited import has_empty
from .grid import Grid, Row, trimmed
from .links import UNCOMPUTED

compute: Any = pyarrow.compute

_FORMULA_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"([^>]*)>\s*<f(?:[^>]*/>|[^>]*>[^<]*</f>)\s*(?:<v>([^<]*))?'
)
_MOST_CELLS = 100_000_000


class Sheet(Grid):
    """One worksheet, parsed when it is first looked at."""

    unit = "row"

    def __init__(self, workbook: Any, file: File, title: str) -> None:
        self._workbook = workbook
        self._file = file
        self.title = title
        self.name = f"{file.name}, sheet {title!r}"

    @cached_property
    def _cells(self) -> list[list[Any]]:
        from python_calamine import CalamineError

        try:
            sheet = self._workbook.get_sheet_by_name(self.title, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        except CalamineError as error:
            raise InputError(f"{self.name}: the sheet cannot be read ({error})") from None
        with damage_named(self.name):
            formulas = list(_uncomputed_formulas(self._file, self.title))
        for row, column in formulas:
            if (row + 1) * (column + 1) > _MOST_CELLS:
                raise InputError(f"{self.name}: the limit is {_MOST_CELLS:,} cells")
            cells.extend([] for _ in range(row + 1 - len(cells)))
            cells[row].extend([""] * (column + 1 - len(cells[row])))
            cells[row][column] = UNCOMPUTED
        return cells

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        columns = super().columns(start, width, wanted)
        if any(map(has_empty, columns)) and self._fill_merged_cells():
            return super().columns(start, width, wanted)
        return columns

    def _fill_merged_cells(self) -> bool:
        """A cell merged down a column, as pandas writes a repeated source, holds for each row."""
        from python_calamine import MergedCellsNotSupported

        try:
            sheet = self._workbook.get_sheet_by_name(self.title, load_merged_cells=True)
        except MergedCellsNotSupported:
            return False
        for (top, column), (bottom, _) in sheet.merged_cell_ranges:
            for row in self._cells[top + 1 : bottom + 1]:
                if any(value != "" for value in row):
                    row[column : column + 1] = self._cells[top][column : column + 1]
        return bool(sheet.merged_cell_ranges)

    def rows(self) -> Iterator[Row]:
        for number, values in enumerate(self._cells, 1):
            cells = trimmed([value if type(value) is str else _as_text(value) for value in values])
            if cells and not (len(cells) == 1 and cells[0].startswith(("# ", "% "))):
                yield Row(number, cells)


def _uncomputed_formulas(file: File, title: str) -> Iterator[tuple[int, int]]:
    """The row and the column of each formula that a program wrote without computing it.

    calamine gives such a cell of an .xlsx file as empty, or as the 0 that stands in for its value.
    """
    if "xl/workbook.xml" not in file.members():
        return
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == title)
        key = next(value for name, value in sheet.items() if name.endswith("}id"))
        path = next(each.attrib["Target"] for each in relations if each.get("Id") == key)
        text = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
    if b"<f" not in text:
        return
    awaits_computing = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    formulas = _FORMULA_CELL.findall(text)
    zeros_stand_in = awaits_computing and all(value in (b"", b"0") for *_, value in formulas)
    for letters, number, attributes, value in formulas:
        if zeros_stand_in or (not value and b'"str"' not in attributes):
            column = 0
            for letter in letters:
                column = 26 * column + letter - ord("A") + 1
            yield int(number) - 1, column - 1


def _as_text(value: Any) -> str:
    if not isinstance(value, float):
        return str(getattr(value, "value", value))  # an error such as #N/A has its text there
    if abs(value) >= 1e15:  # a spreadsheet keeps 15 digits; show that the rest are gone
        return f"{value:.16E}"
    return str(int(value)) if value.is_integer() else repr(value)


def read_sheets(file: File) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
    except CalamineError as error:
        raise InputError(f"{file.name}: the workbook cannot be read ({error})") from None
    return [Sheet(workbook, file, title) for title in workbook.sheet_names]


class Columnar(Grid):
    """A Parquet or Feather file. Its column names are row 0."""

    unit = "row"
    has_header = True
    MAGIC = (b"PAR1", b"ARROW1")

    def __init__(self, file: File) -> None:
        from pyarrow import ipc, parquet

        self.name = file.name
        stream = pa.BufferReader(file.content)
        try:
            is_parquet = file.content.startswith(b"PAR1")
            self._table = (
                parquet.read_table(stream) if is_parquet else ipc.open_file(stream).read_all()
            )
            self._table.validate(full=True)
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{file.name}: the table is damaged ({error})") from None
        names = self._table.column_names
        index = (self._table.schema.pandas_metadata or {}).get("index_columns")
        if index == names[-1:] and len(names) == len(self._table) + 1:
            # pandas stores a matrix's row labels last.
            self._table = self._table.select([len(names) - 1, *range(len(names) - 1)])

    def rows(self) -> Iterator[Row]:
        yield Row(0, [name.strip() for name in self._table.column_names])
        number = 0
        for batch in self._table.to_batches(1000):
            for values in zip(*(column.to_pylist() for column in batch), strict=True):
                number += 1
                yield Row(
                    number, trimmed(["" if value is None else str(value) for value in values])
                )

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        try:
            columns = [
                self._table[index][max(start - 1, 0) :].cast(pa.string()) for index in wanted
            ]
        except pa.ArrowException as error:
            raise InputError(
                f"{self.name}: a column is neither text nor numbers ({error})"
            ) from None
        return [compute.utf8_trim_whitespace(column).fill_null("") for column in columns]
