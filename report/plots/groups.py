"""Points that are coloured by a group or by a number."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core.graphs.alignment import aligned, as_series
from .style import COLOURS, MARKERS, MOST_POINTS, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_GROUPS = 24  # Each colour serves three groups, with three different markers.
_MOST_NUMBERED_GROUPS = 20  # This few whole numbers are taken as the names of groups.
_LEGEND_ROWS = 16  # A longer column would be taller than the usual figure.
_LEGEND_MARK_AREA = 24  # At this many square points, a colour can be told in the legend.
_ALL_DOTS_AREA = 6000  # The dots share this many square points, so more dots are smaller.
_PALE_GREY = "0.8"  # It is lighter than the palette's grey, which belongs to a real group.
_LEFTOVER_MARKERS = {"unknown": "X", "(others)": "."}

Groups = pd.Series | Mapping[Any, Any]


def group_names(groups: Groups | None, nodes: pd.Index) -> pd.Series | None:
    """Each node's group as a category, or its quantity as a float, in the order of `nodes`.

    The smallest groups are pooled if there are too many to tell apart.
    """
    if groups is None:
        return None
    given = as_series(groups).infer_objects()
    if is_quantity(given):
        quantity = aligned(given.astype(float), nodes, "groups")
        quantity.name = given.name
        return quantity
    given = given.dropna().astype("str")
    names = aligned(given, nodes, "groups").fillna("unknown")
    # All the given groups are numbered, so that a figure of only some nodes keeps their colours.
    sizes = given[~given.isin(_LEFTOVER_MARKERS)].value_counts().sort_index()
    kept = sorted(sizes.nlargest(_MOST_GROUPS).index)
    names = names.where(names.isin([*kept, "unknown"]), "(others)")
    return names.astype(pd.CategoricalDtype([*kept, *_LEFTOVER_MARKERS]))


def is_quantity(values: pd.Series) -> bool:
    if values.dtype.kind not in "iuf":
        return False
    distinct = values.dropna().unique().astype(float)
    return len(distinct) > _MOST_NUMBERED_GROUPS or bool((distinct != distinct.round()).any())


def scatter_by_group(
    ax: Axes,
    points: np.ndarray,
    groups: pd.Series | None,
    size: float | None = None,
    legend: bool = True,
) -> None:
    """Draw points by their `group_names`: groups get a legend, and quantities a colour bar."""
    size = size or float(np.clip(_ALL_DOTS_AREA / max(len(points), 1), 2, 14))
    if groups is None:
        ax.scatter(*points.T, s=size, color=COLOURS[0], alpha=0.7, linewidths=0)
        return
    style = {"s": size, "linewidths": 0, "rasterized": len(points) > MOST_POINTS}
    if isinstance(groups.dtype, pd.CategoricalDtype):
        _scatter_groups(ax, points, groups, style, legend)
    else:
        _scatter_quantity(ax, points, groups, style, legend)


def _scatter_quantity(
    ax: Axes, points: np.ndarray, quantity: pd.Series, style: dict[str, Any], legend: bool
) -> None:
    values = quantity.to_numpy()
    is_known = np.isfinite(values)
    if not is_known.all():
        ax.scatter(*points[~is_known].T, color=_PALE_GREY, **style)
    dots = ax.scatter(*points[is_known].T, c=values[is_known], **style)
    if legend:
        name = "" if quantity.name is None else literal(quantity.name)
        ax.figure.colorbar(dots, ax=ax, label=name, shrink=0.8)


def _scatter_groups(
    ax: Axes, points: np.ndarray, groups: pd.Series, style: dict[str, Any], legend: bool
) -> None:
    for number, name in enumerate(groups.cat.categories):
        chosen = points[(groups == name).to_numpy()]
        if not len(chosen):
            continue
        mark: dict[str, Any]
        if name in _LEFTOVER_MARKERS:
            mark = {"color": _PALE_GREY, "marker": _LEFTOVER_MARKERS[name], "zorder": 0.9}
        else:
            turn, place = divmod(number, len(COLOURS))
            mark = {
                "color": COLOURS[place],
                "marker": MARKERS[(place + turn) % len(MARKERS)],
                "zorder": 2 - len(chosen) / len(points),  # A large group must not hide a small one.
            }
        ax.scatter(*chosen.T, label=literal(name, 24), alpha=0.8, **mark, **style)
    if legend:
        ax.legend(
            loc="upper left",
            bbox_to_anchor=(1, 1),
            ncols=1 if groups.nunique() <= _LEGEND_ROWS else 2,
            columnspacing=0.6,
            handletextpad=0.1,
            borderaxespad=0.2,
            markerscale=(_LEGEND_MARK_AREA / style["s"]) ** 0.5,
        )
