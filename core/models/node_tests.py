"""A statistic of every node against random graphs, with a correction for the many tests."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..display import as_html
from ..wording import counted

LEAST_SPREAD = 1e-12  # Samples that vary by less than this share of their mean are all the same.
TIE = 1e-9  # Values that differ by less than this share are equal but for rounding.


@dataclass(frozen=True, eq=False, repr=False)
class NodeNullTest:
    """A statistic of each node, or of each group, beside its values on random graphs.

    Attributes
    ----------
    observed
        The values on the network, by label.
    samples
        The values on the random graphs: a row a graph, and a column a label.

    Examples
    --------
    >>> samples = pd.DataFrame({"a": [1.0, 2.0, 3.0], "b": [3.0, 1.0, 2.0]})
    >>> NodeNullTest(pd.Series({"a": 9.0, "b": 2.0}), samples).p_adjusted.to_dict()
    {'a': 0.25, 'b': 1.0}

    References
    ----------
    Westfall and Young (1993), *Resampling-Based Multiple Testing*.
    """

    observed: pd.Series
    samples: pd.DataFrame

    @property
    def mean(self) -> pd.Series:
        """The mean of each node's samples."""
        return self._by_label(self.samples.to_numpy().mean(axis=0), "mean")

    @property
    def std(self) -> pd.Series:
        """The standard deviation of each node's samples."""
        return self._by_label(self.samples.to_numpy().std(axis=0, ddof=1), "std")

    @property
    def z(self) -> pd.Series:
        """How many standard deviations each node is above its mean; NaN if no sample differs."""
        mean = self.mean
        spread = self.std
        varies = spread > LEAST_SPREAD * mean.abs()
        return ((self.observed - mean) / spread.where(varies)).rename("z")

    @property
    def p(self) -> pd.Series:
        """Each node's own two-sided p-value. Among many nodes, some are small by chance."""
        return self._by_label(two_sided_p(self.observed.to_numpy(), self.samples.to_numpy()), "p")

    @cached_property
    def p_adjusted(self) -> pd.Series:
        """The p-values corrected for the number of nodes, by the step-down max-T method.

        A node is set against the most extreme node of each random graph. If the network comes from
        the model, the chance that any node gets 0.05 or less is at most 0.05. The least possible
        value is 1 / (samples + 1), however many nodes there are.
        """
        extremes = _extremeness(np.vstack([self.observed.to_numpy(), self.samples.to_numpy()]))
        rising = np.argsort(extremes[0], kind="stable")
        extremes = extremes[:, rising]
        # Each node competes only with the nodes that are no more extreme in the network.
        rivals = np.maximum.accumulate(extremes, axis=1)
        chances = (rivals >= extremes[0] * (1 - TIE)).mean(axis=0)
        adjusted = np.empty(len(rising))
        adjusted[rising[::-1]] = np.maximum.accumulate(chances[::-1])
        return self._by_label(adjusted, "p_adjusted")

    def table(self) -> pd.DataFrame:
        """`observed`, `mean`, `std`, `z`, `p` and `p_adjusted`, with the most significant first."""
        columns = [self.observed.rename("observed"), self.mean, self.std, self.z, self.p]
        table = pd.concat([*columns, self.p_adjusted], axis=1)
        if table.index.names == [None]:
            table = table.rename_axis("node")
        return table.sort_values(["p_adjusted", "z"], key=_significance, kind="stable")

    def _by_label(self, values: np.ndarray, name: str) -> pd.Series:
        return pd.Series(values, self.observed.index, name=name)

    def __repr__(self) -> str:
        return (
            f"<NodeNullTest of {counted(len(self.observed), 'value')} in"
            f" {counted(len(self.samples), 'sample')}>\n{self.table().head().to_string()}"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.table())


def two_sided_p(observed: np.ndarray | float, samples: np.ndarray) -> np.ndarray:
    """The p-value from the rank of each observed value in its column of samples."""
    tied = np.isclose(samples, observed, rtol=TIE, atol=0)
    above = ((samples > observed) | tied).sum(axis=0)
    below = ((samples < observed) | tied).sum(axis=0)
    return np.minimum(1.0, 2 * (1 + np.minimum(above, below)) / (1 + len(samples)))


def _significance(column: pd.Series) -> pd.Series:
    """A key that sorts small p-values first, and large z-scores of either sign."""
    return -column.abs() if column.name == "z" else column


def _extremeness(values: np.ndarray) -> np.ndarray:
    """Each entry's distance from the rest of its column, in their standard deviations.

    The network's row is treated like any other, and that makes the test exact.
    """
    count = len(values)
    means = values.mean(axis=0)
    deviations = values - means
    squares = (deviations**2).sum(axis=0)
    spreads = np.sqrt(squares / (count - 1))
    varies = spreads > LEAST_SPREAD * np.abs(means)
    if not varies.any():
        return np.zeros(values.shape)
    squares_of_rest = np.maximum(squares - deviations**2 * count / (count - 1), 0)
    spreads_of_rest = np.sqrt(squares_of_rest / (count - 2))
    # A node that seldom varies would be the extreme of any graph in which it does, and would hide
    # every finding. So no node's spread counts as less than the typical one.
    scales = np.maximum(spreads_of_rest, np.median(spreads[varies]))
    return np.where(varies, np.abs(deviations) / scales, 0)
