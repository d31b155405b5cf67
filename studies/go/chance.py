"""When a result stands out from a few networks whose links were paired at random."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

PAIRED = "links paired at random"
# A new random network passes the bound about this often. The page makes several such tests.
FALSE_ALARMS = 0.005


@dataclass(frozen=True, eq=False)
class Draws:
    """The values of one statistic in the random networks. As text, it is their range."""

    values: np.ndarray

    @classmethod
    def of(cls, values: Iterable[float]) -> "Draws":
        """Collect the values."""
        return cls(np.array(list(values), float))

    @property
    def bound(self) -> float:
        """The top of Student's prediction interval, or the largest draw if that is higher.

        Each draw costs a spectrum, so there are too few for a p-value from their ranks.
        """
        from scipy.special import stdtrit

        count = len(self.values)
        spread = self.values.std(ddof=1) * np.sqrt(1 + 1 / count)
        predicted = self.values.mean() + stdtrit(count - 1, 1 - FALSE_ALARMS) * spread
        return float(max(predicted, self.values.max()))

    def __format__(self, spec: str) -> str:
        low = format(self.values.min(), spec)
        high = format(self.values.max(), spec)
        return low if low == high else f"{low} to {high}"
