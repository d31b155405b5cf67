"""Parses a labelled matrix (row → column) whose corner is known."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ...core.wording import counted
from .grid import Grid
from .header import Rows
from .links import SHEET_ERROR, LinkTable
from .margins import Axis, find_margins, is_named_total, may_be_no_nodes
from .numbers import decimal_mark, is_number, parse_weights, read_number
from .options import TableOptions
from .reading import Fit, Reading, carry_out, listed, titles_above

_NOTHING = {"", "0", "0.0", "False", "FALSE"}
_TRUE = {"True", "TRUE"}
# Statistical offices and journals print these where there is no flow.
_is_no_flow = re.compile(r"(?i)n/?a|n\.a\.?|x|\(x\)|\(na\)|[-–—−]+|\.{1,3}|…|·|:").fullmatch
_is_fault = re.compile(rf"(?i:nan|inf)|{SHEET_ERROR}").fullmatch
_FEWEST_ALIGNED = 3  # labels in the same places, which suggest that the others pair up too


class Corner(NamedTuple):
    """The row of the columns' labels, and the column of the rows' labels."""

    top: int
    side: int


@dataclass
class _Cells:
    """A matrix's labels, and the row, the column and the text of each cell that is not zero."""

    names: list[str]
    labels: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)


def is_entry(cell: str) -> bool:
    """Whether a matrix could hold it. A fault counts, to be refused in its place."""
    if cell in _NOTHING or cell in _TRUE or is_number(cell):
        return True
    return bool(_is_no_flow(cell) or _is_fault(cell))


def as_r_writes(label: str) -> str:
    """A column `New.York`, or `new york`, belongs to the row `New York`."""
    return re.sub(r"\W", ".", label.casefold())


def column_labels(head: list[str], body: Rows, side: int) -> list[str]:
    """The labels above the numbers. R, and blank-separated text, write no corner cell."""
    is_cornerless = side == 0 and head[0] == body[0][0] and len(body[0]) == len(head) + 1
    names = head if is_cornerless else head[side + 1 :]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    # R calls a matrix's columns V1, V2, …; a list of links has no zeros, or more rows than columns.
    if names in ([mark + n for n in numbers] for mark in "VX") and side == 0 and body[0][0] == "1":
        is_square = len(body) <= len(names) > 2 and any("0" in cells for cells in body)
        return numbers if is_square else names
    is_prefixed = all(re.fullmatch(r"X\d+", name) for name in names)
    if is_prefixed and all(cells[0].isdecimal() for cells in body):
        return [name[1:] for name in names]  # R's names cannot open with a digit
    return names


def parse_matrix(grid: Grid, corner: Corner, options: TableOptions) -> LinkTable:
    """Read all the cells, set the margins aside, and then let `part` choose among the rest."""
    cells = _read_cells(grid, corner)
    decimal = options.decimal or decimal_mark(set(cells.texts))
    mark = decimal or ("," if grid.separator == ";" else ".")
    numbers = {text: read_number(text, mark) for text in set(cells.texts)}
    values = np.zeros((len(cells.labels), len(cells.names)))
    values[cells.rows, cells.columns] = np.array([numbers[text] for text in cells.texts], float)
    rows, columns = find_margins(cells.labels, cells.names, values)
    for noun, axis in (("row", rows), ("column", columns)):
        if axis.margins:
            cells.set_aside.append(f"As a margin of sums, {listed(noun, axis.margins)}.")
    take = partial(_take_part, grid, cells, decimal, options)
    offers = _offer_parts(rows, columns, take, corner.top)
    return carry_out(grid, offers, options)


def _read_cells(grid: Grid, corner: Corner) -> _Cells:
    top, side = corner
    head = grid.sample[top]
    names = column_labels(head.cells, grid.sample_cells[top + 1 :], side)
    if repeated := [name for name, count in Counter(names).items() if count > 1 and name]:
        cause = f"two columns are labelled {repeated[0]!r}; the header must be one row of labels"
        raise grid.error(head.line, cause)
    cells = _Cells(names, set_aside=[*titles_above(grid, top)])
    body = list(islice(grid.rows(), top + 1, None))
    if any(any(row.cells[:side]) for row in body):
        cells.set_aside.append("What stands left of the rows' labels.")
    notes = _find_notes([row.cells[side:] for row in body], names, bool(top and head.cells[side]))
    if notes:
        cells.set_aside.append(f"With no values and no column, {listed('row', notes)}.")
    seen = set()
    marks: Counter[str] = Counter()
    for line, row in body:
        label = "".join(row[side : side + 1])
        values = row[side + 1 :]
        if not label and any(map(is_number, values)) and values != names:
            raise grid.error(line, "the row has no label")
        if not label or label in notes:
            continue  # labels may stand again below the matrix, and group titles in its margin
        if label in seen:
            raise grid.error(line, f"a second row is labelled {label!r}")
        seen.add(label)
        if not any(map(is_number, values[len(names) :])):
            values = values[: len(names)]  # its label again
        if 0 < len(values) < len(names) and grid.separator == " ":
            sizes = counted(len(values), "value"), counted(len(names), "column")
            raise grid.error(line, "{}, where the matrix has {}".format(*sizes))
        for place in [place for place, text in enumerate(values) if text not in _NOTHING]:
            text = values[place]
            if place >= len(names) or not names[place]:
                raise grid.error(line, "the row has a value in a column without a label")
            if _is_no_flow(text) or (names[place] == label and text.lower() == "nan"):
                marks[text] += 1
                continue
            cells.rows.append(len(cells.labels))
            cells.columns.append(place)
            cells.texts.append("1" if text in _TRUE else text)
        cells.labels.append(label)
        cells.lines.append(line)
    if marks:
        where = counted(marks.total(), "cell")
        cells.set_aside.append(f"As no flow, {listed('mark', list(marks))} in {where}.")
    cells.names = _spelt_as_rows(names, cells.labels)
    return cells


