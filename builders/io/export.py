"""Writes a network in the format that the file's name asks for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import Graph, InputError
from ...core.csv_text import csv_column, csv_parts
from ...core.outputs import output_file
from .files import COMPRESSIONS, FilePath
from .graphml import graphml_parts
from .stored import save_graph

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def write_graph(graph: Graph, path: FilePath) -> None:
    """Write a network as an edge list, as GraphML, or in the stored format.

    The file is written whole or not at all. An edge list keeps a node that has no links as a
    loop of weight zero. GraphML also keeps the attributes, and `.npz` keeps everything.

    Parameters
    ----------
    graph
        The network to write.
    path
        A name that ends in `.csv`, `.tsv`, `.graphml` or `.npz`. To compress any of the first
        three, add `.gz`, `.bz2`, `.xz` or `.zst`.

    Returns
    -------
    None

    Raises
    ------
    InputError
        If the name has another ending, or two labels are the same when written as text.

    Examples
    --------
    >>> write_graph(Graph.from_edges(["a", "b"], ["b", "c"], [1, 2.5]), "links.csv")
    >>> Path("links.csv").read_text().split()
    ['source,target,weight', 'a,b,1', 'b,c,2.5']
    """
    from xopen import xopen

    suffix, compression = _format_of(path)
    if suffix == ".npz" and not compression:
        return save_graph(graph, path)
    if suffix == ".graphml":
        parts = graphml_parts(graph, _labels_as_text(graph))
    elif suffix in _SEPARATORS:
        parts = _edge_list_parts(graph, _labels_as_text(graph), _SEPARATORS[suffix])
    else:
        raise InputError(f"{path}: the name must end in .npz, .csv, .tsv or .graphml")
    with output_file(path) as stream:
        if compression:
            with xopen(stream, "wb", format=compression, threads=0) as compressing:
                compressing.writelines(parts)
        else:
            stream.writelines(parts)


def _format_of(path: FilePath) -> tuple[str, str | None]:
    """Find the format's suffix and the compression: `a.csv.gz` gives `.csv` and `gz`."""
    name = Path(Path(path).name.lower())
    if name.suffix in COMPRESSIONS:
        return Path(name.stem).suffix, name.suffix.removeprefix(".")
    return name.suffix, None


def _labels_as_text(graph: Graph) -> pd.Index:
    if graph.labels.dtype == "str":
        return graph.labels
    labels = pd.Index([str(label) for label in graph.labels], dtype="str")
    if labels.has_duplicates:
        raise InputError(f"two labels both read {labels[labels.duplicated()][0]!r} as text")
    return labels


def _edge_list_parts(graph: Graph, labels: pd.Index, separator: str) -> Iterator[Any]:
    links = graph.links.tocsr().tocoo()
    is_linked = np.zeros(len(labels), bool)
    is_linked[links.row] = True
    is_linked[links.col] = True
    # A loop of weight zero keeps a node that has no links.
    unlinked = np.flatnonzero(~is_linked)
    names = csv_column(labels.to_series())
    sources, targets = (
        pa.DictionaryArray.from_arrays(np.append(ends, unlinked), names, safe=False)
        for ends in (links.row, links.col)
    )
    weights = pa.array(np.append(links.data, np.zeros_like(unlinked)))
    return csv_parts(["source", "target", "weight"], [sources, targets, weights], separator)
