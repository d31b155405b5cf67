"""The reduced Google matrix (Frahm, Jaffrès-Runser and Shepelyansky, 2016)."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..checks import check_alpha, check_count, check_tolerance
from ..errors import ConvergenceError, InputError
from ..graphs.components import closed_components
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import jump_chances, transitions
from ..linear.solver import Solver
from ..wording import counted

MOST_CHOSEN_NODES = 5000
_ARNOLDI_VECTORS = 6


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
    chosen, size = graph.positions(nodes), graph.node_count
    labels = graph.labels[chosen]
    if not 1 <= len(chosen) <= MOST_CHOSEN_NODES:
        raise InputError(f"choose 1 to {MOST_CHOSEN_NODES:,} nodes, not {len(chosen):,}")
    if labels.has_duplicates:
        raise InputError(f"node {labels[labels.duplicated()].tolist()[0]!r} is chosen twice")
    walks = _Outside(graph, chosen, alpha, tol)
    leaving = alpha * transitions(graph.links[chosen])
    direct = leaving[:, chosen].toarray() + walks.jumping[chosen, None] / size
    leaving = leaving.multiply(walks.outside).tocsr()

    # Follow links until a chosen node or a jump; every jump then ends alike, as `landing`.
    ends = walks.forward.solve(
        leaving, max(tol / walks.forward.horizon / 4, 2e-15), lambda x: x[:, chosen]
    )
    total = direct - walks.jumping[chosen, None] / size + ends.values
    total += np.outer(1 - total.sum(axis=1), walks.landing)

    projector, leading = np.zeros_like(total), 0.0
    if len(chosen) < size:
        try:
            escape, left, right = walks.slowest_mode(tol)
        except ConvergenceError:
            if alpha < 1:
                raise
            escape, left, right = np.nan, *np.full((2, size), np.nan)
        into = leaving @ right + walks.jumping[chosen] * right.sum() / size
        out_of = alpha * (left @ transitions(walks.links))[chosen] + left @ walks.jumping / size
        projector, leading = np.outer(into, out_of) / (escape * (left @ right)), 1 - escape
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
        leading_value=float(leading),
        error_bound=float(2 * ends.error_bounds.max() + walks.landing_error),
    )


class _Outside:
    """Walks on the other nodes, which end at a chosen one: G_ss = αA_ss + outer(jumping, 1/N)."""

    def __init__(self, graph: Graph, chosen: np.ndarray, alpha: float, tol: float) -> None:
        links, self._alpha = graph.to_scipy(), alpha
        self.jumping = jump_chances(links, alpha)
        self.outside = np.ones(graph.node_count)
        self.outside[chosen] = 0
        links.data *= np.repeat(self.outside, np.diff(links.indptr))
        links.eliminate_zeros()
        if alpha == 1:
            _refuse_traps(links, graph)
        self.links, self.forward = links, Solver(links, alpha)

        # Where a jump leads: the visits on the way, and the chosen node that it meets first.
        wanted = max(tol * len(chosen) / graph.node_count / self.forward.horizon / 4, 2e-15)
        solution = self.forward.solve(np.ones((1, graph.node_count)), wanted)
        self._visits, self._arrivals = (
            solution.values[0] * self.outside,
            solution.values[0, chosen].sum(),
        )
        self.landing = solution.values[0, chosen] / self._arrivals
        self.landing_error = 2 * solution.error_bounds[0] / self._arrivals + 1e-15

    def slowest_mode(self, tol: float) -> tuple[float, np.ndarray, np.ndarray]:
        """1 - λ_c, and the left and right eigenvectors of G_ss, by way of (1 - G_ss)⁻¹."""
        backward, tol = Solver(self.links, self._alpha, adjoint=True), max(tol / 100, 1e-14)

        def solve(solver: Solver, b: np.ndarray) -> np.ndarray:
            return solver.solve(b[None] * self.outside, tol).values[0] * self.outside

        def inverse(solver: Solver, spread: np.ndarray, gather: np.ndarray) -> Callable:
            def apply(b: np.ndarray) -> np.ndarray:  # Sherman and Morrison
                x = solve(solver, b)
                return x + (x * gather).sum() / self._arrivals * spread

            return apply

        jumps = solve(backward, self.jumping)
        growth, left = _dominant(
            inverse(self.forward, self._visits, self.jumping), self._visits, tol
        )
        right = _dominant(inverse(backward, jumps, self.outside), self.outside, tol)[1]
        if abs(left @ right) < 1e-8 * np.abs(left).sum() * np.abs(right).max():
            raise ConvergenceError("the other nodes have no simple leading mode")
        return 1 / growth, left * self.outside, right * self.outside


def _refuse_traps(links: csr_array, graph: Graph) -> None:
    component, closed = closed_components(links)
    trapped = np.isin(component, closed) & (np.diff(links.indptr) > 0)
    if trapped.any():
        raise InputError(
            f"at alpha = 1, walks from {graph.labels[trapped].tolist()[0]!r} never reach a chosen"
            " node; use an alpha below 1"
        )


def _dominant(apply: Callable, start: np.ndarray, tol: float) -> tuple[float, np.ndarray]:
    """The Perron pair of a positive operator that is costly to apply."""
    from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigs

    size = len(start)
    if size <= 2 * _ARNOLDI_VECTORS:
        values, vectors = np.linalg.eig(np.column_stack([apply(unit) for unit in np.eye(size)]))
    else:
        operator = LinearOperator((size, size), apply, dtype=float)
        try:
            values, vectors = eigs(
                operator, 1, v0=start, ncv=_ARNOLDI_VECTORS, tol=10 * tol, maxiter=500
            )
        except ArpackNoConvergence:
            raise ConvergenceError("the leading mode of the other nodes did not converge") from None
    best = np.argmax(np.real(values))
    return float(values[best].real), np.real(vectors[:, best])
