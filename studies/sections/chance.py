"""The rule by which a finding stands out from its controls."""

import numpy as np

# A finding is reported only if chance would give it at most this often.
LEVEL = 0.05
# Values this close, relatively, are equal but for rounding.
_ROUNDING = 1e-7


def chance_of_reaching(observed: float, controls: np.ndarray) -> float:
    """The one-sided p-value (1 + controls that reach the observed value) / (1 + controls)."""
    reached = int((controls >= observed - _ROUNDING * abs(observed)).sum())
    return (1 + reached) / (1 + len(controls))


def usual_range(values: np.ndarray, style: str = ".2f") -> str:
    """The range that holds the middle 95% of the values, in words."""
    low, high = np.quantile(values, [LEVEL / 2, 1 - LEVEL / 2])
    return f"{low:{style}} to {high:{style}}"
