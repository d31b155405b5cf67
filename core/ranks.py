"""From scores to ranks, with one rule for ties."""

import numpy as np
import pandas as pd

TIE = 1e-12


def tie_groups(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Nodes by falling score, and for each of them the number of its group of ties.

    Neighbours in that order are tied when they differ by at most a relative `TIE`.
    """
    order = np.argsort(-scores)
    falling = scores[order]
    drops = falling[:-1] - falling[1:] > TIE * np.abs(falling[:-1])
    groups = np.zeros(len(scores), np.int64)
    np.cumsum(drops, out=groups[1:])
    return order, groups


def rank_order(scores: np.ndarray) -> np.ndarray:
    """Nodes from first rank to last; ties go by node order."""
    order, groups = tie_groups(scores)
    return np.sort(groups * len(scores) + order) % len(scores)


def ranks_from_order(order: np.ndarray) -> np.ndarray:
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(1, len(order) + 1)
    return ranks


def mean_ranks(scores: np.ndarray) -> np.ndarray:
    """Ranks from 1, where tied nodes share their mean rank."""
    order, groups = tie_groups(scores)
    sizes = np.bincount(groups)
    ranks = np.empty(len(scores))
    ranks[order] = (np.cumsum(sizes) - (sizes - 1) / 2)[groups]
    return ranks


def ordinal_ranks(scores: pd.Series) -> pd.Series:
    """Ranks 1 to N by falling score; ties (within a relative 1e-12) go by node order."""
    ranks = ranks_from_order(rank_order(scores.to_numpy(float)))
    return pd.Series(ranks, index=scores.index, name="rank", copy=False)
