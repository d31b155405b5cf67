"""Reads any network file as a Graph."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.graphs.groups import Grouping
from ..core.graphs.weights import canonical
from ..core.wording import plain_name
from .dna.direct import graph_of_sequences, refuse_word_options, split_words
from .dna.recognition import format_on_disk, sequence_format
from .formats.named import named_format, read_format
from .io.files import File, FilePath, provenance, read_file
from .io.stored import is_stored, load_stored
from .preparation import Attributes, recorded_path, split_preparation
from .synapses.sorting import is_synapse_type, marks_synapses, wiring_of_cook, wiring_of_links
from .tables.dialects import DIRECTED_WORDS, UNDIRECTED_WORDS
from .tables.links import LinkTable
from .tables.names import renamed
from .tables.options import TableOptions, keyword_help, table_options
from .tables.reading import listed
from .tables.table import read_links

# A type that holds one of these may mean a direction, in a spelling or language that is not known.
_LIKE_A_DIRECTION = re.compile(r"dire[ck]|dirig|orient|richt|skierow|ориент|направ|向")


def read_graph(
    path: FilePath,
    *,
    directed: bool | None = None,
    names: FilePath | None = None,
    attributes: Attributes | None = None,
    min_weight: float | None = None,
    group_by: Grouping | None = None,
    columns: Mapping[str, Any] | None = None,
    word_length: int | None = None,
    offsets: str | None = None,
    both_strands: bool | None = None,
    skip_masked: bool | None = None,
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
    attributes
        A table with a row for each node, whose other columns become the nodes' attributes: a
        file, or a DataFrame indexed by label.
    min_weight
        Drop the links that weigh less than this, once repeated rows are added up. Nodes stay.
    group_by
        Merge the nodes that share this attribute, as `Graph.grouped` does. This comes last.
    columns
        The columns that an earlier reading recorded. If others are found now, the file is refused.
    word_length, offsets, both_strands, skip_masked
        How to count the words of a sequence file, which is read as `dna.build` reads it.
    **table
        How to read a table. The keywords are the fields of `TableOptions`.

    Returns
    -------
    Graph
        The network. Its provenance records the file's hash and how the file was read, so that
        `read_graph(path, **graph.provenance["options"])` reads it in the same way again.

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
    steps = {"attributes": attributes, "min_weight": min_weight, "group_by": group_by}
    words = {
        "word_length": word_length,
        "offsets": offsets,
        "both_strands": both_strands,
        "skip_masked": skip_masked,
    }
    options = {"directed": directed, "names": names, "columns": columns} | steps | words | table
    if format := format_on_disk(path):  # A genome is streamed, since it may not fit in memory.
        return graph_of_sequences(path, format, **options)
    return graph_of_file(read_file(path), **options)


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
    columns: Mapping[str, Any] | None = None,
    **keywords: Any,
) -> Graph:
    """Do what `read_graph` does, for a file that is already in memory."""
    check_choice("directed", directed, (None, True, False))
    if format := sequence_format(file.content):
        given = {"directed": directed, "names": names, "columns": columns}
        return graph_of_sequences(file, format, **given, **keywords)
    words, keywords = split_words(keywords)
    if file.content and not is_stored(file):  # An empty file is refused below, as empty.
        refuse_word_options(file.name, words, built_with={})
    preparation, table = split_preparation(keywords)
    options = table_options(table)
    graph, links = read_with_links(file, options, directed)
    found = links.columns if links else {}
    if columns is not None and columns != found:
        raise InputError(f"{file.name}: its columns are {found}, not the recorded {columns}")
    if names is not None:
        graph = _with_names(graph, names, options.encoding)
    graph = preparation.apply(graph, options.encoding)
    if is_stored(file):
        refuse_word_options(file.name, words, built_with=graph.provenance.get("options", {}))
        return graph  # It keeps the record of the file from which it was built.
    settings = asdict(options) | {"directed": directed, "columns": found} | preparation.recorded()
    if names is not None:
        settings["names"] = recorded_path(names)
    return graph.with_provenance(graph.provenance | {"options": settings})


def _with_names(graph: Graph, names: FilePath, encoding: str) -> Graph:
    file = read_file(names)
    inputs = graph.provenance.get("inputs", []) + provenance("", [file], {})["inputs"]
    return renamed(graph, file, encoding).with_provenance(graph.provenance | {"inputs": inputs})


def read_with_links(
    file: File, options: TableOptions, directed: bool | None
) -> tuple[Graph, LinkTable | None]:
    """The network, and the rows from which it was made, unless it was stored whole."""
    if is_stored(file):
        return _read_stored(file, options, directed), None
    wiring = wiring_of_cook(file, options) if directed is None else None
    if wiring:
        return wiring.to_graph(weights="counts" if options.weight else "presence"), None
    format = named_format(file)
    links = read_format(file, format, options) if format else read_links(file, options)
    if directed is None and marks_synapses(links):
        return wiring_of_links(file, links, options).to_graph(), links
    settings = asdict(options) | {"directed": directed, "columns": links.columns}
    matrix = _weights(links, directed)
    if types := _other_types(links):
        links = links.setting_aside(f"Of the links, {listed('type', types)}; all are added up.")
    record = provenance(format or "table", [file], settings) | {"reading": links.notes()}
    try:
        graph = Graph(canonical(matrix, links.labels), links.labels, provenance=record)
        if links.attributes is not None:
            graph = graph.with_attributes(links.attributes)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    return graph, links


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
        _refuse_unknown_direction(links, links.kinds)
        words = [word for word in links.kinds.unique() if plain_name(word) in UNDIRECTED_WORDS]
        both_ways = np.asarray(links.kinds.isin(words))
        return links.matrix(~both_ways) + links.undirected_matrix(both_ways)
    undirected = links.undirected if directed is None else not directed
    return links.undirected_matrix() if undirected else links.matrix()


def _other_types(links: LinkTable) -> list[str]:
    """The words in the column of types that are no known direction."""
    words = [] if links.kinds is None else links.kinds.unique()
    return [
        word for word in words if plain_name(word) not in ("", *DIRECTED_WORDS, *UNDIRECTED_WORDS)
    ]


def _refuse_unknown_direction(links: LinkTable, kinds: pd.Series) -> None:
    """A type such as `friend` is no direction, but a word in Gephi's column may mean one."""
    unknown = [word for word in _other_types(links) if not is_synapse_type(word)]
    words = [word for word in kinds.unique() if word]
    is_gephis = (links.columns.get("source"), links.columns.get("kind")) == ("Source", "Type")
    holds_directions = len(_other_types(links)) < len(words) or (is_gephis and len(words) == 1)
    for word in unknown:
        if holds_directions or _LIKE_A_DIRECTION.search(word.casefold()):
            raise links.error(
                int((kinds == word).to_numpy().argmax()),
                f"the type {word!r} is neither Directed nor Undirected; set directed to true or"
                " false, or switch kind off",
            )
