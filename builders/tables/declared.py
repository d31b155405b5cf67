"""What an edge list says about itself: counts of nodes and links, and whether it is directed."""

import re
from dataclasses import dataclass

from .grid import Grid

MOST_DECLARED_NODES = 100_000_000
# Fewer links than this could match a first row by chance.
_CONVINCING_LINKS = 10


@dataclass(frozen=True)
class Counts:
    """A header of counts that takes `rows` rows. Ids start at `base`, if the form fixes that."""

    rows: int
    nodes: int
    links: int
    base: int | None
    certain: bool


def find_counts(grid: Grid, suffixes: list[str]) -> Counts | None:
    """`N` and `L` on a line each (Toulouse), `N N L` (smat), or `N L`; maybe just a link."""
    rows = [row.cells for row in grid.sample[:2]]
    whole = [[int(cell) for cell in row] for row in rows if all(map(_is_count, row))]
    if not whole or not all(map(_is_count, rows[0])):
        return None
    first, counts = whole[0], None
    if [len(row) for row in whole] == [1, 1]:
        counts = Counts(2, first[0], whole[1][0], 1, True)
    elif len(first) == 3 and ".smat" in suffixes:
        if first[0] != first[1]:
            raise grid.error_in_row(0, f"the matrix is {first[0]} by {first[1]}, not square")
        counts = Counts(1, first[0], first[2], 0, True)
    elif len(first) == 3 and first[0] == first[1]:
        counts = Counts(1, first[0], first[2], None, len(rows[-1]) == 2)
    elif len(first) == 2 and first[1] >= _CONVINCING_LINKS and first[1] >= first[0] - 1:
        counts = Counts(1, first[0], first[1], None, False)
    if counts and counts.certain and counts.nodes > MOST_DECLARED_NODES:
        limit = f"the limit is {MOST_DECLARED_NODES:,}"
        raise grid.error_in_row(0, f"{counts.nodes:,} nodes are declared; {limit}")
    return counts if counts and counts.nodes <= MOST_DECLARED_NODES else None


def _is_count(cell: str) -> bool:
    return re.fullmatch(r"0|[1-9][0-9]{0,17}", cell) is not None


@dataclass(frozen=True)
class Banner:
    """What the comments of a KONECT or SNAP list declare."""

    undirected: bool
    bipartite: bool
    nodes: int


def read_banner(grid: Grid) -> Banner:
    text = "\n".join(grid.comments)
    if konect := re.match(r"% *(sym|asym|bip)\b.*(?:\n% *\d+ +(\d{1,8}) +\d+\b)?", text):
        form = konect[1]
        return Banner(form != "asym", form == "bip", 0 if form == "bip" else int(konect[2] or 0))
    return Banner(re.match(r"# *Undirected graph", text) is not None, False, 0)
