"""The talk's analysis, made on the networks of the games and again on random ones."""

from dataclasses import dataclass

import numpy as np

from ...core import Graph, Spectrum, paired
from .communities import Grouped, group_moves
from .rankings import Networks, TopMoves, rank_networks, top_moves
from .spectra import Spectra, chance_spectra, find_spectra

# The random networks together may hold about this many moves.
_MOVES_IN_ALL_DRAWS = 2_000_000
# With fewer, the prediction interval would be too wide to be of use.
_LEAST_DRAWS = 3
_MOST_DRAWS = 8


@dataclass(frozen=True, eq=False)
class Analysis:
    """What the talk's method finds in one set of networks."""

    networks: Networks
    top: TopMoves
    spectra: Spectra
    grouped: Grouped


def _analysis(
    networks: Networks, spectra: Spectra, found: Spectrum, threshold: float | None
) -> Analysis:
    grouped = group_moves(networks, found, spectra.columns, threshold)
    return Analysis(networks, top_moves(networks), spectra, grouped)


def analyse(
    graphs: dict[str, Graph], main: str, threshold: float | None
) -> tuple[Analysis, Spectrum]:
    """Apply the method. The main network's eigenvectors come apart, as they are large."""
    networks = rank_networks(graphs, main)
    spectra, found = find_spectra(networks)
    return _analysis(networks, spectra, found, threshold), found


def analyse_paired(
    networks: Networks, threshold: float | None, rng: np.random.Generator
) -> list[Analysis]:
    """Apply the same method to copies of the trusted networks with their links paired at random."""
    moves = int(networks.graphs[networks.main].attributes["frequency"].sum())
    draws = min(max(_MOVES_IN_ALL_DRAWS // moves, _LEAST_DRAWS), _MOST_DRAWS)
    controls = []
    for _ in range(draws):
        graphs = {name: paired(networks.graphs[name], seed=rng) for name in networks.trusted}
        copy = rank_networks(graphs, networks.main)
        spectra, found = chance_spectra(copy, rng)
        controls.append(_analysis(copy, spectra, found, threshold))
    return controls
