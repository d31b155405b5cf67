"""The papers' small example graphs, reconstructed from what their texts say of them."""

from ..core import Graph
from ..core.checks import check_choice

# Each word is a link, from its first digit to its second.
_LINKS = {
    "talk": "12 13 23 24 42 45 46 56 57 58 68 75 78 86 87",
    "figure-1": "12 14 19 23 24 34 38 46 56 57 67",
    "figure-3": "12 13 14 33 35 45 56 58 67 75 89",
}


def example(name: str) -> Graph:
    """`"talk"`, Kandiah's 8 nodes; or Gaume and Mathieu's `"figure-1"` or `"figure-3"`."""
    check_choice("the example", name, list(_LINKS))
    sources, targets = ([int(link[end]) for link in _LINKS[name].split()] for end in (0, 1))
    graph = Graph.from_edges(sources, targets, nodes=sorted({*sources, *targets}))
    return graph.smoothed() if name == "figure-1" else graph
