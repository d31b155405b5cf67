"""Learns to tell groups from counts of traits, and measures that on games that were held out."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

FOLDS = 5
# A group's count of a trait, and the count expected of it, are both raised by this much. So a
# trait says little until it has been seen many times.
_PRIOR_COUNT = 10
_DRAWS = 30  # The held-out games are dealt into batches this many times.
_NORMAL_QUANTILE = 1.96  # This gives intervals of 95%.


@dataclass(frozen=True, eq=False)
class Rule:
    """A linear rule: for each kind of trait, weights with a row a trait and a column a group."""

    weights: list[np.ndarray]
    offsets: np.ndarray

    def scores(self, counts: list[csr_array]) -> np.ndarray:
        """The score of each game for each group. Those of several games add."""
        parts = [each @ weights for each, weights in zip(counts, self.weights, strict=True)]
        return np.sum(parts, axis=0) + self.offsets


def _totals(counts: csr_array, members: np.ndarray) -> np.ndarray:
    """How often each trait occurs in each group."""
    return counts.T @ members.astype(float)


def _log_ratios(totals: np.ndarray) -> np.ndarray:
    """The log of each count over what it would be if the groups did not differ."""
    expected = np.outer(totals.sum(axis=1), totals.sum(axis=0)) / max(totals.sum(), 1)
    return np.log((totals + _PRIOR_COUNT) / (expected + _PRIOR_COUNT))


def learn(counts: list[csr_array], members: np.ndarray, folds: np.ndarray) -> Rule:
    """Sum each kind's log ratios over a game, and weigh those sums by Fisher's discriminant.

    `members` has a row a game, which is true in its group's column. The discriminant learns from
    sums whose ratios come from the other folds, or it would trust the rarest traits most.
    """
    group_count = members.shape[1]
    evidence = np.zeros((len(members), len(counts), group_count))
    mean_ratios = []
    for kind, each in enumerate(counts):
        totals = _totals(each, members)
        ratios = []
        for fold in np.unique(folds):
            rows = np.flatnonzero(folds == fold)
            inside = each[rows]
            ratios.append(_log_ratios(totals - _totals(inside, members[rows])))
            evidence[rows, kind] = inside @ ratios[-1]
        mean_ratios.append(np.mean(ratios, axis=0))
    slopes, offsets = _discriminant(evidence.reshape(len(members), -1), members)
    slopes_by_kind = slopes.reshape(len(counts), group_count, group_count)
    return Rule([a @ b for a, b in zip(mean_ratios, slopes_by_kind, strict=True)], offsets)


def _discriminant(evidence: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The slopes C⁻¹μ and offsets −μC⁻¹μ/2, for groups with means μ and one covariance C."""
    shares = members / members.sum(axis=0)
    means = shares.T @ evidence
    residuals = evidence - members @ means
    covariance = (residuals.T * shares.mean(axis=1)) @ residuals
    # The fewer games there are for each dimension, the less their covariance can be trusted.
    # The last term serves groups in which all games are alike.
    ridge = np.diag(covariance) * len(covariance) / len(evidence) + 1e-9
    slopes = np.linalg.solve(covariance + np.diag(ridge), means.T)
    return slopes, -(means.T * slopes).sum(axis=0) / 2


def deal_folds(identities: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each game's fold. Copies of a game share one, and each group is spread over all."""
    _, first_copy, which = np.unique(identities, return_index=True, return_inverse=True)
    order = np.lexsort((rng.random(len(first_copy)), labels[first_copy]))
    return (np.argsort(order) % FOLDS)[which]


def held_out_scores(counts: list[csr_array], members: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Score each fold's games by a rule that was learnt from the other folds alone."""
    scores = np.zeros(members.shape)
    for fold in np.unique(folds):
        held = np.flatnonzero(folds == fold)
        rest = np.flatnonzero(folds != fold)
        rule = learn([each[rest] for each in counts], members[rest], folds[rest])
        scores[held] = rule.scores([each[held] for each in counts])
    return scores


def batch_counts(members: np.ndarray, folds: np.ndarray, size: int) -> np.ndarray:
    """How many separate batches of `size` games each group has, each within one fold."""
    return np.sum([members[folds == fold].sum(axis=0) // size for fold in range(FOLDS)], axis=0)


def batch_accuracy(
    scores: np.ndarray, members: np.ndarray, folds: np.ndarray, size: int, rng: np.random.Generator
) -> float:
    """The share of batches whose summed scores name their group. All groups weigh the same."""
    group_count = members.shape[1]
    right = np.zeros(group_count)
    for group, fold in np.ndindex(group_count, FOLDS):
        rows = np.flatnonzero(members[:, group] & (folds == fold))
        dealt = rng.permuted(np.tile(rows, (_DRAWS, 1)), axis=1)
        batches = dealt[:, : len(rows) // size * size].reshape(-1, size)
        right[group] += np.count_nonzero(scores[batches].sum(axis=1).argmax(axis=1) == group)
    return float(np.mean(right / (_DRAWS * batch_counts(members, folds, size))))


def accuracy_interval(accuracy: float, batches: np.ndarray) -> tuple[float, float]:
    """Wilson's interval. Only separate batches count as trials, however often they were dealt."""
    trials = len(batches) ** 2 / np.sum(1 / batches)
    pull = _NORMAL_QUANTILE**2 / trials
    middle = (accuracy + pull / 2) / (1 + pull)
    half_width = np.sqrt(pull * accuracy * (1 - accuracy) + pull**2 / 4) / (1 + pull)
    return max(middle - half_width, 0), min(middle + half_width, 1)
