"""The `.npz` format for networks. Nothing in it is pickled. See docs/files.md."""

import io
import json
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from ...core import Graph, InputError
from ...core.outputs import output_file
from ..formats.arrays import NPY_MAGIC, load_matrix
from .files import File, FilePath

FORMAT = "googlematrix-network"
VERSION = 1

_COUNT_LIMIT = 2**32  # a larger count would take as many bytes as the float does


def save_graph(graph: Graph, path: FilePath) -> None:
    """Store a network with its labels, attributes and provenance, for `read_graph` to load.

    The file is written whole or not at all, and every later release will open it.

    Parameters
    ----------
    graph
        The network to store.
    path
        The file to write. By custom its name ends in `.npz`.

    Returns
    -------
    None

    Raises
    ------
    InputError
        If a label, attribute or entry of the provenance is an object that cannot be stored.

    Examples
    --------
    >>> from googlematrix.builders import read_graph
    >>> save_graph(Graph.from_edges(["a", "b"], ["b", "c"]), "network.npz")
    >>> read_graph("network.npz").labels.tolist()
    ['a', 'b', 'c']
    """
    links = graph.links.tocsr()
    nodes, json_columns = _pack_nodes(graph)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "attributes": graph.attributes.columns.tolist(),
        "json_columns": json_columns,
        "provenance": graph.provenance,
    }
    arrays: dict[str, Any] = {
        "header": np.frombuffer(_dumps(header).encode(), np.uint8),
        "nodes": np.frombuffer(nodes, np.uint8),
        "indptr": links.indptr,
        "indices": links.indices,
        "weights": _narrowed(links.data),
    }
    with output_file(path) as stream:
        np.savez(stream, **arrays)


def _pack_nodes(graph: Graph) -> tuple[pa.Buffer, list[int]]:
    """Pack the labels and attributes as an Arrow stream, and say which columns hold JSON."""
    columns = [graph.labels.to_series(), *(column for _, column in graph.attributes.items())]
    # Arrow keeps every dtype but `object`, whose tuples and mixed values go through JSON.
    json_columns = [number for number, column in enumerate(columns) if column.dtype == object]
    for number in json_columns:
        columns[number] = columns[number].map(_dumps)
    nodes = pd.DataFrame({str(number): column.array for number, column in enumerate(columns)})
    table = pa.Table.from_pandas(nodes, preserve_index=False)
    packed = pa.BufferOutputStream()
    with pa.ipc.new_stream(packed, table.schema) as writer:
        writer.write_table(table)
    return packed.getvalue(), json_columns


def is_stored(file: File) -> bool:
    """Whether the file is one of NumPy's: a stored network, or a saved matrix."""
    if file.content.startswith(NPY_MAGIC):
        return True
    return any(member.endswith(".npy") for member in file.members())


def load_stored(file: File) -> Graph:
    """Load a network of ours, or a matrix that NumPy or SciPy saved."""
    try:
        if "header.npy" not in file.members():
            return load_matrix(file)
        with np.load(io.BytesIO(file.content), allow_pickle=False) as arrays:
            return _unpack(arrays)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    except Exception as error:  # zip, NumPy, Arrow and JSON each have errors of their own
        raise InputError(f"{file.name}: not a stored network, or damaged ({error})") from error


def _unpack(arrays: Any) -> Graph:
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT:
        raise InputError(f"its format is {header['format']!r}, not {FORMAT!r}")
    if header["version"] != VERSION:
        raise InputError(f"format version {header['version']} needs a newer googlematrix")
    table = pa.ipc.open_stream(arrays["nodes"].tobytes()).read_all()
    table.validate(full=True)
    columns = [column for _, column in table.to_pandas().items()]
    for number in header["json_columns"]:
        values = [json.loads(text, object_hook=_untagged) for text in columns[number]]
        columns[number] = pd.Series(values, dtype=object)
    size = len(table)
    links = csr_array((arrays["weights"], arrays["indices"], arrays["indptr"]), shape=(size, size))
    graph = Graph.from_scipy(links, columns[0])
    names = json.loads(json.dumps(header["attributes"]), object_hook=_untagged)
    attributes = {
        name: column.set_axis(graph.labels) for name, column in zip(names, columns[1:], strict=True)
    }
    return graph.with_attributes(attributes).with_provenance(header["provenance"])


def _narrowed(weights: np.ndarray) -> np.ndarray:
    """Put counts into the smallest integer type that holds them. Fractions stay as they are."""
    largest = weights.max(initial=0)
    if largest >= _COUNT_LIMIT:
        return weights
    counts = weights.astype(np.min_scalar_type(int(largest)))
    return counts if np.array_equal(counts, weights) else weights


def _dumps(value: Any) -> str:
    return json.dumps(_tagged(value))


def _tagged(value: Any) -> Any:
    """Mark each tuple, which JSON would turn into a list, and a list cannot be a label."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, tuple):
        return {"__tuple__": [_tagged(item) for item in value]}
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: _tagged(item) for key, item in value.items()}
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(f"cannot store {value!r}: use text, numbers, or tuples and lists of them")


def _untagged(mapping: dict[str, Any]) -> Any:
    return tuple(mapping["__tuple__"]) if mapping.keys() == {"__tuple__"} else mapping
