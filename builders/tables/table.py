"""The one reader of tables of links, under `read_graph` and `connectome.build`."""

import re
from codecs import BOM_UTF8
from functools import partial

import numpy as np

from ...core import InputError
from ...core.graphs.labels import locate
from ..io.files import COMPRESSIONS, File
from .adjacency import offer_adjacency_lists
from .declared import offer_counted, offer_named
from .delimited import Delimited
from .grid import Grid
from .header import find_header, names_both_ends
from .links import LinkTable, spelling_keys, whole_floats
from .lists import offer_lists
from .long_text import LongText
from .matrix import find_corner, offer_matrices
from .options import TableOptions
from .reading import carry_out, listed
from .sheets import Columnar, Sheet, read_sheets
from .unlabelled import offer_squares

_OTHER_SUFFIXES = {".lgl", ".gdf", ".tgf"}
_OTHER_FORMS = {
    rb"(?i)<(\?xml|!DOCTYPE|html)": "XML or HTML, not a table",
    rb'(\[\s*)?\{\s*"': "JSON, but not of nodes and links",
    rb"(strict )?(di)?graph\b[^\n{]*\{\s*[^'}\s]": "DOT; save it as an edge list or GraphML",
    rb">[^\n]*\n[ACGTNacgtn]{20}": "FASTA; make its network with build dna",
    rb"\(\s*;\s*[A-Z]+\[": "SGF; make its network with build go",
    rb"node[,\t]pagerank[,\t]cheirank": "a table of ranks, not of links",
}
_OPENING_BYTES = 1000


def read_links(file: File, options: TableOptions) -> LinkTable:
    """Read a table of any form. A bad row raises InputError with its line."""
    _refuse_other_formats(file, options)
    grid = open_grid(file, options)
    if not grid.sample:
        raise InputError(f"{grid.name}: the file holds no links")
    # A square that has labels on both sides is not also offered as one that lacks them.
    matrices = list(offer_matrices(grid, options)) if options.header is not False else []
    offers = [
        *(matrices or offer_squares(grid, options)),
        *offer_adjacency_lists(grid, options),
        *(list(offer_named(grid, options)) or offer_counted(grid, options)),
        *offer_lists(grid, options),
    ]
    links = carry_out(grid, offers, options).setting_aside(*grid.set_aside)
    if not len(links.labels):
        raise InputError(f"{grid.name}: the file holds no links")
    if options.merge_spellings is None:
        _refuse_floats_for_ids(links)
    return links.with_spellings_merged() if options.merge_spellings else links


def _refuse_other_formats(file: File, options: TableOptions) -> None:
    suffix = next((s for s in file.suffixes[::-1] if s not in (*COMPRESSIONS, ".zip")), "")
    if suffix in _OTHER_SUFFIXES and options.source is None:
        form = f"the {suffix[1:].upper()} format is not read; save it as an edge list or GraphML"
        raise InputError(f"{file.name}: {form}")
    for opening, form in _OTHER_FORMS.items():
        if re.match(opening, file.content[:_OPENING_BYTES].removeprefix(BOM_UTF8).lstrip()):
            raise InputError(f"{file.name}: this is {form}")


def open_grid(file: File, options: TableOptions) -> Grid:
    """The file's table; of a workbook, the sheet that holds links."""
    if file.is_workbook:
        return _choose_sheet(file, read_sheets(file), options.sheet)
    if file.content.startswith(Columnar.MAGIC):
        return Columnar(file)
    read = partial(
        Delimited, separator=options.separator, comment=options.comment, encoding=options.encoding
    )
    if not options.comment and LongText.suits(file, options.encoding):
        return LongText(file, read)
    return read(file)


def _choose_sheet(file: File, sheets: list[Sheet], title: str | None) -> Sheet:
    if title is not None:
        found = [sheet for sheet in sheets if sheet.title.casefold() == str(title).casefold()]
    else:
        tables = [sheet for sheet in sheets if any(len(row) > 1 for row in sheet.sample_cells)]
        found = list(filter(_holds_links, tables)) or tables or sheets[:1]
    if len(found) != 1:
        raise InputError(f"{file.name}: set sheet to one of {[sheet.title for sheet in sheets]}")
    if others := [sheet.title for sheet in sheets if sheet is not found[0]]:
        found[0].set_aside = (f"Of the workbook, {listed('sheet', others)}.",)
    return found[0]


def _holds_links(sheet: Sheet) -> bool:
    header = find_header(sheet, lambda cells, _: cells if names_both_ends(cells) else None)
    return bool(header or find_corner(sheet))


def _refuse_floats_for_ids(links: LinkTable) -> None:
    """pandas writes a column of ids as `2.0` if one was ever missing, and R writes `1e+05`."""
    floats = links.labels[whole_floats(links.labels)]
    twins = floats[locate(links.labels, spelling_keys(floats)) >= 0] if len(floats) else floats
    if len(twins):
        whole = spelling_keys(twins)[0]
        cause = f"{{!r}} and {whole!r} may be one node; set merge_spellings to true or false"
        links.refuse_labels(np.asarray(links.labels == twins[0]), cause)
