"""Reads any network file as a Graph."""

from dataclasses import asdict
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.graphs.weights import canonical
from .formats.named import named_format, read_format
from .io.files import File, FilePath, provenance, read_file
from .io.stored import is_stored, load_stored
from .synapses.sorting import marks_synapses, wiring_of_cook, wiring_of_links
from .tables.links import LinkTable, symmetric
from .tables.names import renamed
from .tables.options import TableOptions, keyword_help, table_options
from .tables.table import read_links

_UNDIRECTED_KINDS = ["undirected", "mutual"]  # as Gephi writes them in its column of types


def read_graph(
    path: FilePath,
    *,
    directed: bool | None = None,
    names: FilePath | None = None,
    **table: Any,
) -> Graph:
    """Read a network in any format of docs/files.md, which is told by the file's content.

    Labels read from a table are text, and nodes come in order of first appearance. A bad row
    raises InputError with its line; so does anything ambiguous, naming the option to set.

    Parameters
    ----------
    path
        The file, which may be compressed, or `"-"` for standard input.
    directed
        True takes each row as one link, False as a link both ways. By default the file decides:
        KONECT's `% sym`, SNAP's `# Undirected graph`, Gephi's type `Undirected` and a
        connectome's gap junctions link both ways.
    names
        A file of node names: an id and a name a line, or the names in the order of the ids.
    **table
        How to read a table. The keywords are the fields of `TableOptions`.

    Returns
    -------
    Graph
        The network. Its provenance records the file's hash and how the file was read.

    Raises
    ------
    InputError
        If the file is damaged, a row is bad, or the table can be read in more than one way.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("links.csv").write_text("from,to,count\\na,b,3\\nb,c,1\\n")
    >>> graph = read_graph("links.csv")
    >>> graph.labels.tolist(), graph.link_count
    (['a', 'b', 'c'], 2)
    >>> read_graph("links.csv", directed=False).link_count
    4
    """
    return graph_of_file(read_file(path), directed=directed, names=names, **table)


def _list_table_options(docstring: str) -> str:
    """Replace the mention of `TableOptions` with the options themselves, for `help`."""
    mention = "The keywords are the fields of `TableOptions`."
    line = next((line for line in docstring.splitlines() if mention in line), "")
    indent = line.removesuffix(line.lstrip())
    listed = "".join(f"\n{indent}{option}" for option in keyword_help())
    return docstring.replace(mention, f"The keywords are:\n{listed}")


read_graph.__doc__ = _list_table_options(read_graph.__doc__ or "")


def graph_of_file(
    file: File,
    *,
    directed: bool | None = None,
    names: FilePath | None = None,
    **table: Any,
) -> Graph:
    """Do what `read_graph` does, for a file that is already in memory."""
    check_choice("directed", directed, (None, True, False))
    options = table_options(table)
    graph = _read(file, options, directed)
    if names is None:
        return graph
    names_file = read_file(names)
    inputs = graph.provenance.get("inputs", []) + provenance("", [names_file], {})["inputs"]
    record = graph.provenance | {"inputs": inputs}
    return renamed(graph, names_file, options.encoding).with_provenance(record)


def _read(file: File, options: TableOptions, directed: bool | None) -> Graph:
    if is_stored(file):
        return _read_stored(file, options, directed)
    wiring = wiring_of_cook(file, options) if directed is None else None
    if wiring:
        return wiring.to_graph(weights="counts" if options.weight else "presence")
    format = named_format(file)
    links = read_format(file, format, options) if format else read_links(file, options)
    if directed is None and marks_synapses(links):
        return wiring_of_links(file, links, options).to_graph()
    settings = asdict(options) | {"directed": directed, "columns": links.columns}
    matrix = _weights(links, directed)
    record = provenance(format or "table", [file], settings)
    try:
        graph = Graph(canonical(matrix, links.labels), links.labels, provenance=record)
        return graph if links.attributes is None else graph.with_attributes(links.attributes)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def _read_stored(file: File, options: TableOptions, directed: bool | None) -> Graph:
    if directed is False or options not in (TableOptions(), TableOptions(weight=False)):
        raise InputError(f"{file.name}: of the table options, a stored network takes only weight")
    graph = load_stored(file)
    return graph if options.weight else graph.unweighted()


def _weights(links: LinkTable, directed: bool | None) -> csr_array:
    """Add the rows up to a matrix, in which the undirected ones link both ways."""
    is_valid = links.weights >= 0  # NaN fails this too
    if not is_valid.all():
        raise links.error(int(is_valid.argmin()), "weights must be finite and not negative")
    if directed is None and links.kinds is not None:
        both_ways = np.asarray(links.kinds.str.lower().isin(_UNDIRECTED_KINDS))
        return links.matrix(~both_ways) + symmetric(links.matrix(both_ways))
    undirected = links.undirected if directed is None else not directed
    return symmetric(links.matrix()) if undirected else links.matrix()
