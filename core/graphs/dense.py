"""S and G written out, for graphs small enough to look at."""

import pandas as pd

from ..checks import check_alpha
from ..errors import InputError
from .graph import Graph, check_graph
from .jumps import Dangling, Teleport, jump_vectors
from .transitions import transitions

MOST_DENSE_NODES = 10_000


def google_matrix(
    graph: Graph, *, alpha: float = 0.85, teleport: Teleport = None, dangling: Dangling = "teleport"
) -> pd.DataFrame:
    """G, row → column (the transpose of the talk's), for at most 10,000 nodes.

    The options are those of `pagerank`.
    """
    check_graph(graph)
    check_alpha(alpha)
    if graph.node_count > MOST_DENSE_NODES:
        raise InputError(
            f"a dense matrix of {graph.node_count:,} nodes would take"
            f" {8 * graph.node_count**2 / 1e9:,.1f} GB; the limit is {MOST_DENSE_NODES:,} nodes."
            " Use graph.to_scipy() or a subgraph"
        )
    restart, jump = jump_vectors(graph, teleport, dangling)
    matrix = transitions(graph.links).toarray()
    matrix[~matrix.any(axis=1)] = jump
    matrix *= alpha
    matrix += (1 - alpha) * restart
    return pd.DataFrame(matrix, index=graph.labels, columns=graph.labels, copy=False)


def stochastic_matrix(graph: Graph) -> pd.DataFrame:
    """S, row → column: the transitions, with each dangling node linked to all at 1/N."""
    return google_matrix(graph, alpha=1)
