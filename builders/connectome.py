"""Neuron connectomes, as their authors publish them."""

from collections.abc import Sequence
from typing import Any

from scipy.sparse import csr_array, eye_array

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.graphs.labels import locate
from .io.files import File, FilePath, as_paths, provenance, read_file
from .io.stored import is_stored, load_stored
from .synapses.sorting import wiring_of_cook, wiring_of_links
from .synapses.wiring import Cells, Direction, Sex, Synapses, Weights, Wiring
from .tables.options import TableOptions, table_options
from .tables.table import read_links

__all__ = ["Wiring", "build", "read_wiring"]


def build(
    path: FilePath | Sequence[FilePath],
    *,
    synapses: Synapses = "both",
    weights: Weights = "counts",
    direction: Direction = "signal",
    neurons: Cells | None = None,
    loops: bool = True,
    min_weight: float | None = None,
    sex: Sex | None = None,
    **table: Any,
) -> Graph:
    """Read a connectome: a list of pre, post, type and weight, or a labelled matrix.

    A gap junction weighs the larger of its two listings, each way. Rows without a type are
    chemical. Labels are text. A list of files is read as the parts of one connectome.

    Parameters
    ----------
    path
        A file, or a list of files.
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
    min_weight
        Drop a link if the file's weights of its chosen kinds add up to less than this. That is
        judged before `"presence"` makes them 0 or 1.
    sex
        Which animal of Cook's workbook. The default is the hermaphrodite.
    **table
        How to read the table, as for `read_graph`.

    Returns
    -------
    Graph
        The cells, linked by the sum of the chosen kinds of synapse.

    Raises
    ------
    InputError
        If a file cannot be read, a type of synapse is unknown, or two names may be one cell.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("cells.csv").write_text("pre,post,type\\nA,B,chemical\\nB,C,gap\\n")
    >>> build("cells.csv").link_count  # the gap junction links both ways
    3
    >>> build("cells.csv", synapses="chemical").link_count
    1

    References
    ----------
    Varshney, Chen, Paniagua, Hall and Chklovskii (2011), PLoS Comput. Biol. 7, e1001066.
    Cook et al. (2019), Nature 571, 63-71.
    """
    return read_wiring(path, sex=sex, **table).to_graph(
        synapses=synapses,
        weights=weights,
        direction=direction,
        neurons=neurons,
        loops=loops,
        min_weight=min_weight,
    )


def read_wiring(
    path: FilePath | Sequence[FilePath], *, sex: Sex | None = None, **table: Any
) -> Wiring:
    """Read a connectome once, to make several graphs of it.

    Parameters
    ----------
    path
        A file, or a list of files that are the parts of one connectome.
    sex
        Which animal of Cook's workbook. The default is the hermaphrodite.
    **table
        How to read the table, as for `read_graph`.

    Returns
    -------
    Wiring
        The chemical synapses and the gap junctions, as two matrices.

    Raises
    ------
    InputError
        If a file cannot be read, a type of synapse is unknown, or two names may be one cell.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("cells.csv").write_text("pre,post,type\\nA,B,chemical\\nB,C,gap\\n")
    >>> wiring = read_wiring("cells.csv")
    >>> wiring.chemical.nnz, wiring.gap.nnz
    (1, 2)
    """
    check_choice("sex", sex, (None, "hermaphrodite", "male"))
    options = table_options(table)
    return _joined([_read_one(read_file(each), options, sex) for each in as_paths(path)])


def _read_one(file: File, options: TableOptions, sex: Sex | None) -> Wiring:
    if found := wiring_of_cook(file, options, sex):
        return found
    if sex is not None:
        raise InputError(f"{file.name}: sex chooses among the sheets of Cook's workbook only")
    if is_stored(file):
        return _wiring_of_stored(file)
    return wiring_of_links(file, read_links(file, options), options)


def _wiring_of_stored(file: File) -> Wiring:
    graph = load_stored(file)
    if graph.provenance.get("options", {}).get("direction") == "reversed":
        graph = graph.reversed()
    links = graph.to_scipy()
    record = provenance("connectome", [file], {})
    return Wiring(links, csr_array(links.shape), graph.labels, record, graph.attributes)


def _joined(parts: list[Wiring]) -> Wiring:
    """Add up the parts of one connectome, over all their cells."""
    if not parts:
        raise InputError("no file was given")
    if len(parts) == 1:
        return parts[0]
    labels = parts[0].labels.append([part.labels for part in parts[1:]]).unique()
    chemical = gap = csr_array((len(labels), len(labels)))
    for part in parts:
        # Row i of `place` marks where the part's cell i stands among all the cells.
        place = eye_array(len(labels), format="csr")[locate(labels, part.labels)]
        chemical = chemical + place.T @ part.chemical @ place
        gap = gap.maximum(place.T @ part.gap @ place)  # two parts may each list one junction
    inputs = [each for part in parts for each in part.provenance["inputs"]]
    return Wiring(chemical, gap, labels, parts[0].provenance | {"inputs": inputs})
