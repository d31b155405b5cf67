"""Networks out: as an edge list, as GraphML, or stored."""

import io
import os
import re
from pathlib import Path
from typing import Any, BinaryIO, TextIO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
from boltons.fileutils import atomic_save

from ..core import Graph, InputError
from ..core.labels import guard_formulas
from .files import FilePath
from .stored import save_graph

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(graph: Graph, path: FilePath) -> None:
    """Write `.npz`, `.csv`, `.tsv` or `.graphml`, atomically. Text may add `.gz` or the like."""
    from xopen import xopen

    suffixes = ["", "", *Path(path).with_name(Path(path).name.lower()).suffixes]
    packing = suffixes.pop()[1:] if suffixes[-1] in _COMPRESSIONS else None
    if suffixes[-1] == ".npz" and not packing:
        return save_graph(graph, path)
    if suffixes[-1] not in (".csv", ".tsv", ".graphml"):
        raise InputError(f"{path}: the name must end in .npz, .csv, .tsv or .graphml")
    labels = pd.Index([str(label) for label in graph.labels], dtype="str")
    if labels.has_duplicates:
        raise InputError(f"two labels both read {labels[labels.duplicated()][0]!r} as text")
    raw: Any
    with atomic_save(os.fspath(path), overwrite_part=True) as raw:
        packed: Any = xopen(raw, "wb", format=packing, threads=0) if packing else raw
        if suffixes[-1] == ".graphml":
            _graphml(graph, labels, text := io.TextIOWrapper(packed, "utf-8", newline=""))
            text.detach()
        else:
            _edge_list(graph, labels, packed, "," if suffixes[-1] == ".csv" else "\t")
        if packing:
            packed.close()


def _edge_list(graph: Graph, labels: pd.Index, out: BinaryIO, separator: str) -> None:
    import pyarrow as pa
    import pyarrow.csv

    links, names = graph.to_scipy().tocoo(), pa.array(guard_formulas(labels.to_series()))
    # A loop of weight zero keeps a node that has no links.
    alone = np.flatnonzero(np.bincount(np.append(links.row, links.col), minlength=len(names)) == 0)
    ends = [names.take(np.append(places, alone)) for places in (links.row, links.col)]
    table = pa.table([*ends, np.append(links.data, 0 * alone)], ["source", "target", "weight"])
    quoting = "needed" if labels.str.contains(r'^[#%]|[\s",;|]').any() else "none"
    out.write(separator.join(table.column_names).encode() + b"\n")
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style=quoting
    )
    pyarrow.csv.write_csv(table, out, options)


def _graphml(graph: Graph, labels: pd.Index, out: TextIO) -> None:
    table, links = (
        graph.attributes.drop(columns=["label", "id"], errors="ignore").assign(label=list(labels)),
        graph.to_scipy().tocoo(),
    )
    out.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    for number, (name, dtype) in enumerate(table.dtypes.items()):
        kind = {"b": "boolean", "i": "long", "u": "long", "f": "double"}.get(dtype.kind, "string")
        named = f"attr.name={quoteattr(_xml(name))}"
        out.write(f'<key id="a{number}" for="node" {named} attr.type="{kind}"/>\n')
    out.write('<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n')
    out.write('<graph edgedefault="directed">\n')
    for node, values in enumerate(table.itertuples(index=False)):
        known = ((n, value) for n, value in enumerate(values) if pd.isna(value) is not True)
        out.write(
            f'<node id="n{node}">'
            + "".join(f'<data key="a{n}">{escape(_xml(value))}</data>' for n, value in known)
            + "</node>\n"
        )
    for source, target, weight in zip(
        links.row.tolist(), links.col.tolist(), links.data.tolist(), strict=True
    ):
        out.write(f'<edge source="n{source}" target="n{target}">')
        out.write(f'<data key="weight">{weight!r}</data></edge>\n')
    out.write("</graph>\n</graphml>\n")


def _xml(value: object) -> str:
    return (
        str(value).lower()
        if isinstance(value, bool | np.bool_)
        else _NOT_XML.sub("\ufffd", str(value))
    )
