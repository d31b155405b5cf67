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


def _linkage(distances: pd.DataFrame) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage

    return linkage(distances.to_numpy()[np.triu_indices(len(distances), 1)], "average")


def newick(distances: pd.DataFrame) -> str:
    """The average-linkage tree. Two leaves are as far apart as their clusters."""
    from Bio.Phylo.Newick import Clade, Tree
    from Bio.Phylo.NewickIO import write

    clades: list[tuple[Any, float]] = [(Clade(name=printable(name)), 0) for name in distances.index]
    for first, second, distance, _ in _linkage(distances):
        children = clades[int(first)], clades[int(second)]
        for child, height in children:
            child.branch_length = distance / 2 - height
        clades.append((Clade(clades=[child for child, _ in children]), distance / 2))
    write([Tree(clades[-1][0], rooted=True)], text := io.StringIO())
    return text.getvalue()


def plot_tree(
    distances: pd.DataFrame | Comparison, *, label: str = "distance", ax: Axes | None = None
) -> Axes:
    """The average-linkage tree of a square table of distances, or of a comparison's ζ."""
    from scipy.cluster.hierarchy import dendrogram

    distances = distances.zeta if isinstance(distances, Comparison) else distances
    ax, names = axes(ax), [literal(name, 30) for name in distances.index]
    drawn = dendrogram(_linkage(distances), labels=names, no_plot=True)
    for heights, places in zip(drawn["dcoord"], drawn["icoord"], strict=True):
        ax.plot(heights, places, color=COLOURS[0])
    ax.set_yticks(10 * np.arange(len(names)) + 5, drawn["ivl"])
    ax.set_xlim(left=0)
    ax.set(xlabel=label)
    ax.spines["left"].set_visible(False)
    return ax
