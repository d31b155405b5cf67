"""Heat maps of reduced matrices."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core import ReducedMatrix
from .style import axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICK_LABELS = 60  # More names than this would be too small to read.


def plot_reduced(
    part: pd.DataFrame | ReducedMatrix, *, label: str = "$G_R$", ax: Axes | None = None
) -> Axes:
    """Draw a reduced matrix, row → column. Negative entries are blue.

    Parameters
    ----------
    part
        One part of a reduced matrix, such as `.direct`, or any block of it. Of a whole reduced
        matrix, `.total` is drawn.
    label
        The label of the colour bar.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, reduced_matrix
    >>> from googlematrix.report import figure_file
    >>> with figure_file("reduced.png") as ax:
    ...     ax = plot_reduced(reduced_matrix(erdos_renyi(20, 60), [0, 1, 2]), ax=ax)
    """
    part = part.total if isinstance(part, ReducedMatrix) else part
    ax = axes(ax)
    values = part.to_numpy()
    largest = np.abs(values).max() or 1
    if values.min() < 0:
        colours = {"cmap": "RdBu_r", "vmin": -largest, "vmax": largest}
    else:
        colours = {"cmap": "Reds", "vmin": 0, "vmax": largest}
    ax.figure.colorbar(ax.imshow(values, **colours), ax=ax, label=label, shrink=0.7)
    for axis, labels, rotation in ((ax.xaxis, part.columns, 90), (ax.yaxis, part.index, 0)):
        # Cells are square, so the longer side decides how much room a name has.
        step = math.ceil(max(part.shape) / _MOST_TICK_LABELS)
        size = min(9, 220 * step / max(part.shape))
        names = [literal(name, 20) for name in labels[::step]]
        axis.set_ticks(range(0, len(labels), step), names, rotation=rotation, fontsize=size)
    ax.set(xlabel="to", ylabel="from")
    ax.spines[:].set_visible(True)
    return ax
