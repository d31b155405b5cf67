"""The figure of ranks over a series of steps."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import History, InputError
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LabelDrawer = Callable[["Axes", Any], object]
_MOST_STEP_LABELS = 25
_MOST_GREY_LINES = 30
# The height that a label takes, and where labels start, as shares of the axes.
_TEXT_HEIGHT = 0.06
_PICTURE_HEIGHT = 0.19
_LABEL_COLUMN = 1.04


def plot_history(
    ranks: pd.DataFrame | History,
    *,
    label: str = "$K$",
    named: Iterable[Hashable] | None = None,
    draw_label: LabelDrawer | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a line for each node's rank over a series of steps, and name the lines at their ends.

    Parameters
    ----------
    ranks
        A table with a row for each node and a column for each step, such as `history.K.loc[nodes]`.
        Of a whole history, the eight largest movers are drawn.
    label
        The symbol of the rank on the vertical axis.
    named
        The nodes to colour and name. By default, the first eight. The others are grey, and only
        the first 30 of those are drawn.
    draw_label
        A function `draw_label(ax, node)` that draws a node in small square axes, in place of its
        name.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If a named node is not in the table.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> ranks = pd.DataFrame({2020: [1, 2], 2021: [2, 1]}, index=["a", "b"])
    >>> with figure_file("history.png") as ax:
    ...     ax = plot_history(ranks, ax=ax)
    """
    if isinstance(ranks, History):
        ranks = ranks.K.loc[ranks.movers(len(COLOURS)).index] if named is None else ranks.K
    nodes = list(ranks.index[: len(COLOURS)] if named is None else named)
    for node in nodes:
        if node not in ranks.index:
            raise InputError(f"the history has no node {node!r}")
    ax = axes(ax)
    steps = np.arange(ranks.shape[1])
    others = ranks[~ranks.index.isin(nodes)].head(_MOST_GREY_LINES)
    for _, row in others.astype(float).iterrows():
        ax.plot(steps, row.to_numpy(), color="0.88", linewidth=0.6, zorder=1)
    ends = []
    for number, (node, row) in enumerate(ranks.loc[nodes].astype(float).iterrows()):
        colour = COLOURS[number % len(COLOURS)]
        values = row.to_numpy()
        ax.plot(steps, values, color=colour, marker="o", markersize=3, label=literal(node, 24))
        present = np.flatnonzero(~np.isnan(values))
        if len(present):
            ends.append((values[present[-1]], present[-1], node, colour))
    _set_scales(ax, ranks.columns, label)
    _label_ends(ax, sorted(ends, key=lambda end: end[0]), draw_label)
    return ax


def _set_scales(ax: Axes, steps: pd.Index, label: str) -> None:
    from matplotlib.ticker import LogLocator

    shown = np.arange(0, len(steps), len(steps) // _MOST_STEP_LABELS + 1)
    ax.set_xticks(shown, [literal(step, 18) for step in steps[shown]], rotation=45, ha="right")
    ax.set(yscale="log", ylabel=f"rank {label}")
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter("{x:,g}")
    ax.yaxis.set_minor_formatter("")
    ax.invert_yaxis()


def _label_ends(ax: Axes, ends: list[tuple], draw_label: LabelDrawer | None) -> None:
    """Label each line right of the axes. `ends` holds (rank, step, node, colour), best first."""
    if not ends:
        return
    height = min(_TEXT_HEIGHT if draw_label is None else _PICTURE_HEIGHT, 1 / len(ends))
    bottom, top = np.log(ax.get_ylim())
    wanted = (np.log([end[0] for end in ends]) - bottom) / (top - bottom)
    for (rank, step, node, colour), level in zip(ends, _spread(wanted, height), strict=True):
        ax.annotate(
            literal(node, 24) if draw_label is None else "",
            (step, rank),
            (_LABEL_COLUMN, level),
            textcoords="axes fraction",
            color=colour,
            fontsize=9,
            verticalalignment="center",
            arrowprops={"arrowstyle": "-", "color": colour, "linestyle": ":", "relpos": (0, 0.5)},
        )
        if draw_label is not None:
            side = 0.92 * height  # This leaves a gap between neighbours.
            picture = ax.inset_axes((_LABEL_COLUMN, level - side / 2, side, side))
            picture.set(xticks=[], yticks=[], box_aspect=1, anchor="W")
            picture.spines[:].set_visible(True)
            picture.spines[:].set_color(colour)
            draw_label(picture, node)


def _spread(falling: np.ndarray, gap: float) -> np.ndarray:
    """Move falling levels between 0 and 1 apart, so that labels of this height do not overlap."""
    room_above = gap * np.arange(len(falling))
    pushed_down = np.minimum.accumulate(np.minimum(falling + room_above, 1 - gap / 2)) - room_above
    return np.maximum(pushed_down, room_above[::-1] + gap / 2)
