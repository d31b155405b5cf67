"""What all figures share."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.checks import check_choice
from ...core.wording import printable
from ..tables import write_bytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Annotation
    from matplotlib.transforms import Bbox

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
MARKERS = "os^Dv<>P"
MOST_POINTS = 5000  # More points than this would hide each other, so they are binned.
# A label tries these offsets from its point, in points: the four corners, near and then far.
_LABEL_OFFSETS = [
    (x * far, y * far) for far in (1, 2.6) for x, y in ((4, 3), (4, -3), (-4, 3), (-4, -3))
]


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


def label_points(ax: Axes, points: np.ndarray, labels: Iterable[object], required: int = 0) -> None:
    """Write each label beside its point, where it covers no earlier label and the fewest dots.

    A label with no such place is left out, unless it is among the first `required`.
    Call this last: it lays the figure out to measure the text.
    """
    from matplotlib.patheffects import withStroke

    ax.figure.canvas.figure.draw_without_rendering()
    frame = ax.get_window_extent()
    drawn = [np.asarray(each.get_offsets()) for each in ax.collections]
    # The corners of arrows count as dots, so that labels keep off their heads.
    drawn += [np.asarray(arrow.get_path().vertices) for arrow in ax.patches]
    dots = ax.transData.transform(np.vstack([points, *drawn]))
    taken = []
    halo: list[Any] = [withStroke(linewidth=2, foreground="white")]
    for number, (point, label) in enumerate(zip(points, labels, strict=True)):
        text = ax.annotate(
            literal(label, 22),
            tuple(point),
            (0, 0),
            textcoords="offset points",
            fontsize=8,
            path_effects=halo,
            in_layout=False,
        )
        places = []
        for offset in _LABEL_OFFSETS:
            box = _move_label(text, offset)
            is_inside = frame.contains(*box.min) and frame.contains(*box.max)
            clashes = box.count_overlaps(taken) + (not is_inside)
            places.append((clashes, box.count_contains(dots), offset))
        clashes, _, offset = min(places, key=lambda place: place[:2])
        if clashes and number >= required:
            text.remove()
        else:
            taken.append(_move_label(text, offset))


def _move_label(text: Annotation, offset: tuple[float, float]) -> Bbox:
    """Put a label at an offset from its point, and return the box that it then covers."""
    across, up = offset
    text.set_position(offset)
    text.set_horizontalalignment("left" if across > 0 else "right")
    text.set_verticalalignment("bottom" if up > 0 else "top")
    return text.get_window_extent().padded(1)
