"""Clustering trees of a table of distances: drawn, and as Newick."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import Comparison
from ...core.wording import printable
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEAF_SPACING = 10  # SciPy's dendrogram puts its leaves at 5, 15, 25 and so on.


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
