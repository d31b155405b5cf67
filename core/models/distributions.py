"""Distributions of degrees and of matrix elements, with a power law fitted to the tail."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..checks import check_choice
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..graphs.transitions import transitions
from .power_laws import Tail, against_exponential, fit_tail, shares_at_least

_LEAST_TAIL = 20  # A tail of fewer values would fit well by chance.
# Each start that is tried costs a fit over all the values, so both numbers are limited.
_MOST_STARTS = 60
_MOST_VALUES = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """How often each value occurs, with a power law fitted to the largest values.

    Attributes
    ----------
    counts
        The number of times that each value occurs, by rising value.
    tail
        The fitted power law, or None if too few values differ.

    Examples
    --------
    >>> degree_distribution(Graph.from_edges(["a", "b"], ["c", "c"])).counts.to_dict()
    {0: 2, 2: 1}
    """

    counts: pd.Series
    tail: Tail | None

    @property
    def at_least(self) -> pd.Series:
        """For each value, the share of all values that are as large or larger."""
        return self.counts[::-1].cumsum()[::-1] / self.counts.sum()

    @property
    def fitted(self) -> pd.Series:
        """What the `tail` predicts for `at_least`, at the values that it covers."""
        if self.tail is None:
            return self.at_least.iloc[:0]
        values = self.counts.index[self.counts.index >= self.tail.first]
        whole = pd.api.types.is_integer_dtype(values)
        shares = shares_at_least(values.to_numpy(), self.tail.first, self.tail.exponent, whole)
        return pd.Series(shares * self.tail.count / self.counts.sum(), values)

    def __repr__(self) -> str:
        return f"<Distribution of {self.counts.index.name}: {self.tail}>"

    def _repr_html_(self) -> str:
        return as_html(self, self.counts)


def degree_distribution(
    graph: Graph, direction: Literal["in", "out"] = "in", *, first: int | None = None
) -> Distribution:
    """Count the nodes that have each number of links, and fit a power law to the tail.

    The fit is that of `element_distribution`, for whole numbers.

    Parameters
    ----------
    graph
        The network.
    direction
        Whether to count the links into each node, or those out of it.
    first
        The degree at which the tail starts. By default, the start that fits best is chosen.

    Returns
    -------
    Distribution
        The counts and the fitted tail.

    Raises
    ------
    InputError
        If `first` is not positive, or leaves fewer than two distinct degrees.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> degree_distribution(graph, "out").counts.to_dict()
    {1: 3}

    References
    ----------
    Clauset, Shalizi and Newman (2009).
    """
    check_graph(graph)
    check_choice("direction", direction, ("in", "out"))
    degrees = graph.links.count_nonzero(axis=1 if direction == "out" else 0)
    return _distribution(degrees, f"{direction}-degree", first, whole=True)


def element_distribution(graph: Graph, *, first: float | None = None) -> Distribution:
    """Count the links' transition probabilities, the elements of S, and fit their tail.

    The tail is a density ~ x^-exponent from `first` to the largest value. It is fitted by maximum
    likelihood, with both limits.

    Parameters
    ----------
    graph
        The network.
    first
        The value at which the tail starts. By default, it is the start whose fit has the least
        Kolmogorov-Smirnov distance.

    Returns
    -------
    Distribution
        The counts and the fitted tail.

    Raises
    ------
    InputError
        If `first` is not positive, or leaves fewer than two distinct values.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "a", "b"], ["b", "c", "c"])
    >>> element_distribution(graph).counts.to_dict()
    {0.5: 2, 1.0: 1}

    References
    ----------
    Clauset, Shalizi and Newman (2009).
    """
    check_graph(graph)
    return _distribution(transitions(graph.links).data, "matrix element", first, whole=False)


def _distribution(sample: np.ndarray, name: str, first: float | None, whole: bool) -> Distribution:
    values, counts = np.unique(sample, return_counts=True)
    if first is not None:
        if not first > 0 or (values >= first).sum() < 2:
            raise InputError(
                f"a fit needs a positive first and two distinct values from {first} on"
            )
        starts = np.array([np.ceil(first) if whole else first])
    else:
        starts = _likely_starts(values, counts)

    def fitted(start: float, values: np.ndarray, counts: np.ndarray) -> Tail:
        place = values.searchsorted(start)
        return fit_tail(values[place:], counts[place:], float(start), whole)

    pooled = _pooled(values, counts)
    chosen = min(starts, key=lambda start: fitted(start, *pooled).distance, default=None)
    best = None
    if chosen is not None:
        best = fitted(chosen, values, counts)
        inside = values >= chosen
        evidence = against_exponential(best, values[inside], counts[inside], whole)
        best = replace(best, against_exponential=evidence)
    return Distribution(pd.Series(counts, pd.Index(values, name=name), name="count"), best)


def _likely_starts(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Choose starts to try. Each is positive, and leaves three or more distinct values."""
    enough = np.cumsum(counts[::-1])[::-1] >= _LEAST_TAIL
    starts = values[:-2][(enough & (values > 0))[:-2]]
    if len(starts) <= _MOST_STARTS:
        return starts
    steps = np.geomspace(starts[0], starts[-1], _MOST_STARTS)
    return starts[np.unique(starts[:-1].searchsorted(steps))]


def _pooled(values: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fewer values to choose a start on: neighbours are pooled, the less the larger they are."""
    if len(values) <= _MOST_VALUES:
        return values, counts
    firsts = len(values) - np.unique(np.geomspace(1, len(values), _MOST_VALUES).round())[::-1]
    return values[firsts.astype(int)], np.add.reduceat(counts, firsts.astype(int))
