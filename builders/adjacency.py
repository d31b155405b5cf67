"""Adjacency lists: a node, then all the nodes that it links to."""

from collections import Counter

import numpy as np
import pandas as pd

from ..core.labels import encode_ends
from .grid import Grid
from .links import LinkTable


def is_adjacency_list(grid: Grid, suffixes: list[str]) -> bool:
    """Each node opens one row; and a colon follows it, or the rows are of many lengths."""
    if {".adj", ".adjlist"} & set(suffixes):
        return True
    rows = [row.cells for row in grid.sample]
    if len(rows) < 3 or len({cells[0] for cells in rows}) < len(rows):
        return False
    widths = Counter(map(len, rows))
    ragged = len(widths) >= 4 and max(widths.values()) < 0.6 * len(rows) and len(rows) >= 8
    return ragged or all(cells[0].endswith(":") for cells in rows)


def read_adjacency_list(grid: Grid) -> LinkTable:
    rows = [(line, [cell for cell in cells if cell]) for line, cells in grid.rows()]
    for line, cells in rows:
        if cells[1:] and cells[1].startswith("{"):
            raise grid.error(
                line, "a multi-line adjacency list is not read; save it as an edge list"
            )
    heads = pd.Index([cells[0].removesuffix(":") for _, cells in rows], dtype="str")
    lengths = np.array([len(cells) - 1 for _, cells in rows], int)
    targets = pd.Index([cell for _, cells in rows for cell in cells[1:]], dtype="str")
    sources, ends, labels = encode_ends(heads.repeat(lengths), targets, heads)
    lines = np.repeat([line for line, _ in rows], lengths)
    roles = {"source": 1, "target": "the rest of the row"}
    return LinkTable(
        sources,
        ends,
        np.ones(len(ends)),
        labels,
        lambda i, cause: grid.error(lines.item(i), cause),
        roles,
    )
