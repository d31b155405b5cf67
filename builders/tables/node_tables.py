"""Files that hold a ranking or a list of cells, rather than links."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph, InputError, as_scores
from ...core.graphs.labels import unguard_formulas
from ...core.rankings.pagerank import UNRESOLVED_MERIT
from ...core.rankings.resolution import linked_by_scores
from ...core.rankings.standings import Standings, recorded_values, standings_of_column
from ...core.wording import plain_name
from ..formats.named import named_format
from ..io.files import FilePath, read_file
from ..io.stored import is_stored
from ..io.streams import damage_named
from ..read import graph_of_file
from .attribute_tables import LABEL_NAMES
from .header import Rows, find_header, names_both_ends, naming
from .numbers import is_number, parse_weights
from .options import TABLE_OPTIONS, TableOptions
from .table import open_grid

_WEIGHT_NAMES = ("weight", "score", "value", "probability")
_RANK_COLUMNS = {"pagerank": "K", "cheirank": "K_star"}


def read_scores_or_graph(path: FilePath, measure: str, **reading: Any) -> pd.Series | Graph:
    """The column `measure` or `score` of a table of nodes, or else the file's network."""
    file = read_file(path)
    other = "cheirank" if measure == "pagerank" else "pagerank"
    if is_stored(file) or file.is_workbook or named_format(file):
        return graph_of_file(file, **reading)
    if file.content.startswith(b'[{"node"'):
        with damage_named(file.name):
            rows = pd.DataFrame(json.loads(file.content))
            table = rows.set_axis(pd.Index(rows["node"].map(str).to_numpy()))
            scores = table[measure]
        return _ranking_of_table(scores, table.get(_RANK_COLUMNS[measure]), table.get(other))
    options = TableOptions(**{k: v for k, v in reading.items() if k in TABLE_OPTIONS})
    grid = open_grid(file, options)

    def names_scores(cells: list[str], _: Rows) -> list[str] | None:
        keys = [plain_name(cell) for cell in cells]
        has_scores = keys[0] in ("", *LABEL_NAMES) and {measure, "score"} & set(keys[1:])
        return keys if has_scores and not names_both_ends(cells) else None

    header = find_header(grid, names_scores)
    if header is None or header.names is None:
        return graph_of_file(file, **reading)
    names = header.names
    extras = (plain_name(_RANK_COLUMNS[measure]), other)
    extras = [name for name in extras if name in names and measure in names]
    wanted = [0, names.index(measure if measure in names else "score"), *map(names.index, extras)]
    labels, values, *rest = grid.columns(header.start, len(names), wanted)
    facts = {name: cells.to_pandas() for name, cells in zip(extras, rest, strict=True)}
    error = grid.below(header.start).error_in_row
    scores = parse_weights(values, error, decimal=options.decimal, separator=grid.separator)
    scores = pd.Series(scores, index=unguard_formulas(pd.Index(labels.to_pandas())))
    reverse = facts.pop(other, None)
    return _ranking_of_table(scores, next(iter(facts.values()), None), reverse)


def _ranking_of_table(
    scores: pd.Series, ranks: pd.Series | None, reverse_scores: pd.Series | None
) -> pd.Series:
    """The scores, with what the table's other columns say about the same rows."""
    standings = standings_of_column(as_scores(scores))
    if len(standings.values) < len(scores):
        raise InputError(f"node {scores.index[scores.isna()][0]!r} has no finite score")
    if ranks is not None:
        standings = _with_shared_rank(standings, ranks)
    if reverse_scores is not None:
        reverse = pd.to_numeric(reverse_scores.astype("str").str.replace(",", "."), errors="coerce")
        linked = linked_by_scores(scores.to_numpy(), reverse.to_numpy(float))
        standings = replace(standings, linked=linked)
    return recorded_values(standings)


def _with_shared_rank(standings: Standings, ranks: pd.Series) -> Standings:
    """Nodes that share a rank tie, whatever their scores: those were not resolved."""
    if ranks.is_unique:
        return standings
    numbers = pd.to_numeric(ranks, errors="coerce").to_numpy(float)
    groups = pd.Series(standings.merits).groupby(numbers)
    shared = groups.transform("size").to_numpy() > 1
    level = np.maximum(groups.transform("max").to_numpy(), UNRESOLVED_MERIT)
    return replace(standings, merits=np.where(shared, level, standings.merits))


def read_cells(path: FilePath) -> pd.DataFrame:
    """A table with a row a cell: its name first, then any attributes under a header."""
    file = read_file(path)
    grid = open_grid(file, TableOptions())
    rows = [row.cells for row in grid.rows()]
    header = find_header(grid, lambda cells, body: naming(LABEL_NAMES)(cells[:1], body) and cells)
    if header is None or header.names is None:
        return pd.DataFrame(index=[row[0] for row in rows])
    names = header.names
    if len(set(names)) < len(names):
        raise InputError(f"{file.name}: two columns have the same name")
    records = [dict(zip(names, row, strict=False)) for row in rows[header.start :]]
    return pd.DataFrame(records, columns=names).set_index(names[0])


def read_node_weights(path: FilePath) -> pd.Series:
    """A row a node: its label, and its weight if they are not all 1. A header names it `node`."""
    grid = open_grid(read_file(path), TableOptions())

    def names_nodes(cells: list[str], body: Rows) -> list[str] | None:
        is_header = not any(map(is_number, cells)) and (not body or len(cells) >= len(body[-1]))
        return naming(LABEL_NAMES)(cells, body) if is_header else None

    width = max(map(len, grid.sample_cells), default=1)
    wanted = list(range(min(width, 2)))
    header = find_header(grid, names_nodes)
    if header and header.names:
        names = [plain_name(name) for name in header.names]
        label = next(place for place, name in enumerate(names) if name in LABEL_NAMES)
        others = [place for place, name in enumerate(names) if name and place != label]
        others.sort(key=lambda place: names[place] not in _WEIGHT_NAMES)
        width = len(names)
        wanted = [label, *others[:1]]
        grid = grid.below(header.start)
    labels, *values = grid.columns(0, width, wanted)
    weights = 1.0
    if values:
        weights = parse_weights(
            values[0], grid.error_in_row, decimal=None, separator=grid.separator
        )
    return pd.Series(weights, unguard_formulas(pd.Index(labels.to_pandas())))
