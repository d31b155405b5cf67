"""Maps of nodes. Each function takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, InputError, Map
from ...core.graphs.alignment import as_series
from ...core.graphs.columns import columns_of_frame
from ...core.graphs.labels import as_index, find_labels, locate
from ...core.topology.geometry import link_ends
from .groups import Groups, group_names, scatter_by_group
from .style import COLOURS, axes, label_points, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SAME_PLACE = 1e-9  # Points that are closer than this differ only by rounding.
_DOT_RADIUS = 2.5  # A label keeps this many pixels from the centre of a dot.
_SHORTEST_ARROW = 0.05  # A link shorter than this share of the picture has no room for an arrow.


def plot_map(
    found: Map | Coordinates,
    *,
    groups: Groups | None = None,
    links: pd.DataFrame | None = None,
    labels: Iterable[Hashable] = (),
    labelled: int = 25,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw nodes on their first two principal components, and name the outermost.

    Parameters
    ----------
    found
        A map, or the coordinates to make one from.
    groups
        Each node's group, by label. It sets the node's colour. Numbers get a colour bar.
    links
        A table with a row for each link. Those with both ends on the map become arrows.
    labels
        The nodes that are always named, even where the map is crowded.
    labelled
        The most nodes to name besides `labels`. A name that would hide a point is left out.
    legend
        Whether to show the list of groups, or the colour bar, beside the map.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If no end of any of `links` is on the map, or one of `labels` is not.

    Examples
    --------
    >>> from googlematrix.core import coordinates
    >>> from googlematrix.report import figure_file
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> with figure_file("map.png") as ax:
    ...     ax = plot_map(coordinates(graph), ax=ax)
    """
    found = found.pca() if isinstance(found, Coordinates) else found
    ax = axes(ax)
    points = found.points.to_numpy()[:, :2]
    scatter_by_group(ax, points, group_names(groups, found.points.index), legend=legend)
    if links is not None and len(links):
        for pair in _links_on_map(links, found.points.index):
            _draw_arrow(ax, points[pair], linewidth=0.6, mutation_scale=8)
    _name_axes(ax, found)
    from_centre = np.hypot(*(points - np.median(points, axis=0)).T)
    outermost = np.argsort(-from_centre, kind="stable")[:labelled]
    chosen = find_labels(found.points.index, labels)
    named = list(dict.fromkeys([*chosen, *outermost]))
    required = len(set(chosen))
    first_optional = len(ax.texts) + required
    label_points(ax, points[named], found.points.index[named], required=required)
    dots = ax.transData.transform(points)
    for text in list(ax.texts)[first_optional:]:
        if text.get_window_extent().padded(_DOT_RADIUS).count_contains(dots):
            text.remove()
    return ax


def _links_on_map(links: pd.DataFrame, nodes: pd.Index) -> np.ndarray:
    """The places of the two ends of each link that has both among `nodes`."""
    columns = columns_of_frame(links, source=None, target=None, weight=False)
    ends = [as_index(links.iloc[:, place]) for place in (columns.source, columns.target)]
    places = np.column_stack([locate(nodes, labels) for labels in ends])
    if (places < 0).all():
        raise InputError("links: none of their ends is a node of the map")
    return places[(places >= 0).all(axis=1)]


def plot_small_map(
    found: Map, graph: Graph, *, unnamed: Iterable[Hashable] = (), ax: Axes | None = None
) -> Axes:
    """Draw the map of a few nodes with their links. Nodes at the same place share a label.

    Parameters
    ----------
    found
        A map that holds every node of `graph`.
    graph
        The nodes and links to draw.
    unnamed
        Nodes to leave without a label, such as those that another panel enlarges.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If a node is not on the map.

    Examples
    --------
    >>> from googlematrix.core import coordinates
    >>> from googlematrix.report import figure_file
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> with figure_file("map.png") as ax:
    ...     ax = plot_small_map(coordinates(graph).pca(), graph, ax=ax)
    """
    ax = axes(ax)
    points = found.points.to_numpy()[find_labels(found.points.index, graph.labels), :2]
    _draw_links(ax, graph, points)
    ax.scatter(*points.T, s=16, color=COLOURS[0], zorder=2)
    ax.margins(0.14)
    _name_axes(ax, found)
    same = (np.linalg.norm(points[:, None] - points, axis=2) < _SAME_PLACE).argmax(axis=1)
    places = np.unique(np.delete(same, find_labels(graph.labels, unnamed)))
    names = [", ".join(map(str, graph.labels[same == first])) for first in places]
    label_points(ax, points[places], names, required=len(names))
    return ax


