"""Builds a tree from distances by neighbour joining."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from ..compiled.jit import kernel
from ..compiled.threads import Team, thread_count
from ..errors import InputError
from .tree import Tree

# Against the largest distance, a branch this short is rounding error.
_ROUNDING = 1e-12


def neighbour_joining(distances: pd.DataFrame, *, resampled: Iterable[np.ndarray] = ()) -> Tree:
    """Build the neighbour-joining tree of a table of distances.

    Of the n clusters that are left, each step joins the two with the least
    (n − 2)·d(i, j) − Σ d(i, k) − Σ d(j, k). Distances that add up along a tree give that tree.

    Parameters
    ----------
    distances
        A square, symmetric table. Its row labels name the leaves.
    resampled
        Tables of the same leaves in the same order, each from a resampling of the data. A branch's
        support is the share of their trees that have it, with a length above zero.

    Returns
    -------
    Tree
        The tree, which has no true root. A negative length of a branch is set to zero.

    Raises
    ------
    InputError
        If there are fewer than two leaves, two have one name, or the table is not square,
        symmetric, finite and free of negative numbers.

    Examples
    --------
    >>> table = pd.DataFrame([[0, 3, 4], [3, 0, 5], [4, 5, 0]], index=["a", "b", "c"])
    >>> neighbour_joining(table).newick()
    '(a:1,b:2,c:3);\\n'

    References
    ----------
    N. Saitou and M. Nei, The neighbor-joining method, Mol. Biol. Evol. 4, 406 (1987).
    """
    names = tuple(map(str, distances.index))
    if len(names) < 2:
        raise InputError(f"a tree needs at least two leaves, not {len(names)}")
    if len(set(names)) < len(names):
        raise InputError(f"two leaves are named {Counter(names).most_common(1)[0][0]!r}")
    tree = _tree_of(distances.to_numpy(), names)
    seen = Counter[int]()
    samples = 0
    tables = iter(resampled)
    with Team(thread_count(len(names) ** 2)) as team:
        while batch := [(table, names) for table in islice(tables, team.size)]:
            for splits in team.run(_firm_splits, batch):
                seen.update(splits)
                samples += 1
    if not samples:
        return tree
    support = np.full(len(tree.parents), np.nan)
    for node, split in tree.splits().items():
        support[node] = seen[split] / samples
    return replace(tree, support=support)


def _firm_splits(distances: np.ndarray, names: tuple[str, ...]) -> list[int]:
    """The splits of the table's tree. A branch of no length only shows how a tie was broken."""
    tree = _tree_of(distances, names)
    return [split for node, split in tree.splits().items() if tree.lengths[node] > 0]


def _tree_of(distances: np.ndarray, names: tuple[str, ...]) -> Tree:
    table = np.array(distances, float, order="C")
    if table.shape != (len(names), len(names)):
        raise InputError(f"the distances must be a square table with {len(names)} rows")
    if not np.isfinite(table).all() or table.min() < 0:
        raise InputError("the distances must be finite and not negative")
    shortest = _ROUNDING * table.max()
    if np.abs(table - table.T).max() > shortest or table.diagonal().max() > shortest:
        raise InputError("the distances must be symmetric, with zeros on the diagonal")
    if len(names) == 2:
        half = table[0, 1] / 2
        return Tree(names, np.array([2, 2, -1]), np.array([half, half, 0]), np.full(3, np.nan))
    parents = np.full(2 * len(names) - 2, -1)
    lengths = np.zeros(len(parents))
    _join(table, table.sum(axis=1), parents, lengths)
    lengths[lengths < shortest] = 0
    return Tree(names, parents, lengths, np.full(len(parents), np.nan))


@kernel
def _join(table: np.ndarray, sums: np.ndarray, parents: np.ndarray, lengths: np.ndarray) -> None:
    """Join clusters until three are left. Those still to be joined fill the table's first rows."""
    leaves = len(table)
    nodes = np.arange(leaves)
    for size in range(leaves, 3, -1):
        means = sums[:size] / (size - 2)
        best = np.inf
        first, second = 0, 1
        for row in range(1, size):
            distances = table[row]
            bound = best + means[row]
            # Counting compiles to vector instructions, and rules out most rows.
            better = 0
            for column in range(row):
                better += distances[column] - means[column] < bound
            if better:
                for column in range(row):
                    score = distances[column] - means[column] - means[row]
                    if score < best:
                        best = score
                        first, second = column, row
        apart = table[first, second]
        joined = 2 * leaves - size
        parents[nodes[first]] = parents[nodes[second]] = joined
        lengths[nodes[first]] = (apart + means[first] - means[second]) / 2
        lengths[nodes[second]] = apart - lengths[nodes[first]]
        # The new cluster takes the first one's row, and the last row moves to the second's.
        total = 0.0
        for other in range(size):
            if other != first and other != second:
                both = table[first, other] + table[second, other]
                distance = (both - apart) / 2
                table[first, other] = table[other, first] = distance
                sums[other] += distance - both
                total += distance
        sums[first] = total
        nodes[first] = joined
        last = size - 1
        for other in range(last):
            table[second, other] = table[other, second] = table[last, other]
        table[second, second] = 0
        sums[second] = sums[last]
        nodes[second] = nodes[last]
    whole = (table[0, 1] + table[0, 2] + table[1, 2]) / 2
    for row in range(3):
        parents[nodes[row]] = len(parents) - 1
        lengths[nodes[row]] = whole - table[(row + 1) % 3, (row + 2) % 3]
