"""Groups of nodes with common ancestors: the nodes that link to them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, diags_array

from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from .ancestors import by_chance, evidence

MOST_NODES = 2000
_FALSE_ALARMS = 1e-3  # the share of random graphs in which any group may be found
_SHRINKAGE = 0.85  # between the sizes at which a group's core is tried
_LEAST_COVER = 0.9  # the share of a group that its parts must hold, to replace it
_LEAST_GAIN = 1e-9  # a smaller one may be rounding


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

    Parameters
    ----------
    nodes
        The nodes to group; by default all. Their ancestors may be anywhere in the graph.
    threshold
        As in the talk, join nodes that share more than that many ancestors. Without it, the
        groups are those that share the most beyond chance, where chance deals out the links to
        `nodes` anew with all degrees kept. A group is kept only on evidence that chance would
        give to any group in at most one graph in 1,000.

    Examples
    --------
    >>> from googlematrix.core import planted_communities
    >>> len(common_ancestry(planted_communities(5, 40)).members)
    5
    """
    from scipy.sparse.csgraph import connected_components

    check_graph(graph)
    places = np.arange(graph.node_count) if nodes is None else pd.unique(graph.positions(nodes))
    if not 2 <= len(places) <= MOST_NODES:
        raise InputError(f"choose 2 to {MOST_NODES:,} nodes to group, not {len(places):,}")
    links = graph.links
    ancestors = csc_array(links[:, places].sign())
    labels = graph.labels[places]
    shared = (ancestors.T @ ancestors).toarray()
    chance = by_chance(links.count_nonzero(axis=1), links.count_nonzero(axis=0), places)
    # One ancestor's worth of variance keeps a single rare coincidence from counting.
    excess = (shared - chance.shared()) / np.sqrt(chance.variance() + 1)
    if threshold is None:
        group = -1 - np.arange(len(places))  # each on its own
        for number, members in enumerate(_finest(ancestors, _significant_groups(ancestors))):
            group[members] = number
    else:
        group = connected_components(shared > threshold)[1]
    group = pd.factorize(group)[0]
    sizes = np.bincount(group)
    number = np.where(sizes > 1, np.argsort(np.argsort(-sizes, kind="stable")), -1)
    tables = pd.DataFrame(shared.astype(int), labels, labels), pd.DataFrame(excess, labels, labels)
    return Communities(pd.Series(number[group], labels, name="community"), *tables)


def _finest(ancestors: csc_array, groups: list[np.ndarray]) -> list[np.ndarray]:
    """Split each group that consists of significant ones: a large graph lumps small groups."""
    finest = []
    for members in groups:
        parts = [members[part] for part in _significant_groups(ancestors[:, members])]
        if len(parts) > 1 and sum(map(len, parts)) >= _LEAST_COVER * len(members):
            finest += _finest(ancestors, parts)
        else:
            finest.append(members)
    return finest


def _significant_groups(ancestors: csc_array) -> list[np.ndarray]:
    """The columns of each group whose evidence is beyond chance."""
    size = ancestors.shape[1]
    out_degrees = np.bincount(ancestors.indices, minlength=ancestors.shape[0])
    in_degrees = np.diff(ancestors.indptr)
    chance = by_chance(out_degrees, in_degrees, np.arange(size))
    # An ancestor has one vote for each link, not for each pair, so that hubs do not drown the rest.
    votes = diags_array(1 / np.maximum(out_degrees, 1))
    surplus = (ancestors.T @ votes @ ancestors).toarray() - chance.shared(1 / chance.degrees)
    # Independent links let an ancestor's degree vary, which makes too many pairs. Level that out.
    np.fill_diagonal(surplus, 0)
    totals = ancestors.T @ votes @ np.maximum(out_degrees - 1, 0)
    surplus -= surplus.sum() * np.outer(totals, totals) / max(totals.sum() ** 2, _LEAST_GAIN)
    np.fill_diagonal(surplus, 0)

    proposed = _best_partition(surplus)
    groups = []
    for number in np.flatnonzero(np.bincount(proposed) > 1):
        members = np.flatnonzero(proposed == number)
        # A partition places every node somewhere, so try the group without its loosest members.
        pulls = surplus[np.ix_(members, members)].sum(axis=1) / np.sqrt(in_degrees[members] + 1)
        members = members[np.argsort(-pulls, kind="stable")]
        needed = -np.log(_FALSE_ALARMS)
        core = members[:0]
        while len(members) > 1:
            found = evidence(ancestors, out_degrees, chance, members)
            if found > needed:
                needed = found
                core = members
            elif len(core):
                break
            members = members[: int(_SHRINKAGE * len(members))]
        if len(core):
            groups.append(np.sort(core))
    return groups


def _best_partition(surplus: np.ndarray) -> np.ndarray:
    """Groups with a large sum of `surplus` inside: Louvain's moves of nodes and of whole groups."""
    group = np.arange(len(surplus))
    while True:
        group = _move_nodes(surplus, group)
        count = group.max() + 1
        membership = csc_array((np.ones(len(group)), (group, np.arange(len(group)))))
        between = membership @ (membership @ surplus).T
        np.fill_diagonal(between, 0)
        merged = _move_nodes(between, np.arange(count))
        if merged.max() + 1 == count:
            return group
        group = merged[group]


def _move_nodes(surplus: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Move each node to the group that pulls it most, until none moves. Number groups from 0."""
    group = group.copy()
    moved = True
    while moved:
        moved = False
        for node, row in enumerate(surplus):
            pulls = np.bincount(group, row, len(group))
            best = pulls.argmax()
            if pulls[best] > pulls[group[node]] + _LEAST_GAIN:
                group[node] = best
                moved = True
    return pd.factorize(group)[0]
