"""Figures of spectra. Each takes `ax` and returns it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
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
_WHOLE_VIEW = 1.08
_VIEW_MARGIN = 1.15
# Zooming gains little above the second modulus, and below the first it shows only rounding.
_LEAST_ZOOMED = 1e-4
_MOST_ZOOMED = 0.75
_LEGEND_DROP = 0.45  # The ticks and the label of an axis take this many inches.


def _series(ax: Axes, number: int, name: str, x: np.ndarray, y: np.ndarray) -> None:
    """Dots for the first series, then open marks, which leave an equal value visible."""
    size = float(np.clip(_ALL_DOTS_AREA / max(len(x), 1), 2, 18))
    colour = COLOURS[number % len(COLOURS)]
    if number == 0 or len(x) > _MOST_OPEN_MARKS:
        ax.scatter(x, y, size, color=colour, linewidths=0, label=literal(name))
    else:
        marker = _OPEN_MARKERS[(number - 1) % len(_OPEN_MARKERS)]
        ax.scatter(
            x, y, 1.6 * size, color=colour, marker=marker, linewidths=0.7, label=literal(name)
        )


def plot_spectrum(
    spectra: Spectrum | Mapping[str, Spectrum | np.ndarray],
    *,
    nodes: int | None = None,
    null: float | None = None,
    zoom: bool | float = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw eigenvalues in the unit disc. Values that cannot be trusted are grey.

    If only the largest values were computed, the disc that holds the others is shaded.

    Parameters
    ----------
    spectra
        One spectrum, or several by name, as in `{"G": one, "G*": other}`. A named one may be a
        plain array of eigenvalues.
    nodes
        The number of nodes, which tells whether a spectrum is whole. One that has its vectors
        knows it already.
    null
        The |λ₂| of a null model, which is drawn as a dashed circle.
    zoom
        Whether to leave λ = 1 out of view if the other values are all small. A number sets the
        radius of the view, so that several panels can share a scale.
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
    from matplotlib.patches import Circle

    ax = axes(ax)
    turn = np.linspace(0, 2 * np.pi, 361)
    ax.plot(np.cos(turn), np.sin(turn), color="0.7", linewidth=0.8, zorder=0)
    named = spectra if isinstance(spectra, Mapping) else {"G": spectra}
    for number, (name, each) in enumerate(named.items()):
        values = _values(each)
        trusted = each.trusted if isinstance(each, Spectrum) else np.ones(len(values), bool)
        label = name if len(named) > 1 else ""
        _series(ax, number, label, np.real(values[trusted]), np.imag(values[trusted]))
        if not trusted.all():
            doubtful = values[~trusted]
            ax.scatter(np.real(doubtful), np.imag(doubtful), 4, color="0.75", linewidths=0)
    # Outside the largest of these discs, every spectrum is complete.
    unknown = max((_uncomputed_radius(each, nodes) for each in named.values()), default=0)
    if unknown:
        ax.add_patch(
            Circle((0, 0), unknown, color="0.9", linewidth=0, zorder=-1, label="not computed")
        )
    if null is not None and np.isfinite(null):
        circle = null * np.cos(turn), null * np.sin(turn)
        ax.plot(*circle, "--", color="black", linewidth=0.8, label=r"null $|\lambda_2|$")

    if isinstance(zoom, bool):
        radius = _telling_radius(named.values(), null) if zoom else _WHOLE_VIEW
    else:
        radius = zoom
    out_of_view = r"  ($\lambda = 1$ is out of view)" if radius < 1 else ""
    ax.set(xlabel=r"Re $\lambda$" + out_of_view, ylabel=r"Im $\lambda$", aspect="equal")
    ax.set(xlim=(-radius, radius), ylim=(-radius, radius))
    ax.locator_params(nbins=4)
    legend_below(ax, columns=2)
    return ax


def _values(spectrum: Spectrum | np.ndarray) -> np.ndarray:
    return spectrum.values if isinstance(spectrum, Spectrum) else np.asarray(spectrum)


def _uncomputed_radius(spectrum: Spectrum | np.ndarray, nodes: int | None) -> float:
    """The modulus below which values are missing, or 0 if none is known to be."""
    if isinstance(spectrum, Spectrum):
        if spectrum.near is not None:
            return 0.0
        if spectrum.vectors is not None:
            nodes = len(spectrum.vectors)
    values = _values(spectrum)
    if nodes is None or len(values) >= nodes:
        return 0.0
    return float(np.abs(values).min(initial=1))


def _telling_radius(spectra: Iterable[Spectrum | np.ndarray], null: float | None) -> float:
    """The radius of a view that holds the null's circle and every value but a single 1."""
    moduli = [0.0 if null is None else null]
    for each in spectra:
        values = _values(each)
        moduli.extend(np.abs(np.delete(values, np.flatnonzero(np.isclose(values, 1))[:1])))
    reach = float(np.nanmax(moduli))
    return _VIEW_MARGIN * reach if _LEAST_ZOOMED < reach < _MOST_ZOOMED else _WHOLE_VIEW


def legend_below(ax: Axes, columns: int) -> None:
    """Put the legend, if anything is labelled, under the label of the horizontal axis."""
    from matplotlib.transforms import ScaledTranslation

    if not ax.get_legend_handles_labels()[0]:
        return
    drop = ScaledTranslation(0, -_LEGEND_DROP, ax.figure.dpi_scale_trans)
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        ncols=columns,
        columnspacing=1,
        handletextpad=0.4,
        markerscale=2,
    )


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
        legend_below(ax, columns=2)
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
