"""The forms of list that first declare their nodes: by counts, or by numbered names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core.graphs.labels import locate
from .grid import Grid
from .header import Header
from .links import LinkTable
from .lists import LIST, read_list
from .numbers import is_number
from .options import TableOptions
from .reading import Fit, Reading

MOST_DECLARED_NODES = 100_000_000
# Fewer links than this could match a first row by chance.
_CONVINCING_LINKS = 10
# A file with this many links, and fewer than its first row may declare, may have been cut short.
_ENOUGH_TO_DOUBT = 30
_is_count = re.compile(r"0|[1-9][0-9]{0,17}").fullmatch


@dataclass(frozen=True)
class _Counts:
    """Counts that take `rows` rows. Ids start at `base`, if the form fixes that."""

    rows: int
    nodes: int
    links: int
    base: int | None = None


def offer_counted(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer `N` and `L` on a line each (Toulouse), `N N L` (smat) or `N L` above the links."""
    rows = grid.sample_cells
    if not all(map(_is_count, rows[0])):
        return
    first = [int(cell) for cell in rows[0]]
    fit = Fit.CERTAIN
    if [len(cells) for cells in rows[:2]] == [1, 1] and _is_count(rows[1][0]):
        counts = _Counts(2, first[0], int(rows[1][0]), base=1)
    elif len(first) == 3 and ".smat" in grid.suffixes:
        counts = _Counts(1, first[0], first[2], base=0)
    elif len(first) == 3 and first[0] == first[1]:
        counts = _Counts(1, first[0], first[2])
        if len(rows[:2][-1]) != 2:
            fit = _fit_of_counts(grid, counts)
    elif len(first) == 2 and first[1] >= max(_CONVINCING_LINKS, first[0] - 1):
        counts = _Counts(1, first[0], first[1])
        fit = _fit_of_counts(grid, counts)
    else:
        return
    if fit is not None:
        parse = partial(_parse_counted, grid, counts, options)
        evidence = f"its first numbers fit {counts.nodes:,} nodes and {counts.links:,} links"
        yield Reading("a list under its counts", fit, LIST | {"header": True}, parse, evidence)


def _fit_of_counts(grid: Grid, counts: _Counts) -> Fit | None:
    """Judge a first row that could also be a link, by the ids and the rows that follow it."""
    ids = [cell for cells in grid.sample_cells[1:] for cell in cells[:2]]
    if not ids or not all(map(_is_count, ids)):
        return None
    from_zero = "0" in ids
    if not max(map(int, ids)) + from_zero <= counts.nodes <= MOST_DECLARED_NODES:
        return None
    found = len(grid.columns(1, max(map(len, grid.sample_cells[1:])), [0])[0])
    if found == counts.links:
        return Fit.CERTAIN if from_zero or found >= _CONVINCING_LINKS else Fit.PLAUSIBLE
    may_be_cut = from_zero and counts.links > found >= _ENOUGH_TO_DOUBT
    return Fit.PLAUSIBLE if may_be_cut and len(grid.sample_cells[0]) == 3 else None


def _read_below(grid: Grid, start: int, options: TableOptions) -> LinkTable:
    """The links from that row on. What stands above them vouches for their first two columns."""
    if options.source is None:
        options = replace(options, source=1, target=2)
    return read_list(grid.below(start), Header(None, 0, 0), options)


def _parse_counted(grid: Grid, counts: _Counts, options: TableOptions) -> LinkTable:
    first = grid.sample_cells[0]
    if len(first) == 3 and first[0] != first[1]:
        raise grid.error_in_row(0, f"the matrix is {first[0]} by {first[1]}, not square")
    if counts.nodes > MOST_DECLARED_NODES:
        limit = f"the limit is {MOST_DECLARED_NODES:,}"
        raise grid.error_in_row(0, f"{counts.nodes:,} nodes are declared; {limit}")
    links = _read_below(grid, counts.rows, options)
    if len(links.sources) != counts.links:
        cause = f"{counts.links} links are declared; {len(links.sources)} follow"
        raise grid.error_in_row(counts.rows - 1, cause)
    ids = pd.to_numeric(links.labels.to_series(), errors="coerce").to_numpy(float)
    base = int(not (ids == 0).any()) if counts.base is None else counts.base
    end = base + counts.nodes
    is_valid = (ids >= base) & (ids < end) & (ids == np.floor(ids))
    links.refuse_labels(~is_valid, f"ids must be whole numbers from {base} to {end - 1}")
    labels = pd.Index(pa.array(np.arange(base, end)).cast(pa.string()).to_pandas())
    return links.renumbered((ids - base).astype(np.int32), labels)


def offer_named(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer a list of numbered names, perhaps under their count, above links between numbers."""
    rows = grid.sample_cells
    top = int(len(rows[0]) <= 2 and all(map(_is_count, rows[0])))
    if len(rows) <= top or rows[top][0] not in ("0", "1"):
        return
    base = int(rows[top][0])
    names = []
    for _, cells in islice(grid.rows(), top, None):
        if cells[0] != str(base + len(names)) or all(map(is_number, cells[1:])):
            break
        names.append(" ".join(cells[1:]))
    else:
        return
    if len(names) > 1 and len(cells) > 1 and all(map(_is_count, cells[:2])):
        parse = partial(_parse_named, grid, top, base, names, options)
        evidence = f"{len(names):,} numbered names stand above rows of numbers"
        yield Reading("a list of names, and then of links", Fit.CERTAIN, LIST, parse, evidence)


def _parse_named(
    grid: Grid, top: int, base: int, names: list[str], options: TableOptions
) -> LinkTable:
    links = _read_below(grid, top + len(names), options)
    found = [str(len(names)), str(len(links.sources))]
    if top and grid.sample_cells[0] not in (found, found[:1]):
        raise grid.error_in_row(
            0, f"these counts differ from the {' names and '.join(found)} links"
        )
    ids = pd.RangeIndex(base, base + len(names)).astype("str")
    places = locate(ids, links.labels)
    links.refuse_labels(places < 0, "the id {!r} is not among the names above")
    labels = pd.Index(names, dtype="str")
    labels = labels.where(~labels.duplicated(keep=False), labels + " (" + ids + ")")
    return replace(links.renumbered(places, labels), attributes=pd.DataFrame({"id": ids}, labels))
