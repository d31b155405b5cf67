"""Matrix Market; and GML, GraphML and Pajek, which igraph reads."""

import html
import io
import re
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...core import InputError
from ..io.files import File
from ..tables.declared import MOST_DECLARED_NODES
from ..tables.delimited import decode
from ..tables.links import LinkTable
from ..tables.options import TableOptions
from .named import named_format

_READERS = {"gml": "Read_GML", "graphml": "Read_GraphML", "pajek": "Read_Pajek"}


def read(file: File, options: TableOptions) -> LinkTable:
    return read_format(file, named_format(file) or "", options)


def read_format(file: File, format: str, options: TableOptions) -> LinkTable:
    text = "" if format == "graphml" else decode(file, options.encoding).lstrip()
    declared = re.search(
        r"(?im)^\s*\*vertices\s+(\d+)" if format == "pajek" else r"(?m)^\s*(\d+)", text[: 2**20]
    )
    if declared and format != "gml" and float(declared[1]) > MOST_DECLARED_NODES:
        raise InputError(
            f"{file.name}: {declared[1]} nodes are declared; the limit is {MOST_DECLARED_NODES:,}"
        )
    if format == "mtx":
        links = _matrix_market(file, text)
    elif format == "pajek":
        links = _pajek(file, text, options)
    else:
        # igraph takes neither `1.E-05` nor two keys of one name, both of which NetworkX writes.
        content = re.sub(r"(?<=\d\.)(?=[Ee][-+]?\d+\s)", "0", text).encode() or _with_keys_merged(
            file.content
        )
        links = _through_igraph(file, format, content, options)
    return links if options.weight else replace(links, weights=np.ones(len(links.weights)))


def _with_keys_merged(graphml: bytes) -> bytes:
    first: dict[tuple, tuple[bytes, bytes]] = {}
    for tag in re.findall(rb"<key [^>]*/>", graphml[: 2**20]):
        fields = dict(re.findall(rb'([\w.]+)="([^"]*)"', tag))
        own = fields.get(b"id", b"")
        kept, kept_tag = first.setdefault(
            (fields.get(b"for"), fields.get(b"attr.name", own)), (own, tag)
        )
        if kept != own:
            kind = b"string" if b'"string"' in tag + kept_tag else b"double"
            wider = re.sub(rb'attr\.type="\w+"', b'attr.type="%s"' % kind, kept_tag)
            graphml = (
                graphml.replace(tag, b"")
                .replace(kept_tag, wider)
                .replace(b'key="%s"' % own, b'key="%s"' % kept)
            )
    return graphml


def _table(
    file: File, ends: Any, weights: np.ndarray, labels: pd.Index, weight: object
) -> LinkTable:
    def error(index: int, cause: str) -> InputError:
        return InputError(f"{file.name}, link {index + 1}: {cause}")

    return LinkTable(ends[0], ends[1], weights, labels, error, {"weight": weight} if weight else {})


def _matrix_market(file: File, text: str) -> LinkTable:
    from scipy.io import mmread
    from scipy.sparse import coo_array

    try:
        matrix = coo_array(
            mmread(io.BytesIO(re.sub(r"\n\s*\n", "\n", text).encode()), spmatrix=False)
        )
    except (ValueError, OverflowError, MemoryError) as error:
        raise InputError(f"{file.name}: this Matrix Market file is damaged ({error})") from None
    if matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind == "c":
        raise InputError(f"{file.name}: a network needs a square matrix of real numbers")
    labels = pd.RangeIndex(1, matrix.shape[0] + 1).astype("str")
    return _table(file, matrix.coords, matrix.data.astype(float), labels, None)


