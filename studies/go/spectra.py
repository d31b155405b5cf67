"""The spectra of the Go networks, and the moves on which their eigenvectors sit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum, spectrum
from ...report import Report, plot_eigenvectors, plot_plaquettes, plot_spectrum
from .rankings import TOP, Networks

# The eigenvectors that the talk draws, counted from 1.
TALK_VECTORS = (7, 11, 18, 21)
LARGE_MODULUS = 0.5
_EIGENVALUES = 200
# With too few games, network III is mostly noise, and is not worth a long search.
_EIGENVALUES_OF_NOISE = 40
_MOST_PRODUCTS = 20_000


@dataclass(frozen=True, eq=False)
class Spectra:
    """The eigenvalues by network and matrix (G or G*), and more of the main network.

    `main` is its spectrum of G. `carriers` has its leading moves by matrix and eigenvector.
    """

    values: dict[tuple[str, str], np.ndarray]
    main: Spectrum
    carriers: dict[tuple[str, int], pd.Index]

    @property
    def large_count(self) -> int:
        """How many eigenvalues of the main network, besides 1, have a large modulus."""
        return int((np.abs(self.main.values[1:]) > LARGE_MODULUS).sum())


def _leading(graph: Graph, count: int, *, vectors: bool) -> Spectrum:
    return spectrum(graph, count, vectors=vectors, max_products=_MOST_PRODUCTS, partial=True)


def _carriers(found: Spectrum, matrix: str) -> dict[tuple[str, int], pd.Index]:
    return {
        (matrix, number): found.carriers(number - 1, TOP).index
        for number in TALK_VECTORS
        if number <= len(found.values)
    }


def find_spectra(networks: Networks) -> Spectra:
    """Find the leading eigenvalues of G and G* in each network."""
    values = {}
    for name, graph in networks.graphs.items():
        if name != networks.main:
            count = _EIGENVALUES_OF_NOISE if name == "III" else _EIGENVALUES
            values[name, "G*"] = _leading(graph.reversed(), count, vectors=False).values
            values[name, "G"] = _leading(graph, count, vectors=False).values

    graph = networks.graphs[networks.main]
    backward = _leading(graph.reversed(), _EIGENVALUES, vectors=True)
    values[networks.main, "G*"] = backward.values
    carriers = _carriers(backward, "G*")
    del backward  # Eigenvectors are large, so only one set is held at a time.
    forward = _leading(graph, _EIGENVALUES, vectors=True)
    values[networks.main, "G"] = forward.values
    return Spectra(values, forward, carriers | _carriers(forward, "G"))


def spectra_section(report: Report, networks: Networks, spectra: Spectra) -> None:
    """Draw the eigenvalues, and the moves of the talk's eigenvectors."""
    main = networks.main
    report.section(
        "Spectra",
        f"In network {main}, |λ₂| is {1 - spectra.main.gap:.3f}, and {spectra.large_count}"
        f" eigenvalues besides 1 are larger than {LARGE_MODULUS}.",
    )
    caption = "The leading eigenvalues at α = 1."
    with report.panels("spectra", caption, len(networks.graphs)) as panels:
        for ax, name in zip(panels, networks.graphs, strict=True):
            values = {matrix: spectra.values[name, matrix] for matrix in ("G", "G*")}
            plot_spectrum(values, ax=ax).set_title(f"{name}: the first {len(values['G'])}")
    caption = f"The eigenvectors of network {main}, in PageRank order."
    with report.figure("eigenvectors", caption, size=(7, 4.2)) as ax:
        plot_eigenvectors(spectra.main, networks.ranks[main]["pagerank"], ax=ax)
    caption = f"The eigenvalues of G in network {main}."
    report.table("eigenvalues", spectra.main.table(), caption, rows=5)
    if not spectra.carriers:
        return
    shown = sorted((number, matrix) for matrix, number in spectra.carriers)
    caption = f"The {TOP} moves on which each of the talk's four eigenvectors is largest."
    with report.panels(
        "eigenvector-moves", caption, len(shown), across=2, size=(4.8, 1.75)
    ) as panels:
        for ax, (number, matrix) in zip(panels, shown, strict=True):
            plot_plaquettes(list(spectra.carriers[matrix, number]), ax=ax)
            ax.set_title(f"eigenvector {number} of {matrix}")
