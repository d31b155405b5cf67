"""The reduced Google matrix (Frahm, Jaffrès-Runser and Shepelyansky, 2016)."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_alpha, check_tolerance
from ..errors import ConvergenceError, InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.jumps import Teleport, jump_vectors
from ..graphs.transitions import transitions
from .outside_walks import OutsideWalks
from .reduced_result import ReducedMatrix, named_part

MOST_CHOSEN_NODES = 5000


def reduced_matrix(
    graph: Graph,
    nodes: Iterable[Hashable],
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    tol: float = 1e-10,
) -> ReducedMatrix:
    """The Google matrix as the chosen nodes see it, with every path through the others.

    With r for the chosen nodes and s for the others, G_R = G_rr + G_rs (1 - G_ss)⁻¹ G_sr. Its
    stationary vector is PageRank restricted to `nodes`. The second term is split into G_pr, from
    the leading mode of G_ss, and the rest, G_qr.

    Parameters
    ----------
    graph
        The whole network.
    nodes
        The labels of 1 to 5,000 chosen nodes, in the order of the result's rows.
    alpha
        The chance of following a link. At 1, every closed class must hold a chosen node, and if
        the other nodes have no simple leading mode, `projector` and `indirect` are NaN.
    teleport
        Where the surfer jumps, from dangling nodes too, in any form that `pagerank` takes. If it
        leaves out some of the other nodes, they may have no simple leading mode at any α.
    tol
        The 1-norm error to aim for in each row of the total.

    Returns
    -------
    A `ReducedMatrix`, which holds G_R and its three parts.

    Raises
    ------
    InputError
        If a node is unknown or chosen twice, if there are too few or too many, if the teleport is
        not valid, or if some walks never reach a chosen node.
    ConvergenceError
        If a linear system or the leading mode of G_ss does not converge.

    Examples
    --------
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> reduced_matrix(ring, ["a", "c"]).total.columns.tolist()
    ['a', 'c']

    References
    ----------
    Frahm, Jaffrès-Runser and Shepelyansky (2016), arXiv:1609.01948.
    """
    check_graph(graph)
    check_alpha(alpha)
    check_tolerance(tol)
    chosen = graph.positions(nodes)
    labels = graph.labels[chosen]
    if not 1 <= len(chosen) <= MOST_CHOSEN_NODES:
        raise InputError(f"choose 1 to {MOST_CHOSEN_NODES:,} nodes, not {len(chosen):,}")
    if labels.has_duplicates:
        raise InputError(f"node {labels[labels.duplicated()].tolist()[0]!r} is chosen twice")

    restart, _ = jump_vectors(graph, teleport, "teleport")
    walks = OutsideWalks(graph, chosen, alpha, restart, tol)
    steps = alpha * transitions(graph.links[chosen])
    among_chosen = steps[:, chosen].toarray()
    outward = steps.multiply(walks.outside).tocsr()
    direct = among_chosen + np.outer(walks.jumping[chosen], walks.restart[chosen])

    # Follow links until a chosen node or a jump; every jump then ends alike, as `landing`.
    ends = walks.first_arrivals(outward)
    total = among_chosen + ends.values
    total += np.outer(1 - total.sum(axis=1), walks.landing)
    projector, leading_value = _long_walks(walks, chosen, outward, alpha)
    linked = graph.links[chosen][:, chosen].toarray() > 0

    return ReducedMatrix(
        total=named_part("total", total, labels),
        direct=named_part("direct", direct, labels),
        projector=named_part("projector", projector, labels),
        indirect=named_part("indirect", total - direct - projector, labels),
        linked=pd.DataFrame(linked, labels, labels),
        reached=pd.DataFrame(linked | (ends.values > 0), labels, labels),
        leading_value=leading_value,
        error_bound=float(2 * ends.error_bounds.max() + walks.landing_error),
        graph=graph,
        alpha=alpha,
    )


def _long_walks(
    walks: OutsideWalks, chosen: np.ndarray, outward: csr_array, alpha: float
) -> tuple[np.ndarray, float]:
    """G_pr and λ_c. Both are NaN if the other nodes have no simple leading mode."""
    shape = (len(chosen), len(chosen))
    if not walks.outside.any():
        return np.zeros(shape), 0.0
    try:
        escape, left, right = walks.slowest_mode()
    except ConvergenceError:
        if walks.mode_must_exist:
            raise
        return np.full(shape, np.nan), np.nan
    into_mode = outward @ right + walks.jumping[chosen] * (walks.restart @ right)
    by_links = alpha * (left @ transitions(walks.links))[chosen]
    out_of_mode = by_links + (left @ walks.jumping) * walks.restart[chosen]
    return np.outer(into_mode, out_of_mode) / (escape * (left @ right)), float(1 - escape)
