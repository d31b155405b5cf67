"""From scores to ranks, with one rule for ties."""

import numpy as np
import pandas as pd

TIE = 1e-12
_LARGEST_RANK = 2**32  # more nodes than any graph has
_WHOLE_NUMBER_SLACK = 1e-6  # how far rounding may have moved a rank that was saved as a fraction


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
    # One sort orders by group and then by node, since each key holds both as two digits.
    return np.sort(groups * len(scores) + order) % len(scores)


def ranks_from_order(order: np.ndarray) -> np.ndarray:
    """Each node's rank from 1, given the nodes from first rank to last."""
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


def shared_ranks(merits: np.ndarray, resolved: np.ndarray) -> np.ndarray:
    """Ranks from 1, with ties in node order; but all unresolved nodes share their best rank."""
    ranks = ranks_from_order(rank_order(merits))
    if not resolved.all():
        ranks[~resolved] = ranks[~resolved].min()
    return ranks


def could_be_ranks(values: np.ndarray) -> bool:
    """Whether these could be ranks, or some of them, from either end and by any rule for ties."""
    count = len(values)
    if count < 2 or values.min() == values.max() or np.abs(values).max() > _LARGEST_RANK:
        return False
    if count > 2 and values.min() >= 0 and values.sum() == 1:  # probabilities
        return False
    if values.min() > 0 and values.max() <= 1:  # perhaps ranks over their number
        halves = 2 * count * values
        whole = np.allclose(halves, halves.round(), rtol=0, atol=_WHOLE_NUMBER_SLACK)
        return whole and np.allclose(values * count, mean_ranks(-values))
    if (2 * values % 1).any():  # a rank is whole, or the mean of a run of whole numbers
        return False
    return _are_spaced_like_ranks(values)


def _are_spaced_like_ranks(values: np.ndarray) -> bool:
    """Whether the distinct values count up by one, or leave room for the nodes that tie."""
    levels, sizes = np.unique(values, return_counts=True)
    steps = np.diff(levels)
    is_dense = levels[0] in (0, 1) and (steps == 1).all()
    # Tied nodes take up as many places as they are: after their rank, before it, or around it.
    rooms = (sizes[:-1], sizes[1:], (sizes[:-1] + sizes[1:]) / 2)
    return bool(is_dense or any((steps >= room).all() for room in rooms))
