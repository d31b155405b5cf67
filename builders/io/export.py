"""Networks out: as an edge list, as GraphML, or stored."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

from ...core import Graph, InputError
from ...core.compiled.threads import Team, thread_count
from ...core.graphs.labels import guard_formulas
from ...core.outputs import output_file
from .files import COMPRESSIONS, FilePath
from .stored import save_graph

compute: Any = pyarrow.compute

_COLUMNS, _PART = ["source", "target", "weight"], 2**18
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(graph: Graph, path: FilePath) -> None:
    """Write `.npz`, `.csv`, `.tsv` or `.graphml`, atomically. Text may add `.gz` or the like."""
    from xopen import xopen

    suffixes = ["", "", *Path(path).with_name(Path(path).name.lower()).suffixes]
    packing = suffixes.pop()[1:] if suffixes[-1] in COMPRESSIONS else None
    if suffixes[-1] == ".npz" and not packing:
        return save_graph(graph, path)
    if suffixes[-1] not in (".csv", ".tsv", ".graphml"):
        raise InputError(f"{path}: the name must end in .npz, .csv, .tsv or .graphml")
    if (labels := graph.labels).dtype != "str":
        labels = pd.Index([str(label) for label in labels], dtype="str")
        if labels.has_duplicates:
            raise InputError(f"two labels both read {labels[labels.duplicated()][0]!r} as text")
    with output_file(path) as raw:
        packed: Any = xopen(raw, "wb", format=packing, threads=0) if packing else raw
        if suffixes[-1] == ".graphml":
            packed.writelines(_graphml(graph, labels))
        else:
            _edge_list(graph, labels, packed, "," if suffixes[-1] == ".csv" else "\t")
        if packing:
            packed.close()


def _edge_list(graph: Graph, labels: pd.Index, out: BinaryIO, separator: str) -> None:
    links, names = graph.links.tocsr().tocoo(), pa.array(guard_formulas(labels.to_series()))
    # A loop of weight zero keeps a node that has no links.
    alone = np.flatnonzero(np.bincount(np.append(links.row, links.col), minlength=len(names)) == 0)
    sources, targets = (np.append(places, alone) for places in (links.row, links.col))
    weights = np.append(links.data, 0 * alone)
    special = compute.match_substring_regex(names, r'^[#%]|[\s\pZ",;|]')
    options = pyarrow.csv.WriteOptions(
        include_header=False,
        delimiter=separator,
        quoting_style="needed" if compute.any(special).as_py() else "none",
    )

    def lines(part: slice) -> pa.Buffer:
        columns = [names.take(sources[part]), names.take(targets[part]), weights[part]]
        pyarrow.csv.write_csv(pa.table(columns, _COLUMNS), text := pa.BufferOutputStream(), options)
        return text.getvalue()

    out.write(separator.join(_COLUMNS).encode() + b"\n")
    out.writelines(_in_parts(lines, len(weights)))


def _in_parts(write: Callable[[slice], Any], count: int) -> Iterator[Any]:
    """The text of `count` links, a few parts at a time and on several threads."""
    parts = [slice(first, first + _PART) for first in range(0, count, _PART)]
    with Team(thread_count(count)) as team:
        for first in range(0, len(parts), team.size):
            yield from team.share(write, parts[first : first + team.size])


def _graphml(graph: Graph, labels: pd.Index) -> Iterator[Any]:
    table = graph.attributes.drop(columns=["label", "id"], errors="ignore").assign(label=labels)
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for number, (name, dtype) in enumerate(table.dtypes.items()):
        kind = {"b": "boolean", "i": "long", "u": "long", "f": "double"}.get(dtype.kind, "string")
        named = f"attr.name={quoteattr(_xml(name))}"
        yield f'<key id="a{number}" for="node" {named} attr.type="{kind}"/>\n'.encode()
    yield b'<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield b'<graph edgedefault="directed">\n'
    for node, values in enumerate(zip(*(each.tolist() for _, each in table.items()), strict=True)):
        known = ((n, value) for n, value in enumerate(values) if pd.isna(value) is not True)
        cells = "".join(f'<data key="a{n}">{escape(_xml(value))}</data>' for n, value in known)
        yield f'<node id="n{node}">{cells}</node>\n'.encode()
    links = graph.links.tocsr().tocoo()

    def edges(part: slice) -> pa.Buffer:
        source, target, weight = (
            pa.array(column[part]).cast(pa.string()) for column in (*links.coords, links.data)
        )
        start = '<edge source="n', source, '" target="n', target, '"><data key="weight">'
        lines = compute.binary_join_element_wise(*start, weight, "</data></edge>\n", "")
        return compute.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[
            0
        ].as_buffer()

    yield from _in_parts(edges, links.nnz)
    yield b"</graph>\n</graphml>\n"


def _xml(value: object) -> str:
    return (
        str(value).lower()
        if isinstance(value, bool | np.bool_)
        else _NOT_XML.sub("\ufffd", str(value))
    )