def _pajek(file: File, text: str, options: TableOptions) -> LinkTable:
    """igraph gives all links one direction or none, so arcs and edges are read apart."""
    sections = re.split(r"(?m)^(?=[ \t]*\*)", text)
    arcs, edges = (
        [s for s in sections if re.match(rf"(?i)\s*\*({kind})", s)]
        for kind in ("arcs|matrix", "edges")
    )
    head = "".join(s for s in sections if re.match(r"(?i)\s*\*vertices", s))
    parts = [
        _through_igraph(file, "pajek", (head + part).encode(), options)
        for part in arcs + edges or [""]
    ]
    both_ways = np.concatenate(
        [
            np.full(len(part.weights), "undirected" if part.undirected else "directed")
            for part in parts
        ]
    )
    joined = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("sources", "targets", "weights")
    }
    return replace(parts[0], kinds=pd.Series(both_ways, dtype="str").astype("category"), **joined)


def _through_igraph(file: File, format: str, content: bytes, options: TableOptions) -> LinkTable:
    try:
        import igraph
    except ImportError:
        raise InputError(
            f"{file.name}: {format} needs igraph; install googlematrix with its extra [formats]"
        ) from None
    if format == "graphml" and (
        b"<!ENTITY" in content
        or len(
            set(
                re.findall(
                    rb"\b(?:directed|edgedefault)=[\"'](true|false|un|di)",
                    content.replace(b'"false', b'"un').replace(b'"true', b'"di'),
                )
            )
        )
        > 1
    ):
        raise InputError(
            f"{file.name}: GraphML with entities, or with both directed and undirected"
            " edges, is not read"
        )
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        (path := Path(folder, "graph")).write_bytes(content)
        try:
            peer = getattr(igraph.Graph, _READERS[format])(str(path))
            attributes = pd.DataFrame(
                {name: peer.vs[name] for name in peer.vs.attributes()}, pd.RangeIndex(peer.vcount())
            )
        except (igraph.InternalError, NotImplementedError, UnicodeError, OverflowError) as error:
            cause = re.sub(r"^Error at \S+ ", "", str(error))
            raise InputError(f"{file.name}: this {format} file cannot be read ({cause})") from None
    known = {name.lower(): name for name in peer.es.attributes()}
    wanted = (
        [options.weight]
        if isinstance(options.weight, str)
        else ["weight", "value"] * bool(options.weight)
    )
    weight = next((known[name.lower()] for name in wanted if name.lower() in known), None)
    if weight is None and isinstance(options.weight, str):
        raise InputError(
            f"{file.name}: its links have no attribute {options.weight!r}; they have"
            f" {list(known.values())}"
        )
    try:
        weights = (
            pd.Series(
                [w if w != "" else None for w in peer.es[weight]]
                if weight
                else np.ones(peer.ecount())
            )
            .astype(float)
            .fillna(1)
            .to_numpy()
        )
    except ValueError as error:
        raise InputError(
            f"{file.name}: the attribute {weight!r} is not a number ({error})"
        ) from None
    ends, labels = np.array(peer.get_edgelist(), np.int32).reshape(-1, 2).T, _labels(attributes)
    if labels.has_duplicates:
        raise InputError(f"{file.name}: two nodes are both {labels[labels.duplicated()][0]!r}")
    links = _table(file, ends, weights, labels, weight)
    return replace(links, undirected=not peer.is_directed(), attributes=attributes.set_axis(labels))


def _labels(attributes: pd.DataFrame) -> pd.Index:
    """A node's label or name, or else its id. Nodes that share one get their ids after it."""

    def text(name: str) -> pd.Series:
        column = attributes.get(name, pd.Series(index=attributes.index, dtype="str"))
        return (
            column.map(lambda v: f"{v:.0f}" if isinstance(v, float) and v.is_integer() else v)
            .astype("str")
            .str.strip()
            .replace("", None)
        )

    ids = text("id").fillna(pd.Series(attributes.index + 1).astype("str"))
    labels = text("label").fillna(text("name")).fillna(ids)
    labels = labels.str.replace(r"&#\w+;", lambda escape: html.unescape(escape[0]), regex=True)
    return pd.Index(
        labels.where(~labels.duplicated(keep=False), labels + " (" + ids + ")"), dtype="str"
    ).rename(None)
