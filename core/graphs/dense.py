"""S and G written out, for graphs small enough to look at."""

import pandas as pd

from ..checks import check_alpha
from ..errors import InputError
from .graph import Graph, check_graph
from .jumps import Dangling, Teleport, jump_vectors
from .transitions import transitions

# A dense matrix of this many nodes takes 0.8 GB.
MOST_DENSE_NODES = 10_000
_BYTES_PER_ENTRY = 8


def google_matrix(
    graph: Graph, *, alpha: float = 0.85, teleport: Teleport = None, dangling: Dangling = "teleport"
) -> pd.DataFrame:
    """Write out the Google matrix G of a graph of at most 10,000 nodes.

    G[i, j] = α S[i, j] + (1 − α) v[j] is the chance that a surfer at i goes next to j. Here v is
    the teleport distribution, and S holds the weights with each row scaled to sum 1. Rows are
    sources, so this is the transpose of the matrix in Kandiah's talk.

    Parameters
    ----------
    graph
        The network.
    alpha
        The damping factor α, which is the chance of following a link.
    teleport
        The weights of v, as `{label: weight}` or as an array in node order. They are scaled to
        sum 1. By default all nodes weigh the same.
    dangling
        The row of S for a node without outgoing links: v with "teleport", or 1/N with "uniform".

    Returns
    -------
    pandas.DataFrame
        G, with the nodes' labels on both axes. Each row sums to 1.

    Raises
    ------
    InputError
        If the graph is empty or too large, or an option is not valid.

    Examples
    --------
    >>> google_matrix(Graph.from_edges(["a"], ["b"]), alpha=0.8)
         a    b
    a  0.1  0.9
    b  0.5  0.5

    References
    ----------
    Kandiah, thesis talk, Toulouse (2014).
    """
    check_graph(graph)
    check_alpha(alpha)
    if graph.node_count > MOST_DENSE_NODES:
        gigabytes = _BYTES_PER_ENTRY * graph.node_count**2 / 1e9
        raise InputError(
            f"a dense matrix of {graph.node_count:,} nodes would take"
            f" {gigabytes:,.1f} GB; the limit is {MOST_DENSE_NODES:,} nodes."
            " Use graph.to_scipy() or a subgraph"
        )
    restart, jump = jump_vectors(graph, teleport, dangling)
    matrix = transitions(graph.links).toarray()
    is_dangling = ~matrix.any(axis=1)
    matrix[is_dangling] = jump
    matrix *= alpha
    matrix += (1 - alpha) * restart
    return pd.DataFrame(matrix, index=graph.labels, columns=graph.labels, copy=False)


def stochastic_matrix(graph: Graph) -> pd.DataFrame:
    """Write out the stochastic matrix S of a graph of at most 10,000 nodes.

    S[i, j] is the weight of the link i → j, divided by the weight of all the links from i. A node
    without outgoing links goes to each of the N nodes with chance 1/N.

    Parameters
    ----------
    graph
        The network.

    Returns
    -------
    pandas.DataFrame
        S, with the nodes' labels on both axes. Each row sums to 1.

    Raises
    ------
    InputError
        If the graph is empty or too large.

    Examples
    --------
    >>> stochastic_matrix(Graph.from_edges(["a"], ["b"]))
         a    b
    a  0.0  1.0
    b  0.5  0.5

    References
    ----------
    Kandiah, thesis talk, Toulouse (2014).
    """
    return google_matrix(graph, alpha=1)
