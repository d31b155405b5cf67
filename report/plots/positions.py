"""Positions of Go, drawn on the whole board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core import InputError
from .boards import STONE_SIZE, draw_discs
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # Boards leave out I, which looks like J and 1.
_BLACK, _WHITE = 1, 2
_WOOD = "#F2E3C2"
_LETTER_HEIGHT = 0.48  # In spacings of the lines. Two digits of this height fit on a stone.
_PALEST = 0.25  # The least likely point still has this share of the colour, so that it shows.


def plot_position(
    board: ArrayLike, *, marks: Mapping[Any, Any] | pd.Series | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a position of Go, with text or chances at some of its points.

    Parameters
    ----------
    board
        A square array of 0 for empty, 1 for black and 2 for white, with row 0 at the top.
    marks
        What to write at each point, which is named as `"D4"` or as `(row, column)`. A float is a
        chance: it is written in per cent, on a disc that is deeper for a likelier point. Anything
        else is written as it is.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the board is not such an array, of at most 25 lines, or a mark is not on it.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> board = np.zeros((9, 9), int)
    >>> board[2, 6] = 1
    >>> with figure_file("position.png", size=(4, 4)) as ax:
    ...     ax = plot_position(board, marks={"G7": "1", "C3": 0.44, "C4": 0.2}, ax=ax)
    """
    stones = _checked(board)
    size = len(stones)
    placed = {_point(name, size): mark for name, mark in ({} if marks is None else marks).items()}
    ax = axes(ax)
    _draw_grid(ax, size)
    for stone, colour in ((_BLACK, "black"), (_WHITE, "white")):
        places = [(column, row) for row, column in np.argwhere(stones == stone).tolist()]
        draw_discs(ax, places, STONE_SIZE, colour)
    _draw_marks(ax, stones, placed)
    return ax


def _checked(board: ArrayLike) -> np.ndarray:
    stones = np.asarray(board)
    if stones.ndim != 2 or not 0 < stones.shape[0] == stones.shape[1] <= len(_COLUMNS):
        raise InputError(f"a board is square, with at most 25 lines, not of shape {stones.shape}")
    if not np.isin(stones, (0, _BLACK, _WHITE)).all():
        raise InputError("a board holds only 0 for empty, 1 for black and 2 for white")
    return stones


def _point(name: Any, size: int) -> tuple[int, int]:
    """The row and the column of a point."""
    row = column = -1
    if isinstance(name, tuple) and len(name) == 2:
        row, column = name
    elif isinstance(name, str) and name[1:].isdecimal():
        row = size - int(name[1:])
        column = _COLUMNS.find(name[0].upper())
    if row not in range(size) or column not in range(size):
        raise InputError(f"{name!r} is no point on a board of {size} lines")
    return int(row), int(column)


def _draw_grid(ax: Axes, size: int) -> None:
    lines = np.arange(size)
    style: dict[str, Any] = {"colors": "0.35", "linewidths": 0.5, "zorder": 1}
    ax.hlines(lines, 0, size - 1, **style)
    ax.vlines(lines, 0, size - 1, **style)
    if size >= 9:
        inset = 3 if size >= 13 else 2
        stars = [inset, size - 1 - inset]
        if size >= 15 and size % 2:
            stars.append(size // 2)
        draw_discs(ax, [(x, y) for x in stars for y in stars], 0.14, "0.2")
    ax.set(xlim=(-0.7, size - 0.3), ylim=(size - 0.3, -0.7), aspect="equal", facecolor=_WOOD)
    ax.set_xticks(lines, list(_COLUMNS[:size]))
    ax.set_yticks(lines, [str(size - row) for row in lines])
    ax.tick_params(length=0, labelsize=7)
    ax.spines[:].set_visible(False)


def _draw_marks(ax: Axes, stones: np.ndarray, marks: dict[tuple[int, int], Any]) -> None:
    from matplotlib.colors import to_rgb

    chances = {
        point: mark for point, mark in marks.items() if isinstance(mark, float | np.floating)
    }
    if not all(0 <= chance <= 1 for chance in chances.values()):
        raise InputError("a mark that is a float is a chance, and must be from 0 to 1")
    likeliest = max(chances.values(), default=0) or 1
    for (row, column), mark in marks.items():
        text = literal(mark, 6)
        ink = "white" if stones[row, column] == _BLACK else "black"
        if (row, column) in chances:
            depth = _PALEST + (1 - _PALEST) * mark / likeliest
            tint = 1 - depth * (1 - np.array(to_rgb(COLOURS[5])))
            draw_discs(ax, [(column, row)], STONE_SIZE, tuple(tint), edge=COLOURS[0])
            text = f"{100 * mark:.0f}" if mark >= 0.01 else "<1"
            ink = "black"
        elif not stones[row, column]:
            draw_discs(ax, [(column, row)], STONE_SIZE, COLOURS[4], edge=COLOURS[1])
        _write(ax, text, column, row, ink)


def _write(ax: Axes, text: str, x: int, y: int, ink: str) -> None:
    """Write text as a shape, so that it keeps its size beside the stones in any figure."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    if not text.strip():
        return
    shape = TextPath((0, 0), text, size=_LETTER_HEIGHT)
    box = shape.get_extents()
    scale = min(1, 0.8 * STONE_SIZE / box.width)
    centred = Affine2D().translate(-(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2)
    # The rows count downward, so the letters are turned over to stand upright.
    place = centred.scale(scale, -scale).translate(x, y)
    ax.add_patch(PathPatch(place.transform_path(shape), color=ink, linewidth=0.2, zorder=3))
