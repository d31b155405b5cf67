"""Adjacency lists: a node, then all the nodes that it links to."""

from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ...core.graphs.labels import encode_ends
from .grid import Grid
from .header import names_both_ends
from .links import LinkTable
from .numbers import is_number, parse_weights


def is_adjacency_list(grid: Grid, suffixes: list[str]) -> bool:
    """Each node opens one row; and a colon follows it, or the rows are of many lengths."""
    if {".adj", ".adjlist"} & set(suffixes) or grid.lists_targets_below:
        return True
    rows = [row.cells for row in grid.sample]
    if len(rows) < 3 or len({cells[0] for cells in rows}) < len(rows):
        return False
    widths = Counter(map(len, rows))
    ragged = len(widths) >= 4 and max(widths.values()) < 0.6 * len(rows) and len(rows) >= 8
    return ragged or all(cells[0].endswith(":") for cells in rows)


def refuse_possible_adjacency_list(grid: Grid) -> None:
    """Each node opens one row, and what follows the first target looks like more targets."""
    rows = [row.cells for row in grid.sample if len(row.cells) > 1]
    later, widths = [cell for cells in rows for cell in cells[2:]], set(map(len, rows))
    if len({cells[0] for cells in rows}) < max(len(rows), 3) or any(map(names_both_ends, rows)):
        return
    if all(cell.isdecimal() for cells in rows for cell in cells):
        distinct = all(len(set(cells[1:])) == len(cells) - 1 for cells in rows)
        may_be = distinct and (len(widths) > 2 or max(widths) > 4)
    else:
        labels = {cell for cells in rows for cell in cells[:2] if not is_number(cell)}
        may_be = 2 * sum(cell in labels for cell in later) > len(later)
    if may_be:
        cause = "each row may be a node and all its targets; set adjacency to true or false"
        raise grid.error_in_row(0, cause)


def read_adjacency_list(grid: Grid) -> LinkTable:
    if grid.lists_targets_below:
        return _read_multiline(grid)
    numbers, firsts, words = [], [], []
    for line, cells in grid.rows():  # a list kept for each row would busy the garbage collector
        numbers.append(line)
        firsts.append(len(words))
        words += filter(None, cells)
    if not words:
        raise InputError(f"{grid.name}: the file holds no links")
    text, lengths = pd.Index(words, dtype="str"), np.diff([*firsts, len(words)]) - 1
    heads = text[firsts].str.removesuffix(":")
    sources, ends, labels = encode_ends(heads.repeat(lengths), text.delete(firsts), heads)
    lines = np.repeat(numbers, lengths)
    roles = {"source": 1, "target": "the rest of the row"}
    return LinkTable(
        sources,
        ends,
        np.ones(len(ends)),
        labels,
        lambda i, cause: grid.error(lines.item(i), cause),
        roles,
    )


def _read_multiline(grid: Grid) -> LinkTable:
    """NetworkX's other form: a node and its number of links, then a target and a weight a row."""
    rows, heads, lengths, links = grid.rows(), [], [], []
    for line, cells in rows:
        count = int(cells[1]) if len(cells) == 2 and cells[1].isdecimal() else -1
        below = list(islice(rows, min(max(count, 0), 2**31)))
        if len(below) != count or any(len(row.cells) != 2 for row in below):
            raise grid.error(line, "a node and its number of links must be followed by those links")
        heads.append(cells[0])
        lengths.append(count)
        links += below

    def error(index: int, cause: str) -> InputError:
        return grid.error(links[index].line, cause)

    nodes, targets = (pd.Index(n, dtype="str") for n in (heads, [row.cells[0] for row in links]))
    sources, ends, labels = encode_ends(nodes.repeat(lengths), targets, nodes)
    cells = pa.chunked_array([[row.cells[1].replace("{}", "1") for row in links]], pa.string())
    weights = parse_weights(cells, error, decimal=".", separator=grid.separator)
    return LinkTable(sources, ends, weights, labels, error, {"target": "the rows below a node"})
