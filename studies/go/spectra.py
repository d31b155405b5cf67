"""The spectra of the Go networks, and the moves on which their eigenvectors sit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum, spectrum
from .rankings import TOP, Networks

# The eigenvectors that the talk draws, counted from 1.
TALK_VECTORS = (7, 11, 18, 21)
LARGE_MODULUS = 0.5
EIGENVALUES = 200
MATRICES = ("G", "G*")
_MOST_PRODUCTS = 20_000


@dataclass(frozen=True, eq=False)
class Spectra:
    """The main network's eigenvalues by matrix, and its leading moves by matrix and eigenvector."""

    values: dict[str, np.ndarray]
    carriers: dict[tuple[str, int], pd.Index]

    def moduli(self, matrix: str) -> np.ndarray:
        """The falling moduli of the eigenvalues, from the second."""
        return np.abs(self.values[matrix][1:])

    def second(self, matrix: str) -> float:
        """|λ₂|. One that did not converge counts as 1, so that nothing can be found above it."""
        moduli = self.moduli(matrix)
        return float(moduli[0]) if len(moduli) else 1.0


def _leading(graph: Graph, matrix: str, count: int, *, vectors: bool) -> Spectrum:
    directed = graph if matrix == "G" else graph.reversed()
    return spectrum(directed, count, vectors=vectors, max_products=_MOST_PRODUCTS, partial=True)


def _carriers(found: Spectrum, matrix: str) -> dict[tuple[str, int], pd.Index]:
    return {
        (matrix, number): found.carriers(number - 1, TOP).index
        for number in TALK_VECTORS
        if number <= len(found.values)
    }


def find_spectra(networks: Networks, count: int) -> tuple[Spectra, Spectrum]:
    """Find the main network's leading eigenvalues. Also return G's whole result, with vectors."""
    graph = networks.graphs[networks.main]
    backward = _leading(graph, "G*", count, vectors=True)
    backward_values = backward.values
    carriers = _carriers(backward, "G*")
    del backward  # Eigenvectors are large, so only one set is held at a time.
    forward = _leading(graph, "G", count, vectors=True)
    values = {"G": forward.values, "G*": backward_values}
    return Spectra(values, carriers | _carriers(forward, "G")), forward


def smaller_spectra(networks: Networks) -> dict[str, dict[str, np.ndarray]]:
    """The leading eigenvalues of the networks below the main one, by network and matrix."""
    return {
        name: {
            matrix: _leading(networks.graphs[name], matrix, EIGENVALUES, vectors=False).values
            for matrix in MATRICES
        }
        for name in networks.trusted
        if name != networks.main
    }
