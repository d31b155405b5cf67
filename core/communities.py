"""Groups of nodes with common ancestors: the nodes that link to them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .errors import InputError
from .graph import Graph, check_graph

MOST_NODES = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Communities:
    """`groups` numbers each node's community by falling size from 0, or is -1 for a lone node.

    `shared` counts each pair's common ancestors, and `excess` is how many standard deviations
    that lies above chance.
    """

    groups: pd.Series
    shared: pd.DataFrame
    excess: pd.DataFrame

    @property
    def members(self) -> list[pd.Index]:
        return [self.groups.index[self.groups == n] for n in range(self.groups.max() + 1)]

    def agreement(self, other: "Communities") -> float:
        """The adjusted Rand index on the same nodes: 1 if equal, about 0 by chance, NaN if void."""
        both = (self.groups.to_numpy(), other.groups.loc[self.groups.index].to_numpy())
        a, b = (((g[:, None] == g) & (g >= 0))[np.triu_indices(len(g), 1)] for g in both)
        chance = a.sum() * b.sum() / max(len(a), 1)
        room = (a.sum() + b.sum()) / 2 - chance
        return float(((a & b).sum() - chance) / room) if room else np.nan

    def __repr__(self) -> str:
        return (
            f"<Communities among {len(self.groups):,} nodes, of sizes"
            f" {[len(m) for m in self.members]}>"
        )


def common_ancestry(
    graph: Graph, nodes: Iterable[Hashable] | None = None, *, threshold: float | None = None
) -> Communities:
    """Group `nodes`, at most 2,000, by the ancestors that they share. Weights are ignored.

    With a `threshold`, as in the talk, nodes that share more than that many are joined. Without,
    groups merge while their pairs share more, on average, than random links with the same degrees
    would give, and than the chosen nodes do in general. A group is kept if that is significant.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse.csgraph import connected_components
    from scipy.special import ndtri

    check_graph(graph)
    places = np.arange(graph.node_count) if nodes is None else pd.unique(graph.positions(nodes))
    if not 2 <= len(places) <= MOST_NODES:
        raise InputError(f"choose 2 to {MOST_NODES:,} nodes to group, not {len(places):,}")
    ancestors, labels = graph.links[:, places].sign(), graph.labels[places]
    shared = (ancestors.T @ ancestors).toarray()
    mean, variance = _by_chance(graph.links.count_nonzero(axis=1), np.diag(shared))
    # One ancestor's worth of variance keeps a single rare coincidence from counting.
    excess = (shared - mean) / np.sqrt(variance + 1)
    if threshold is not None:
        group = connected_components(shared > threshold)[1]
    else:
        pairs = excess[np.triu_indices(len(places), 1)]
        top, cut = max(pairs.max(), 0), max(pairs.mean(), 0) * (len(places) > 2)
        group = fcluster(linkage(top - pairs, "average"), top - cut, "distance")
        for members in pd.Series(group).groupby(group).indices.values():
            inside = excess[np.ix_(members, members)][np.triu_indices(len(members), 1)]
            if len(inside) and inside.mean() * np.sqrt(len(members) - 1) < -ndtri(
                0.05 / len(pairs)
            ):
                group[members] = -1 - members  # each on its own
    group = pd.factorize(group)[0]
    sizes = np.bincount(group)
    number = np.where(sizes > 1, np.argsort(np.argsort(-sizes, kind="stable")), -1)
    tables = pd.DataFrame(shared.astype(int), labels, labels), pd.DataFrame(excess, labels, labels)
    return Communities(pd.Series(number[group], labels, name="community"), *tables)


def _by_chance(out_degrees: np.ndarray, in_degrees: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of each pair's common ancestors, if ancestors were drawn by out-degree.

    Ancestor a links to node i with chance 1 - exp(-out_a × rate_i); the rate fits i's in-degree.
    """
    degrees, counts = np.unique(out_degrees[out_degrees > 0], return_counts=True)
    low, high = np.full((2, len(in_degrees)), [[-60.0], [6.0]])
    chances = np.zeros((len(degrees), len(in_degrees)))
    for _ in range(40):
        middle = (low + high) / 2
        chances = -np.expm1(-np.outer(degrees, np.exp(middle)))
        over = counts @ chances > in_degrees
        low, high = np.where(over, low, middle), np.where(over, middle, high)
    mean = (chances.T * counts) @ chances
    return mean, np.maximum(mean - (chances.T**2 * counts) @ chances**2, 0)
