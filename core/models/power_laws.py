"""A power law between two limits, fitted by maximum likelihood."""

from dataclasses import dataclass
from typing import Any

import numpy as np

# Whole numbers are summed in this many cells of equal ratio, so small ones get a cell each.
_CELLS = 4000
# Nearer to a flat density of log x than this, the closed forms cancel and their series serve.
_NEARLY_FLAT = 1e-3
# Vuong's statistic is normal if two laws fit equally well, and passes this once in 100 times.
_DECISIVE = 2.33
# Over a narrower span than this factor the two laws nearly coincide, and the test misleads.
_LEAST_SPAN = 10
# Log-likelihoods that differ by less than this at every value belong to the same fit.
_SAME_FIT = 1e-6


@dataclass(frozen=True)
class Tail:
    """A density ~ x^-exponent, fitted to the largest values of a distribution.

    A fitted exponent does not show that the tail is a power law: see `beats_exponential`.

    Attributes
    ----------
    exponent
        The law is normalised between its two limits, so the exponent may be 1 or less.
    error
        The standard error of the exponent.
    first, last
        The limits between which the law is fitted.
    count
        The number of values between those limits.
    distance
        The Kolmogorov-Smirnov distance between the law and those values.
    against_exponential
        Vuong's statistic: the log-likelihood ratio of this law to the best exponential between
        the same limits, in standard errors. It is positive if the power law fits better.

    Examples
    --------
    >>> from googlematrix.core import degree_distribution, preferential_attachment
    >>> tail = degree_distribution(preferential_attachment(2000, 3), first=10).tail
    >>> 2 < tail.exponent < 3
    True
    """

    exponent: float
    error: float
    first: float
    last: float
    count: int
    distance: float
    against_exponential: float = np.nan

    @property
    def beats_exponential(self) -> bool:
        """Whether it spans a factor of 10, and fits better than an exponential at the 1% level."""
        return self.last >= _LEAST_SPAN * self.first and self.against_exponential > _DECISIVE


def fit_tail(values: np.ndarray, counts: np.ndarray, first: float, whole: bool) -> Tail:
    """Fit two or more distinct rising `values`, none below `first`. `whole` ones are discrete."""
    count = int(counts.sum())
    mean_log = (counts * np.log(values / first)).sum() / count
    if whole:
        exponent, variance = _fit_whole(values, first, mean_log)
    else:
        exponent, variance = _fit_real(np.log(values[-1] / first), mean_log)
    model = shares_at_least(values, first, exponent, whole)
    model_above = shares_at_least(values + 1, first, exponent, True, values[-1]) if whole else model
    at_least = np.cumsum(counts[::-1])[::-1] / count
    above = at_least - counts / count
    distance = max(np.abs(at_least - model).max(), np.abs(above - model_above).max())
    error = 1 / np.sqrt(count * variance)  # The Fisher information is the variance of log x.
    return Tail(float(exponent), float(error), first, float(values[-1]), count, float(distance))


def against_exponential(tail: Tail, values: np.ndarray, counts: np.ndarray, whole: bool) -> float:
    """Vuong's statistic, for the `values` and `counts` to which the `tail` was fitted."""
    ratios = _power_law_logs(tail, values, whole) - _exponential_logs(tail, values, counts, whole)
    mean = np.average(ratios, weights=counts)
    spread = np.sqrt(np.average((ratios - mean) ** 2, weights=counts))
    return float(np.sqrt(tail.count) * mean / spread) if spread > _SAME_FIT else 0.0


def _power_law_logs(tail: Tail, values: np.ndarray, whole: bool) -> np.ndarray:
    """The logarithm of the law's density, or of its probability, at each value."""
    if whole:
        edges = _cell_edges(values, tail.first, tail.last)
        shares = _cell_shares(edges, tail.exponent)[edges.searchsorted(values)]
        return np.log(np.maximum(shares, np.finfo(float).tiny))
    span = np.log(tail.last / tail.first)
    log_total = np.log(tail.first * span) + _log_mean_exp((1 - tail.exponent) * span)
    return -tail.exponent * np.log(values / tail.first) - log_total


