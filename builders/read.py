"""Any network file to a Graph."""

from dataclasses import asdict
from typing import Unpack

import numpy as np
from scipy.sparse import csr_array

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.graphs.weights import canonical
from .connectome import marks_synapses, wiring_of_cook, wiring_of_links
from .formats.named import named_format, read_format
from .io.files import File, FilePath, provenance, read_file
from .io.stored import is_stored, load_stored
from .tables.links import LinkTable, symmetric
from .tables.names import renamed
from .tables.options import TableKeywords, TableOptions, table_options
from .tables.table import read_links


def read_graph(
    path: FilePath,
    *,
    directed: bool | None = None,
    names: FilePath | None = None,
    **table: Unpack[TableKeywords],
) -> Graph:
    """Read a network in any format of docs/files.md, which is told by the file's content.

    Labels read from a table are text, and nodes come in order of first appearance. A bad row
    raises InputError with its line; so does anything ambiguous, naming the option to set.

    Parameters
    ----------
    directed
        True takes each row as one link, False as a link both ways. By default the file decides:
        KONECT's `% sym`, SNAP's `# Undirected graph`, Gephi's type `Undirected` and a
        connectome's gap junctions link both ways.
    names
        A file of node names: an id and a name a line, or the names in the order of the ids.
    **table
        How to read a table:

        - `source`, `target`: columns, by name or by number from 1.
        - `weight`: a column; True finds it; False gives every row the weight 1.
        - `kind`: the column that tells types of link apart; True finds it; False ignores it.
        - `header`: whether the first row is a header, and not a link.
        - `adjacency`: whether each row is a node and all its targets.
        - `matrix`: whether the table is a matrix, and not a list of links.
        - `sheet`: a workbook's sheet, by name.
        - `separator`: one character; `" "` is any run of blanks.
        - `comment`: what opens a comment line; `""` for none.
        - `decimal`: the decimal mark.
        - `encoding`: if it is not UTF-8 and has no byte-order mark.
        - `merge_spellings`: True makes one node of labels such as `VD02` and `vd2`.
    """
    return graph_of_file(read_file(path), directed=directed, names=names, **table)


def graph_of_file(
    file: File,
    *,
    directed: bool | None = None,
    names: FilePath | None = None,
    **table: Unpack[TableKeywords],
) -> Graph:
    check_choice("directed", directed, (None, True, False))
    options = table_options(table)
    graph = _read(file, options, directed)
    if names is None:
        return graph
    record, listed = graph.provenance, read_file(names)
    record["inputs"] = record.get("inputs", []) + provenance("", [listed], {})["inputs"]
    return renamed(graph, listed, options.encoding).with_provenance(record)


def _read(file: File, options: TableOptions, directed: bool | None) -> Graph:
    if is_stored(file):
        if directed is False or options not in (TableOptions(), TableOptions(weight=False)):
            raise InputError(
                f"{file.name}: of the table options, a stored network takes only weight"
            )
        graph = load_stored(file)
        return graph if options.weight else graph.unweighted()
    if directed is None and (wiring := wiring_of_cook(file, options)):
        return wiring.to_graph(weights="counts" if options.weight else "presence")
    format = named_format(file)
    links = read_format(file, format, options) if format else read_links(file, options)
    if directed is None and marks_synapses(links):
        return wiring_of_links(file, links, options).to_graph()
    if not (links.weights >= 0).all():
        raise links.error(
            int((links.weights >= 0).argmin()), "weights must be finite and not negative"
        )
    matrix = _weights(links, directed)
    record = provenance(
        format or "table",
        [file],
        asdict(options) | {"directed": directed, "columns": links.columns},
    )
    try:
        graph = Graph(canonical(matrix, links.labels), links.labels, provenance=record)
        return graph if links.attributes is None else graph.with_attributes(links.attributes)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def _weights(links: LinkTable, directed: bool | None) -> csr_array:
    if directed is None and links.kinds is not None:
        both_ways = np.asarray(links.kinds.str.lower().isin(["undirected", "mutual"]))
        return links.matrix(~both_ways) + symmetric(links.matrix(both_ways))
    undirected = links.undirected if directed is None else not directed
    return symmetric(links.matrix()) if undirected else links.matrix()
