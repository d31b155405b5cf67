"""Maps of nodes. Each function takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..core import Coordinates, Graph, Map
from ..core.geometry import link_ends
from .style import COLOURS, axes, label_points, literal, scatter_by_group

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_map(
    found: Map | Coordinates,
    *,
    groups: pd.Series | None = None,
    links: pd.DataFrame | None = None,
    labelled: int = 25,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The first two principal components, with the outermost nodes named.

    `groups` colours the nodes, and `links`, a table of `source` and `target`, are drawn.
    """
    found = found.pca() if isinstance(found, Coordinates) else found
    ax, points = axes(ax), found.points.to_numpy()[:, :2]
    scatter_by_group(ax, points, None if groups is None else groups.reindex(found.points.index))
    if not legend and (box := ax.get_legend()):
        box.remove()
    for pair in [] if links is None else links[["source", "target"]].to_numpy().tolist():
        if pd.Index(pair).isin(found.points.index).all():
            ax.plot(*found.points.loc[pair].to_numpy().T[:2], color="0.3", linewidth=0.6, zorder=0)
    _name_axes(ax, found)
    outermost = np.argsort(-np.hypot(*(points - np.median(points, axis=0)).T), kind="stable")[
        :labelled
    ]
    label_points(ax, points[outermost], found.points.index[outermost])
    return ax


def plot_small_map(found: Map, graph: Graph, *, ax: Axes | None = None) -> Axes:
    """The map of a few nodes, with their links. Nodes at the very same place share a label."""
    ax, points = axes(ax), found.points.loc[graph.labels].to_numpy()[:, :2]
    _draw_links(ax, graph, points, 3)
    ax.scatter(*points.T, s=16, color=COLOURS[0], zorder=2)
    ax.margins(0.14)
    _name_axes(ax, found)
    same = (np.linalg.norm(points[:, None] - points, axis=2) < 1e-9).argmax(axis=1)
    names = [", ".join(map(str, graph.labels[same == first])) for first in np.unique(same)]
    label_points(ax, points[np.unique(same)], names)
    return ax


def plot_small_graph(
    graph: Graph,
    places: Mapping[Any, tuple[float, float]],
    *,
    link_labels: Mapping[tuple, str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A graph of a few nodes at given places. A thick rim stands for a loop."""
    ax, points = axes(ax), np.array([places[node] for node in graph.labels])
    _draw_links(ax, graph, points, 9)
    for (a, b), text in (link_labels or {}).items():
        x, y = np.add(places[a], places[b]) / 2
        box = {"fc": "white", "ec": "none", "pad": 1}
        ax.text(x, y, literal(text), ha="center", va="center", fontsize=8, bbox=box)
    for (x, y), node, loop in zip(points, graph.labels, graph.links.diagonal(), strict=True):
        box = {"boxstyle": "circle", "fc": "#DCEBF5", "ec": COLOURS[0], "lw": 2.4 if loop else 0.7}
        ax.text(x, y, literal(node), ha="center", va="center", bbox=box)
    ax.plot(*points.T, linestyle="none")
    ax.margins(0.12)
    ax.set_aspect("equal")
    ax.set_axis_off()
    return ax


def _draw_links(ax: Axes, graph: Graph, points: np.ndarray, gap: float) -> None:
    pairs, least = set(zip(*link_ends(graph), strict=True)), 0.05 * np.ptp(points, axis=0).max()
    for a, b in sorted(pairs):
        if np.hypot(*(points[a] - points[b])) > least and (a < b or (b, a) not in pairs):
            style = "-" if (b, a) in pairs else "-|>"
            arrow = {"arrowstyle": style, "color": "0.6", "shrinkA": gap, "shrinkB": gap}
            ax.annotate("", tuple(points[b]), tuple(points[a]), arrowprops=arrow, zorder=1)


def _name_axes(ax: Axes, found: Map) -> None:
    numbers = ["xyz".index(name) for name in found.points.columns[:2]]
    x, y = (f"component {n + 1} ({found.explained[n]:.1%})" for n in numbers)
    ax.set(xlabel=x, ylabel=y)
    ax.locator_params(nbins=5)
