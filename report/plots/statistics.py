"""Figures of distributions and null tests. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from ...core import Distribution, NullTest
from .spectra import legend_below
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MOST_POINTS = 2000  # A curve can show no more points than this.
_BINS = 60


def plot_distribution(
    distributions: Distribution | Mapping[str, Distribution],
    *,
    label: str = "value",
    ax: Axes | None = None,
) -> Axes:
    """Draw the share of values at or above each value, with the fitted tails dashed.

    A power law is drawn only if its tail `beats_exponential`.

    Parameters
    ----------
    distributions
        One distribution, or several by name.
    label
        The label of the horizontal axis.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.core import degree_distribution, erdos_renyi
    >>> from googlematrix.report import figure_file
    >>> with figure_file("degrees.png") as ax:
    ...     ax = plot_distribution(degree_distribution(erdos_renyi(20, 60)), ax=ax)
    """
    ax = axes(ax)
    if isinstance(distributions, Distribution):
        distributions = {str(distributions.counts.index.name): distributions}
    for number, (name, each) in enumerate(distributions.items()):
        shares = each.at_least
        colour = COLOURS[number % len(COLOURS)]
        name = literal(name)
        shares = shares[shares.index > 0]
        if shares.empty:
            continue
        tail = each.tail
        if tail and tail.beats_exponential:
            line = _thinned(each.fitted[lambda share: share > 0])
            ax.plot(line.index, line.to_numpy(), "--", color=colour, linewidth=0.9, scaley=False)
            name += f", exponent {tail.exponent:.2f} from {tail.first:.4g}"
        shares = _thinned(shares)
        ax.plot(shares.index, shares.to_numpy(), ".", markersize=3, color=colour, label=name)
    ax.set(xlabel=label, ylabel="share at or above")
    if ax.lines:
        ax.set(xscale="log", yscale="log")
        ax.set_ylim(0.5 / max(each.counts.sum() for each in distributions.values()), 1.5)
        legend_below(ax, columns=1)
    return ax


def _thinned(shares: pd.Series) -> pd.Series:
    """No more points than can be seen, evenly spread over the logarithm of the share."""
    if len(shares) <= _MOST_POINTS:
        return shares
    return shares.iloc[-np.unique(np.geomspace(1, len(shares), _MOST_POINTS).round().astype(int))]


def plot_null(test: NullTest, *, label: str = "statistic", ax: Axes | None = None) -> Axes:
    """Draw a statistic's observed value beside a histogram of its values on random graphs.

    Parameters
    ----------
    test
        The result of `null_test`.
    label
        The name of the statistic, for the horizontal axis.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> with figure_file("null.png") as ax:
    ...     ax = plot_null(NullTest(5.0, np.array([1.0, 2.0, 3.0])), ax=ax)
    """
    ax = axes(ax)
    low, high = np.sort(np.append(test.samples, test.observed))[[0, -1]]
    # The second term gives the histogram a width even if all the values are equal.
    margin = (high - low) / 20 + 1e-6 * max(abs(high), 1)
    ax.hist(
        test.samples, _BINS, range=(low - margin, high + margin), color=COLOURS[0], label="random"
    )
    ax.axvline(test.observed, color=COLOURS[1], label="observed")
    ax.set(xlabel=label, ylabel="random graphs")
    ax.locator_params(nbins=4)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    return ax
