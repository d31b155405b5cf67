"""Neuron connectomes, as their authors publish them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, Unpack

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array, eye_array

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.graphs.alignment import check_overlap
from ..core.graphs.labels import as_index, locate
from ..core.wording import plain_name
from .io.files import File, FilePath, as_paths, provenance, read_file
from .io.stored import is_stored, load_stored
from .tables.links import LinkTable, spelling_keys, symmetric
from .tables.matrix import find_matrix, read_matrix
from .tables.options import TableKeywords, TableOptions, table_options
from .tables.sheets import read_sheets
from .tables.table import read_links

__all__ = ["Wiring", "build", "read_wiring"]

Synapses = Literal["both", "chemical", "gap"]
Weights = Literal["counts", "presence"]
Direction = Literal["signal", "reversed"]
Sex = Literal["hermaphrodite", "male"]
Cells = pd.DataFrame | Iterable[str]

# WormAtlas lists each chemical synapse again from the receiver's side, and muscle as `NMJ`.
_KINDS = {
    "chemical": "chemical chem chemicalsynapse s sp send sendjoint",
    "gap": "electrical electric elec electricalsynapse gap gapjunction gapjn gj ej",
    "received": "r rp receive receivejoint",
    "muscle": "nmj",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}


@dataclass(frozen=True, eq=False)
class Wiring:
    """A connectome before any choice: chemical synapses (pre → post) and gap junctions."""

    chemical: csr_array
    gap: csr_array  # symmetric
    labels: pd.Index
    provenance: dict
    attributes: pd.DataFrame | None = None  # only a stored network has them

    @property
    def is_stored(self) -> bool:
        """Whether this came from a stored network, where the two kinds are already added up."""
        return self.attributes is not None

    def to_graph(
        self,
        *,
        synapses: Synapses = "both",
        weights: Weights = "counts",
        direction: Direction = "signal",
        neurons: Cells | None = None,
        loops: bool = True,
    ) -> Graph:
        """Make the choices that `build` describes."""
        check_choice("synapses", synapses, ("both", "chemical", "gap"))
        check_choice("weights", weights, ("counts", "presence"))
        check_choice("direction", direction, ("signal", "reversed"))
        parts = {"chemical": self.chemical, "gap": self.gap}
        chosen = [part for kind, part in parts.items() if synapses in (kind, "both")]
        if weights == "presence":
            chosen = [part.sign() for part in chosen]
        matrix = sum(chosen[1:], chosen[0])
        source = ", ".join(each["name"] for each in self.provenance["inputs"])
        if synapses != "both" and self.is_stored:
            raise InputError(f"{source}: a stored network no longer tells kinds of synapse apart")
        if synapses != "both" and not matrix.count_nonzero():
            raise InputError(f"{source}: no links are marked as {synapses}")
        if not loops:
            matrix = matrix - diags_array(matrix.diagonal())
        graph = Graph.from_scipy(matrix if direction == "signal" else matrix.T, self.labels)
        if self.attributes is not None:
            graph = graph.with_attributes(self.attributes)
        if neurons is not None:
            graph = _keep_cells(graph, neurons, source)
        choices = {"synapses": synapses, "weights": weights, "direction": direction, "loops": loops}
        options = self.provenance["options"] | choices | {"neurons_only": neurons is not None}
        return graph.with_provenance(self.provenance | {"options": options})


def build(
    path: FilePath | Sequence[FilePath],
    *,
    synapses: Synapses = "both",
    weights: Weights = "counts",
    direction: Direction = "signal",
    neurons: Cells | None = None,
    loops: bool = True,
    sex: Sex | None = None,
    **table: Unpack[TableKeywords],
) -> Graph:
    """Read a connectome: a list of pre, post, type and weight, or a labelled matrix.

    A gap junction weighs the larger of its two listings, each way. Rows without a type are
    chemical. Labels are text. A list of files is read as the parts of one connectome.

    Parameters
    ----------
    synapses
        Which kinds of link to keep. The cells stay the same.
    weights
        `"counts"`, the file's own, or `"presence"`: each kind is made 0 or 1 before they add.
    direction
        `"signal"` is from pre to post; `"reversed"` is the direction of Kandiah's talk.
    neurons
        The cells to keep: names, or a table indexed by name whose columns become attributes, such
        as `googlematrix.data.worm_neurons()`. `VD02` matches `VD2` and `vd2`.
    loops
        Whether links from a cell to itself stay.
    sex
        Which animal of Cook's workbook. The default is the hermaphrodite.
    **table
        How to read the table, as for `read_graph`.
    """
    return read_wiring(path, sex=sex, **table).to_graph(
        synapses=synapses, weights=weights, direction=direction, neurons=neurons, loops=loops
    )


def read_wiring(
    path: FilePath | Sequence[FilePath], *, sex: Sex | None = None, **table: Unpack[TableKeywords]
) -> Wiring:
    """Read a connectome once, to make several graphs of it."""
    return _joined(
        [_read_one(read_file(each), table_options(table), sex) for each in as_paths(path)]
    )


def _read_one(file: File, options: TableOptions, sex: Sex | None) -> Wiring:
    check_choice("sex", sex, (None, "hermaphrodite", "male"))
    if found := wiring_of_cook(file, options, sex):
        return found
    if sex is not None:
        raise InputError(f"{file.name}: sex chooses among the sheets of Cook's workbook only")
    if is_stored(file):
        graph = load_stored(file)
        if graph.provenance.get("options", {}).get("direction") == "reversed":
            graph = graph.reversed()
        links, record = graph.to_scipy(), provenance("connectome", [file], {})
        return Wiring(links, csr_array(links.shape), graph.labels, record, graph.attributes)
    return wiring_of_links(file, read_links(file, options), options)


def _joined(parts: list[Wiring]) -> Wiring:
    if len(parts) < 2:
        if not parts:
            raise InputError("no file was given")
        return parts[0]
    labels = parts[0].labels.append([part.labels for part in parts[1:]]).unique()
    chemical = gap = csr_array((len(labels), len(labels)))
    for part in parts:
        place = eye_array(len(labels), format="csr")[locate(labels, part.labels)]
        chemical = chemical + place.T @ part.chemical @ place
        gap = gap.maximum(place.T @ part.gap @ place)  # two parts may each list one junction
    inputs = [each for part in parts for each in part.provenance["inputs"]]
    return Wiring(chemical, gap, labels, parts[0].provenance | {"inputs": inputs})


def marks_synapses(links: LinkTable) -> bool:
    """Whether a type column tells synapses apart, so that the rows are not all plain links."""
    kinds = (
        set() if links.kinds is None else {_kind_of(kind) for kind in links.kinds.cat.categories}
    )
    return "gap" in kinds or {"chemical", "received"} <= kinds


def wiring_of_links(file: File, links: LinkTable, options: TableOptions) -> Wiring:
    record = provenance("connectome", [file], asdict(options) | {"columns": links.columns})
    if links.kinds is None:
        if options.merge_spellings is None:
            _refuse_twins(links, np.ones(len(links.sources), bool))
        matrix = links.matrix()
        is_gap = links.undirected or _is_gap_sheet(options.sheet or "")
        chemical, gap = (
            (csr_array(matrix.shape), matrix) if is_gap else (matrix, csr_array(matrix.shape))
        )
        return Wiring(chemical, symmetric(gap), links.labels, record)
    codes = links.kinds.cat.codes.to_numpy()
    kinds = np.array([_kind_of(kind) for kind in links.kinds.cat.categories])
    rows = {kind: (kinds == kind)[codes] for kind in (*_KINDS, "")}
    if rows[""].any():
        row = int(rows[""].argmax())
        raise links.error(
            row,
            f"the type {links.kinds[row]!r} is neither chemical nor electrical;"
            " if the column means something else, switch kind off",
        )
    if not rows["chemical"].any() and rows["received"].any():
        raise links.error(int(rows["received"].argmax()), "synapses are received but none is sent")
    listed = rows["chemical"] | rows["gap"]
    if options.merge_spellings is None:
        _refuse_twins(links, listed)
    labels, chemical, gap = links.labels, links.matrix(rows["chemical"]), links.matrix(rows["gap"])
    if not listed.all():
        cells = pd.unique(np.column_stack([links.sources[listed], links.targets[listed]]).ravel())
        labels, chemical, gap = labels[cells], chemical[cells][:, cells], gap[cells][:, cells]
    return Wiring(chemical, symmetric(gap), labels, record)


def _kind_of(word: str) -> str:
    return _KIND_OF.get(plain_name(word), "")


def _is_gap_sheet(title: str) -> bool:
    return re.search(r"\bgap\b|electrical", title.lower()) is not None


def wiring_of_cook(file: File, options: TableOptions, sex: Sex | None = None) -> Wiring | None:
    """Cook et al. give each sex a chemical sheet and two sheets of gap junctions."""
    if not file.is_workbook or options.sheet:
        return None
    sex = sex or "hermaphrodite"
    sheets = [s for s in read_sheets(file) if s.title.lower().startswith(sex[:4])]
    chemical = [sheet for sheet in sheets if "chem" in sheet.title.lower()]
    gap = [s for s in sheets if _is_gap_sheet(s.title) and "asym" not in s.title.lower()]
    if len(chemical) != 1 or len(gap) != 1:
        return None
    tables = []
    for sheet in (*chemical, *gap):
        if not (corner := find_matrix(sheet)):
            raise InputError(f"{sheet.name}: there is no matrix with labelled rows and columns")
        tables.append(read_matrix(sheet, corner, options.decimal))
    labels = tables[0].labels.union(tables[1].labels, sort=False)
    synapses, junctions = (table.over(labels).matrix() for table in tables)
    record = provenance("connectome", [file], {"sex": sex})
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
        raise links.error(
            int((rows & ((links.sources == place) | (links.targets == place))).argmax()),
            f"{first!r} and {second!r} may be one cell; set merge_spellings to true or false",
        )


def _keep_cells(graph: Graph, cells: Cells, source: str) -> Graph:
    table = cells if isinstance(cells, pd.DataFrame) else pd.DataFrame(index=as_index(cells))
    table = table.set_axis(spelling_keys(table.index))
    table = table[~table.index.duplicated()]
    keys = spelling_keys(graph.labels)
    kept = keys.isin(table.index)
    if not kept.any():
        raise InputError(f"{source}: none of its cells is in the table of neurons")
    check_overlap(int(kept.sum()), table.index, graph.labels, f"the table of neurons for {source}")
    labels = graph.labels[kept]
    return graph.subgraph(labels).with_attributes(table.loc[keys[kept]].set_axis(labels))
