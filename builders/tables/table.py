"""The one reader of tables of links, under `read_graph` and `connectome.build`."""

import re
from codecs import BOM_UTF8
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ...core import InputError
from ...core.graphs.labels import locate
from ..io.files import COMPRESSIONS, File
from .adjacency import is_adjacency_list, read_adjacency_list, refuse_possible_adjacency_list
from .declared import Counts, find_counts, read_banner
from .delimited import Delimited
from .grid import Grid
from .header import Shape, find_shape, names_both_ends
from .links import LinkTable, encode_links, spelling_keys, whole_floats
from .long_text import LongText
from .matrix import find_matrix, read_matrix
from .numbers import is_number, parse_weights
from .options import TableOptions
from .sheets import Columnar, Sheet, read_sheets
from .unlabelled import refuse_near_square, with_labels

compute: Any = pyarrow.compute

_OTHER_SUFFIXES = {".lgl", ".sif", ".gdf", ".tgf", ".gexf"}
_OTHER_FORMS = {
    rb"(?i)<(\?xml|!DOCTYPE|html)": "XML or HTML, not a table",
    rb'(\[\s*)?\{\s*"': "JSON; save it as an edge list or GraphML",
    rb"(strict )?(di)?graph\b[^\n{]*\{\s*[^'}\s]": "DOT; save it as an edge list or GraphML",
    rb"MATLAB \d\.\d MAT-file": "a MATLAB file; save the matrix with writematrix",
    rb">[^\n]*\n[ACGTNacgtn]{20}": "FASTA; make its network with build dna",
    rb"\(\s*;\s*[A-Z]+\[": "SGF; make its network with build go",
    rb"node[,\t]pagerank[,\t]cheirank": "a table of ranks, not of links",
}
# With this many links, a first row whose two labels never recur, alone of all rows, is odd.
_ENOUGH_TO_DOUBT = 30


def open_grid(file: File, options: TableOptions) -> Grid:
    """The file's table; of a workbook, the sheet that holds links."""
    if file.is_workbook:
        return _choose_sheet(file, read_sheets(file), options.sheet)
    if file.content.startswith(Columnar.MAGIC):
        return Columnar(file)
    read = partial(
        Delimited, separator=options.separator, comment=options.comment, encoding=options.encoding
    )
    return (
        LongText(file, read)
        if not options.comment and LongText.suits(file, options.encoding)
        else read(file)
    )


def _choose_sheet(file: File, sheets: list[Sheet], title: str | None) -> Sheet:
    if title is not None:
        found = [sheet for sheet in sheets if sheet.title.casefold() == str(title).casefold()]
    else:
        tables = [s for s in sheets if any(len(row.cells) > 1 for row in s.sample)] or sheets[:1]
        found = [
            sheet
            for sheet in tables
            if any(names_both_ends(row.cells) for row in sheet.sample[:30]) or find_matrix(sheet)
        ] or tables
    if len(found) != 1:
        raise InputError(f"{file.name}: set sheet to one of {[sheet.title for sheet in sheets]}")
    return found[0]


def read_links(file: File, options: TableOptions) -> LinkTable:
    """Read an edge list or a labelled matrix. A bad row raises InputError with its line."""
    suffix = next((s for s in file.suffixes[::-1] if s not in (*COMPRESSIONS, ".zip")), "")
    if suffix in _OTHER_SUFFIXES and options.source is None:
        form = f"the {suffix[1:].upper()} format is not read; save it as an edge list or GraphML"
        raise InputError(f"{file.name}: {form}")
    for opening, form in _OTHER_FORMS.items():
        if re.match(opening, file.content[:1000].removeprefix(BOM_UTF8).lstrip()):
            raise InputError(f"{file.name}: this is {form}")
    links = _read_grid(open_grid(file, options), file, options)
    if options.merge_spellings is None:
        _refuse_floats_for_ids(links)
    return links.with_spellings_merged() if options.merge_spellings else links


