"""UCINET's DL language: matrices, half matrices, blocks, and lists of edges or of neighbours.

igraph reads three of its layouts, and neither several matrices nor two modes.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .numbered import check_weight, choose, distinct_labels, listed, number_labels
from .rows import Rows, filled_lines, rows_of, word_rows
from .ucinet_header import Header, read_header, split_words
from .ucinet_layouts import HALVES, Cells, read_cells


def read(file: File, options: TableOptions) -> LinkTable:
    """Read one matrix of the file. A link runs from row to column."""
    check_weight(file.name, options)
    text = decode(file, options.encoding)
    header, start = read_header(file.name, text)
    rows = _data_rows(file, text[start:], text.count("\n", 0, start) + 1)
    if header.levels > len(text):
        raise InputError(
            f"{file.name}: it is too short for the {header.levels:,} matrices declared"
        )
    names = _padded(header.labels.get("matrix", []), header.levels)
    level, others = choose(file.name, names, options.graph, "matrices")
    if header.layout == "ranklist" and options.weight:
        raise InputError(f"{file.name}: its values are ranks and not weights; set weight=False")
    links = _link_table(file, header, read_cells(rows, header, level))
    if header.unknown:
        others += (f"These words of the header are set aside: {listed(header.unknown)}.",)
    return replace(links, set_aside=others + links.set_aside)


def _padded(labels: list[str], size: int) -> list[str]:
    return labels + [""] * (size - len(labels))


def _data_rows(file: File, text: str, first_line: int) -> Rows:
    if '"' not in text and "'" not in text:
        return word_rows(file.name, text.replace(",", " "), first_line, comments="")
    lines, numbers = filled_lines(text, first_line, comments="")
    words = [split_words(line) for line in lines.to_pylist()]
    rows = rows_of(file.name, pa.array(words, pa.list_(pa.large_string())), numbers)
    return rows[rows.counts > 0]


def _link_table(file: File, header: Header, cells: Cells) -> LinkTable:
    is_missing = np.isnan(cells.values)
    kept = ~is_missing & (cells.values != 0)
    lines = cells.lines[kept]

    def error(index: int, cause: str) -> InputError:
        return InputError(f"{file.name}, line {lines[index]}: {cause}")

    evidence = (f"It opens with DL, and its layout is {header.layout}{header.variant}.",)
    set_aside = ()
    if is_missing.any():
        set_aside = (f"Missing values are set aside ({is_missing.sum():,} of them).",)
    links = LinkTable(
        cells.rows[kept],
        cells.columns[kept],
        cells.values[kept],
        pd.Index([]),
        error,
        {},
        undirected=header.layout in HALVES,
        evidence=evidence,
        set_aside=set_aside,
    )
    return _labelled(links, header, cells.labels.get("row", []), cells.labels.get("column", []))


def _labelled(links: LinkTable, header: Header, rows: list[str], columns: list[str]) -> LinkTable:
    """Make the rows and the columns one set of nodes, or two."""
    row_keys = pd.Index([label.upper() for label in rows])
    column_keys = pd.Index([label.upper() for label in columns])
    differ = bool(rows and columns) and sorted(row_keys) != sorted(column_keys)
    if header.height != header.width or header.variant == "2" or (differ and header.sized_by_axis):
        names = _padded(rows, header.height) + _padded(columns, header.width)
        labels = distinct_labels(names, number_labels(len(names)))
        modes = np.repeat([1, 2], [header.height, header.width])
        return replace(
            links,
            targets=links.targets + header.height,
            labels=labels,
            undirected=True,
            attributes=pd.DataFrame({"mode": modes}, index=labels),
            evidence=(*links.evidence, "Rows and columns are two sets of nodes, linked both ways."),
        )
    if differ:
        note = "The columns' labels differ from the rows', and are set aside."
        links = replace(links, set_aside=(*links.set_aside, note))
    elif len(rows) == len(columns) == header.height and row_keys.is_unique:
        links = replace(links, targets=row_keys.get_indexer(column_keys)[links.targets])
    ids = number_labels(header.height)
    if not rows and not columns:
        return replace(links, labels=ids)
    return replace(links, labels=distinct_labels(_padded(rows or columns, header.height), ids))
