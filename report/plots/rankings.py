"""Figures of rankings. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core import Graph, InputError, PowerLaw, Ranking
from ...core.graphs.alignment import check_overlap
from ...core.graphs.labels import locate
from ...core.graphs.transitions import transitions
from ...core.rankings.pagerank import Scores, merits_of, ranks_of, same_nodes, scores_of
from ...core.rankings.ties import ordinal_ranks
from .groups import Groups, group_names, scatter_by_group
from .style import (
    COLOURS,
    MOST_POINTS,
    axes,
    label_points,
    literal,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A figure of the usual size can show no more than these.
_MOST_PIXELS = 400
_MOST_CURVE_POINTS = 2000
_DENSITY_EDGES = 90
# More curves than this hide each other, so they are moved apart by a factor.
_MOST_CURVES_TOGETHER = 4
_CURVE_SHIFT = 4
_LEGEND_DROP = 0.5  # In inches: the room that the ticks and the axis label take.
_SHORT_LABEL = 18  # Labels of up to this many characters fit two abreast.


def plot_decay(
    rankings: Ranking | pd.Series | Mapping[str, Scores],
    *,
    fits: Mapping[str, PowerLaw] | None = None,
    shift: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the score P(K) against the rank K, on logarithmic axes.

    Parameters
    ----------
    rankings
        One ranking, which is named `"P"`, or several by name.
    fits
        Power laws from `decay`, named as the rankings are. They are drawn dashed.
    shift
        Each curve is divided by this factor once more than the one before, which parts the curves
        and keeps their slopes. The legend says so. By default it is 1 for up to four curves, and 4
        for more.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If no fit has the name of a ranking, or `shift` is below 1.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, pagerank
    >>> from googlematrix.report import figure_file
    >>> with figure_file("decay.png") as ax:
    ...     ax = plot_decay(pagerank(erdos_renyi(20, 60)), ax=ax)
    """
    ax = axes(ax)
    named = rankings if isinstance(rankings, Mapping) else {"P": rankings}
    if fits and not any(name in named for name in fits):
        raise InputError(f"the fits are named {list(fits)}, and the rankings {list(named)}")
    if shift is None:
        shift = _CURVE_SHIFT if len(named) > _MOST_CURVES_TOGETHER else 1
    if not 1 <= shift < np.inf:
        raise InputError(f"shift must be a factor of 1 or more, not {shift}")
    for number, (name, ranking) in enumerate(named.items()):
        divisor = float(shift) ** number
        scores = scores_of(ranking).to_numpy()
        falling = np.sort(scores[scores > 0])[::-1]
        ranks = np.unique(
            np.geomspace(1, max(len(falling), 1), _MOST_CURVE_POINTS).round().astype(int)
        )
        ranks = ranks[: len(falling)]
        colour = COLOURS[number % len(COLOURS)]
        label = literal(name) + (f" ÷ {divisor:,g}" if divisor > 1 else "")
        fit = (fits or {}).get(name)
        if fit:
            ends = np.array([fit.first, fit.last], float)
            line = fit.prefactor * ends**-fit.exponent / divisor
            ax.plot(ends, line, "--", color=colour, linewidth=0.9)
            label += f", β = {fit.exponent:.2f} for K = {fit.first:,} to {fit.last:,}"
        ax.plot(ranks, falling[ranks - 1] / divisor, color=colour, label=label)
    ylabel = "probability $P(K)$" + (", shifted" if shift > 1 else "")
    ax.set(xscale="log", yscale="log", xlabel="rank $K$", ylabel=ylabel)
    _legend_below(ax)
    return ax


def _legend_below(ax: Axes) -> None:
    """Put the legend under the axis label, where it covers no data."""
    from matplotlib.transforms import ScaledTranslation

    drop = ScaledTranslation(0, -_LEGEND_DROP, ax.figure.dpi_scale_trans)
    is_short = all(len(label) <= _SHORT_LABEL for label in ax.get_legend_handles_labels()[1])
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        borderaxespad=0,
        ncols=2 if is_short else 1,
    )


