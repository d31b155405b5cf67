"""Draws a reduced matrix's friends or followers on a circle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import Graph, InputError, ReducedMatrix
from ...core.graphs.graph import check_graph
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NODES = 100  # More names than this would be too small to read.
_DIRECT: dict[str, Any] = {"color": COLOURS[0], "linestyle": "-"}
_HIDDEN: dict[str, Any] = {"color": COLOURS[1], "linestyle": (0, (3, 1.5))}
_INWARD_BEND = 0.4  # Short links curve inward this much, to clear the nodes that they pass.
_SIDEWAYS_BEND = 0.1  # Every link also curves to its own side, which parts it from its reverse.
# These sizes are in points.
_DOT_WIDTH = 7
_NAME_GAP = 8
_HEAD_SIZE = 12
_THINNEST_LINE = 0.6
_THICKEST_LINE = 1.8
_NAME_SHARE_OF_ARC = 0.75  # The rest of a node's stretch of the circle parts the names.
_MOST_NAME_SHARE_OF_RADIUS = 0.45  # Longer names are set smaller, to leave room for the links.


def plot_friends(network: Graph, reduced: ReducedMatrix, *, ax: Axes | None = None) -> Axes:
    """Draw friends or followers: direct links solid and blue, hidden ones dashed and orange.

    The nodes stand on a circle, with close ones side by side. Seeds are filled, and a stronger link
    is thicker.

    Parameters
    ----------
    network
        The graph that `reduced.friends` or `reduced.followers` gave, or a subgraph of it.
    reduced
        The reduced matrix, which knows the direct links.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the network has more than 100 nodes, or one that is not in the reduced matrix.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, reduced_matrix
    >>> from googlematrix.report import figure_file
    >>> reduced = reduced_matrix(erdos_renyi(20, 60), range(6))
    >>> with figure_file("friends.png") as ax:
    ...     ax = plot_friends(reduced.friends([0], 2), reduced, ax=ax)
    """
    check_graph(network)
    if network.node_count > _MOST_NODES:
        raise InputError(
            f"at most {_MOST_NODES} nodes can be drawn, not {network.node_count:,}; start from"
            " fewer seeds, or keep fewer links for each node"
        )
    links = reduced.links_of(network)
    angles = 2 * np.pi * np.argsort(_order_on_circle(network)) / network.node_count
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    attributes = network.attributes
    is_seed = np.asarray(attributes.get("step", np.ones(len(points))) == 0)

    ax = axes(ax)
    ax.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal")
    ax.set_axis_off()
    fills = np.where(is_seed, "black", "white").tolist()
    ax.scatter(*points.T, s=_DOT_WIDTH**2, c=fills, edgecolors="black", linewidths=0.8, zorder=4)
    starts, ends = (points[network.positions(links[end])] for end in ("source", "target"))
    _draw_links(ax, starts, ends, links)
    _draw_legend(ax, with_seeds=bool(is_seed.any() and not is_seed.all()))
    _draw_names(ax, points, network.labels)
    return ax


def _order_on_circle(network: Graph) -> np.ndarray:
    """The nodes in an order in which neighbours are few links apart."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.sparse.csgraph import shortest_path

    if network.node_count < 3:
        return np.arange(network.node_count)
    hops = shortest_path(network.to_scipy().toarray() > 0, directed=False, unweighted=True)
    hops = np.minimum(hops, network.node_count)
    pairs = hops[np.triu_indices_from(hops, 1)]
    return leaves_list(linkage(pairs, "average", optimal_ordering=True))


def _draw_links(ax: Axes, starts: np.ndarray, ends: np.ndarray, links: pd.DataFrame) -> None:
    from matplotlib.patches import FancyArrowPatch

    shares = links["weight"] / links["weight"].max()
    widths = _THINNEST_LINE + (_THICKEST_LINE - _THINNEST_LINE) * shares
    for start, end, width, is_hidden in zip(starts, ends, widths, links["hidden"], strict=True):
        style = _HIDDEN if is_hidden else _DIRECT
        shape: dict[str, Any] = {
            "connectionstyle": f"arc3,rad={_bend(start, end)}",
            "mutation_scale": _HEAD_SIZE,
            "shrinkA": _DOT_WIDTH / 2,
        }
        line = FancyArrowPatch(
            start, end, arrowstyle="-", shrinkB=_DOT_WIDTH + 3, linewidth=width, **shape, **style
        )
        # The head is drawn apart, because dashes would break up its outline.
        head = FancyArrowPatch(
            start, end, arrowstyle="-|>,head_length=0.55", shrinkB=_DOT_WIDTH - 2, **shape
        )
        head.set(color=style["color"], linewidth=0, zorder=3)
        ax.add_patch(line)
        ax.add_patch(head)


def _bend(start: np.ndarray, end: np.ndarray) -> float:
    """How far a link between two points of the unit circle curves to its right."""
    is_anticlockwise = start[0] * end[1] > start[1] * end[0]
    distance_from_centre = float(np.linalg.norm(start + end)) / 2
    inward = _INWARD_BEND * distance_from_centre
    return _SIDEWAYS_BEND + (-inward if is_anticlockwise else inward)


def _draw_legend(ax: Axes, *, with_seeds: bool) -> None:
    from matplotlib.lines import Line2D

    marks = [
        Line2D([], [], label="direct link", **_DIRECT),
        Line2D([], [], label="hidden link", **_HIDDEN),
    ]
    if with_seeds:
        marks.append(Line2D([], [], label="seed", color="black", marker="o", linestyle=""))
    ax.legend(handles=marks, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=len(marks))


def _draw_names(ax: Axes, points: np.ndarray, labels: pd.Index) -> None:
    """Write each name along its own ray, so that none can overlap, and shrink the circle to fit."""
    from matplotlib import rcParams

    figure = ax.figure.canvas.figure
    figure.draw_without_rendering()
    points_per_pixel = 72 / figure.dpi
    room = ax.get_window_extent().width * points_per_pixel / 2
    names = [
        ax.annotate(
            literal(label, 24),
            tuple(point),
            tuple(_NAME_GAP * point),
            textcoords="offset points",
            ha="left" if point[0] >= 0 else "right",
            va="center",
            rotation_mode="anchor",
            in_layout=False,
        )
        for point, label in zip(points, labels, strict=True)
    ]
    size = rcParams["font.size"]
    longest = max(name.get_window_extent().width for name in names) * points_per_pixel
    shrink = min(1, _MOST_NAME_SHARE_OF_RADIUS * room / max(longest, 1))
    radius = max(room - shrink * longest - 1.5 * _NAME_GAP, room / 4)
    arc = 2 * np.pi * radius / len(points)
    for name, (x, y) in zip(names, points, strict=True):
        name.set_fontsize(min(shrink * size, _NAME_SHARE_OF_ARC * arc))
        # Names on the left are turned half round, so that none is upside down.
        name.set_rotation(np.degrees(np.arctan2(y, x)) + (0 if x >= 0 else 180))
    limits = (-room / radius, room / radius)
    ax.set(xlim=limits, ylim=limits)
