"""The rule by which a finding stands out from its controls."""

import numpy as np

from ...core import NullTest

# A finding is reported only if chance would give it at most this often.
LEVEL = 0.05
# Values this close, relatively, are equal but for rounding.
_ROUNDING = 1e-7
CONTROL_TERMS = {
    "Rewired network": "The same nodes, each with as many links in and out, but with the targets"
    " of the links swapped at random. It shows what the degrees alone explain.",
    "p": "The share of controls that give a value as extreme as the real one, itself included.",
}


def chance_of_reaching(observed: float, controls: np.ndarray) -> float:
    """The one-sided p-value (1 + controls that reach the observed value) / (1 + controls)."""
    reached = int((controls >= observed - _ROUNDING * abs(observed)).sum())
    return (1 + reached) / (1 + len(controls))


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
