"""Figures of rankings. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core import Graph, History, InputError, PowerLaw, Ranking
from ...core.graphs.alignment import check_overlap
from ...core.graphs.labels import locate
from ...core.graphs.transitions import transitions
from ...core.rankings.pagerank import Scores, merits_of, ranks_of, same_nodes, scores_of
from ...core.rankings.ties import ordinal_ranks
from .style import (
    COLOURS,
    MARKERS,
    MOST_POINTS,
    Groups,
    axes,
    group_names,
    label_points,
    literal,
    scatter_by_group,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PIXELS = 400


def plot_decay(
    rankings: Ranking | pd.Series | Mapping[str, Scores],
    *,
    fits: Mapping[str, PowerLaw] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Score against rank, on logarithmic axes, with the fits of the same names."""
    ax = axes(ax)
    named = rankings if isinstance(rankings, Mapping) else {"P": rankings}
    if fits and not any(name in named for name in fits):
        raise InputError(f"the fits are named {list(fits)}, and the rankings {list(named)}")
    for number, (name, ranking) in enumerate(named.items()):
        scores = scores_of(ranking).to_numpy()
        falling = np.sort(scores[scores > 0])[::-1]
        ranks = np.unique(np.geomspace(1, max(len(falling), 1), 2000).round().astype(int))
        ranks = ranks[: len(falling)]
        colour, label = COLOURS[number % len(COLOURS)], literal(name)
        if fit := (fits or {}).get(name):
            ends = np.array([fit.first, fit.last], float)
            ax.plot(ends, fit.prefactor * ends**-fit.exponent, "--", color=colour, linewidth=0.9)
            label += f", β = {fit.exponent:.2f} for K = {fit.first:,} to {fit.last:,}"
        ax.plot(ranks, falling[ranks - 1], color=colour, label=label)
    ax.set(xscale="log", yscale="log", xlabel="rank $K$", ylabel="probability $P(K)$")
    ax.legend()
    return ax


def plot_matrix(graph: Graph, ranking: Scores, *, ax: Axes | None = None) -> Axes:
    """The links' transition probabilities, with nodes in the order of `ranking`.

    Columns are sources, as in the talk. Above 400 nodes, each pixel is the mean of a block.
    """
    from matplotlib.colors import LogNorm

    ax, size = axes(ax), graph.node_count
    ranks = same_nodes(pd.Series(0, graph.labels), ordinal_ranks(merits_of(ranking)))[1].to_numpy()
    pixels = min(size, _MOST_PIXELS)
    pixel = (ranks - 1) * pixels // size
    links = transitions(graph.links).tocoo()
    sums = np.bincount(pixel[links.col] * pixels + pixel[links.row], links.data, pixels**2)
    image = sums.reshape(pixels, pixels) / np.outer(*[np.bincount(pixel)] * 2)
    extent = (0.5, size + 0.5, size + 0.5, 0.5)
    norm = LogNorm() if image.any() else None
    drawn = ax.imshow(
        np.ma.masked_equal(image, 0),
        norm=norm,
        cmap="viridis_r",
        extent=extent,
        interpolation="none",
    )
    label = "$S_{KK'}$" if pixels == size else "mean $S_{KK'}$"
    ax.figure.colorbar(drawn, ax=ax, label=label, shrink=0.8)
    ax.set(xlabel="from rank $K'$", ylabel="to rank $K$")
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
    """Each shared node's rank in one ranking against its rank in another.

    `groups`, by label, colours the nodes, and the `labelled` nodes that rank best in both are
    named. Above 5,000 nodes without groups, their density is drawn. `names` may hold Matplotlib's
    mathematics.
    """
    from matplotlib.colors import LogNorm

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
        edges = np.unique((np.geomspace if log else np.linspace)(1, size + 1, 90).round()) - 0.5
        counts = np.histogram2d(*points.T, bins=(edges, edges))[0]
        mesh = ax.pcolormesh(edges, edges, counts.T, norm=LogNorm(), cmap="viridis_r")
        ax.figure.colorbar(mesh, ax=ax, label="nodes", shrink=0.8)
    ax.plot([1, size], [1, size], color="0.75", linewidth=0.7, zorder=0)
    scale, limits = ("log", (0.7, size * 1.3)) if log else ("linear", (-0.02 * size, 1.02 * size))
    ax.set(xscale=scale, yscale=scale, xlim=limits, ylim=limits, xlabel=names[0], ylabel=names[1])
    ax.set_box_aspect(1)
    if labelled:
        best = np.argsort(points.max(axis=1), kind="stable")[:labelled]
        label_points(ax, points[best], shared[best])
    return ax


def _one_a_pixel(points: np.ndarray, groups: pd.Series) -> np.ndarray:
    """Which points to draw: of those of one group that would cover each other, the first."""
    pixels = pd.DataFrame((points / points.max() * _MOST_PIXELS).astype(int))
    return ~pixels.assign(group=groups.array).duplicated().to_numpy()


def plot_history(
    ranks: pd.DataFrame | History, *, label: str = "$K$", ax: Axes | None = None
) -> Axes:
    """A line for each row of a table of ranks by step, such as `history.K.loc[nodes]`.

    Of a whole history, its eight largest movers.
    """
    from matplotlib.ticker import LogLocator

    ranks = ranks.K.loc[ranks.movers(8).index] if isinstance(ranks, History) else ranks
    ax, steps = axes(ax), np.arange(ranks.shape[1])
    for number, (node, row) in enumerate(ranks.astype(float).iterrows()):
        style = {
            "color": COLOURS[number % len(COLOURS)],
            "marker": MARKERS[number % 7],
            "markersize": 4,
        }
        ax.plot(steps, row.to_numpy(), label=literal(node, 24), **style)
    shown = steps[:: len(steps) // 25 + 1]
    ax.set_xticks(
        shown, [literal(ranks.columns[step], 18) for step in shown], rotation=45, ha="right"
    )
    ax.set(yscale="log", ylabel=f"rank {label}")
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter("{x:,g}")
    ax.yaxis.set_minor_formatter("")
    ax.invert_yaxis()
    if len(ranks):
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return ax
