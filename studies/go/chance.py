"""When a result stands out from a few networks whose links were paired at random."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..sections.chance import prediction_deviations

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
        deviations = prediction_deviations(len(self.values), FALSE_ALARMS)
        predicted = self.values.mean() + deviations * self.values.std(ddof=1)
        return float(max(predicted, self.values.max()))

    @property
    def least_count(self) -> int:
        """For draws that are counts, the least count that stands out from them.

        Equal draws give Student's interval no width. So the count must also be unlikely if each
        thing counted falls in the real network, or in any one copy, with the same chance.
        """
        from scipy.special import bdtrc

        in_copies = int(self.values.sum())
        share = 1 / (len(self.values) + 1)
        least = int(self.bound) + 1
        while bdtrc(least - 1, least + in_copies, share) > FALSE_ALARMS:
            least += 1
        return least

    def __format__(self, spec: str) -> str:
        low = format(self.values.min(), spec)
        high = format(self.values.max(), spec)
        return low if low == high else f"{low} to {high}"
