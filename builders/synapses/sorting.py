"""Tells chemical synapses from gap junctions, in a table or in a workbook."""

import re
from dataclasses import asdict

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import InputError
from ...core.wording import counted, plain_name
from ..io.files import File, provenance
from ..tables.links import LinkTable, spelling_keys, symmetric
from ..tables.matrix import find_corner
from ..tables.matrix_parser import parse_matrix
from ..tables.options import TableOptions
from ..tables.sheets import read_sheets
from .wiring import Sex, Wiring

# WormAtlas lists each chemical synapse again from the receiver's side, and muscle as `NMJ`.
_KINDS = {
    "chemical": "chemical chem chemicalsynapse s sp send sendjoint",
    "gap": "electrical electric elec electricalsynapse gap gapjunction gapjn gj ej",
    "received": "r rp receive receivejoint",
    "muscle": "nmj",
}
_UNKNOWN = "unknown"
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}


def marks_synapses(links: LinkTable) -> bool:
    """Whether a type column tells synapses apart, so that the rows are not all plain links."""
    if links.kinds is None:
        return False
    kinds = {_kind_of(kind) for kind in links.kinds.cat.categories}
    return "gap" in kinds or {"chemical", "received"} <= kinds


def wiring_of_links(file: File, links: LinkTable, options: TableOptions) -> Wiring:
    """Sort a table's rows into chemical synapses and gap junctions."""
    record = provenance("connectome", [file], asdict(options) | {"columns": links.columns})
    record["reading"] = links.notes()
    if links.kinds is None:
        return _wiring_of_one_kind(links, options, record)
    rows = _rows_by_kind(links, links.kinds)
    listed = rows["chemical"] | rows["gap"]
    if options.merge_spellings is None:
        _refuse_twins(links, listed)
    chemical = links.matrix(rows["chemical"])
    gap = links.matrix(rows["gap"])
    if listed.all():
        return Wiring(chemical, symmetric(gap), links.labels, record)
    unread = counted(int((~listed).sum()), "row")
    record["reading"]["set_aside"].append(f"The {unread} of received synapses and of muscle.")
    # A name that stands only in the other rows, such as that of a muscle, is left out.
    cells = pd.unique(np.column_stack([links.sources[listed], links.targets[listed]]).ravel())
    chemical = chemical[cells][:, cells]
    gap = gap[cells][:, cells]
    return Wiring(chemical, symmetric(gap), links.labels[cells], record)


def _wiring_of_one_kind(links: LinkTable, options: TableOptions, record: dict) -> Wiring:
    """Take rows without a type as chemical, unless the file or the sheet's title says otherwise."""
    if options.merge_spellings is None:
        _refuse_twins(links, np.ones(len(links.sources), bool))
    matrix = links.matrix()
    empty = csr_array(matrix.shape)
    if links.undirected or _is_gap_sheet(options.sheet or ""):
        return Wiring(empty, symmetric(matrix), links.labels, record)
    return Wiring(matrix, empty, links.labels, record)


def _rows_by_kind(links: LinkTable, types: pd.Series) -> dict[str, np.ndarray]:
    """Mark the rows of each kind of synapse, and refuse a type that is of no known kind."""
    codes = types.cat.codes.to_numpy()
    kinds = np.array([_kind_of(kind) for kind in types.cat.categories])
    rows = {kind: (kinds == kind)[codes] for kind in (*_KINDS, _UNKNOWN)}
    if rows[_UNKNOWN].any():
        row = int(rows[_UNKNOWN].argmax())
        raise links.error(
            row,
            f"the type {types[row]!r} is neither chemical nor electrical;"
            " if the column means something else, switch kind off",
        )
    if not rows["chemical"].any() and rows["received"].any():
        raise links.error(int(rows["received"].argmax()), "synapses are received but none is sent")
    return rows


def is_synapse_type(word: str) -> bool:
    return _kind_of(word) != _UNKNOWN


def _kind_of(word: str) -> str:
    return _KIND_OF.get(plain_name(word), _UNKNOWN)


def _is_gap_sheet(title: str) -> bool:
    return re.search(r"\bgap\b|electrical", title.lower()) is not None


def wiring_of_cook(file: File, options: TableOptions, sex: Sex | None = None) -> Wiring | None:
    """Cook et al. give each sex a chemical sheet and two sheets of gap junctions."""
    if not file.is_workbook or options.sheet:
        return None
    sex = sex or "hermaphrodite"
    prefix = "herm" if sex == "hermaphrodite" else "male"  # some titles shorten the word
    sheets = [sheet for sheet in read_sheets(file) if sheet.title.lower().startswith(prefix)]
    chemical = [sheet for sheet in sheets if "chem" in sheet.title.lower()]
    gap = [sheet for sheet in sheets if _is_gap_sheet(sheet.title)]
    gap = [sheet for sheet in gap if "asym" not in sheet.title.lower()]
    if len(chemical) != 1 or len(gap) != 1:
        return None
    tables = []
    for sheet in (*chemical, *gap):
        corner = find_corner(sheet)
        if not corner:
            raise InputError(f"{sheet.name}: there is no matrix with labelled rows and columns")
        tables.append(
            parse_matrix(sheet, corner, TableOptions(decimal=options.decimal, part="whole"))
        )
    labels = tables[0].labels.union(tables[1].labels, sort=False)
    synapses, junctions = (table.over(labels).matrix() for table in tables)
    record = provenance("connectome", [file], {"sex": sex})
    record["reading"] = {
        "evidence": [f"Cook's sheets {chemical[0].title!r} and {gap[0].title!r} are read."],
        "set_aside": [
            "The other sheets.",
            *dict.fromkeys(tables[0].set_aside + tables[1].set_aside),
        ],
    }
    return Wiring(synapses, symmetric(junctions), labels, record)


def _refuse_twins(links: LinkTable, rows: np.ndarray) -> None:
    """`avfl` beside `AVFL` is a slip in a worm, but a fly's `Dm1` is not its `DM1`."""
    used = np.zeros(len(links.labels), bool)
    used[links.sources[rows]] = used[links.targets[rows]] = True
    names = links.labels[used]
    keys = spelling_keys(names)
    if keys.has_duplicates:
        first, second = names[keys == keys[keys.duplicated()][0]][:2]
        place = links.labels.get_loc(second)
        names_it = (links.sources == place) | (links.targets == place)
        raise links.error(
            int((rows & names_it).argmax()),
            f"{first!r} and {second!r} may be one cell; set merge_spellings to true or false",
        )
