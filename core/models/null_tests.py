"""A statistic of a graph, set against its values on random graphs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
import pandas as pd

from ..checks import check_count, check_memory
from ..errors import InputError
from ..graphs.alignment import as_series
from ..graphs.graph import Graph
from ..graphs.labels import locate
from ..rankings.pagerank import Ranking
from .node_tests import LEAST_SPREAD, NodeNullTest, two_sided_p
from .random_graphs import Model, null_model

# The correction for many tests holds about this many arrays of the size of all the samples.
_COPIES_OF_SAMPLES = 7

NodeValues = pd.Series | Mapping[Any, float] | np.ndarray | Ranking


@dataclass(frozen=True, eq=False, repr=False)
class NullTest:
    """A statistic of a network, beside its values on random graphs.

    Attributes
    ----------
    observed
        The value on the network.
    samples
        The value on each random graph.

    Examples
    --------
    >>> test = NullTest(5.0, np.array([1.0, 2.0, 3.0]))
    >>> test.z, test.p
    (3.0, 0.5)
    """

    observed: float
    samples: np.ndarray

    @property
    def mean(self) -> float:
        """The mean of the samples."""
        return float(self.samples.mean())

    @property
    def std(self) -> float:
        """The standard deviation of the samples."""
        return float(self.samples.std(ddof=1))

    @property
    def z(self) -> float:
        """How many standard deviations `observed` is above the mean; NaN if no sample differs."""
        varies = self.std > LEAST_SPREAD * abs(self.mean)
        return (self.observed - self.mean) / self.std if varies else np.nan

    @property
    def p(self) -> float:
        """The two-sided p-value, from the ranks. It cannot be below 2 / (samples + 1)."""
        return float(two_sided_p(self.observed, self.samples))

    def __repr__(self) -> str:
        return (
            f"<NullTest: {self.observed:.6g} against {self.mean:.6g} ± {self.std:.2g} in"
            f" {len(self.samples)} samples; z = {self.z:.1f}, p = {self.p:.2g}>"
        )


@overload
def null_test(
    graph: Graph,
    statistic: Callable[[Graph], float],
    *,
    model: Model | Callable[..., Graph] = ...,
    samples: int = ...,
    seed: int = ...,
) -> NullTest: ...
@overload
def null_test(
    graph: Graph,
    statistic: Callable[[Graph], NodeValues],
    *,
    model: Model | Callable[..., Graph] = ...,
    samples: int = ...,
    seed: int = ...,
) -> NodeNullTest: ...
def null_test(
    graph: Graph,
    statistic: Callable[[Graph], Any],
    *,
    model: Model | Callable[..., Graph] = "rewired",
    samples: int = 100,
    seed: int = 0,
) -> NullTest | NodeNullTest:
    """Set a statistic of a network against its values on random graphs.

    Parameters
    ----------
    graph
        The network.
    statistic
        A function that takes a graph and returns one number, or one for each node or group: a
        Series by label, an array in node order, or a ranking, so that `pagerank` itself serves.
    model
        A name for `null_model`, or a function `model(graph, seed=…)` that returns a graph.
    samples
        The number of random graphs.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    NullTest or NodeNullTest
        The values, with their z-scores and p-values. For many nodes, `p_adjusted` corrects for
        their number.

    Raises
    ------
    InputError
        If the statistic is NaN on any graph, or its labels differ from graph to graph.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi
    >>> null_test(erdos_renyi(10, 30), lambda graph: graph.link_count, samples=5).p
    1.0
    """
    check_count("samples", samples, least=2)
    observed = statistic(graph)
    random_graphs = _random_graphs(graph, model, samples, seed)
    if isinstance(observed, Ranking | Mapping) or np.ndim(observed):
        return _test_each_node(_by_label(observed, graph), statistic, random_graphs, samples)
    values = [float(observed), *(float(statistic(sample)) for sample in random_graphs)]
    if np.isnan(values).any():
        raise InputError(f"the statistic is NaN on {np.isnan(values).sum()} of the graphs")
    return NullTest(values[0], np.array(values[1:]))


def _random_graphs(
    graph: Graph, model: Model | Callable[..., Graph], count: int, seed: int
) -> Iterator[Graph]:
    for child in np.random.SeedSequence(seed).spawn(count):
        yield model(graph, seed=child) if callable(model) else null_model(graph, model, seed=child)


def _test_each_node(
    observed: pd.Series,
    statistic: Callable[[Graph], Any],
    random_graphs: Iterator[Graph],
    count: int,
) -> NodeNullTest:
    size = _COPIES_OF_SAMPLES * count * observed.to_numpy().nbytes
    check_memory(size, "the samples", "Use fewer samples, or a statistic of fewer nodes.")
    values = np.empty((count, len(observed)))
    for row, sample in enumerate(random_graphs):
        found = _by_label(statistic(sample), sample)
        places = locate(found.index, observed.index)
        if (places < 0).any():
            absent = observed.index[places < 0].tolist()[0]
            raise InputError(f"on a random graph, the statistic has no value for {absent!r}")
        if len(found) != len(observed):
            raise InputError("the statistic must have the same labels on every graph")
        values[row] = found.to_numpy()[places]
    return NodeNullTest(observed, pd.DataFrame(values, columns=observed.index, copy=False))


def _by_label(result: Any, graph: Graph) -> pd.Series:
    """What the statistic returned, as finite numbers with distinct labels."""
    if isinstance(result, Ranking):
        result = result.scores
    if not isinstance(result, pd.Series | Mapping):
        if np.shape(result) != (graph.node_count,):
            raise InputError(
                "the statistic must be one number, a Series by label, or one number for each node,"
                f" not of shape {np.shape(result)}"
            )
        result = pd.Series(result, graph.labels)
    labelled = as_series(result)
    if labelled.empty or not labelled.index.is_unique:
        raise InputError("the statistic must have at least one label, and none of them twice")
    numbers = pd.Series(pd.to_numeric(labelled, errors="coerce")).to_numpy(float, na_value=np.nan)
    if not np.isfinite(numbers).all():
        label = labelled.index[~np.isfinite(numbers)].tolist()[0]
        raise InputError(f"the statistic of {label!r} is not a finite number on every graph")
    return pd.Series(numbers, labelled.index, name="observed")
