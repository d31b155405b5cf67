"""A separate file of node names."""

import re

import numpy as np
import pandas as pd

from ...core import Graph, InputError
from ...core.graphs.labels import locate
from ...core.wording import counted, plain_name
from ..io.files import File
from .delimited import Delimited, decode
from .header import find_header, naming

_COLUMNS = ("id", "nodeid", "node", "index"), ("label", "name", "title")


def renamed(graph: Graph, file: File, encoding: str) -> Graph:
    """Each line is an id and its name; or a name alone, for the ids 0, 1, … or 1, 2, … in turn.

    A name with no node becomes a node without links. The ids stay as the attribute `id`.
    """
    lines = [line.strip() for line in decode(file, encoding).split("\n")]
    lines = [line for line in lines if line and line[:2].rstrip() not in ("#", "%")]
    found = _by_header(file, encoding) or _with_ids(lines, graph.labels)
    if not found and lines[:1] in (["id"], ["Id"], ["ID"]):
        raise InputError(f"{file.name}: it has ids, and no names")
    numbered = [bool(re.search(r"^[\d.]+[,;\t]|[,;\t][\d.]+$", line)) for line in lines[:1000]]
    if not found and 2 * sum(numbered) > len(numbered):
        raise InputError(
            f"{file.name}: its ids are not the network's; name its columns id and name"
        )
    ids, names = found or _in_turn(lines, graph.labels)
    if ids.has_duplicates:
        raise InputError(f"{file.name}: node {ids[ids.duplicated()][0]!r} is named twice")
    if (places := locate(ids, graph.labels)).min(initial=0) < 0:
        missing = graph.labels[int(places.argmin())]
        raise InputError(
            f"{file.name}: of its {counted(len(ids), 'name')}, none is for node {missing!r}"
        )
    if (shared := names.duplicated(keep=False)).any():
        names = names.where(~shared, names + " (" + ids + ")")
    order = np.append(places, np.delete(np.arange(len(ids)), places))
    links = graph.to_scipy()
    labels = names[order]
    links.resize((len(order), len(order)))
    attributes = graph.attributes.reset_index(drop=True).reindex(range(len(order)))
    attributes = attributes.assign(id=ids[order]).set_axis(labels)
    return Graph.from_scipy(links, labels).with_attributes(attributes)


def _by_header(file: File, encoding: str) -> tuple[pd.Index, pd.Index] | None:
    grid = Delimited(file, separator=None, comment="# ", encoding=encoding)
    header = find_header(grid, naming(*_COLUMNS))
    if header is None or header.names is None:
        return None
    keys = [plain_name(name) for name in header.names]
    places = [next(keys.index(key) for key in known if key in keys) for known in _COLUMNS]
    if places == [0, 1] and len(keys) == 2:
        return None  # the name is the rest of the line, even if it holds the separator
    ids, names = (pd.Index(c.to_pandas()) for c in grid.columns(header.start, len(keys), places))
    return ids, names.where(names != "", ids)


def _with_ids(lines: list[str], labels: pd.Index) -> tuple[pd.Index, pd.Index] | None:
    if not any(re.search(r"[\s,;]", line) for line in lines[-1000:]):
        return None
    pairs = (
        pd.Series(lines, dtype="str").str.extract(r'^"?([^\s,;"]+)"?\s*[\s,;]\s*(\S.*)$').dropna()
    )
    if 2 * (locate(pd.Index(pairs[0].unique()), labels) >= 0).sum() <= len(labels):
        return None
    # Titles and a header stand above the first id, and unlike ids are words.
    while len(pairs) > 1 and pairs.iat[0, 0] not in labels and not str(pairs.iat[0, 0]).isdecimal():
        pairs = pairs.iloc[1:]
    names = (
        pairs[1]
        .str.replace(r"[,;]+$", "", regex=True)
        .str.replace(r'^"(.*)"$', r"\1", regex=True)
        .str.replace('""', '"')
    )
    return pd.Index(pairs[0]).rename(None), pd.Index(names).rename(None)


def _in_turn(lines: list[str], labels: pd.Index) -> tuple[pd.Index, pd.Index]:
    first = int("0" not in labels)
    if len(lines) == len(labels) + 1 and lines[0].lower() in ("name", "names", "label", "title"):
        lines = lines[1:]
    return pd.RangeIndex(first, first + len(lines)).astype("str"), pd.Index(lines, dtype="str")
