"""Ancestors drawn at random with the degrees kept, and the evidence that a group beats them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

_MOST_STEPS = 300  # Degrees that force a link have no finite fit, so the steps need a limit.
_DEGREE_TOLERANCE = 1e-3  # A fit is done when no mean degree is off by this many links.
_LEAST_SLOPE = 1e-9  # This keeps a Newton step finite where every chance is 0 or 1.
# The alternatives to chance: some share of the ancestors favour the group, and the rest avoid it,
# by these changes in the log odds that a link goes there.
_SHARES = 0.5 ** np.array([1, 2, 3, 4, 6, 8, 11])
_FAVOURS = np.array([0.25, 0.5, 1, 2, 3, 4.5, 7])
_AVOIDANCES = np.array([0, -0.3, -1, -2, -5])


@dataclass(frozen=True, eq=False)
class Chance:
    """`counts` ancestors have each of `degrees`, and link to each node with that row of `links`."""

    degrees: np.ndarray
    counts: np.ndarray
    links: np.ndarray

    def shared(self, weights: np.ndarray | float = 1.0) -> np.ndarray:
        """Each pair's mean number of common ancestors, which count with their degree's weight."""
        return (self.links.T * (self.counts * weights)) @ self.links

    def variance(self) -> np.ndarray:
        """The variance of each pair's number of common ancestors."""
        squares = self.links**2
        return np.maximum(self.shared() - (squares.T * self.counts) @ squares, 0)


def by_chance(out_degrees: np.ndarray, in_degrees: np.ndarray, places: np.ndarray) -> Chance:
    """The chances of links to `places` that have the most entropy with these mean degrees.

    The log odds of a link are a term of its source plus a term of its target (Park and Newman,
    2004). Nodes of one degree share a term, and Newton steps fit the two sides in turn.
    """
    from scipy.special import expit

    outs, out_counts = np.unique(out_degrees[out_degrees > 0], return_counts=True)
    ins, in_counts = np.unique(in_degrees[in_degrees > 0], return_counts=True)
    source_terms = np.log(outs / max(out_degrees.sum(), 1))
    target_terms = np.log(ins)

    def improve(
        terms: np.ndarray, degrees: np.ndarray, other_terms: np.ndarray, other_counts: np.ndarray
    ) -> float:
        chances = expit(terms[:, None] + other_terms)
        missing = degrees - chances @ other_counts
        slopes = (chances * (1 - chances)) @ other_counts
        terms += np.clip(missing / (slopes + _LEAST_SLOPE), -1, 1)
        return np.abs(missing).max(initial=0)

    for _ in range(_MOST_STEPS):
        missing_out = improve(source_terms, outs, target_terms, in_counts)
        missing_in = improve(target_terms, ins, source_terms, out_counts)
        if max(missing_out, missing_in) < _DEGREE_TOLERANCE:
            break
    linked = in_degrees[places] > 0
    links = np.zeros((len(outs), len(places)))
    columns = ins.searchsorted(in_degrees[places][linked])
    links[:, linked] = expit(source_terms[:, None] + target_terms[columns])
    return Chance(outs, out_counts, links)


def evidence(
    ancestors: csc_array, out_degrees: np.ndarray, chance: Chance, members: np.ndarray
) -> float:
    """The log of how much likelier the links are if some ancestors favour `members`.

    The ratio is divided by the number of groups and alternatives that a search could have tried.
    So by Markov's inequality, chance gives any group at all a value over t at most e^-t of the
    time, if ancestors choose independently.
    """
    from scipy.special import gammaln

    degrees, inside, counts = _tally(ancestors, out_degrees, members)
    # Ancestors with no link to the group are counted by degree alone.
    classes = chance.degrees.searchsorted(degrees)
    outsiders = chance.counts - np.bincount(classes, counts, len(chance.degrees))
    classes = np.append(classes, np.arange(len(outsiders)))
    inside = np.append(inside, np.zeros(len(outsiders)))
    counts = np.append(counts, outsiders)
    shares = np.minimum(chance.links[:, members].sum(axis=1) / chance.degrees, 1)

    def log_ratios(changes: np.ndarray) -> np.ndarray:
        scales = chance.degrees * np.log1p(np.outer(np.expm1(changes), shares))
        return np.outer(changes, inside) - scales[:, classes]

    favouring = log_ratios(_FAVOURS)[:, None]
    avoiding = log_ratios(_AVOIDANCES)
    best = max(
        (np.logaddexp(np.log(share) + favouring, np.log1p(-share) + avoiding) @ counts).max()
        for share in _SHARES
    )
    nodes = ancestors.shape[1]
    size = len(members)
    groups = gammaln(nodes + 1) - gammaln(size + 1) - gammaln(nodes - size + 1)
    alternatives = len(_SHARES) * len(_FAVOURS) * len(_AVOIDANCES)
    # The weights 1 / (size × (size - 1)) of all sizes add up to 1.
    return float(best - groups - np.log(alternatives * size * (size - 1.0)))


def _tally(
    ancestors: csc_array, out_degrees: np.ndarray, members: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each out-degree and number of links to `members` that occur, and in how many ancestors."""
    sources, inside = np.unique(ancestors[:, members].indices, return_counts=True)
    base = len(members) + 1
    kinds, counts = np.unique(out_degrees[sources] * base + inside, return_counts=True)
    return kinds // base, kinds % base, counts