def plot_small_graph(
    graph: Graph,
    places: Mapping[Any, tuple[float, float]],
    *,
    link_labels: Mapping[tuple, str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a graph of a few nodes at given places. A thick rim stands for a loop.

    Parameters
    ----------
    graph
        The network.
    places
        Each node's (x, y), by label.
    link_labels
        The text to write on some links, by (source, target).
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If a node has no place.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> with figure_file("graph.png") as ax:
    ...     ax = plot_small_graph(graph, {"a": (0, 0), "b": (1, 0), "c": (0, 1)}, ax=ax)
    """
    ax = axes(ax)
    given = as_series(places)
    points = np.array(given.tolist())[find_labels(given.index, graph.labels)]
    for ends, text in (link_labels or {}).items():
        x, y = points[graph.positions(ends)].mean(axis=0)
        box = {"fc": "white", "ec": "none", "pad": 1}
        ax.text(x, y, literal(text), ha="center", va="center", fontsize=8, bbox=box, zorder=5)
    rims = []
    for (x, y), node, loop in zip(points, graph.labels, graph.links.diagonal(), strict=True):
        box = {"boxstyle": "circle", "fc": "#DCEBF5", "ec": COLOURS[0], "lw": 2.4 if loop else 0.7}
        name = ax.text(x, y, literal(node), ha="center", va="center", bbox=box)
        rims.append(name.get_bbox_patch())
    _draw_links(ax, graph, points, rims)
    ax.plot(*points.T, linestyle="none")
    ax.margins(0.12)
    ax.set_aspect("equal")
    ax.set_axis_off()
    return ax


def _draw_links(ax: Axes, graph: Graph, points: np.ndarray, rims: list[Any] | None = None) -> None:
    """Draw an arrow for each link, between the nodes' `rims` if they have any.

    If every link goes both ways, heads would tell nothing, so plain lines are drawn.
    """
    pairs = set(zip(*link_ends(graph), strict=True))
    is_undirected = all((target, source) in pairs for source, target in pairs)
    both_ways = "-" if is_undirected else "<|-|>"
    shortest = _SHORTEST_ARROW * np.ptp(points, axis=0).max()
    for source, target in sorted(pairs):
        is_mutual = (target, source) in pairs
        is_drawn = is_mutual and target < source
        if is_drawn or np.hypot(*(points[source] - points[target])) <= shortest:
            continue
        style: dict[str, Any] = {"arrowstyle": both_ways} if is_mutual else {}
        if rims:
            # A rim knows its place only once it is drawn, so the arrow comes after it.
            style.update(patchA=rims[source], patchB=rims[target], shrinkA=1, shrinkB=1, zorder=4)
        _draw_arrow(ax, points[[source, target]], **style)


def _draw_arrow(ax: Axes, ends: np.ndarray, **style: Any) -> None:
    """Draw an arrow that stops short of the dots at its ends, so that its head shows."""
    from matplotlib.patches import FancyArrowPatch

    usual = {"arrowstyle": "-|>", "mutation_scale": 12, "shrinkA": 3, "shrinkB": 3, "zorder": 2}
    start, end = map(tuple, ends)
    ax.add_artist(FancyArrowPatch(start, end, color="0.4", in_layout=False, **(usual | style)))


def _name_axes(ax: Axes, found: Map) -> None:
    numbers = ["xyz".index(name) for name in found.points.columns[:2]]
    names = [f"component {number + 1} ({found.explained[number]:.1%})" for number in numbers]
    xlabel, ylabel = names
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.locator_params(nbins=5)
