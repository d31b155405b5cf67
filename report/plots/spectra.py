"""Figures of spectra and reduced matrices. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core import InputError, ReducedMatrix, Spectrum
from ...core.graphs.labels import find_labels
from ...core.rankings.pagerank import Scores, merits_of
from ...core.rankings.ties import rank_order
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICK_LABELS = 60


def _series(ax: Axes, number: int, name: str, x: np.ndarray, y: np.ndarray) -> None:
    """Dots for the first series, then open marks, which leave an equal value visible."""
    size, colour = float(np.clip(3000 / len(x), 2, 18)), COLOURS[number % len(COLOURS)]
    if number == 0 or len(x) > 1000:
        ax.scatter(x, y, size, color=colour, linewidths=0, label=literal(name))
    else:
        marker = "+x1234"[(number - 1) % 6]
        ax.scatter(
            x, y, 1.6 * size, color=colour, marker=marker, linewidths=0.7, label=literal(name)
        )


def plot_spectrum(
    spectra: Spectrum | Mapping[str, Spectrum | np.ndarray], *, ax: Axes | None = None
) -> Axes:
    """Eigenvalues in the unit disc, as in `plot_spectrum({"G": one, "G*": other})`.

    Values that cannot be trusted are grey.
    """
    ax, turn = axes(ax), np.linspace(0, 2 * np.pi, 361)
    ax.plot(np.cos(turn), np.sin(turn), color="0.7", linewidth=0.8, zorder=0)
    named = spectra if isinstance(spectra, Mapping) else {"G": spectra}
    for number, (name, each) in enumerate(named.items()):
        values = each.values if isinstance(each, Spectrum) else np.asarray(each)
        trusted = each.trusted if isinstance(each, Spectrum) else np.ones(len(values), bool)
        _series(ax, number, name, np.real(values[trusted]), np.imag(values[trusted]))
        if not trusted.all():
            doubtful = values[~trusted]
            ax.scatter(np.real(doubtful), np.imag(doubtful), 4, color="0.75", linewidths=0)
    ax.set(xlabel=r"Re $\lambda$", ylabel=r"Im $\lambda$", aspect="equal")
    ax.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    if len(named) > 1:
        ax.legend(loc="upper left", handletextpad=0, borderaxespad=0, borderpad=0, markerscale=1.5)
    return ax


def plot_participation(
    spectra: Spectrum | Mapping[str, Spectrum], *, ax: Axes | None = None
) -> Axes:
    """Each eigenvector's participation ratio against the modulus of its eigenvalue."""
    ax, named = axes(ax), spectra if isinstance(spectra, Mapping) else {"G": spectra}
    for number, (name, each) in enumerate(named.items()):
        if each.participation is None:
            raise InputError("this spectrum was computed with vectors=False")
        _series(ax, number, name, np.abs(each.values), each.participation)
    ax.set(
        xlabel=r"$|\lambda|$", ylabel=r"participation ratio $\xi$", yscale="log", xlim=(-0.03, 1.03)
    )
    if len(named) > 1:
        ax.legend(frameon=True)
    return ax


def plot_eigenvectors(
    spectrum: Spectrum,
    ranking: Scores,
    *,
    nodes: int = 300,
    count: int = 300,
    ax: Axes | None = None,
) -> Axes:
    """|ψ| of the first `count` eigenvectors, stacked upward, on the first `nodes` of `ranking`."""
    from matplotlib.colors import LogNorm
    from matplotlib.ticker import MaxNLocator

    if spectrum.vectors is None:
        raise InputError("this spectrum was computed with vectors=False")
    ax = axes(ax)
    merits = merits_of(ranking)
    scores = merits.to_numpy()[find_labels(merits.index, spectrum.vectors.index)]
    first = rank_order(scores)[:nodes]
    image = np.abs(spectrum.vectors.to_numpy()[first, :count].T)
    faintest = max(image.max(), 1e-9) / 300
    drawn = ax.imshow(
        np.maximum(image, faintest),
        norm=LogNorm(faintest, 300 * faintest),
        origin="lower",
        aspect="auto",
        interpolation="none",
        extent=(0.5, image.shape[1] + 0.5, 0.5, image.shape[0] + 0.5),
    )
    ax.figure.colorbar(drawn, ax=ax, label=r"$|\psi_i(K)|$", extend="min")
    ax.set(xlabel="rank $K$", ylabel="eigenvector $i$")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
    return ax


def plot_reduced(
    part: pd.DataFrame | ReducedMatrix, *, label: str = "$G_R$", ax: Axes | None = None
) -> Axes:
    """One part of a reduced matrix, such as `.total`, or any block of it, row → column."""
    part = part.total if isinstance(part, ReducedMatrix) else part
    ax, values = axes(ax), part.to_numpy()
    largest, signed = np.abs(values).max() or 1, values.min() < 0
    colours = {"cmap": "RdBu_r" if signed else "Reds", "vmin": -largest * signed, "vmax": largest}
    ax.figure.colorbar(ax.imshow(values, **colours), ax=ax, label=label, shrink=0.7)
    for axis, labels, rotation in ((ax.xaxis, part.columns, 90), (ax.yaxis, part.index, 0)):
        # Cells are square, so the longer side decides how much room a name has.
        step = -(-max(part.shape) // _MOST_TICK_LABELS)
        size = min(9, 220 * step / max(part.shape))
        names = [literal(name, 20) for name in labels[::step]]
        axis.set_ticks(range(0, len(labels), step), names, rotation=rotation, fontsize=size)
    ax.set(xlabel="to", ylabel="from")
    ax.spines[:].set_visible(True)
    return ax