def plot_matrix(graph: Graph, ranking: Scores, *, ax: Axes | None = None) -> Axes:
    """Draw the links' transition probabilities as a matrix, with the nodes in order of rank.

    Columns are sources, as in the talk. Above 400 nodes, each pixel is the mean of a block.

    Parameters
    ----------
    graph
        The network.
    ranking
        A ranking of its nodes, or their scores by label.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the ranking is of other nodes.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, pagerank
    >>> from googlematrix.report import figure_file
    >>> graph = erdos_renyi(20, 60)
    >>> with figure_file("matrix.png") as ax:
    ...     ax = plot_matrix(graph, pagerank(graph), ax=ax)
    """
    from matplotlib.colors import LogNorm

    ax = axes(ax)
    size = graph.node_count
    ranks = same_nodes(pd.Series(0, graph.labels), ordinal_ranks(merits_of(ranking)))[1].to_numpy()
    pixels = min(size, _MOST_PIXELS)
    pixel = (ranks - 1) * pixels // size
    links = transitions(graph.links).tocoo()
    sums = np.bincount(pixel[links.col] * pixels + pixel[links.row], links.data, pixels**2)
    nodes_in_pixel = np.bincount(pixel)
    image = sums.reshape(pixels, pixels) / np.outer(nodes_in_pixel, nodes_in_pixel)
    extent = (0.5, size + 0.5, size + 0.5, 0.5)
    norm = LogNorm() if image.any() else None
    drawn = ax.imshow(
        np.ma.masked_equal(image, 0),
        norm=norm,
        cmap="viridis_r",
        extent=extent,
        interpolation="none",
    )
    # No primes here: Matplotlib takes them from a font whose date makes fontTools warn in PDFs.
    label = "$S_{ij}$" if pixels == size else "mean $S_{ij}$"
    ax.figure.colorbar(drawn, ax=ax, label=label, shrink=0.8)
    ax.set(xlabel="from rank $j$", ylabel="to rank $i$")
    ax.spines[:].set_visible(True)
    return ax


def plot_rank_plane(
    first: Scores,
    second: Scores,
    *,
    names: tuple[str, str] = ("PageRank $K$", "CheiRank $K^*$"),
    groups: Groups | None = None,
    labelled: int = 8,
    log: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw each node's rank in one ranking against its rank in another.

    Only nodes that are in both are drawn. Above 5,000 nodes without groups, their density is.

    Parameters
    ----------
    first, second
        The rankings, or scores by label, for the horizontal and the vertical axis.
    names
        The labels of the two axes. They may hold Matplotlib's mathematics.
    groups
        Each node's group, by label. It sets the node's colour. Numbers get a colour bar.
    labelled
        How many of the nodes that rank best in both to name.
    log
        Whether the axes are logarithmic.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the rankings have no node in common.

    Examples
    --------
    >>> from googlematrix.core import cheirank, erdos_renyi, pagerank
    >>> from googlematrix.report import figure_file
    >>> graph = erdos_renyi(20, 60)
    >>> with figure_file("plane.png") as ax:
    ...     ax = plot_rank_plane(pagerank(graph), cheirank(graph), ax=ax)
    """
    across = merits_of(first)
    up = merits_of(second)
    places = locate(up.index, across.index)
    in_both = places >= 0
    check_overlap(int(in_both.sum()), up.index, across.index, "the second ranking")
    shared = across.index[in_both]
    points = np.column_stack([ranks_of(first, among=shared), ranks_of(second, among=shared)])
    node_groups = group_names(groups, shared)
    ax = axes(ax)
    size = max(len(shared), 2)
    if size <= MOST_POINTS:
        scatter_by_group(ax, points, node_groups)
    elif node_groups is not None:
        visible = _one_a_pixel(np.log(points) if log else points, node_groups)
        scatter_by_group(ax, points[visible], node_groups.loc[visible], size=3)
    else:
        _draw_density(ax, points, log)
    ax.plot([1, size], [1, size], color="0.75", linewidth=0.7, zorder=0)
    scale = "log" if log else "linear"
    limits = (0.7, size * 1.3) if log else (-0.02 * size, 1.02 * size)
    ax.set(xscale=scale, yscale=scale, xlim=limits, ylim=limits, xlabel=names[0], ylabel=names[1])
    ax.set_box_aspect(1)
    if labelled:
        best = np.argsort(points.max(axis=1), kind="stable")[:labelled]
        label_points(ax, points[best], shared[best])
    return ax


def _draw_density(ax: Axes, points: np.ndarray, log: bool) -> None:
    """Count the pairs of ranks in cells whose edges lie between whole ranks."""
    from matplotlib.colors import LogNorm

    spaced = np.geomspace if log else np.linspace
    edges = np.unique(spaced(1, len(points) + 1, _DENSITY_EDGES).round()) - 0.5
    counts = np.histogram2d(*points.T, bins=(edges, edges))[0]
    mesh = ax.pcolormesh(edges, edges, counts.T, norm=LogNorm(), cmap="viridis_r")
    ax.figure.colorbar(mesh, ax=ax, label="nodes", shrink=0.8)


def _one_a_pixel(points: np.ndarray, groups: pd.Series) -> np.ndarray:
    """Which points to draw: of those of one group that would cover each other, the first."""
    pixels = pd.DataFrame((points / points.max() * _MOST_PIXELS).astype(int))
    return ~pixels.assign(group=groups.array).duplicated().to_numpy()
