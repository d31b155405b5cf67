"""How much of a difference between two rankings is sampling noise."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from ..checks import check_count
from .ties import mean_ranks

_LEAST_GROUPS = 5


def zeta_of_ranks(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """ζ along the last axis."""
    return np.sqrt(np.mean((first - second) ** 2, axis=-1) * 6 / (first.shape[-1] ** 2 - 1))


def resampled_zeta(
    groups: Mapping[str, np.ndarray], zeta: pd.DataFrame, *, samples: int = 100, seed: int = 0
) -> pd.DataFrame:
    """For each pair, a noise floor and a 95% interval for its `zeta`, by drawing groups anew.

    `groups` has, by name, counts with a row an independent group and a column a node. Their sum
    stands in for the ranking. The floor is the ζ expected between two samples of these sizes from
    one source, and a difference is `real` if its interval lies above that. With too few groups,
    these are missing.
    """
    check_count("samples", samples, least=2)
    rng, drawn, noise = np.random.default_rng(seed), {}, {}
    for name, counts in groups.items():
        if len(counts) >= _LEAST_GROUPS:
            weights = rng.multinomial(len(counts), np.full(len(counts), 1 / len(counts)), samples)
            drawn[name] = np.array([mean_ranks(total) for total in weights @ counts])
            noise[name] = np.mean(zeta_of_ranks(drawn[name], mean_ranks(counts.sum(axis=0))) ** 2)
    rows = []
    for first, second in combinations(groups, 2):
        observed, low, high, floor = zeta.at[first, second], np.nan, np.nan, np.nan
        if first in drawn and second in drawn:
            values = zeta_of_ranks(drawn[first], drawn[second])
            # Drawing anew adds noise, which raises ζ; keep the spread, about the observed value.
            low, high = np.maximum(
                np.quantile(values, [0.025, 0.975]) - values.mean() + observed, 0
            )
            floor = np.sqrt(noise[first] + noise[second])
        rows.append(
            (first, second, observed, low, high, floor, None if np.isnan(low) else low > floor)
        )
    return pd.DataFrame(
        rows, columns=["first", "second", "zeta", "low", "high", "noise_floor", "real"]
    ).astype({"real": "boolean"})