def _read_grid(grid: Grid, file: File, options: TableOptions) -> LinkTable:
    is_adjacency = options.adjacency or (
        options.adjacency is None
        and options.source is None
        and is_adjacency_list(grid, file.suffixes)
    )
    has_columns = options.source is not None or not isinstance(options.weight, bool)
    is_list = has_columns or options.adjacency or ".smat" in file.suffixes
    may_be_matrix = options.matrix is None and not is_list
    if (options.matrix or may_be_matrix) and (found := _as_matrix(grid, options, is_adjacency)):
        links = read_matrix(*found, options.decimal)
        return links if options.weight else replace(links, weights=(links.weights > 0) * 1.0)
    if is_adjacency:
        return read_adjacency_list(grid)
    if may_be_matrix:
        refuse_near_square(grid)
    if not is_list and options.adjacency is None and not options.header:
        refuse_possible_adjacency_list(grid)
    if grid.sample and all(len(row.cells) == 1 for row in grid.sample) and len(grid.sample) > 2:
        cause = "each row has one cell, and a link needs two; is the separator right?"
        raise grid.error_in_row(0, cause)
    counts = None if options.header is False else find_counts(grid, file.suffixes)
    if counts and (links := _read_counted(grid, counts, options)):
        return links
    links = _read_list(grid, 0, options)
    banner = read_banner(grid)
    if banner.bipartite:
        links = links.with_sides()
    elif banner.nodes > len(links.labels):
        declared = pd.RangeIndex(1, banner.nodes + 1).astype("str")
        if (locate(declared, links.labels) >= 0).all():
            links = replace(links, labels=links.labels.union(declared, sort=False))
    return replace(links, undirected=banner.undirected)


def _as_matrix(
    grid: Grid, options: TableOptions, is_adjacency: bool
) -> tuple[Grid, tuple[int, int]] | None:
    """The grid with labels, and their corner, if it is a matrix."""
    if options.header is not False and (corner := find_matrix(grid)):
        return grid, corner
    heads = {row.cells[0] for row in grid.sample}
    if is_adjacency and not options.matrix and len(heads) == len(grid.sample):
        return None  # a complete graph's list is a square too
    labelled = with_labels(grid, options.matrix, options.header)
    return (labelled, (0, 0)) if labelled else None


def _read_counted(grid: Grid, counts: Counts, options: TableOptions) -> LinkTable | None:
    """The links under a header of counts, or None if that header is a link after all."""
    head = [row.cells[:2] for row in grid.sample[counts.rows :]]
    could_be_ids = all(cell.isdecimal() and len(cell) < 19 for row in head for cell in row)
    if not counts.certain and not (
        head and could_be_ids and max(int(cell) for row in head for cell in row) <= counts.nodes
    ):
        return None
    links = _read_list(grid, counts.rows, replace(options, header=False))
    ids = pd.to_numeric(links.labels.to_series(), errors="coerce").to_numpy(float)
    base = int(not (ids == 0).any()) if counts.base is None else counts.base
    valid = (ids >= base) & (ids < base + counts.nodes) & (ids == np.floor(ids))
    found = len(links.sources)
    if not counts.certain:
        triple = len(grid.sample[0].cells) == 3
        # `N N L` whose N is no node, over a file that was cut short or has few links, is unclear.
        unclear = triple and valid.all() and not options.header
        if found != counts.links or not valid.all():
            if not (unclear and base == 0 and counts.links > found >= _ENOUGH_TO_DOUBT):
                return None
        elif found >= 10 or base == 0 or options.header:
            unclear = False
        if unclear:
            raise grid.error_in_row(0, "this may be a link or counts; set header to true or false")
    if found != counts.links:
        raise grid.error_in_row(
            counts.rows - 1, f"{counts.links} links are declared; {found} follow"
        )
    if not valid.all():
        row = int((~valid[links.sources] | ~valid[links.targets]).argmax())
        raise links.error(
            row, f"ids must be whole numbers from {base} to {base + counts.nodes - 1}"
        )
    places = (ids - base).astype(np.int32)
    labels = pd.Index(pa.array(np.arange(base, base + counts.nodes)).cast(pa.string()).to_pandas())
    return replace(
        links, sources=places[links.sources], targets=places[links.targets], labels=labels
    )