def _find_notes(body: Rows, names: list[str], may_name_rows: bool) -> list[str]:
    """The rows that hold only a heading or a footnote, and so are no nodes."""
    labelled = [cells for cells in body if cells and cells[0]]
    keys = set(map(as_r_writes, names))
    strangers = [at for at, cells in enumerate(labelled) if as_r_writes(cells[0]) not in keys]
    bare = [at for at in strangers if len(labelled[at]) == 1]
    last = max(set(range(len(labelled))) - set(bare), default=0)
    are_headings = len(bare) > 1 and bare == strangers
    # pandas names the rows on a line of its own.
    notes = [at for at in bare if are_headings or at > last or (at == 0 and may_name_rows)]
    return [labelled[at][0] for at in notes]


def _spelt_as_rows(names: list[str], labels: list[str]) -> list[str]:
    alone = set(labels) - set(names)
    spellings = {
        key(label): label for key in (as_r_writes, str.casefold) for label in sorted(alone)
    }
    known = set(labels)
    return [name if name in known else spellings.pop(name.casefold(), name) for name in names]


def _offer_parts(rows: Axis, columns: Axis, take: partial, top: int) -> Iterator[Reading]:
    """Offer the ways to make nodes of the labels that are no margins."""
    shared = {label for label in set(rows.kept) & set(columns.kept) if not is_named_total(label)}
    extras = [
        listed(noun, alone)
        for noun, axis in (("column", columns), ("row", rows))
        if (alone := [label for label in axis.kept if label not in shared])
    ]
    same_count = len(rows.kept) == len(columns.kept)
    aligned = sum(map(str.__eq__, rows.kept, columns.kept))
    evidence = f"its rows and columns differ in their labels, by {' and '.join(extras)}"
    if not extras:
        plausible = {"whole"}
        evidence = "its rows and columns have the same labels"
    elif len(shared) < 2:
        plausible = {"two-sets", "in-order"}
        evidence = "this looks like a matrix, but its rows and columns differ in their labels"
    elif rows.ends_at_margin(shared) and columns.ends_at_margin(shared):
        plausible = {"square"}
        evidence = "only its margins of sums, and what follows them, lie outside the square"
    elif same_count and aligned == len(shared) >= _FEWEST_ALIGNED:
        plausible = {"square", "whole", "in-order"}
    else:
        plausible = {"square", "whole"} if may_be_no_nodes(rows, columns, shared) else {"whole"}

    forms = {
        "whole": "a matrix with a node for each label",
        "two-sets": "a matrix between two sets of nodes",
    }
    if shared:
        forms["square"] = "the square part of a larger table"
    if same_count:
        forms["in-order"] = "a matrix whose columns are its rows under other labels"
    for part, form in forms.items():
        fit = Fit.PLAUSIBLE if part in plausible else Fit.ON_REQUEST
        if plausible & forms.keys() == {"two-sets"} and part == "whole":
            fit = Fit.PLAUSIBLE  # the user must say that such a table is a network at all
        ends = [rows.kept, columns.kept]
        outside = []
        if part == "square":
            ends = [[label for label in labels if label in shared] for labels in ends]
            outside = [f"Outside the square, {extra}." for extra in extras]
        parse = partial(take, part, *ends, outside)
        yield Reading(form, fit, {"part": part}, parse, evidence, top)


def _take_part(
    grid: Grid,
    cells: _Cells,
    decimal: str | None,
    options: TableOptions,
    part: str,
    sources: list[str],
    targets: list[str],
    outside: list[str],
) -> LinkTable:
    """Nodes come in the order of the rows, then of the columns that have no row."""
    source_nodes = sources
    target_nodes = sources if part == "in-order" else targets
    if part == "two-sets" and set(sources) & set(targets):
        source_nodes = [f"left:{label}" for label in sources]
        target_nodes = [f"right:{label}" for label in targets]
    nodes = {node: at for at, node in enumerate(dict.fromkeys(source_nodes + target_nodes))}

    def places(labels: list[str], taken: list[str], as_nodes: list[str]) -> np.ndarray:
        place_of = dict(zip(taken, map(nodes.get, as_nodes), strict=True))
        return np.array([place_of.get(label, -1) for label in labels], int)

    starts = places(cells.labels, sources, source_nodes)[cells.rows]
    ends = places(cells.names, targets, target_nodes)[cells.columns]
    kept = np.flatnonzero((starts >= 0) & (ends >= 0))
    if not len(kept) and not options.matrix:
        raise InputError(f"{grid.name}: no cell holds a link; if that is right, set matrix to true")

    def error(index: int, cause: str) -> InputError:
        name = cells.names[cells.columns[kept[index]]]
        return grid.error(cells.lines[cells.rows[kept[index]]], f"under {name!r}, {cause}")

    texts = pa.chunked_array([cells.texts], pa.string()).take(kept)
    weights = parse_weights(texts, error, decimal=decimal, separator=grid.separator)
    return LinkTable(
        starts[kept],
        ends[kept],
        weights if options.weight else np.sign(weights),
        pd.Index(list(nodes), dtype="str"),
        error,
        {"source": "rows", "target": "columns"},
        set_aside=(*cells.set_aside, *outside),
    )
