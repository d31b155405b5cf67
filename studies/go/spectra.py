"""The spectra of the Go networks, and the moves on which their eigenvectors sit."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum, spectrum
from .cloud import cloud_edge
from .rankings import TOP, Networks

# The eigenvectors that the talk draws, counted from 1.
TALK_VECTORS = (7, 11, 18, 21)
# Communities are sought in these.
EXAMINED_VECTORS = (2, 3, 4, *TALK_VECTORS)
LARGE_MODULUS = 0.5
EIGENVALUES = 200
# Only network III can have more played classes than this. There, later eigenvalues are costly.
_MOST_NODES_OF_A_SMALL_NETWORK = 3000
_EIGENVALUES_OF_A_LARGE_NETWORK = 100
MATRICES = ("G", "G*")
_MOST_PRODUCTS = 20_000


@dataclass(frozen=True, eq=False)
class Spectra:
    """The main network's eigenvalues by matrix, and its leading moves by matrix and eigenvector.

    `columns` gives the column of G's vectors for each examined eigenvector. A large random network
    has `bounds` on |λ₂| in place of values, and mixtures stand in for its eigenvectors.
    """

    values: dict[str, np.ndarray]
    carriers: dict[tuple[str, int], pd.Index]
    columns: dict[int, int]
    bounds: dict[str, float] = field(default_factory=dict)

    def moduli(self, matrix: str) -> np.ndarray:
        """The falling moduli of the eigenvalues, from the second."""
        return np.abs(self.values[matrix][1:])

    def second(self, matrix: str) -> float:
        """|λ₂|, or an upper bound on it. If it did not converge, that bound is 1."""
        moduli = self.moduli(matrix)
        return float(moduli[0]) if len(moduli) else self.bounds.get(matrix, 1.0)


def played_part(graph: Graph) -> Graph:
    """The network without the classes that were never played.

    They would link to every node, and so give an eigenvalue near their share of the nodes,
    whatever the other links are.
    """
    return graph.subgraph(graph.labels[graph.attributes["frequency"] > 0])


def _directed(graph: Graph, matrix: str) -> Graph:
    return graph if matrix == "G" else graph.reversed()


def _leading(graph: Graph, matrix: str, count: int, *, vectors: bool) -> Spectrum:
    directed = _directed(graph, matrix)
    return spectrum(directed, count, vectors=vectors, max_products=_MOST_PRODUCTS, partial=True)


def _columns(found: Spectrum) -> dict[int, int]:
    return {number: number - 1 for number in EXAMINED_VECTORS if number <= len(found.values)}


def _carriers(
    found: Spectrum, matrix: str, columns: dict[int, int]
) -> dict[tuple[str, int], pd.Index]:
    return {
        (matrix, number): found.carriers(columns[number], TOP).index
        for number in TALK_VECTORS
        if number in columns
    }


def _solved(graph: Graph, count: int) -> tuple[Spectra, Spectrum]:
    backward = _leading(graph, "G*", count, vectors=True)
    backward_values = backward.values
    carriers = _carriers(backward, "G*", _columns(backward))
    del backward  # Eigenvectors are large, so only one set is held at a time.
    forward = _leading(graph, "G", count, vectors=True)
    values = {"G": forward.values, "G*": backward_values}
    columns = _columns(forward)
    return Spectra(values, carriers | _carriers(forward, "G", columns), columns), forward


def _bounded(graph: Graph, rng: np.random.Generator) -> tuple[Spectra, Spectrum]:
    columns = {number: column for column, number in enumerate(EXAMINED_VECTORS)}
    edges = {matrix: cloud_edge(_directed(graph, matrix), rng) for matrix in MATRICES}
    carriers = {}
    for matrix, edge in edges.items():
        carriers |= _carriers(edge.mixtures, matrix, columns)
    values = {matrix: np.ones(1, complex) for matrix in MATRICES}
    bounds = {matrix: edge.bound for matrix, edge in edges.items()}
    return Spectra(values, carriers, columns, bounds), edges["G"].mixtures


def find_spectra(networks: Networks) -> tuple[Spectra, Spectrum]:
    """Find the main network's leading eigenvalues. Also return G's whole result, with vectors."""
    graph = played_part(networks.graphs[networks.main])
    is_large = graph.node_count > _MOST_NODES_OF_A_SMALL_NETWORK
    return _solved(graph, _EIGENVALUES_OF_A_LARGE_NETWORK if is_large else EIGENVALUES)


def chance_spectra(networks: Networks, rng: np.random.Generator) -> tuple[Spectra, Spectrum]:
    """What a random copy needs: the first few eigenvectors or, if it is large, bounds."""
    graph = played_part(networks.graphs[networks.main])
    if graph.node_count > _MOST_NODES_OF_A_SMALL_NETWORK:
        return _bounded(graph, rng)
    return _solved(graph, max(TALK_VECTORS))


def smaller_spectra(networks: Networks) -> dict[str, dict[str, np.ndarray]]:
    """The leading eigenvalues of the networks below the main one, by network and matrix."""
    names = [name for name in networks.trusted if name != networks.main]
    graphs = {name: played_part(networks.graphs[name]) for name in names}
    return {
        name: {
            matrix: _leading(graph, matrix, EIGENVALUES, vectors=False).values
            for matrix in MATRICES
        }
        for name, graph in graphs.items()
    }
