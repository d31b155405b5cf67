"""Go plaquettes, drawn as small boards."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .style import COLOURS, axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Point = tuple[float, float]

# Lengths are in spacings of the board's lines, and line widths in points.
_GAP = 1.9  # This lies between the outer points of two neighbouring plaquettes.
STONE_SIZE = 0.9
_ATARI_DOT_SIZE = 0.35
_LINE_WIDTH = 0.5
_EDGE_WIDTH = 1.8
# In a label, X and O are stones, x and o are stones in atari, and * is the move.
_MARKS = "XOxo*"
_OFF_BOARD = "~"


def plot_plaquettes(labels: Sequence[str], *, across: int = 10, ax: Axes | None = None) -> Axes:
    """Draw nodes of a Go network as small boards, in reading order.

    The mover is black, and plays at the cross. A dot marks a stone in atari, and a thick line the
    edge of the board.

    Parameters
    ----------
    labels
        The labels of the nodes.
    across
        The number of plaquettes in a row.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> with figure_file("moves.png") as ax:
    ...     ax = plot_plaquettes([".X./.*O/..."], ax=ax)
    """
    from matplotlib.collections import LineCollection

    ax = axes(ax)
    reach = labels[0].count("/") // 2 if len(labels) else 1
    pitch = 2 * reach + _GAP
    lines = []
    widths = []
    marks: dict[str, list[Point]] = {letter: [] for letter in _MARKS}
    for number, label in enumerate(labels):
        row, column = divmod(number, across)
        cells = _cells(label, reach)
        for (x, y), letter in cells.items():
            point = (pitch * column + x, -pitch * row + y)
            if letter in marks:
                marks[letter].append(point)
            for dx, dy, width in _half_lines(cells, x, y):
                lines.append([point, (point[0] + dx / 2, point[1] + dy / 2)])
                widths.append(width)
    ax.add_collection(LineCollection(lines, colors="0.35", linewidths=widths, zorder=1))
    draw_discs(ax, marks["X"] + marks["x"], STONE_SIZE, "black")
    draw_discs(ax, marks["O"] + marks["o"], STONE_SIZE, "white")
    draw_discs(ax, marks["x"] + marks["o"], _ATARI_DOT_SIZE, COLOURS[4])
    moves = zip(*marks["*"], strict=True)
    ax.plot(*moves, "x", color=COLOURS[1], markersize=7 / reach**0.5, markeredgewidth=1.6)
    rows = max(math.ceil(len(labels) / across), 1)
    ax.set(
        xlim=(-pitch / 2, pitch * (across - 0.5)),
        ylim=(-pitch * (rows - 0.5), pitch / 2),
        aspect="equal",
    )
    ax.set_axis_off()
    return ax


def _cells(label: str, reach: int) -> dict[tuple[int, int], str]:
    """Place each letter of a label, with the move at (0, 0) and y upward."""
    return {
        (x - len(row) // 2, reach - y): letter
        for y, row in enumerate(label.split("/"))
        for x, letter in enumerate(row)
    }


def _half_lines(cells: dict[tuple[int, int], str], x: int, y: int) -> list[tuple[int, int, float]]:
    """List the direction and width of each of the board's lines that leaves a point."""
    if cells[x, y] == _OFF_BOARD:
        return []
    lines = []
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if cells.get((x + dx, y + dy)) != _OFF_BOARD:
            beside = (cells.get((x + dy, y + dx)), cells.get((x - dy, y - dx)))
            lines.append((dx, dy, _EDGE_WIDTH if _OFF_BOARD in beside else _LINE_WIDTH))
    return lines


def draw_discs(
    ax: Axes, places: Sequence[Point], size: float, colour: Any, edge: str = "black"
) -> None:
    """Draw discs whose diameter is `size` spacings of the lines."""
    from matplotlib.collections import EllipseCollection

    if not places:
        return
    style = {"facecolors": colour, "edgecolors": edge, "linewidths": 0.6, "zorder": 2}
    discs = EllipseCollection(
        size, size, 0, units="xy", offsets=places, offset_transform=ax.transData, **style
    )
    ax.add_collection(discs)
