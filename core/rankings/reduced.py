"""The reduced Google matrix (Frahm, Jaffrès-Runser and Shepelyansky, 2016)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_alpha, check_count, check_tolerance
from ..errors import ConvergenceError, InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from ..wording import counted
from .outside_walks import OutsideWalks

MOST_CHOSEN_NODES = 5000


@dataclass(frozen=True, eq=False, repr=False)
class ReducedMatrix:
    """G_R = G_rr + G_pr + G_qr among the chosen nodes, row → column.

    Attributes
    ----------
    total
        G_R: where a surfer that leaves one chosen node next meets one. Rows sum to 1.
    direct
        G_rr: the chosen nodes' own block of G.
    projector
        G_pr: walks so long that they forget their start.
    indirect
        G_qr: the rest, the hidden links. Entries may be negative.
    linked
        Whether the graph has that link.
    reached
        Whether links lead there: directly, or through other nodes. A chance below the error may
        be missed.
    leading_value
        λ_c, the leading eigenvalue of G without the chosen nodes.
    error_bound
        An upper bound on the 1-norm error of any row of `total`.

    Examples
    --------
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> reduced_matrix(ring, ["a", "c"]).total.sum(axis=1).round(6).tolist()
    [1.0, 1.0]
    """

    total: pd.DataFrame
    direct: pd.DataFrame
    projector: pd.DataFrame
    indirect: pd.DataFrame
    linked: pd.DataFrame
    reached: pd.DataFrame
    leading_value: float
    error_bound: float

    @property
    def weights(self) -> pd.Series:
        """Each part's sum over the number of nodes. They add up to 1."""
        parts = ("direct", "projector", "indirect")
        return pd.Series(
            {part: getattr(self, part).to_numpy().sum(axis=1).mean() for part in parts},
            name="weight",
        )

    def hidden_links(self, count: int = 10) -> pd.DataFrame:
        """The largest positive entries of G_qr between nodes that a path joins, and no link.

        Parameters
        ----------
        count
            The most links to list.

        Returns
        -------
        A row a link, the strongest first, with the columns `source`, `target`, `indirect` (the
        entry of G_qr) and `total` (that of G_R).
        """
        check_count("count", count)
        indirect, labels = self.indirect.to_numpy(), self.total.index
        hidden = (self.reached & ~self.linked).to_numpy() & ~np.eye(len(labels), dtype=bool)
        rows, columns = np.nonzero(hidden & (indirect > self.error_bound))
        best = np.argsort(-indirect[rows, columns], kind="stable")[:count]
        rows, columns = rows[best], columns[best]
        strengths = {
            "indirect": indirect[rows, columns],
            "total": self.total.to_numpy()[rows, columns],
        }
        return pd.DataFrame({"source": labels[rows], "target": labels[columns], **strengths})

    def __repr__(self) -> str:
        weights = ", ".join(f"{part} {weight:.4f}" for part, weight in self.weights.items())
        return f"<ReducedMatrix of {counted(len(self.total), 'node')}; weights: {weights}>"


def reduced_matrix(
    graph: Graph, nodes: Iterable[Hashable], *, alpha: float = 0.85, tol: float = 1e-10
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
    tol
        The 1-norm error to aim for in each row of the total.

    Returns
    -------
    A `ReducedMatrix`, which holds G_R and its three parts.

    Raises
    ------
    InputError
        If a node is unknown or chosen twice, if there are too few or too many, or if at α = 1 some
        walks never reach a chosen node.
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

    walks = OutsideWalks(graph, chosen, alpha, tol)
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

    def labelled(part: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(part, index=labels, columns=labels)

    return ReducedMatrix(
        total=labelled(total),
        direct=labelled(direct),
        projector=labelled(projector),
        indirect=labelled(total - direct - projector),
        linked=labelled(linked),
        reached=labelled(linked | (ends.values > 0)),
        leading_value=leading_value,
        error_bound=float(2 * ends.error_bounds.max() + walks.landing_error),
    )


def _long_walks(
    walks: OutsideWalks, chosen: np.ndarray, outward: csr_array, alpha: float
) -> tuple[np.ndarray, float]:
    """G_pr and λ_c. At α = 1, both are NaN if the other nodes have no simple leading mode."""
    shape = (len(chosen), len(chosen))
    if not walks.outside.any():
        return np.zeros(shape), 0.0
    try:
        escape, left, right = walks.slowest_mode()
    except ConvergenceError:
        if alpha < 1:
            raise
        return np.full(shape, np.nan), np.nan
    into_mode = outward @ right + walks.jumping[chosen] * (walks.restart @ right)
    by_links = alpha * (left @ transitions(walks.links))[chosen]
    out_of_mode = by_links + (left @ walks.jumping) * walks.restart[chosen]
    return np.outer(into_mode, out_of_mode) / (escape * (left @ right)), float(1 - escape)
