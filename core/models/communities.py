"""Groups of nodes with common ancestors: the nodes that link to them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, diags_array

from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from .ancestors import Chance, by_chance, evidence

MOST_NODES = 2000
_FALSE_ALARMS = 1e-3  # In this share of random graphs, some group may be found.
_SHRINKAGE = 0.85  # Each size at which a group's core is tried is this share of the last.
_LEAST_COVER = 0.9  # A group's parts replace it only if they hold this share of it.
_LEAST_GAIN = 1e-9  # A smaller gain may be rounding.


@dataclass(frozen=True, eq=False, repr=False)
class Communities:
    """The groups of nodes that `common_ancestry` found.

    Attributes
    ----------
    groups
        Each node's community, numbered from 0 by falling size. A lone node has -1.
    shared
        The number of common ancestors of each pair of nodes.
    excess
        How many standard deviations each of those numbers lies above chance.

    Examples
    --------
    >>> from googlematrix.core import planted_communities
    >>> common_ancestry(planted_communities(2, 40))
    <Communities among 80 nodes, of sizes [40, 40]>
    """

    groups: pd.Series
    shared: pd.DataFrame
    excess: pd.DataFrame

    @property
    def members(self) -> list[pd.Index]:
        """The nodes of each community, largest community first."""
        count = self.groups.max() + 1
        return [self.groups.index[self.groups == number] for number in range(count)]

    def agreement(self, other: "Communities") -> float:
        """Measure how well two groupings agree, by the adjusted Rand index.

        Parameters
        ----------
        other
            Another grouping of the same nodes.

        Returns
        -------
        float
            1 if they are equal, and about 0 if they agree only by chance. It is NaN if both join no
            pair, or both join every pair.
        """
        ours = _joined_pairs(self.groups.to_numpy())
        theirs = _joined_pairs(other.groups.loc[self.groups.index].to_numpy())
        chance = ours.sum() * theirs.sum() / max(len(ours), 1)
        room = (ours.sum() + theirs.sum()) / 2 - chance
        return float(((ours & theirs).sum() - chance) / room) if room else np.nan

    def __repr__(self) -> str:
        return (
            f"<Communities among {len(self.groups):,} nodes, of sizes"
            f" {[len(group) for group in self.members]}>"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.groups)


def _joined_pairs(groups: np.ndarray) -> np.ndarray:
    """Tell for each pair of nodes whether the two are in one community."""
    joined = (groups[:, None] == groups) & (groups >= 0)
    return joined[np.triu_indices(len(groups), 1)]


def common_ancestry(
    graph: Graph, nodes: Iterable[Hashable] | None = None, *, threshold: float | None = None
) -> Communities:
    """Group `nodes`, at most 2,000, by the ancestors that they share. Weights are ignored.

    Parameters
    ----------
    graph
        The network.
    nodes
        The nodes to group; by default all. Their ancestors, the nodes that link to them, may be
        anywhere in the graph.
    threshold
        As in the talk, join nodes that share more than that many ancestors. Without it, the
        groups are those that share the most beyond chance, where chance deals out the links to
        `nodes` anew with all degrees kept. A group is kept only on evidence that chance would
        give to any group in at most one graph in 1,000.

    Returns
    -------
    Communities
        Each node's group, and the counts of common ancestors.

    Raises
    ------
    InputError
        If there are fewer than 2 nodes to group, or more than 2,000.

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
        group = -1 - np.arange(len(places))  # Each node starts in a group of its own.
        for number, members in enumerate(_finest(ancestors, _significant_groups(ancestors))):
            group[members] = number
    else:
        group = connected_components(shared > threshold)[1]
    return Communities(
        groups=pd.Series(_numbered_by_size(group), labels, name="community"),
        shared=pd.DataFrame(shared.astype(int), labels, labels),
        excess=pd.DataFrame(excess, labels, labels),
    )


def _numbered_by_size(group: np.ndarray) -> np.ndarray:
    """Number the groups from 0 by falling size, and give each lone node -1."""
    group = pd.factorize(group)[0]
    sizes = np.bincount(group)
    numbers = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes > 1, numbers, -1)[group]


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
    surplus = _surplus(ancestors, out_degrees, chance)
    proposed = _best_partition(surplus)
    groups = []
    for number in np.flatnonzero(np.bincount(proposed) > 1):
        members = np.flatnonzero(proposed == number)
        # A partition places every node somewhere, so try the group without its loosest members.
        pulls = surplus[np.ix_(members, members)].sum(axis=1) / np.sqrt(in_degrees[members] + 1)
        members = members[np.argsort(-pulls, kind="stable")]
        core = _best_core(ancestors, out_degrees, chance, members)
        if len(core):
            groups.append(np.sort(core))
    return groups


def _surplus(ancestors: csc_array, out_degrees: np.ndarray, chance: Chance) -> np.ndarray:
    """Compute how many more votes each pair gets from its common ancestors than by chance."""
    # An ancestor has one vote for each link, not for each pair, so that hubs do not drown the rest.
    votes = diags_array(1 / np.maximum(out_degrees, 1))
    surplus = (ancestors.T @ votes @ ancestors).toarray() - chance.shared(1 / chance.degrees)
    # Independent links let an ancestor's degree vary, which makes too many pairs. Level that out.
    np.fill_diagonal(surplus, 0)
    totals = ancestors.T @ votes @ np.maximum(out_degrees - 1, 0)
    surplus -= surplus.sum() * np.outer(totals, totals) / max(totals.sum() ** 2, _LEAST_GAIN)
    np.fill_diagonal(surplus, 0)
    return surplus


def _best_core(
    ancestors: csc_array, out_degrees: np.ndarray, chance: Chance, members: np.ndarray
) -> np.ndarray:
    """Drop the last members while the evidence grows. None is left if it never beats chance."""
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
    return core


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
