"""The rule by which a value stands out from a few samples of a null model."""

import numpy as np

from ...core import NullTest

# A page makes about ten such tests, so each is strict.
FALSE_ALARM = 0.001
# A smaller difference than this may be the error of a solver.
_SOLVER_ERROR = 1e-4

RULE = (
    "A value stands out if it lies beyond all the rewired ones, and beyond the limit that one more"
    f" would pass with a chance of {FALSE_ALARM:.1%} (Student's prediction interval)."
)


def chance_limits(samples: np.ndarray) -> tuple[float, float]:
    """The least and the greatest value that chance explains. One sample excludes nothing."""
    from scipy.special import stdtrit

    count = len(samples)
    if count < 2:
        return -np.inf, np.inf
    spread = samples.std(ddof=1) * np.sqrt(1 + 1 / count)
    reach = stdtrit(count - 1, 1 - FALSE_ALARM) * spread
    low = min(samples.mean() - reach, samples.min())
    high = max(samples.mean() + reach, samples.max())
    return float(low - _SOLVER_ERROR), float(high + _SOLVER_ERROR)


def stands_out(test: NullTest) -> bool:
    """Whether the observed value is outside the `chance_limits`, on either side."""
    low, high = chance_limits(test.samples)
    return bool(test.observed < low or test.observed > high)
