"""Go plaquettes, drawn as small boards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .style import COLOURS, axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_plaquettes(labels: Sequence[str], *, across: int = 10, ax: Axes | None = None) -> Axes:
    """Node labels of a Go network, in reading order. The mover is black, and plays at the cross.

    A dot marks a stone in atari, and a thick line the edge of the board.
    """
    from matplotlib.collections import EllipseCollection, LineCollection

    ax, reach = axes(ax), labels[0].count("/") // 2 if len(labels) else 1
    pitch, lines, widths = 2 * reach + 1.9, [], []
    marks: dict[str, list[tuple[float, float]]] = {letter: [] for letter in "XOxo*"}
    for number, label in enumerate(labels):
        left, top = pitch * (number % across), -pitch * (number // across)
        cells = {
            (x - len(row) // 2, reach - y): letter
            for y, row in enumerate(label.split("/"))
            for x, letter in enumerate(row)
        }
        for (x, y), letter in cells.items():
            marks.get(letter, []).append((left + x, top + y))
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)) if letter != "~" else ():
                if cells.get((x + dx, y + dy)) != "~":
                    lines.append([(left + x, top + y), (left + x + dx / 2, top + y + dy / 2)])
                    widths.append(
                        1.8
                        if "~" in (cells.get((x + dy, y + dx)), cells.get((x - dy, y - dx)))
                        else 0.5
                    )
    ax.add_collection(LineCollection(lines, colors="0.35", linewidths=widths, zorder=1))
    for letters, size, face in (
        ("Xx", 0.9, "black"),
        ("Oo", 0.9, "white"),
        ("xo", 0.35, COLOURS[4]),
    ):
        if places := [place for letter in letters for place in marks[letter]]:
            style = {"facecolors": face, "edgecolors": "black", "linewidths": 0.6, "zorder": 2}
            ax.add_collection(
                EllipseCollection(
                    size,
                    size,
                    0,
                    units="xy",
                    offsets=places,
                    offset_transform=ax.transData,
                    **style,
                )
            )
    ax.plot(
        *zip(*marks["*"], strict=True),
        "x",
        color=COLOURS[1],
        markersize=7 / reach**0.5,
        markeredgewidth=1.6,
    )
    rows = max(-(-len(labels) // across), 1)
    ax.set(
        xlim=(-pitch / 2, pitch * (across - 0.5)),
        ylim=(-pitch * (rows - 0.5), pitch / 2),
        aspect="equal",
    )
    ax.set_axis_off()
    return ax
