"""A statistic of a graph, set against its values on random graphs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..checks import check_count
from ..errors import InputError
from ..graphs.graph import Graph
from .random_graphs import Model, null_model

_LEAST_SPREAD = 1e-12  # Samples that vary by less than this share of their mean are all the same.
_TIE = 1e-9  # Values that differ by less than this share are equal but for rounding.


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
        varies = self.std > _LEAST_SPREAD * abs(self.mean)
        return (self.observed - self.mean) / self.std if varies else np.nan

    @property
    def p(self) -> float:
        """The two-sided p-value, from the ranks. It cannot be below 2 / (samples + 1)."""
        tied = np.isclose(self.samples, self.observed, rtol=_TIE, atol=0)
        above = int(((self.samples > self.observed) | tied).sum())
        below = int(((self.samples < self.observed) | tied).sum())
        return min(1.0, 2 * (1 + min(above, below)) / (1 + len(self.samples)))

    def __repr__(self) -> str:
        return (
            f"<NullTest: {self.observed:.6g} against {self.mean:.6g} ± {self.std:.2g} in"
            f" {len(self.samples)} samples; z = {self.z:.1f}, p = {self.p:.2g}>"
        )


def null_test(
    graph: Graph,
    statistic: Callable[[Graph], float],
    *,
    model: Model | Callable[..., Graph] = "rewired",
    samples: int = 100,
    seed: int = 0,
) -> NullTest:
    """Set a statistic of a network against its values on random graphs.

    Parameters
    ----------
    graph
        The network.
    statistic
        A function that takes a graph and returns one number.
    model
        A name for `null_model`, or a function `model(graph, seed=…)` that returns a graph.
    samples
        The number of random graphs.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    NullTest
        The values, with their z-score and p-value.

    Raises
    ------
    InputError
        If the statistic is not one number, or is NaN on any graph.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi
    >>> null_test(erdos_renyi(10, 30), lambda graph: graph.link_count, samples=5).p
    1.0
    """
    check_count("samples", samples, least=2)
    observed = statistic(graph)
    if np.ndim(observed):
        raise InputError("the statistic must be one number; for several, loop over null_model")
    values = [float(observed)]
    for child in np.random.SeedSequence(seed).spawn(samples):
        sample = (
            model(graph, seed=child) if callable(model) else null_model(graph, model, seed=child)
        )
        values.append(float(statistic(sample)))
    if np.isnan(values).any():
        raise InputError(f"the statistic is NaN on {np.isnan(values).sum()} of the graphs")
    return NullTest(values[0], np.array(values[1:]))