def _read_list(grid: Grid, first: int, options: TableOptions) -> LinkTable:
    shape = find_shape(
        grid,
        first=first,
        header=True if isinstance(grid, Columnar) else options.header,
        source=options.source,
        target=options.target,
        weight=options.weight,
        kind=options.kind,
    )
    roles = {role: getattr(shape, role) for role in ("source", "target", "weight", "kind")}
    roles = {role: index for role, index in roles.items() if index is not None}
    cells = dict(
        zip(roles, grid.columns(shape.start, shape.width, list(roles.values())), strict=True)
    )
    if not len(cells["source"]) and not first:
        raise InputError(f"{grid.name}: the file holds no links")
    cells, numbers = _without_repeated_headers(cells, shape)

    def error(index: int, cause: str) -> InputError:
        return grid.error_in_row(
            shape.start + int(index if numbers is None else numbers[index]), cause
        )

    used = {role: shape.names[i] if shape.names else i + 1 for role, i in roles.items()}
    links = encode_links(cells["source"], cells["target"], error, used)
    if "weight" in cells:
        marks = {"decimal": options.decimal, "separator": grid.separator}
        links = replace(links, weights=parse_weights(cells["weight"], error, **marks))
    if "kind" in cells:
        links = replace(links, kinds=cells["kind"].dictionary_encode().to_pandas())
    if shape.names is None and options.header is None and options.source is None and not first:
        _refuse_doubtful(shape, links)
    return links


def _without_repeated_headers(
    cells: dict[str, pa.ChunkedArray], shape: Shape
) -> tuple[dict[str, pa.ChunkedArray], np.ndarray | None]:
    """Files joined end to end repeat their header. If so, also return the rows kept."""
    if shape.names is None or is_number(shape.names[shape.source]):
        return cells, None
    repeats = compute.and_(
        compute.equal(cells["source"], shape.names[shape.source]),
        compute.equal(cells["target"], shape.names[shape.target]),
    )
    if not compute.any(repeats).as_py():
        return cells, None
    kept = np.flatnonzero(~repeats.to_numpy())
    return {role: column.take(kept) for role, column in cells.items()}, kept


def _refuse_doubtful(shape: Shape, links: LinkTable) -> None:
    """A header of unusual names passes for a link whose labels never recur."""
    if (
        links.labels[0].isdecimal()
        or (links.sources[1:] < 2).any()
        or (links.targets[1:] < 2).any()
    ):
        return
    # pandas calls a column of counts `0`.
    named_zero = links.weights[0] == 0 and links.weights[1:].all() and links.targets[0] == 1
    if named_zero or (shape.width == 2 and _stands_alone(links)):
        raise links.error(0, "this may be a header or a link; set header to true or false")


def _stands_alone(links: LinkTable) -> bool:
    if len(links.sources) < _ENOUGH_TO_DOUBT or any(map(str.isdigit, "".join(links.labels[:2]))):
        return False
    uses = np.bincount(np.concatenate([links.sources, links.targets]))
    alone = (uses[links.sources] == 1) & (uses[links.targets] == 1)
    return bool(alone[0] and alone.sum() == 1)


def _refuse_floats_for_ids(links: LinkTable) -> None:
    """pandas writes a column of ids as `2.0` if one was ever missing, and R writes `1e+05`."""
    floats = links.labels[whole_floats(links.labels)]
    if len(floats) and len(twins := floats[locate(links.labels, spelling_keys(floats)) >= 0]):
        place = links.labels.get_loc(twins[0])
        raise links.error(
            int(((links.sources == place) | (links.targets == place)).argmax()),
            f"{twins[0]!r} and {spelling_keys(twins)[0]!r} may be one node; set"
            " merge_spellings to true or false",
        )
