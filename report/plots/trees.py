"""Draws trees: phylogenies, and clustering trees of a table of distances."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import Comparison
from ...core.trees.layout import Branch, midpoint_layout
from ...core.trees.tree import Tree as Phylogeny
from ...core.wording import printable
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEAF_SPACING = 10  # SciPy's dendrogram puts its leaves at 5, 15, 25 and so on.
_INCHES_PER_LEAF = 0.22
_ROOM_FOR_SUPPORT = 0.04  # This share of the width parts the farthest leaf from the names.
_MOST_NAMED_LEAVES = 200  # A figure that named more would be too tall to use.


def _linkage(distances: pd.DataFrame) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage

    return linkage(distances.to_numpy()[np.triu_indices(len(distances), 1)], "average")


def newick(distances: pd.DataFrame) -> str:
    """Write the average-linkage tree of a table of distances in the Newick format.

    Along the branches, two leaves are as far apart as their clusters are on average.

    Parameters
    ----------
    distances
        A square, symmetric table. Its row labels name the leaves.

    Returns
    -------
    str
        The tree, as the text of a Newick file.

    Examples
    --------
    >>> distances = pd.DataFrame([[0, 2], [2, 0]], index=["cat", "dog"])
    >>> newick(distances).startswith("(cat:1")
    True
    """
    from Bio.Phylo.Newick import Clade, Tree
    from Bio.Phylo.NewickIO import write

    clades: list[tuple[Any, float]] = [(Clade(name=printable(name)), 0) for name in distances.index]
    for first, second, distance, _ in _linkage(distances):
        children = clades[int(first)], clades[int(second)]
        for child, height in children:
            child.branch_length = distance / 2 - height
        clades.append((Clade(clades=[child for child, _ in children]), distance / 2))
    text = io.StringIO()
    write([Tree(clades[-1][0], rooted=True)], text)
    return text.getvalue()


def plot_tree(
    distances: pd.DataFrame | Comparison, *, label: str = "distance", ax: Axes | None = None
) -> Axes:
    """Draw the average-linkage tree of a table of distances.

    Parameters
    ----------
    distances
        A square, symmetric table whose row labels name the leaves. Of a comparison, ζ is drawn.
    label
        The label of the horizontal axis.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> distances = pd.DataFrame([[0, 2], [2, 0]], index=["cat", "dog"])
    >>> with figure_file("tree.png") as ax:
    ...     ax = plot_tree(distances, ax=ax)
    """
    from scipy.cluster.hierarchy import dendrogram

    distances = distances.zeta if isinstance(distances, Comparison) else distances
    ax = axes(ax)
    names = [literal(name, 30) for name in distances.index]
    drawn = dendrogram(_linkage(distances), labels=names, no_plot=True)
    for heights, places in zip(drawn["dcoord"], drawn["icoord"], strict=True):
        ax.plot(heights, places, color=COLOURS[0])
    ax.set_yticks(_LEAF_SPACING * (np.arange(len(names)) + 0.5), drawn["ivl"])
    ax.set_xlim(left=0)
    ax.set(xlabel=label)
    ax.spines["left"].set_visible(False)
    return ax


def height_for(tree: Phylogeny) -> float:
    """The height in inches of a figure in which the leaves' names do not overlap."""
    if len(tree.leaves) > _MOST_NAMED_LEAVES:
        return 10
    return 1.2 + _INCHES_PER_LEAF * len(tree.leaves)


def plot_phylogeny(tree: Phylogeny, *, label: str = "distance", ax: Axes | None = None) -> Axes:
    """Draw a tree with the lengths of its branches, and their support in percent.

    The drawing starts from the middle of the longest path, which need not be the true root. Names
    and support are left out of a tree with over 200 leaves.

    Parameters
    ----------
    tree
        The tree, as from `neighbour_joining` or `read_tree`.
    label
        The label of the horizontal axis.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.core import parse_newick
    >>> from googlematrix.report import figure_file
    >>> with figure_file("tree.png") as ax:
    ...     ax = plot_phylogeny(parse_newick("((human:1,chimp:1):3,mouse:5);"), ax=ax)
    """
    from matplotlib.collections import LineCollection

    ax = axes(ax)
    branches = midpoint_layout(tree)
    lines = [[branch.start, (branch.start[0], branch.end[1]), branch.end] for branch in branches]
    is_named = len(tree.leaves) <= _MOST_NAMED_LEAVES
    ax.add_collection(LineCollection(lines, colors=COLOURS[0], linewidths=1.2 if is_named else 0.4))
    ax.autoscale_view()
    if is_named:
        _annotate(ax, tree, branches)
    ax.set(xlabel=label, yticks=[], ylim=(len(tree.leaves), -1))
    ax.spines["left"].set_visible(False)
    return ax


def _annotate(ax: Axes, tree: Phylogeny, branches: list[Branch]) -> None:
    """Write each support beside its node, and the names in a column clear of them."""
    from matplotlib.patheffects import withStroke

    halo: list[Any] = [withStroke(linewidth=2, foreground="white")]
    beside: dict[str, Any] = {"xytext": (3, 0), "textcoords": "offset points", "va": "center"}
    left, right = ax.get_xlim()
    column = right + _ROOM_FOR_SUPPORT * (right - left)
    for branch in branches:
        if branch.node < len(tree.leaves):
            depth, row = branch.end
            ax.plot([depth, column], [row, row], ":", color="0.75", linewidth=0.6)
            ax.annotate(literal(tree.leaves[branch.node], 30), (column, row), fontsize=9, **beside)
        elif not np.isnan(branch.support):
            percent = f"{100 * branch.support:.0f}"
            ax.annotate(percent, branch.end, fontsize=7, path_effects=halo, **beside)
    ax.set_xlim(left, column)
