"""How much of a difference between two rankings is sampling noise."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..checks import check_count
from .comparison import zeta_of_ranks
from .ties import mean_ranks

# Fewer groups than this can be drawn in too few ways to show their spread.
_LEAST_GROUPS = 5
_INTERVAL_QUANTILES = (0.025, 0.975)


class _Draws(NamedTuple):
    ranks: np.ndarray  # a row a draw, and a column a node
    squared_noise: float  # the mean ζ² between a draw and the whole sample


def resampled_zeta(
    groups: Mapping[str, np.ndarray], zeta: pd.DataFrame, *, samples: int = 100, seed: int = 0
) -> pd.DataFrame:
    """For each pair, a noise floor and a 95% interval for its `zeta`, by drawing groups anew.

    `groups` has, by name, counts with a row an independent group and a column a node. Their sum
    stands in for the ranking. The columns must be the nodes on which `zeta` was measured, which
    are those of `Comparison.ranks`.

    The floor is the ζ expected between two samples of these sizes from one source, and a difference
    is `real` if its interval lies above that. With too few groups, these are missing.
    """
    check_count("samples", samples, least=2)
    rng = np.random.default_rng(seed)
    draws = {
        name: _draw(counts, samples, rng)
        for name, counts in groups.items()
        if len(counts) >= _LEAST_GROUPS
    }
    rows = []
    for first, second in combinations(groups, 2):
        observed = zeta.at[first, second]
        if first in draws and second in draws:
            low, high = _interval(draws[first], draws[second], observed)
            floor = np.sqrt(draws[first].squared_noise + draws[second].squared_noise)
            rows.append((first, second, observed, low, high, floor, low > floor))
        else:
            rows.append((first, second, observed, np.nan, np.nan, np.nan, None))
    columns = ["first", "second", "zeta", "low", "high", "noise_floor", "real"]
    return pd.DataFrame(rows, columns=columns).astype({"real": "boolean"})


def _draw(counts: np.ndarray, samples: int, rng: np.random.Generator) -> _Draws:
    """Draw as many groups as there are, with replacement, and rank the nodes by their totals."""
    group_count = len(counts)
    times_drawn = rng.multinomial(group_count, np.full(group_count, 1 / group_count), samples)
    ranks = np.array([mean_ranks(totals) for totals in times_drawn @ counts])
    whole_sample = mean_ranks(counts.sum(axis=0))
    return _Draws(ranks, float(np.mean(zeta_of_ranks(ranks, whole_sample) ** 2)))


def _interval(first: _Draws, second: _Draws, observed: Any) -> np.ndarray:
    """The spread of ζ between the draws, placed about the observed value.

    The draws' own mean is too high, since drawing anew adds noise.
    """
    drawn = zeta_of_ranks(first.ranks, second.ranks)
    return np.maximum(np.quantile(drawn, _INTERVAL_QUANTILES) - drawn.mean() + observed, 0)
