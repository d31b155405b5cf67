"""The form of an adjacency list: a node, then all the nodes that it links to."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from ...core import InputError
from ...core.graphs.labels import encode_ends
from .dialects import find_dialect
from .grid import Grid
from .header import Rows, names_both_ends
from .links import LinkTable
from .numbers import is_number, parse_weights
from .options import TableOptions
from .reading import Fit, Reading

# Rows are ragged if there are so many, of so many lengths, and no length has this share of them.
_FEWEST_RAGGED_ROWS = 8
_FEWEST_LENGTHS = 4
_SHARE_OF_ONE_LENGTH = 0.6
_WIDEST_LIST = 4  # source, target, weight and time
_FEWEST_EVEN_ROWS = 4
_ID_SLACK = 1.25  # a sample need not show the largest id in its first two columns


def offer_adjacency_lists(grid: Grid, options: TableOptions) -> Iterator[Reading]:
    """Offer the table as a node and all its targets a row."""
    rows = grid.sample_cells
    opens_once = len({cells[0] for cells in rows}) == len(rows) > 2
    lengths = Counter(map(len, rows))
    is_ragged = (
        len(rows) >= _FEWEST_RAGGED_ROWS
        and len(lengths) >= _FEWEST_LENGTHS
        and max(lengths.values()) < _SHARE_OF_ONE_LENGTH * len(rows)
    )
    fit = Fit.LIKELY
    if grid.lists_targets_below:
        evidence = "a node and its number of links stand above those links, as NetworkX writes"
    elif grid.is_named_adjacency_list:
        evidence = "the file's name says so"
    elif opens_once and all(cells[0].endswith(":") for cells in rows):
        evidence = "a colon follows the first cell of each row"
    elif opens_once and is_ragged:
        evidence = "each node opens one row, and the rows are of many lengths"
    else:
        evidence = "each row may be a node and all its targets"
        is_declared = options.header or find_dialect(grid.comments).fixed_columns
        fit = Fit.PLAUSIBLE if not is_declared and _may_list_targets(rows) else Fit.ON_REQUEST
    parse = partial(_parse_multiline if grid.lists_targets_below else _parse_rows, grid, options)
    yield Reading("an adjacency list", fit, {"adjacency": True, "matrix": False}, parse, evidence)


def _may_list_targets(sample: Rows) -> bool:
    """Whether each node opens one row, and what follows the first target looks like targets."""
    rows = [cells for cells in sample if len(cells) > 1]
    later = [cell for cells in rows for cell in cells[2:]]
    if len({cells[0] for cells in rows}) < max(len(rows), 3) or any(map(names_both_ends, rows)):
        return False
    if not all(cell.isdecimal() for cells in rows for cell in cells):
        labels = {cell for cells in rows for cell in cells[:2] if not is_number(cell)}
        return sum(cell in labels for cell in later) > len(later) / 2
    if not later or any(len(set(cells[1:])) < len(cells) - 1 for cells in rows):
        return False
    lengths = set(map(len, rows))
    if len(lengths) > 2 or max(lengths) > _WIDEST_LIST:
        return True
    # Unlike weights, further targets are as varied as the first, and no larger than the ids.
    largest_id = max(float(cell) for cells in rows for cell in cells[:2])
    is_varied = len(set(later)) > len({cells[1] for cells in rows}) / 2
    are_ids = max(map(float, later)) <= _ID_SLACK * largest_id + 1
    has_loops = any(cells[0] in cells[2:] for cells in rows[:_FEWEST_EVEN_ROWS])
    return len(rows) >= _FEWEST_EVEN_ROWS and is_varied and are_ids and not has_loops


def _parse_rows(grid: Grid, options: TableOptions) -> LinkTable:
    lines = []
    firsts = []
    words: list[str] = []  # a list kept for each row would busy the garbage collector
    for line, cells in islice(grid.rows(), int(bool(options.header)), None):
        lines.append(line)
        firsts.append(len(words))
        words += filter(None, cells)
    if len(words) == len(lines) and not options.adjacency:
        raise grid.error_in_row(0, "no node has a target; is the separator right?")
    text = pd.Index(words, dtype="str")
    lengths = np.diff([*firsts, len(words)]) - 1
    heads = text[firsts].str.removesuffix(":")
    sources, targets, labels = encode_ends(heads.repeat(lengths), text.delete(firsts), heads)

    def error(index: int, cause: str) -> InputError:
        return grid.error(np.repeat(lines, lengths).item(index), cause)

    roles = {"source": 1, "target": "the rest of the row"}
    return LinkTable(sources, targets, np.ones(len(targets)), labels, error, roles)


def _parse_multiline(grid: Grid, options: TableOptions) -> LinkTable:
    """NetworkX's other form: a node and its number of links, then a target and a weight a row."""
    rows = grid.rows()
    heads = []
    lengths = []
    links = []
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

    nodes = pd.Index(heads, dtype="str")
    named = pd.Index([row.cells[0] for row in links], dtype="str")
    sources, targets, labels = encode_ends(nodes.repeat(lengths), named, nodes)
    texts = [row.cells[1].replace("{}", "1") if options.weight else "1" for row in links]
    cells = pa.chunked_array([texts], pa.string())
    weights = parse_weights(cells, error, decimal=".", separator=grid.separator)
    return LinkTable(sources, targets, weights, labels, error, {"target": "the rows below a node"})
