"""Heat maps of reduced matrices."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from ...core import ReducedMatrix
from ...core.checks import check_choice
from ...core.rankings.reduced_result import name_of_part
from .style import axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SYMBOLS = {
    "total": "$G_R$",
    "direct": "$G_{rr}$",
    "projector": "$G_{pr}$",
    "indirect": "$G_{qr}$",
    "direct+indirect": "$G_{rr} + G_{qr}$",
}
_MOST_TICK_LABELS = 60  # More names than this would be too small to read.
_LOG_RANGE = 1e4  # The colours span at most this ratio, so that rounding noise is not drawn.
_MASKED_COLOUR = "0.6"


def plot_reduced(
    matrix: pd.DataFrame | ReducedMatrix,
    part: str = "total",
    *,
    scale: Literal["log", "linear"] = "log",
    diagonal: bool = False,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a reduced matrix, row → column. Negative entries are blue.

    Parameters
    ----------
    matrix
        A reduced matrix; or one of its parts, such as `.direct`, or any block of one.
    part
        Which part of a whole reduced matrix to draw. See `ReducedMatrix.part`.
    scale
        The scale of the colours. With negative entries, `"log"` is logarithmic for both signs, and
        linear near 0.
    diagonal
        Whether to draw each node's entry for itself, which often outshines the rest. By default
        it is grey.
    label
        The label of the colour bar. By default it is the part's symbol, or "entry" for a table
        that you have cut or computed.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If there is no such part or scale.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, reduced_matrix
    >>> from googlematrix.report import figure_file
    >>> with figure_file("reduced.png") as ax:
    ...     ax = plot_reduced(reduced_matrix(erdos_renyi(20, 60), [0, 1, 2]), "indirect", ax=ax)
    """
    check_choice("scale", scale, ("log", "linear"))
    table = matrix.part(part) if isinstance(matrix, ReducedMatrix) else matrix
    if label is None:
        label = _SYMBOLS.get(name_of_part(table) or "", "entry")
    values = np.ma.masked_invalid(table.to_numpy(float))
    if not diagonal:
        values[np.equal.outer(table.index.to_numpy(object), table.columns.to_numpy(object))] = (
            np.ma.masked
        )
    ax = axes(ax)
    _draw_cells(ax, values, scale, label)
    for axis, labels, rotation in ((ax.xaxis, table.columns, 90), (ax.yaxis, table.index, 0)):
        # Cells are square, so the longer side decides how much room a name has.
        step = math.ceil(max(table.shape) / _MOST_TICK_LABELS)
        size = min(9, 220 * step / max(table.shape))
        names = [literal(name, 20) for name in labels[::step]]
        axis.set_ticks(range(0, len(labels), step), names, rotation=rotation, fontsize=size)
    ax.set(xlabel="to", ylabel="from")
    ax.spines[:].set_visible(True)
    return ax


def _draw_cells(ax: Axes, values: np.ma.MaskedArray, scale: str, label: str) -> None:
    from matplotlib import colormaps

    shown = values.compressed()
    largest = np.abs(shown).max(initial=0)
    is_signed = shown.min(initial=0) < -largest / _LOG_RANGE
    norm = _norm(shown, largest, scale, is_signed)
    extend = "neither"
    if scale == "log" and not is_signed and shown.min(initial=largest) < norm.vmin:
        # A logarithm would mask the zeros, and they would look like the diagonal.
        values = np.ma.maximum(values, norm.vmin)
        extend = "min"
    colours = colormaps["RdBu_r" if is_signed else "Reds"].with_extremes(bad=_MASKED_COLOUR)
    image = ax.imshow(values, cmap=colours, norm=norm, interpolation="none")
    ax.figure.colorbar(image, ax=ax, label=label, shrink=0.7, extend=extend)


def _norm(shown: np.ndarray, largest: float, scale: str, is_signed: bool) -> Any:
    """The rule that turns entries into colours."""
    from matplotlib.colors import LogNorm, Normalize, SymLogNorm

    if scale == "linear" or largest == 0:
        return Normalize(-largest if is_signed else 0, largest or 1)
    if is_signed:
        # The scale turns logarithmic near the typical entry, so that the large ones stand out.
        typical = np.clip(np.median(np.abs(shown)), largest / _LOG_RANGE, largest / 10)
        linear_below = 10.0 ** round(math.log10(typical))
        return SymLogNorm(linear_below, vmin=-largest, vmax=largest)
    # At least one power of ten is spanned, so that equal entries have a scale too.
    return LogNorm(np.clip(shown.min(), largest / _LOG_RANGE, largest / 10), largest)
