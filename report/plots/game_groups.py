"""How well groups of games of Go are told apart, and by which moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from .boards import plot_plaquettes
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEAST_ACROSS = 8  # A few moves are drawn no larger than a full row of them.


def plot_accuracy(accuracy: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw a classifier's held-out accuracy against the number of games, beside its controls.

    Parameters
    ----------
    accuracy
        The table `accuracy` of the result of `go.classify`.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> row = dict(accuracy=0.8, low=0.7, high=0.9, counts_only=0.6, shuffled=0.5, chance=0.5)
    >>> with figure_file("accuracy.png") as ax:
    ...     ax = plot_accuracy(pd.DataFrame(row, index=[1]), ax=ax)
    """
    ax = axes(ax)
    percent = 100 * accuracy
    games = percent.index.to_numpy()
    ax.vlines(games, percent["low"], percent["high"], color=COLOURS[0], linewidth=5, alpha=0.3)
    ax.plot(games, percent["accuracy"], "o-", color=COLOURS[0], label="classifier (95% interval)")
    ax.plot(games, percent["counts_only"], "s-", color=COLOURS[1], label="plaquette counts only")
    ax.plot(games, percent["shuffled"], "^-", color=COLOURS[7], label="groups shuffled")
    ax.axhline(percent["chance"].iloc[0], color="black", linestyle=":", label="chance")
    ax.set(xscale="log", ylim=(0, 103), xlabel="games judged together", ylabel="named rightly (%)")
    ax.set_xticks(games, [str(count) for count in games])
    ax.minorticks_off()
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    return ax


def plot_telling_moves(moves: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw a row of plaquettes for each group: those that it plays more than the others do.

    Under each stands how often it is played in 1,000 moves, by the group and by the others. The
    figures are grey and in brackets if shuffled groups gave as clear a difference.

    Parameters
    ----------
    moves
        The table `telling_moves` of the result of `go.classify`.
    ax
        The axes to draw on, best 1.3 inches high for each group. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.report import figure_file
    >>> row = dict(group="Ann", plaquette=".X./.*O/...", per_1000=9, others_per_1000=4)
    >>> with figure_file("moves.png", size=(6.4, 1.3)) as ax:
    ...     ax = plot_telling_moves(pd.DataFrame([row | dict(z=6, shuffled_z=3)]), ax=ax)
    """
    ax = axes(ax)
    ax.set_axis_off()
    groups = moves.groupby("group", sort=False)
    height = 1 / max(len(groups), 1)
    for number, (name, rows) in enumerate(groups, 1):
        strip = ax.inset_axes((0, 1 - (number - 0.17) * height, 1, 0.66 * height))
        across = max(len(rows), _LEAST_ACROSS)
        plot_plaquettes(rows["plaquette"].tolist(), across=across, ax=strip)
        strip.set_title(f"{literal(name, 30)} : others, in 1,000 moves", loc="left", pad=2)
        for place, row in enumerate(rows.to_dict("records")):
            text = f"{_rate(row['per_1000'])} : {_rate(row['others_per_1000'])}"
            is_clear = row["z"] > row["shuffled_z"]
            strip.annotate(
                text if is_clear else f"({text})",
                ((place + 0.5) / across, 0),
                xycoords="axes fraction",
                ha="center",
                va="top",
                fontsize=7,
                color="black" if is_clear else "0.45",
            )
    return ax


def _rate(rate: float) -> str:
    return f"{rate:.1f}" if rate >= 1 else f"{rate:.2f}"
