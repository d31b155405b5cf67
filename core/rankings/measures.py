"""Single numbers that describe a ranking or a vector."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .pagerank import Ranking, Scores, same_nodes, scores_of


def correlator(page: Scores, chei: Scores) -> float:
    """κ = N Σ P P* - 1: zero if PageRank and CheiRank are unrelated. Matched by label."""
    first, second = same_nodes(*(scores_of(each, keep_unresolved=True) for each in (page, chei)))
    return float(len(first) * (first.to_numpy() * second.to_numpy()).sum() - 1)


def participation_ratio(vector: Ranking | ArrayLike) -> float:
    """ξ = (Σ|ψ|²)² / Σ|ψ|⁴: about how many nodes a real or complex vector sits on."""
    sizes = np.abs(np.asarray(vector.scores if isinstance(vector, Ranking) else vector))
    if sizes.ndim != 1 or not 0 < sizes.max(initial=0) < np.inf:
        raise InputError("the participation ratio needs one finite vector that is not all zero")
    squares = (sizes / sizes.max()) ** 2
    return float(squares.sum() ** 2 / (squares**2).sum())


@dataclass(frozen=True)
class PowerLaw:
    """y ≈ `prefactor` × x^-`exponent`, fitted from x = `first` to `last`, both included."""

    exponent: float
    first: float
    last: float
    prefactor: float
    r_squared: float


def fit_power_law(x: np.ndarray, y: np.ndarray) -> PowerLaw:
    """Least squares of log y on log x. Both are positive and x rises."""
    log_x, log_y = np.log(x), np.log(y)
    dx, dy = log_x - log_x.mean(), log_y - log_y.mean()
    covariance, spread = (dx * dy).sum(), (dy * dy).sum()
    slope = covariance / (dx * dx).sum()
    explained = slope * covariance / spread if spread > 1e-20 * len(y) else 1.0
    prefactor = np.exp(log_y.mean() - slope * log_x.mean())
    return PowerLaw(float(0 - slope), x[0].item(), x[-1].item(), float(prefactor), float(explained))


def decay(ranking: Scores, *, first: int = 1, last: int | None = None) -> PowerLaw:
    """Fit P(K) ~ K^-β over the ranks `first` to `last`, by default the last positive score.

    β is the result's `exponent`. It depends strongly on the range, so report both.
    Scores below the solver's accuracy are never fitted.
    """
    falling = np.sort(scores_of(ranking).to_numpy())[::-1]
    positive = int((falling > 0).sum())
    last = positive if last is None else last
    if not 1 <= first < last <= positive:
        raise InputError(
            f"cannot fit ranks {first} to {last}: the range needs two or more of the"
            f" {positive} positive scores that are resolved"
        )
    return fit_power_law(np.arange(first, last + 1), falling[first - 1 : last])
