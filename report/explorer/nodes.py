"""What the page is told about each node: its label, its ranks and its attributes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph, cheirank, pagerank
from ..plots.groups import is_quantity
from .search import Search

Json = dict[str, Any]

_DIGITS = 4  # The page shows three, and more would only make a saved page larger.
_MOST_GROUPS = 200  # An attribute with more values is a text, such as a definition.
_FEW_NODES = 12  # Among so few, even an attribute that differs for each node can colour them.


def rounded(values: Any) -> list[float]:
    """Numbers with only the digits that the page needs."""
    return [float(f"{value:.{_DIGITS}g}") for value in np.asarray(values).tolist()]


def pairs(places: Any, values: Any) -> list[tuple[int, float]]:
    """Each node with its number."""
    return list(zip(np.asarray(places).tolist(), rounded(values), strict=True))


class Nodes:
    """The nodes of a graph, named by their positions."""

    def __init__(self, graph: Graph) -> None:
        forward = pagerank(graph)
        backward = cheirank(graph)
        self.pagerank = forward.scores.to_numpy()
        self.cheirank = backward.scores.to_numpy()
        self.ranks = forward.ranks.to_numpy()
        self.ranks_star = backward.ranks.to_numpy()
        self.search = Search(graph.labels, self.ranks)
        self.attributes: list[Json] = []
        self._columns: list[Any] = []
        for name, column in graph.attributes.items():
            kind, values = _attribute(column.infer_objects())
            self.attributes.append({"name": str(name), **kind})
            self._columns.append(values.array)

    def leaders(self, count: int) -> list[int]:
        """The nodes that come first by PageRank or by CheiRank."""
        best_ranks = pd.Series(np.minimum(self.ranks, self.ranks_star))
        return best_ranks.nsmallest(count).index.tolist()

    def best_connected(self) -> int:
        """The node whose worse rank, of K and K*, is best. It has a map in both directions."""
        return int(np.maximum(self.ranks, self.ranks_star).argmin())

    def described(self, nodes: Iterable[int]) -> dict[int, Json]:
        """A description of each of these nodes."""
        places = np.array(sorted(set(nodes)), int)
        labels = self.search.labels[places].tolist()
        pageranks = rounded(self.pagerank[places])
        cheiranks = rounded(self.cheirank[places])
        columns = [column[places].tolist() for column in self._columns]
        return {
            place: {
                "label": labels[row],
                "pagerank": pageranks[row],
                "cheirank": cheiranks[row],
                "rank": int(self.ranks[place]),
                "rankStar": int(self.ranks_star[place]),
                "attributes": [None if pd.isna(each[row]) else each[row] for each in columns],
            }
            for row, place in enumerate(places.tolist())
        }


def _attribute(column: pd.Series) -> tuple[Json, pd.Series]:
    """How an attribute can colour the nodes, and its values as numbers or text that JSON holds."""
    if column.dtype.kind in "iuf":
        numbers = column.astype(float)
        numbers = numbers.where(np.isfinite(numbers))
        if is_quantity(numbers):
            return {"kind": "number", "least": numbers.min(), "most": numbers.max()}, numbers
        # These few whole numbers name groups, so 3.0 is written as 3.
        column = numbers.map("{:.0f}".format, na_action="ignore")
    texts = column.astype("str")
    sizes = texts.value_counts()
    are_all_different = len(sizes) == sizes.sum() > _FEW_NODES
    if are_all_different or not 0 < len(sizes) <= _MOST_GROUPS:
        return {"kind": "text"}, texts
    return {"kind": "groups", "values": sizes.index.tolist()}, texts
