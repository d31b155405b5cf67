"""How PageRank depends on the weight of one link."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph
from ..graphs.jumps import Teleport, jump_vectors, next_step
from ..linear.perturbation import ROUNDING, Push, Shift, stationary_shift
from ..wording import counted
from .pagerank import pagerank
from .reduced import ReducedMatrix

_USUAL_ALPHA = 0.85


@dataclass(frozen=True, eq=False, repr=False)
class Sensitivity:
    """The relative change of each node's PageRank, for a relative change in one link's weight.

    Attributes
    ----------
    values
        d ln P / dδ by label, in node order. At 0.2, a link that grows by 1% raises the node's
        PageRank by 0.2%. It is NaN where PageRank is zero, or too small to tell from zero.
    errors
        By label, an upper bound on the error of that value.
    source, target
        The two ends of the link.

    Examples
    --------
    >>> fork = Graph.from_edges(["a", "a", "b", "c"], ["b", "c", "a", "a"])
    >>> sensitivity(fork, "a", "b").table().index.tolist()[-1]
    'a'
    """

    values: pd.Series
    errors: pd.Series
    source: Hashable
    target: Hashable

    @property
    def error_bound(self) -> float:
        """An upper bound on the error of any value that is not NaN."""
        return float(self.errors.max())

    def table(self) -> pd.DataFrame:
        """The columns `sensitivity` and `error`, with the largest change of either sign first."""
        table = pd.DataFrame({"sensitivity": self.values, "error": self.errors}).rename_axis("node")
        return table.sort_values("sensitivity", key=abs, ascending=False, kind="stable")

    def __repr__(self) -> str:
        return (
            f"<Sensitivity of {counted(len(self.values), 'node')} to the link"
            f" {self.source!r} → {self.target!r}, error at most {self.error_bound:.1e}>\n"
            f"{self.table()['sensitivity'].head().to_string()}"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.table())


def sensitivity(
    graph: Graph | ReducedMatrix,
    source: Hashable,
    target: Hashable,
    *,
    alpha: float = _USUAL_ALPHA,
    teleport: Teleport = None,
    tol: float = 1e-12,
) -> Sensitivity:
    """The derivative d ln P / dδ at δ = 0, when one link's weight is multiplied by 1 + δ.

    The source's row is normalised afresh, so its other links lose what this one gains. The
    derivative comes from a linear system, not from a finite difference.

    Parameters
    ----------
    graph
        The network, or a `ReducedMatrix`. There the link is an entry of G_R, which may be a hidden
        link, and P is the stationary vector of G_R with no further damping.
    source, target
        The labels of the link's two ends. For CheiRank, give `graph.reversed()` and swap them.
    alpha, teleport
        These mean the same as in `pagerank`. A reduced matrix has its own already.
    tol
        The relative 1-norm error allowed in each linear system. It is small by default, because
        each value is divided by a PageRank.

    Returns
    -------
    A `Sensitivity`, with a value and a proved bound on its error for each node.

    Raises
    ------
    InputError
        If there is no such link, or if `alpha` or `teleport` comes with a reduced matrix.
    ConvergenceError
        If the accuracy cannot be proved.

    Examples
    --------
    >>> fork = Graph.from_edges(["a", "a", "b", "c"], ["b", "c", "a", "a"])
    >>> sensitivity(fork, "a", "b").values[["b", "c"]].round(3).to_dict()
    {'b': 0.403, 'c': -0.403}

    References
    ----------
    El Zant, Jaffrès-Runser and Shepelyansky (2018), arXiv:1803.05336.
    """
    row_error = 0.0
    if isinstance(graph, ReducedMatrix):
        if alpha != _USUAL_ALPHA or teleport is not None:
            raise InputError("give alpha and teleport to reduced_matrix, not to its sensitivity")
        # Normalising a row at most doubles its error.
        row_error = 2 * graph.error_bound + ROUNDING
        graph = Graph.from_scipy(graph.total.clip(lower=0))
        alpha = 1.0
    page = pagerank(graph, alpha=alpha, teleport=teleport, tol=tol)
    scores = page.scores.to_numpy()
    start, end = graph.positions([source, target]).tolist()
    if not graph.links[start, end]:
        raise InputError(f"there is no link from {source!r} to {target!r}")

    # The source's row of G changes by α S_st (δ_t - S_s) for each unit of δ.
    _, jump = jump_vectors(graph, teleport, "teleport")
    step = next_step(graph, start, jump)
    added = np.zeros(graph.node_count)
    added[end] = alpha * step[end]
    push = Push(added, added[end] * step)
    shift = stationary_shift(graph.links, alpha, jump, push, scores, page.error_bound, tol)

    score_error = page.error_bound + shift.gain * row_error
    shift = _with_uncertain_rows(shift, row_error)
    values, errors = _relative_changes(shift, scores, score_error, start)
    return Sensitivity(
        values=pd.Series(values, graph.labels, name="sensitivity"),
        errors=pd.Series(errors, graph.labels, name="error"),
        source=source,
        target=target,
    )


def _with_uncertain_rows(shift: Shift, row_error: float) -> Shift:
    """Widen the bound for a matrix whose rows may each be wrong by `row_error`, in the 1-norm."""
    feedback = shift.gain * row_error
    if feedback >= 1:
        return shift._replace(error_bound=np.inf)
    # The push is wrong by at most three row errors, and the shift meets the wrong rows as well.
    size = np.abs(shift.values).sum()
    return shift._replace(error_bound=(shift.error_bound + feedback * (3 + size)) / (1 - feedback))


def _relative_changes(
    shift: Shift, scores: np.ndarray, score_error: float, source: int
) -> tuple[np.ndarray, np.ndarray]:
    """P_source × shift / P, and a bound on the error of each entry."""
    known = np.where(scores > score_error, scores, np.nan)
    least_scores = known - score_error
    ratios = scores[source] / known
    ratio_errors = score_error * (1 + ratios) / least_scores
    errors = (ratios + ratio_errors) * shift.error_bound + ratio_errors * np.abs(shift.values)
    return ratios * shift.values, errors
