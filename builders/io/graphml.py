"""Writes a network as GraphML, which Gephi and most graph libraries read."""

import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

from ...core import Graph
from ...core.csv_text import in_parts

compute: Any = pyarrow.compute

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TYPE_OF_DTYPE_KIND = {"b": "boolean", "i": "long", "u": "long", "f": "double"}


def graphml_parts(graph: Graph, labels: pd.Index) -> Iterator[Any]:
    """Yield the document as pieces of UTF-8. `labels` are the graph's labels as text."""
    attributes = graph.attributes.drop(columns=["label", "id"], errors="ignore")
    attributes = attributes.assign(label=labels)
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield from _keys(attributes)
    yield b'<graph edgedefault="directed">\n'
    yield from _nodes(attributes)
    yield from _edges(graph)
    yield b"</graph>\n</graphml>\n"


def _keys(attributes: pd.DataFrame) -> Iterator[bytes]:
    for number, (name, dtype) in enumerate(attributes.dtypes.items()):
        kind = _TYPE_OF_DTYPE_KIND.get(dtype.kind, "string")
        named = f"attr.name={quoteattr(_xml_text(name))}"
        yield f'<key id="a{number}" for="node" {named} attr.type="{kind}"/>\n'.encode()
    yield b'<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'


def _nodes(attributes: pd.DataFrame) -> Iterator[bytes]:
    columns = [column.tolist() for _, column in attributes.items()]
    for node, values in enumerate(zip(*columns, strict=True)):
        cells = "".join(
            f'<data key="a{number}">{escape(_xml_text(value))}</data>'
            for number, value in enumerate(values)
            if pd.isna(value) is not True  # of a list, `isna` returns an array
        )
        yield f'<node id="n{node}">{cells}</node>\n'.encode()


def _edges(graph: Graph) -> Iterator[Any]:
    links = graph.links.tocsr().tocoo()

    def text_of(part: slice) -> pa.Buffer:
        source, target, weight = (
            pa.array(column[part]).cast(pa.string()) for column in (*links.coords, links.data)
        )
        opening = ['<edge source="n', source, '" target="n', target, '"><data key="weight">']
        lines = compute.binary_join_element_wise(*opening, weight, "</data></edge>\n", "")
        all_lines = pa.ListArray.from_arrays([0, len(lines)], lines)
        return compute.binary_join(all_lines, "")[0].as_buffer()

    return in_parts(text_of, links.nnz)


def _xml_text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return _FORBIDDEN_IN_XML.sub("\N{REPLACEMENT CHARACTER}", str(value))
