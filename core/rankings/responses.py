"""What probability does when it is injected at one node: linear response, and ImpactRank."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
import pandas as pd

from ..checks import check_alpha, check_count
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.jumps import Teleport, jump_vectors, next_step
from ..linear.perturbation import Push, stationary_shift
from ..linear.refinement import EPSILON
from ..wording import counted
from .pagerank import Ranking, pagerank


@dataclass(frozen=True, eq=False, repr=False)
class Response:
    """The change of PageRank when probability is injected at one node and absorbed at another.

    Attributes
    ----------
    values
        P₁ by label, in node order. It sums to 0, and is positive where the injection prevails.
    error_bound
        A proved upper bound on the 1-norm distance to the exact vector.
    inject, absorb
        The labels of the two nodes.
    graph
        The network.

    Examples
    --------
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> response(ring, "a", "c").pathway(1)["role"].to_dict()
    {'b': 'gains', 'c': 'absorb', 'a': 'inject', 'd': 'loses'}
    """

    values: pd.Series
    error_bound: float
    inject: Hashable
    absorb: Hashable
    graph: Graph

    def table(self) -> pd.DataFrame:
        """The column `response`, with the largest change of either sign first."""
        table = self.values.to_frame().rename_axis("node")
        return table.sort_values("response", key=abs, ascending=False, kind="stable")

    def pathway(self, count: int = 10) -> pd.DataFrame:
        """The two chosen nodes, and the others that gain most and that lose most.

        Parameters
        ----------
        count
            The most nodes to list of each sign. A value within the error of zero has no sign.

        Returns
        -------
        A row a node, by falling `response`. Its `role` is `inject`, `absorb`, `gains` or `loses`.
        """
        check_count("count", count, least=0)
        values = pd.Series(self.values.to_numpy())
        ends = self.graph.positions([self.inject, self.absorb])
        others = values.drop(ends)
        gains = others[others > self.error_bound].nlargest(count).index
        loses = others[others < -self.error_bound].nsmallest(count).index
        roles = ["inject", "absorb"] + ["gains"] * len(gains) + ["loses"] * len(loses)
        table = self.values.take(np.concatenate([ends, gains, loses])).to_frame().assign(role=roles)
        return table.rename_axis("node").sort_values("response", ascending=False, kind="stable")

    def pathway_graph(self, count: int = 10) -> Graph:
        """The nodes of the `pathway`, with the network's own links among them.

        Parameters
        ----------
        count
            The most nodes to keep of each sign.

        Returns
        -------
        A graph whose nodes have the attributes `response` and `role`, beside their own.
        """
        pathway = self.pathway(count)
        return self.graph.subgraph(pathway.index).with_attributes(pathway)

    def __repr__(self) -> str:
        return (
            f"<Response of {counted(len(self.values), 'node')} to injection at {self.inject!r} and"
            f" absorption at {self.absorb!r}, error at most {self.error_bound:.1e}>\n"
            f"{self.pathway(3).to_string()}"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.table())


def response(
    graph: Graph,
    inject: Hashable,
    absorb: Hashable,
    *,
    alpha: float = 0.85,
    teleport: Teleport = None,
    tol: float = 1e-10,
) -> Response:
    """The linear response P₁ = P₁G + (δ_inject - δ_absorb)G, of sum 0.

    Before each step, a little probability ε is added at one node and removed at the other.
    PageRank then settles at P + εP₁, and the extreme entries of P₁ trace the pathway.

    Parameters
    ----------
    graph
        The network.
    inject, absorb
        The labels of the nodes at which probability is added and removed.
    alpha, teleport
        These mean the same as in `pagerank`.
    tol
        The relative 1-norm error allowed in each linear system.

    Returns
    -------
    A `Response`, with P₁, its pathway and a proved bound on the error.

    Raises
    ------
    InputError
        If a node is unknown, the two are the same, or at α = 1 there are several closed classes.
    ConvergenceError
        If the accuracy cannot be proved.

    Examples
    --------
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> response(ring, "a", "c", alpha=0.5).values.round(3).to_dict()
    {'a': -0.2, 'b': 0.4, 'c': 0.2, 'd': -0.4}

    References
    ----------
    Frahm and Shepelyansky (2019), arXiv:1908.08924.
    """
    check_graph(graph)
    start, end = graph.positions([inject, absorb]).tolist()
    if start == end:
        raise InputError(f"inject and absorb must be two nodes, and both are {inject!r}")
    page = pagerank(graph, alpha=alpha, teleport=teleport, tol=tol)
    _, jump = jump_vectors(graph, teleport, "teleport")
    # Both rows of G hold the same teleportation, which cancels.
    push = Push(alpha * next_step(graph, start, jump), alpha * next_step(graph, end, jump))
    scores = page.scores.to_numpy()
    shift = stationary_shift(graph.links, alpha, jump, push, scores, page.error_bound, tol)
    values = pd.Series(shift.values, graph.labels, name="response")
    return Response(values, shift.error_bound, inject, absorb, graph)


def impact_rank(
    graph: Graph,
    node: Hashable,
    *,
    gamma: float = 0.5,
    alpha: float = 0.85,
    reverse: bool = False,
    tol: float = 1e-10,
) -> Ranking:
    """ImpactRank, (1 - γ) δ_node (I - γG)⁻¹: where a short walk from one node spends its time.

    Parameters
    ----------
    graph
        The network.
    node
        The label of the node at which the walk starts.
    gamma
        The chance of one more step of G, from 0 to below 1. Near 1, the result nears PageRank.
    alpha
        The damping factor of G.
    reverse
        Whether to walk against the links, with G*, and so rank the nodes that lead to `node`.
    tol
        The largest 1-norm error that the solver may leave.

    Returns
    -------
    A `Ranking`. Its `alpha`, the chance that a step follows a link, is γα.

    Raises
    ------
    InputError
        If the node is unknown, or `gamma` or `alpha` is out of range.
    ConvergenceError
        If an error of at most `tol` cannot be proved.

    Examples
    --------
    >>> ring = Graph.from_edges(["a", "b", "c", "d"], ["b", "c", "d", "a"])
    >>> impact_rank(ring, "c").top().index.tolist()
    ['c', 'd', 'a', 'b']
    >>> impact_rank(ring, "c", reverse=True).top().index.tolist()
    ['c', 'b', 'a', 'd']

    References
    ----------
    Frahm, Eom and Shepelyansky (2014), arXiv:1310.5624.
    """
    check_graph(graph)
    check_alpha(alpha)
    if not isinstance(gamma, Real) or not 0 <= float(gamma) < 1:
        raise InputError(f"gamma must be at least 0 and below 1, not {gamma!r}")
    # This is a PageRank whose surfer restarts at the node, or else jumps anywhere as G does.
    restart = np.full(graph.node_count, gamma * (1 - alpha) / graph.node_count)
    restart[graph.positions([node])] += 1 - gamma
    damping = gamma * alpha
    walked = graph.reversed() if reverse else graph
    ranking = pagerank(walked, alpha=damping, teleport=restart, dangling="uniform", tol=tol)
    # The restart was rounded, and so was the damping, which counts for more on a long walk.
    bound = ranking.error_bound + 8 * EPSILON / (1 - damping)
    scores = ranking.scores.rename("impact")
    return replace(ranking, scores=scores, error_bound=bound, residual=2 * bound)
