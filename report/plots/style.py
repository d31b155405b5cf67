"""What all figures share."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core.checks import check_choice
from ...core.graphs.alignment import aligned, as_series
from ...core.wording import printable
from ..tables import write_bytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
MARKERS = "os^Dv<>P"
_MOST_GROUPS = 24  # Each colour serves three groups, with three different markers.
MOST_POINTS = 5000  # More points than this would hide each other, so they are binned.
_LEGEND_MARK_AREA = 24  # At this many square points, a colour can be told in the legend.
_ALL_DOTS_AREA = 6000  # The dots share this many square points, so more dots are smaller.
# A label tries these offsets from its point, in points: the four corners, near and then far.
_LABEL_OFFSETS = [
    (x * far, y * far) for far in (1, 2.6) for x, y in ((4, 3), (4, -3), (-4, 3), (-4, -3))
]

Groups = pd.Series | Mapping[Any, Any]

RC: dict[Any, Any] = {
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "savefig.dpi": 150,
    "pdf.fonttype": 42,  # Journals refuse the default Type 3 fonts.
    "svg.fonttype": "none",
    "svg.hashsalt": "googlematrix",  # Without this, ids are random.
}


_NO_DATE = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


@contextmanager
def styled() -> Iterator[None]:
    """Apply those of our settings that the user has left at Matplotlib's defaults."""
    import matplotlib

    defaults = matplotlib.rcParamsDefault
    ours = {key: value for key, value in RC.items() if matplotlib.rcParams[key] == defaults[key]}
    with matplotlib.rc_context(ours):
        yield


def new_figure(panels: tuple[int, int], size: tuple[float, float]) -> tuple[Figure, Any]:
    """Make a figure without pyplot or a screen, and return it with its axes."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(size, layout="constrained")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(*panels)


def figure_bytes(figure: Figure, format: str) -> bytes:
    """Render a figure without a date, so that the same figure gives the same file."""
    image = io.BytesIO()
    with styled():
        figure.savefig(image, format=format, metadata=_NO_DATE.get(format))
    return image.getvalue()


@contextmanager
def drawing(
    image: io.BytesIO, format: str, panels: tuple[int, int], size: tuple[float, float]
) -> Iterator[Any]:
    """Yield axes in our style, without pyplot or a screen, and then render them."""
    with styled():
        figure, panel = new_figure(panels, size)
        yield panel
        image.write(figure_bytes(figure, format))


@contextmanager
def figure_file(
    path: str | os.PathLike[str],
    *,
    panels: tuple[int, int] = (1, 1),
    size: tuple[float, float] = (6.4, 4.4),
) -> Iterator[Any]:
    """Write a figure that is drawn inside a `with` block. It needs no screen.

    Parameters
    ----------
    path
        The file, which is written atomically. Its suffix chooses PNG, PDF or SVG.
    panels
        The numbers of rows and of columns of panels.
    size
        The width and height of the figure, in inches.

    Yields
    ------
    Axes
        The axes to draw on, or an array of them for several panels.

    Raises
    ------
    InputError
        If the suffix is not `.png`, `.pdf` or `.svg`.

    Examples
    --------
    >>> with figure_file("line.svg") as ax:
    ...     lines = ax.plot([1, 2, 3])
    >>> Path("line.svg").exists()
    True
    """
    suffix = Path(path).suffix.lower()
    image = io.BytesIO()
    check_choice(f"the suffix of {path}", suffix, (".png", ".pdf", ".svg"))
    with drawing(image, suffix[1:], panels, size) as panel:
        yield panel
    write_bytes(image.getvalue(), path)


def axes(ax: Axes | None) -> Axes:
    """Return `ax`, or the axes of a new pyplot figure if it is None."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def literal(text: object, most: int = 60) -> str:
    """Users' text, safe from Matplotlib's reading of `$…$` and of a leading underscore."""
    text = printable(text)
    if len(text) > most:
        text = text[: most - 1] + "…"
    if text.startswith("_"):
        text = " " + text
    return text.replace("$", r"\$")


def label_points(ax: Axes, points: np.ndarray, labels: Iterable[object]) -> None:
    """Write each label beside its point, where it covers no earlier one; or leave it out.

    Call this last: it lays the figure out to measure the text.
    """
    from matplotlib.patheffects import withStroke

    ax.figure.canvas.figure.draw_without_rendering()
    frame = ax.get_window_extent()
    taken = []
    halo: list[Any] = [withStroke(linewidth=2, foreground="white")]
    for point, label in zip(points, labels, strict=True):
        for dx, dy in _LABEL_OFFSETS:
            text = ax.annotate(
                literal(label, 22),
                tuple(point),
                (dx, dy),
                textcoords="offset points",
                ha="left" if dx > 0 else "right",
                va="bottom" if dy > 0 else "top",
                fontsize=8,
                path_effects=halo,
                in_layout=False,
            )
            box = text.get_window_extent().padded(1)
            is_inside = frame.contains(*box.min) and frame.contains(*box.max)
            if is_inside and not box.count_overlaps(taken):
                taken.append(box)
                break
            text.remove()


def group_names(groups: Groups | None, nodes: pd.Index) -> pd.Series | None:
    """The name of each node's group, in the order of `nodes`. The rarest groups are pooled."""
    if groups is None:
        return None
    given = as_series(groups).astype("str")
    names = aligned(given, nodes, "groups").fillna("unknown")
    # All the given groups are numbered, so that a figure of only some nodes keeps their colours.
    common = given.value_counts().index
    kept = sorted(common[:_MOST_GROUPS])
    names = names.where(names.isin([*kept, "unknown"]), "(others)")
    order = list(dict.fromkeys([*kept, "unknown", "(others)"]))
    return names.astype(pd.CategoricalDtype(order))


def scatter_by_group(
    ax: Axes, points: np.ndarray, groups: pd.Series | None, size: float | None = None
) -> None:
    """Points in a colour and a marker for each of the `group_names`."""
    size = size or float(np.clip(_ALL_DOTS_AREA / max(len(points), 1), 2, 14))
    if groups is None:
        ax.scatter(*points.T, s=size, color=COLOURS[0], alpha=0.7, linewidths=0)
        return
    for number, name in enumerate(groups.cat.categories):
        chosen = points[(groups == name).to_numpy()]
        if not len(chosen):
            continue
        turn, place = divmod(number, len(COLOURS))
        colour = COLOURS[place]
        marker = MARKERS[(place + turn) % len(MARKERS)]
        style = {"s": size, "color": colour, "marker": marker, "alpha": 0.8, "linewidths": 0}
        layer = 2 - len(chosen) / len(points)  # A large group must not hide a small one.
        is_dense = len(points) > MOST_POINTS
        ax.scatter(*chosen.T, label=literal(name, 24), zorder=layer, rasterized=is_dense, **style)
    ax.legend(
        loc="upper left",
        bbox_to_anchor=(1, 1),
        handletextpad=0.1,
        borderaxespad=0.2,
        markerscale=(_LEGEND_MARK_AREA / size) ** 0.5,
    )
