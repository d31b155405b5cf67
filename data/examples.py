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
    """Build one of the small graphs that the papers use as examples.

    Parameters
    ----------
    name
        `"talk"` for Kandiah's 8 nodes, or Gaume and Mathieu's `"figure-1"` or `"figure-3"`.

    Returns
    -------
    Graph
        The graph, whose nodes are numbered from 1.

    Raises
    ------
    InputError
        If there is no such example.

    Examples
    --------
    >>> example("talk").node_count
    8

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed
    networks, thesis talk, Toulouse, 13 October 2014.
    B. Gaume and F. Mathieu (2016), PageRank Induced Topology for Real-World Networks,
    hal-01322040.
    """
    check_choice("the example", name, list(_LINKS))
    links = _LINKS[name].split()
    sources = [int(link[0]) for link in links]
    targets = [int(link[1]) for link in links]
    graph = Graph.from_edges(sources, targets, nodes=sorted({*sources, *targets}))
    return graph.smoothed() if name == "figure-1" else graph