def _exponential_logs(
    tail: Tail, values: np.ndarray, counts: np.ndarray, whole: bool
) -> np.ndarray:
    """The same for the exponential between the tail's limits that is most likely."""
    from scipy.optimize import minimize_scalar

    step = 1 if whole else 0  # A whole number k has the probability of the interval [k, k + 1).
    span = tail.last - tail.first + step
    places = (values - tail.first) / span

    def logs(rate: float, place: Any) -> np.ndarray:
        log_total = np.log(span) + _log_mean_exp(-rate) - _log_mean_exp(-rate * step / span)
        return -rate * place - log_total

    mean_place = np.average(places, weights=counts)
    best: Any = minimize_scalar(lambda rate: -logs(rate, mean_place))
    return logs(best.x, places)


def _log_mean_exp(rate: float) -> float:
    """The logarithm of the mean of exp(rate × y) over y from 0 to 1, without overflow."""
    from scipy.special import exprel

    return max(rate, 0) + np.log(exprel(-abs(rate)))


def shares_at_least(
    values: np.ndarray, first: float, exponent: float, whole: bool, last: float | None = None
) -> np.ndarray:
    """The law's share at or above each of the rising `values`. It ends at `last`, or with them."""
    from scipy.special import exprel

    end = values[-1] if last is None else last
    if whole:
        edges = _cell_edges(values, first, end)
        shares = np.cumsum(_cell_shares(edges, exponent)[::-1])[::-1]
        return np.append(shares, 0)[edges.searchsorted(values)]
    span = np.log(end / first)
    # Measure from the end at which the density of log x is largest, so that nothing overflows.
    offsets = np.log(values / first) if exponent > 1 else np.log(end / values)
    decay = abs(exponent - 1)
    within = offsets * exprel(-decay * offsets) / (span * exprel(-decay * span))
    return 1 - within if exponent > 1 else within


def _fit_real(span: float, mean_log: float) -> tuple[float, float]:
    """The exponent, and the variance of log x, which is exponential but cut off at `span`."""
    from scipy.optimize import root_scalar

    def moments(decay: float) -> tuple[float, float]:
        """The mean and variance of a density ~ exp(-decay × y) on [0, 1]."""
        if decay < _NEARLY_FLAT:
            return 1 / 2 - decay / 12, 1 / 12
        odds = np.exp(-decay) / -np.expm1(-decay)
        return 1 / decay - odds, 1 / decay**2 - odds * (1 + odds)

    mean = mean_log / span
    mirrored = max(min(mean, 1 - mean), np.finfo(float).eps)
    decay = root_scalar(lambda rate: moments(rate)[0] - mirrored, bracket=(0, 2 / mirrored)).root
    return 1 + np.copysign(decay, 0.5 - mean) / span, moments(decay)[1] * span**2


def _fit_whole(values: np.ndarray, first: float, mean_log: float) -> tuple[float, float]:
    """The exponent at which the law has the sample's mean of log x, and the variance of log x."""
    from scipy.optimize import root_scalar

    edges = _cell_edges(values, first, values[-1])
    deviations = np.log(_middles(edges) / first) - mean_log
    steepest = 100.0 * values[-1]  # Even the last two numbers then differ by a factor e^100.
    exponent = root_scalar(
        lambda exponent: _cell_shares(edges, exponent) @ deviations, bracket=(-steepest, steepest)
    ).root
    return exponent, float(_cell_shares(edges, exponent) @ deviations**2)


def _cell_edges(values: np.ndarray, first: float, last: float) -> np.ndarray:
    """Cut the whole numbers from `first` to `last` into cells. Each of `values` gets its own."""
    edges = np.concatenate([np.geomspace(first, last + 1, _CELLS).round(), values, values + 1])
    return np.unique(edges[edges <= last + 1])


def _middles(edges: np.ndarray) -> np.ndarray:
    return (edges[:-1] + edges[1:] - 1) / 2


def _cell_shares(edges: np.ndarray, exponent: float) -> np.ndarray:
    logs = -exponent * np.log(_middles(edges))
    weights = np.diff(edges) * np.exp(logs - logs.max())
    return weights / weights.sum()
