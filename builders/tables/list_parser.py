"""Parses a list of links whose header and columns are known."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ...core import InputError
from ...core.graphs.columns import Columns
from ...core.graphs.labels import locate
from ...core.wording import counted
from .dialects import Dialect, find_dialect
from .grid import Grid
from .header import Header, column, names_both_ends
from .links import LinkTable, encode_links
from .margins import is_named_total
from .numbers import is_number, parse_weights
from .options import TableOptions
from .reading import listed, titles_above

compute: Any = pyarrow.compute

_KONECT_NODES = re.compile(r"%\s*\d+\s+(\d{1,8})\s+\d+\b")  # after the number of links
_EVENT_COLUMN = 2
_TIME_COLUMN = 3
_FEWEST_ODD_PAIRS = 3  # one or two links may well share no node


def parse_list(
    grid: Grid, header: Header, width: int, columns: Columns, options: TableOptions
) -> LinkTable:
    """Read the columns to the end of the file. A bad row raises InputError with its line."""
    dialect = find_dialect(grid.comments)
    places = {role: place for role, place in columns._asdict().items() if place is not None}
    if dialect.events and width > _EVENT_COLUMN:
        places = {"source": columns.source, "target": columns.target, "event": _EVENT_COLUMN}
        if width > _TIME_COLUMN:
            places["time"] = _TIME_COLUMN
    cells = dict(zip(places, grid.columns(header.start, width, [*places.values()]), strict=True))
    names = header.names or range(1, width + 1)
    set_aside = [*titles_above(grid, header.titles)]
    body = grid.sample_cells[header.start :]
    unused = [place for place in range(width) if place not in places.values()]
    if unused := [names[at] or at + 1 for at in unused if names[at] or column(body, at)]:
        set_aside.append(f"Of the table, {listed('column', unused)}.")

    kept = _rows_besides_header(cells, header, columns)
    if kept is not None:
        repeats = len(cells["source"]) - len(kept)
        set_aside.append(f"The header, which recurs in {counted(repeats, 'row')}.")
        cells = {role: values.take(kept) for role, values in cells.items()}

    if _ends_with_totals(cells):
        set_aside.append("The last row, which holds totals.")
        cells = {role: values[:-1] for role, values in cells.items()}

    def error(index: int, cause: str) -> InputError:
        return grid.error_in_row(header.start + int(index if kept is None else kept[index]), cause)

    roles = {role: names[place] for role, place in places.items()}
    links = encode_links(cells["source"], cells["target"], error, roles)
    if "weight" in cells:
        marks = {"decimal": options.decimal, "separator": grid.separator}
        links = replace(links, weights=parse_weights(cells["weight"], error, **marks))
    if "kind" in cells:
        links = replace(links, kinds=cells["kind"].dictionary_encode().to_pandas())
    links = replace(links, set_aside=tuple(set_aside))
    if dialect.name:
        return _in_dialect(links, dialect, grid, cells)
    if options.source is None and not names_both_ends(header.names or []):
        _refuse_what_is_no_network(links)
    return links


def _rows_besides_header(
    cells: dict[str, pa.ChunkedArray], header: Header, columns: Columns
) -> np.ndarray | None:
    """Files joined end to end repeat their header. If this one does, return the other rows."""
    if header.names is None or is_number(header.names[columns.source]):
        return None
    repeats = compute.and_(
        compute.equal(cells["source"], header.names[columns.source]),
        compute.equal(cells["target"], header.names[columns.target]),
    )
    return np.flatnonzero(~repeats.to_numpy()) if compute.any(repeats).as_py() else None


def _ends_with_totals(cells: dict[str, pa.ChunkedArray]) -> bool:
    """Whether the last row is like `Total,,12`, or names no node and has the sum of the weights."""
    if len(cells["source"]) < 2:
        return False
    ends = [cells[role][-1].as_py() for role in ("source", "target")]
    words = [end for end in ends if any(map(str.isalnum, end))]
    if not all(map(is_named_total, words)):
        return False
    if len(words) == 1:
        return True
    above = [cells[role][:-1] for role in ("source", "target")]
    is_node = any(compute.index(labels, word).as_py() >= 0 for labels in above for word in words)
    if is_node or "weight" not in cells:
        return False
    weights = pd.to_numeric(cells["weight"].to_pandas(), errors="coerce").to_numpy(float)
    return bool(np.isclose(weights[:-1].sum(), weights[-1]))


def _refuse_what_is_no_network(links: LinkTable) -> None:
    rows = len(links.sources)
    advice = "if these are links, set source and target to their columns"
    if rows >= _FEWEST_ODD_PAIRS and len(links.labels) == 2 * rows:
        raise links.error(0, f"no label occurs twice, so the rows are disjoint pairs; {advice}")
    if rows and not links.weights.any():
        raise links.error(0, f"every weight is 0; switch weights off or, {advice}")


def _in_dialect(
    links: LinkTable, dialect: Dialect, grid: Grid, cells: dict[str, pa.ChunkedArray]
) -> LinkTable:
    """Apply what the opening comments declare."""
    declared = _KONECT_NODES.match("".join(grid.comments[1:2]))
    if dialect.two_sets:
        links = links.with_sides()
    elif declared and int(declared[1]) > len(links.labels):
        ids = pd.RangeIndex(1, int(declared[1]) + 1).astype("str")
        if (locate(ids, links.labels) >= 0).all():
            links = replace(links, labels=links.labels.union(ids, sort=False))
    links = replace(
        links,
        undirected=dialect.undirected,
        repeats_add_up=dialect.repeats_add_up,
        evidence=(f"Its opening comment is that of {dialect.name}.",),
    )
    return _after_events(links, cells) if "event" in cells else links


def _after_events(links: LinkTable, cells: dict[str, pa.ChunkedArray]) -> LinkTable:
    """Keep the links whose last event adds them."""
    events = pd.DataFrame(
        {
            role: pd.to_numeric(cells[role].to_pandas(), errors="coerce")
            for role in ("event", "time")
            if role in cells
        }
    )
    is_valid = events["event"].isin([1, -1]).to_numpy()
    if not is_valid.all():
        raise links.error(int(is_valid.argmin()), "a dynamic network's third column is +1 or -1")
    ends = np.column_stack([links.sources, links.targets])
    events[["first", "second"]] = np.sort(ends) if links.undirected else ends
    if "time" in events:
        events = events.sort_values("time", kind="stable")
    last = events.drop_duplicates(["first", "second"], keep="last")
    weights = np.zeros(len(events))
    weights[last.index] = last["event"] > 0
    removed = counted(int((last["event"] < 0).sum()), "link")
    note = f"The {removed} that the file adds and then removes."
    return replace(links, weights=weights, set_aside=(*links.set_aside, note))
