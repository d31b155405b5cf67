"""The two rules by which a finding stands out from its controls.

Many controls give a p-value by counting. A few costly ones give a limit, by Student's formula.
"""

import numpy as np

from ...core import NullTest

# A finding is reported only if chance would give it at most this often.
LEVEL = 0.05
# Values this close, relatively, are equal but for rounding.
_ROUNDING = 1e-7
# A page makes about ten such tests, so each is strict.
FALSE_ALARM = 0.001
# A smaller difference than this may be the error of a solver.
_SOLVER_ERROR = 1e-4

RULE = (
    "A value stands out if it lies beyond all the rewired ones, and beyond the limit that one more"
    f" would pass with a chance of {FALSE_ALARM:.1%} (Student's prediction interval)."
)
CONTROL_TERMS = {
    "Rewired network": "The same nodes, each with as many links in and out, but with the targets"
    " of the links swapped at random. It shows what the degrees alone explain.",
    "p": "The share of controls that give a value as extreme as the real one, itself included.",
}


def chance_of_reaching(observed: float, controls: np.ndarray) -> float:
    """The one-sided p-value (1 + controls that reach the observed value) / (1 + controls)."""
    reached = int((controls >= observed - _ROUNDING * abs(observed)).sum())
    return (1 + reached) / (1 + len(controls))


def chance_of(test: NullTest) -> float:
    """`chance_of_reaching` for a test, whose own p is two-sided."""
    return chance_of_reaching(test.observed, test.samples)


def prediction_deviations(count: int, chance: float) -> float:
    """The standard deviations above the mean of `count` samples that one more passes by `chance`.

    This is Student's prediction limit, which takes the samples as normally distributed.
    """
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - chance) * np.sqrt(1 + 1 / count))


def chance_limits(samples: np.ndarray) -> tuple[float, float]:
    """The least and the greatest value that chance explains. One sample excludes nothing."""
    count = len(samples)
    if count < 2:
        return -np.inf, np.inf
    reach = prediction_deviations(count, FALSE_ALARM) * samples.std(ddof=1)
    low = min(samples.mean() - reach, samples.min())
    high = max(samples.mean() + reach, samples.max())
    return float(low - _SOLVER_ERROR), float(high + _SOLVER_ERROR)


def stands_out(test: NullTest) -> bool:
    """Whether the observed value is outside the `chance_limits`, on either side."""
    low, high = chance_limits(test.samples)
    return bool(test.observed < low or test.observed > high)


def usual_range(values: np.ndarray, style: str = ".2f") -> str:
    """The range that holds the middle 95% of the values, in words."""
    low, high = np.quantile(values, [LEVEL / 2, 1 - LEVEL / 2])
    return f"{low:{style}} to {high:{style}}"


def rewired_in_words(test: NullTest, style: str = ".3g") -> str:
    """A measure's rewired values and two-sided p, such as `0.1 ± 0.02 (p = 0.3)`."""
    return f"{test.mean:{style}} ± {test.std:{style}} (p = {test.p:.2g})"


def rule_in_words(least_p: float, level: float = LEVEL) -> str:
    """The p that a finding needs, and a warning if the controls are too few to give it."""
    warning = ", which so few controls cannot give" if least_p > level else ""
    return f"A finding needs p ≤ {level:g}{warning}."
