"""A tree with named leaves, and how far it is from another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..wording import printable

# Any other name is quoted. Outside quotes, many programs read an underscore as a blank.
_PLAIN_NAME = re.compile(r"[A-Za-z0-9.-]+")
FEWEST_LEAVES_WITH_A_SPLIT = 4


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A tree whose first nodes are its leaves. Each node comes before its parent.

    Attributes
    ----------
    leaves
        The names of the leaves.
    parents
        The number of each node's parent. The last node has none, which is marked by −1.
    lengths
        The length of the branch from each node to its parent.
    support
        The share of resampled trees that have that branch, or NaN where it was not measured.

    Examples
    --------
    >>> from googlematrix.core import parse_newick
    >>> parse_newick("((human,chimp),(mouse,rat));").leaves
    ('human', 'chimp', 'mouse', 'rat')
    """

    leaves: tuple[str, ...]
    parents: np.ndarray
    lengths: np.ndarray
    support: np.ndarray

    def __repr__(self) -> str:
        return f"<Tree: {len(self.leaves):,} leaves>"

    def newick(self) -> str:
        """Write the tree in the Newick format, with the support of each branch in percent."""
        children: dict[int, list[str]] = {}
        for node, parent in enumerate(self.parents.tolist()):
            if node < len(self.leaves):
                text = _quoted(self.leaves[node])
            else:
                text = f"({','.join(children.pop(node))})"
            if not np.isnan(self.support[node]):
                text += f"{100 * self.support[node]:.0f}"
            if parent >= 0:
                text += ":" + np.format_float_positional(
                    self.lengths[node], precision=8, fractional=False, trim="-"
                )
            children.setdefault(parent, []).append(text)
        return children[-1][0] + ";\n"

    def splits(self, among: Sequence[str] | None = None) -> dict[int, int]:
        """Tell how each inner branch parts the leaves.

        Parameters
        ----------
        among
            The leaves that count, in order. By default all do.

        Returns
        -------
        dict
            A number for the node below each branch. Its bit k is set if leaf k lies on the other
            side of the branch from the first leaf.
        """
        bits = {name: 1 << place for place, name in enumerate(among or self.leaves)}
        everything = (1 << len(bits)) - 1
        below = [bits.get(name, 0) for name in self.leaves]
        below += [0] * (len(self.parents) - len(below))
        found = {}
        for node, parent in enumerate(self.parents[:-1].tolist()):
            side = below[node]
            below[parent] |= side
            if 1 < side.bit_count() < len(bits) - 1:
                found[node] = side ^ everything if side & 1 else side
        return found

    def shared_leaves(self, names: Sequence[str]) -> dict[str, str]:
        """Find leaves by name. Failing an exact match, blanks and underscores count as the same.

        Parameters
        ----------
        names
            The names to look for.

        Returns
        -------
        dict
            The tree's own spelling of each name that it has.

        Raises
        ------
        InputError
            If it has fewer than four, which are too few to compare trees on.
        """
        exact = set(names).intersection(self.leaves)
        spellings = {leaf.replace(" ", "_"): leaf for leaf in self.leaves if leaf not in exact}
        matches = {}
        for name in names:
            match = name if name in exact else spellings.pop(name.replace(" ", "_"), None)
            if match is not None:
                matches[name] = match
        if len(matches) < FEWEST_LEAVES_WITH_A_SPLIT:
            raise InputError(
                f"the reference tree has {len(matches)} of the leaves, and four are needed; it has"
                f" names like {self.leaves[0]!r}, which must match names like {names[0]!r}"
            )
        return matches


def _quoted(name: str) -> str:
    if _PLAIN_NAME.fullmatch(name):
        return name
    return "'" + printable(name).replace("'", "''") + "'"


class TreeDistance(NamedTuple):
    """The Robinson-Foulds distance of two trees.

    Attributes
    ----------
    wrong
        The number of inner branches that only one of the trees has.
    total
        The number of inner branches of both trees together, which is the most that can be wrong.
    leaves
        The leaves that the trees share, and on which they were compared.

    Examples
    --------
    >>> from googlematrix.core import parse_newick
    >>> tree = parse_newick("((a,b),(c,d));")
    >>> robinson_foulds(tree, tree)
    TreeDistance(wrong=0, total=2, leaves=('a', 'b', 'c', 'd'))
    """

    wrong: int
    total: int
    leaves: tuple[str, ...]


def robinson_foulds(tree: Tree, reference: Tree) -> TreeDistance:
    """Count the branches that only one of two trees has, on the leaves that they share.

    A branch is known by how it parts the leaves, so roots and lengths do not matter. A leaf that
    the reference lacks also matches its name with underscores for blanks, as Newick allows.

    Parameters
    ----------
    tree, reference
        The two trees.

    Returns
    -------
    TreeDistance
        The distance, and the largest that it could be: 2(n − 3) for binary trees of n leaves.

    Raises
    ------
    InputError
        If the trees share fewer than four leaves.

    Examples
    --------
    >>> from googlematrix.core import parse_newick
    >>> robinson_foulds(parse_newick("((a,b),(c,d));"), parse_newick("((a,c),(b,d),e);")).wrong
    2

    References
    ----------
    D. F. Robinson and L. R. Foulds, Comparison of phylogenetic trees, Math. Biosci. 53, 131 (1981).
    """
    matches = reference.shared_leaves(tree.leaves)
    ours = set(tree.splits(list(matches)).values())
    theirs = set(reference.splits(list(matches.values())).values())
    return TreeDistance(len(ours ^ theirs), len(ours) + len(theirs), tuple(matches))
