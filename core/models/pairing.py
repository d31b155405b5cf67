"""The null model of a network whose weights count events."""

import numpy as np
from scipy.sparse import coo_array

from ..checks import check_memory
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from .random_graphs import Seed

# Each event has a source, a target and a weight, and the sparse matrix copies them.
_BYTES_PER_EVENT = 48


def paired(graph: Graph, *, seed: Seed = 0) -> Graph:
    """Pair the starts and the ends of a graph's links at random, keeping every node's strengths.

    A link of weight w counts as w links, and all their ends are shuffled. So the expected weight
    from i to j is out_i · in_j / W, where out and in are the summed weights of a node's links, and
    W is the total. Loops may arise. This suits weights that count events, such as moves or words.

    Parameters
    ----------
    graph
        The network. Its weights must be whole numbers.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        It has the labels, attributes and strengths of `graph`, but not its degrees.

    Raises
    ------
    InputError
        If a weight is not a whole number, or their total is too large for the memory.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "a", "b"], ["b", "c", "a"])
    >>> paired(graph).to_scipy().sum(axis=1).tolist()
    [2.0, 1.0, 0.0]

    References
    ----------
    The configuration model: Bollobás (1980); Newman, Strogatz and Watts (2001).
    """
    check_graph(graph)
    links = graph.to_scipy().tocsr().tocoo()
    if (links.data % 1).any():
        raise InputError("links can be paired at random only if their weights are whole numbers")
    size = _BYTES_PER_EVENT * float(links.data.sum())
    check_memory(size, "the links, counted by weight,", "Use `rewired` instead.")
    counts = links.data.astype(np.int64)
    sources = np.repeat(links.row, counts)
    targets = np.random.default_rng(seed).permutation(np.repeat(links.col, counts))
    matrix = coo_array((np.ones(len(sources)), (sources, targets)), shape=links.shape)
    return Graph(Graph.from_scipy(matrix).links, graph.labels, graph.attributes)
