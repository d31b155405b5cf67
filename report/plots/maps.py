"""Maps of nodes. Each function takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, InputError, Map
from ...core.graphs.alignment import as_series
from ...core.graphs.columns import columns_of_frame
from ...core.graphs.labels import as_index, find_labels, locate
from ...core.topology.geometry import link_ends
from .style import COLOURS, Groups, axes, group_names, label_points, literal, scatter_by_group

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_map(
    found: Map | Coordinates,
    *,
    groups: Groups | None = None,
    links: pd.DataFrame | None = None,
    labelled: int = 25,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The first two principal components, with the outermost nodes named.

    `groups`, by label, colours the nodes. Of `links`, a table with a row a link, those with both
    ends on the map are drawn.
    """
    found = found.pca() if isinstance(found, Coordinates) else found
    ax, points = axes(ax), found.points.to_numpy()[:, :2]
    scatter_by_group(ax, points, group_names(groups, found.points.index))
    if not legend and (box := ax.get_legend()):
        box.remove()
    if links is not None and len(links):
        for pair in _links_on_map(links, found.points.index):
            ax.plot(*points[pair].T, color="0.3", linewidth=0.6, zorder=0)
    _name_axes(ax, found)
    outermost = np.argsort(-np.hypot(*(points - np.median(points, axis=0)).T), kind="stable")[
        :labelled
    ]
    label_points(ax, points[outermost], found.points.index[outermost])
    return ax


def _links_on_map(links: pd.DataFrame, nodes: pd.Index) -> np.ndarray:
    """The places of the two ends of each link that has both among `nodes`."""
    columns = columns_of_frame(links, source=None, target=None, weight=False)
    ends = [as_index(links.iloc[:, place]) for place in (columns.source, columns.target)]
    places = np.column_stack([locate(nodes, labels) for labels in ends])
    if (places < 0).all():
        raise InputError("links: none of their ends is a node of the map")
    return places[(places >= 0).all(axis=1)]


def plot_small_map(found: Map, graph: Graph, *, ax: Axes | None = None) -> Axes:
    """The map of a few nodes, with their links. Nodes at the very same place share a label."""
    ax = axes(ax)
    points = found.points.to_numpy()[find_labels(found.points.index, graph.labels), :2]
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
    ax = axes(ax)
    given = as_series(places)
    points = np.array(given.tolist())[find_labels(given.index, graph.labels)]
    _draw_links(ax, graph, points, 9)
    for ends, text in (link_labels or {}).items():
        x, y = points[graph.positions(ends)].mean(axis=0)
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
