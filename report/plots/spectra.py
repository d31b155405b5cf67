"""Figures of spectra. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from ...core import InputError, Spectrum
from ...core.graphs.labels import find_labels
from ...core.rankings.pagerank import Scores, merits_of
from ...core.rankings.ties import rank_order
from .style import COLOURS, axes, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ALL_DOTS_AREA = 3000  # The dots share this many square points, so more dots are smaller.
_MOST_OPEN_MARKS = 1000  # More marks than this are too small to show their shape.
_OPEN_MARKERS = "+x1234"
_AMPLITUDE_RANGE = 300  # The colours span this ratio, so that rounding noise is not drawn.


def _series(ax: Axes, number: int, name: str, x: np.ndarray, y: np.ndarray) -> None:
    """Dots for the first series, then open marks, which leave an equal value visible."""
    size = float(np.clip(_ALL_DOTS_AREA / len(x), 2, 18))
    colour = COLOURS[number % len(COLOURS)]
    if number == 0 or len(x) > _MOST_OPEN_MARKS:
        ax.scatter(x, y, size, color=colour, linewidths=0, label=literal(name))
    else:
        marker = _OPEN_MARKERS[(number - 1) % len(_OPEN_MARKERS)]
        ax.scatter(
            x, y, 1.6 * size, color=colour, marker=marker, linewidths=0.7, label=literal(name)
        )


def plot_spectrum(
    spectra: Spectrum | Mapping[str, Spectrum | np.ndarray], *, ax: Axes | None = None
) -> Axes:
    """Draw eigenvalues in the unit disc. Values that cannot be trusted are grey.

    Parameters
    ----------
    spectra
        One spectrum, or several by name, as in `{"G": one, "G*": other}`. A named one may be a
        plain array of eigenvalues.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, spectrum
    >>> from googlematrix.report import figure_file
    >>> with figure_file("spectrum.png") as ax:
    ...     ax = plot_spectrum(spectrum(erdos_renyi(20, 60)), ax=ax)
    """
    ax = axes(ax)
    turn = np.linspace(0, 2 * np.pi, 361)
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
    """Draw each eigenvector's participation ratio ξ against the modulus of its eigenvalue.

    Parameters
    ----------
    spectra
        One spectrum, or several by name.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If a spectrum was computed without its vectors.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, spectrum
    >>> from googlematrix.report import figure_file
    >>> with figure_file("participation.png") as ax:
    ...     ax = plot_participation(spectrum(erdos_renyi(20, 60)), ax=ax)
    """
    ax = axes(ax)
    named = spectra if isinstance(spectra, Mapping) else {"G": spectra}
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
    """Draw the amplitudes |ψ| of the leading eigenvectors, stacked upward, against rank.

    Parameters
    ----------
    spectrum
        A spectrum with its vectors.
    ranking
        The ranking, or scores by label, that orders the nodes.
    nodes
        The number of best-ranked nodes to show.
    count
        The number of eigenvectors to show.
    ax
        The axes to draw on. By default, a new figure is made.

    Returns
    -------
    Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the spectrum has no vectors, or the ranking lacks one of its nodes.

    Examples
    --------
    >>> from googlematrix.core import erdos_renyi, pagerank, spectrum
    >>> from googlematrix.report import figure_file
    >>> graph = erdos_renyi(20, 60)
    >>> with figure_file("eigenvectors.png") as ax:
    ...     ax = plot_eigenvectors(spectrum(graph), pagerank(graph), ax=ax)
    """
    from matplotlib.colors import LogNorm
    from matplotlib.ticker import MaxNLocator

    if spectrum.vectors is None:
        raise InputError("this spectrum was computed with vectors=False")
    ax = axes(ax)
    merits = merits_of(ranking)
    scores = merits.to_numpy()[find_labels(merits.index, spectrum.vectors.index)]
    first = rank_order(scores)[:nodes]
    image = np.abs(spectrum.vectors.to_numpy()[first, :count].T)
    faintest = max(image.max(), 1e-9) / _AMPLITUDE_RANGE
    drawn = ax.imshow(
        np.maximum(image, faintest),
        norm=LogNorm(faintest, _AMPLITUDE_RANGE * faintest),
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
