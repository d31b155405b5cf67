"""A power law between two limits, fitted by maximum likelihood."""

from dataclasses import dataclass

import numpy as np

# Whole numbers are summed in this many cells of equal ratio, so small ones get a cell each.
_CELLS = 4000
# Nearer to a flat density of log x than this, the closed forms cancel and their series serve.
_NEARLY_FLAT = 1e-3


@dataclass(frozen=True)
class Tail:
    """A density ~ x^-exponent, fitted to the largest values of a distribution.

    A fitted exponent does not show that the tail is a power law.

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
