"""Single numbers that describe a ranking or a vector."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .pagerank import Ranking, Scores, same_nodes, scores_of

# Logarithms with a smaller variance differ by rounding alone, so a level line fits them exactly.
_LEAST_VARIANCE = 1e-20


def correlator(page: Scores, chei: Scores) -> float:
    """The correlator κ = N Σ P P* - 1, which is zero if PageRank and CheiRank are unrelated.

    Parameters
    ----------
    page, chei
        PageRank and CheiRank, as rankings or as scores. They are matched by label.

    Returns
    -------
    κ, which is positive if the same nodes tend to lead both rankings.

    Raises
    ------
    InputError
        If the two have different nodes, or if one holds ranks in place of scores.

    Examples
    --------
    >>> correlator({"a": 0.75, "b": 0.25}, {"a": 0.75, "b": 0.25})
    0.25
    """
    page_scores = scores_of(page, keep_unresolved=True)
    chei_scores = scores_of(chei, keep_unresolved=True)
    page_scores, chei_scores = same_nodes(page_scores, chei_scores)
    products = page_scores.to_numpy() * chei_scores.to_numpy()
    return float(len(products) * products.sum() - 1)


def participation_ratio(vector: Ranking | ArrayLike) -> float:
    """ξ = (Σ|ψ|²)² / Σ|ψ|⁴, which tells about how many nodes a vector sits on.

    Parameters
    ----------
    vector
        A ranking, or a real or complex vector ψ of any scale.

    Returns
    -------
    ξ, from 1 for a vector on one node to N for one that is spread evenly.

    Raises
    ------
    InputError
        If the input is not one finite vector, or is all zero.

    Examples
    --------
    >>> participation_ratio([0.5, -0.5, 0, 0])
    2.0
    """
    sizes = np.abs(np.asarray(vector.scores if isinstance(vector, Ranking) else vector))
    if sizes.ndim != 1 or not 0 < sizes.max(initial=0) < np.inf:
        raise InputError("the participation ratio needs one finite vector that is not all zero")
    squares = (sizes / sizes.max()) ** 2
    return float(squares.sum() ** 2 / (squares**2).sum())


@dataclass(frozen=True)
class PowerLaw:
    """A fit of y ≈ `prefactor` × x^-`exponent`, by least squares on the logarithms.

    Attributes
    ----------
    exponent
        The exponent, which is positive if y falls.
    first, last
        The range of x that was fitted, with both ends included.
    prefactor
        The fitted y at x = 1.
    r_squared
        The share of the variance of log y that the fit explains.

    Examples
    --------
    >>> fit = decay(np.array([0.6, 0.3, 0.2, 0.15]))
    >>> round(fit.exponent, 6), round(fit.prefactor, 6), fit.last
    (1.0, 0.6, 4)
    """

    exponent: float
    first: float
    last: float
    prefactor: float
    r_squared: float


def fit_power_law(x: np.ndarray, y: np.ndarray) -> PowerLaw:
    """Fit log y to log x by least squares. Both are positive, and x rises."""
    log_x = np.log(x)
    log_y = np.log(y)
    centred_x = log_x - log_x.mean()
    centred_y = log_y - log_y.mean()
    covariance = (centred_x * centred_y).sum()
    spread = (centred_y * centred_y).sum()
    slope = covariance / (centred_x * centred_x).sum()
    explained = slope * covariance / spread if spread > _LEAST_VARIANCE * len(y) else 1.0
    return PowerLaw(
        exponent=float(0 - slope),  # a plain minus sign would turn 0.0 into -0.0
        first=x[0].item(),
        last=x[-1].item(),
        prefactor=float(np.exp(log_y.mean() - slope * log_x.mean())),
        r_squared=float(explained),
    )


def decay(ranking: Scores, *, first: int = 1, last: int | None = None) -> PowerLaw:
    """Fit P(K) ~ K^-β, by least squares of log P on log K.

    β depends strongly on the range of ranks, so report both.

    Parameters
    ----------
    ranking
        A ranking, or scores. Scores below the solver's accuracy are never fitted.
    first, last
        The ranks to fit, with both included. By default, `last` is that of the last positive score.

    Returns
    -------
    A `PowerLaw`, whose `exponent` is β.

    Raises
    ------
    InputError
        If the range has fewer than two ranks, or goes past the positive scores.

    Examples
    --------
    >>> round(decay(0.6 / np.arange(1, 101) ** 0.9).exponent, 6)
    0.9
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
