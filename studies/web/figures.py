"""The drawings that only the web study has."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core import Graph
from ...report import plot_decay, plot_small_graph
from ...report.plots.style import COLOURS
from .measures import Ranked
from .results import Crawl
from .surfer import ROUNDING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# No two links of the example cross when its pages stand here.
_PLACES = {
    1: (0, 1),
    2: (1, 1),
    3: (0.5, 0),
    4: (2, 1),
    5: (3, 1.4),
    6: (2.8, 0),
    7: (4.3, 1.4),
    8: (4.1, 0),
}
_DAMPED = COLOURS[0]
_UNDAMPED = COLOURS[1]
_GREY = COLOURS[-1]


def _legend_above(ax: Axes, columns: int = 3) -> None:
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns)


def draw_example(graph: Graph, ax: Axes) -> None:
    plot_small_graph(graph, _PLACES, ax=ax)


def draw_changes(damped: np.ndarray, undamped: np.ndarray, alpha: float, ax: Axes) -> None:
    steps = np.arange(max(len(damped), len(undamped)))
    ax.plot(np.maximum(damped, ROUNDING), color=_DAMPED, label=f"α = {alpha:g}")
    ax.plot(np.maximum(undamped, ROUNDING), color=_UNDAMPED, label="α = 1")
    ax.plot(2 * alpha**steps, "--", color=_GREY, label=rf"the bound $2 \times {alpha:g}^t$")
    ax.set(yscale="log", ylim=(ROUNDING, 4), xlabel="step $t$", ylabel=r"$\|p_{t+1} - p_t\|_1$")
    _legend_above(ax)


def draw_scores(scores: dict[str, pd.Series], ax: Axes) -> None:
    """Draw bars side by side for each page."""
    width = 0.8 / len(scores)
    for number, (name, each) in enumerate(scores.items()):
        shift = (number - (len(scores) - 1) / 2) * width
        ax.bar(each.index.to_numpy() + shift, each.to_numpy(), width, label=name)
    ax.set(xlabel="page", ylabel="PageRank $P$")
    _legend_above(ax)


def draw_spectrum(crawl: Crawl, values: np.ndarray, shaded: float, ax: Axes) -> None:
    """Draw eigenvalues of S, and shade the disc of radius `shaded`, where none were sought."""
    from matplotlib.patches import Circle

    ax.add_patch(Circle((0, 0), 1, fill=False, color=_GREY, linewidth=0.8))
    if shaded:
        ax.add_patch(Circle((0, 0), shaded, color="#E6E6E6", label="not computed"))
    ax.plot(np.real(values), np.imag(values), ".", color=_UNDAMPED, label="eigenvalues of $S$")
    limit = Circle((0, 0), crawl.alpha, fill=False, color=_DAMPED, linestyle="--")
    limit.set_label(r"$|\lambda| = \alpha$")
    ax.add_patch(limit)
    ax.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect="equal")
    ax.set(xlabel=r"Re $\lambda$", ylabel=r"Im $\lambda$")
    _legend_above(ax, columns=2)


def draw_moduli(moduli: np.ndarray, alpha: float, ax: Axes) -> None:
    """Draw the falling moduli of the eigenvalues of S and of G, whose first stays at 1."""
    numbers = np.arange(1, len(moduli) + 1)
    damped = np.where(numbers == 1, moduli, alpha * moduli)
    ax.plot(numbers, moduli, ".", color=_UNDAMPED, label="$S$")
    ax.plot(numbers, damped, "x", color=_DAMPED, markersize=4, label=f"$G$ at α = {alpha:g}")
    ax.set(xscale="log", xlabel="number $j$", ylabel=r"$|\lambda_j|$")
    _legend_above(ax)


def draw_limit(limit: pd.DataFrame, ax: Axes) -> None:
    ax.plot(limit["1 − α"], limit["P in the core"], "o-", label="the whole core")
    ax.plot(limit["1 − α"], limit["largest P"], "s-", label="the first page")
    ax.set(xscale="log", yscale="log", xlabel=r"$1 - \alpha$", ylabel="PageRank")
    ax.invert_xaxis()
    _legend_above(ax)


def draw_decay(name: str, found: Ranked, ax: Axes) -> None:
    scores = {"P": found.ranks["pagerank"], "P*": found.ranks["cheirank"]}
    fits = {"P": found.page_fit, "P*": found.chei_fit}
    plot_decay(scores, fits={key: fit for key, fit in fits.items() if fit}, ax=ax)
    ax.set(title=name, xlabel="rank $K$ or $K^*$", ylabel="$P$ or $P^*$")
    curves, labels = ax.get_legend_handles_labels()
    labels[1] = labels[1].replace("β", "β*").replace("K", "K*")
    ax.legend(curves, labels, loc="upper center", bbox_to_anchor=(0.5, -0.22), fontsize=8)
