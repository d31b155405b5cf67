"""The spectra and the rewired networks that a study can afford, for any network."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np

from ...core import (
    Graph,
    InputError,
    NullTest,
    Spectrum,
    cheirank,
    correlator,
    pagerank,
    spectrum,
    structure,
)
from .chance import chance_limits
from .rank_measures import rewired_networks

# Up to this size, a dense solver finds the whole spectrum quickly.
MOST_NODES_FOR_ALL_VALUES = 1200
# About half a minute of products, counted in links. A node costs as much as 30 links.
_PRODUCT_WORK = 1.5e11
_PRODUCT_NODE_COST = 30
_LEAST_PRODUCTS = 1500
_MOST_PRODUCTS = 50_000
# The work allowed for all samples together is counted in links. A node costs as much as 20 links.
_REWIRING_WORK = 10**6
_REWIRING_NODE_COST = 20
_LEAST_SAMPLES = 5
_MOST_SAMPLES = 100
_MOST_SPECTRUM_SAMPLES = 12  # The null's |λ₂| varies little, so a dozen samples bound it.
_MOST_GAP_SAMPLES = 49  # A gap costs many times as much as κ, and these allow p = 0.04.
_NULL_TOLERANCE = 1e-5
# A pattern that turns by less than this angle in a step keeps its sign for four steps or more.
_ABOUT_POSITIVE = np.pi / 8


def _budget(graph: Graph) -> int:
    """The products that take about half a minute."""
    affordable = _PRODUCT_WORK / (graph.link_count + _PRODUCT_NODE_COST * graph.node_count)
    return int(max(_LEAST_PRODUCTS, min(_MOST_PRODUCTS, affordable)))


def affordable_spectrum(graph: Graph, count: int, *, core_only: bool = False) -> Spectrum:
    """All eigenpairs of a small graph; of a large one, those of the first `count` that converge."""
    wanted = None if graph.node_count <= MOST_NODES_FOR_ALL_VALUES else count
    products = min(4 * _budget(graph), _MOST_PRODUCTS)
    return spectrum(graph, wanted, max_products=products, partial=True, core_only=core_only)


def affordable_gap(graph: Graph) -> float:
    """The gap at α = 1, or NaN if the second eigenvalue does not converge in time."""
    return spectrum(
        graph, 2, vectors=False, tol=1e-6, max_products=_budget(graph), partial=True
    ).gap


def telling_spectrum(graph: Graph, count: int) -> tuple[Spectrum, bool]:
    """`affordable_spectrum`, and whether it is the core's, as when closed classes would fill it."""
    parts = structure(graph, gap=False)
    # A closed class of period p puts p eigenvalues on the unit circle.
    is_crowded = parts.periods.sum() > max(count / 4, 1)
    if graph.node_count > MOST_NODES_FOR_ALL_VALUES and is_crowded and len(parts.core):
        core = affordable_spectrum(graph, count, core_only=True)
        if len(core.values):
            return core, True
    return affordable_spectrum(graph, count), False


@dataclass(frozen=True, eq=False)
class ControlledSpectrum:
    """A `telling_spectrum`, beside the |λ₂| of rewired networks."""

    found: Spectrum
    is_core: bool
    null_moduli: np.ndarray

    @property
    def limit(self) -> float:
        """The largest |λ₂| that rewired networks explain. With too few of them, it is 1."""
        return min(chance_limits(self.null_moduli)[1], 1.0)

    @property
    def circle(self) -> float | None:
        """The `limit` to draw, or None if nothing was tested."""
        return self.limit if len(self.null_moduli) > 1 else None

    @property
    def beyond(self) -> np.ndarray:
        """The places of the eigenvalues, after the first, that lie beyond the `limit`."""
        moduli = np.minimum(abs(self.found.values), 1)
        return 1 + np.flatnonzero(moduli[1:] > self.limit)

    @property
    def marks_a_group(self) -> bool:
        """Whether an eigenvalue `beyond` the limit is about positive, so that its nodes hold on."""
        return bool((abs(np.angle(self.found.values[self.beyond])) < _ABOUT_POSITIVE).any())


def null_moduli(graph: Graph, samples: int, seed: int, *, core_only: bool = False) -> np.ndarray:
    """|λ₂| of each rewired network, until one does not converge in time."""
    moduli = []
    for network in rewired_networks(graph, min(samples, _MOST_SPECTRUM_SAMPLES), seed):
        gap = spectrum(
            network,
            2,
            vectors=False,
            tol=_NULL_TOLERANCE,
            max_products=_budget(graph),
            partial=True,
            core_only=core_only,
        ).gap
        if np.isnan(gap):
            break
        moduli.append(1 - gap)
    return np.array(moduli)


def controlled_spectrum(graph: Graph, count: int, samples: int, seed: int) -> ControlledSpectrum:
    found, is_core = telling_spectrum(graph, count)
    return ControlledSpectrum(found, is_core, null_moduli(graph, samples, seed, core_only=is_core))


def find_spectra(
    graph: Graph, count: int, samples: int, seed: int
) -> dict[str, ControlledSpectrum]:
    """The spectra of S and S*. Each has its own null, in which weights stay with their sources."""
    return {
        "S": controlled_spectrum(graph, count, samples, seed),
        "S*": controlled_spectrum(graph.reversed(), count, samples, seed),
    }


def null_samples(graph: Graph) -> int:
    """How many rewired networks a study can afford at this size."""
    affordable = _REWIRING_WORK // (graph.link_count + _REWIRING_NODE_COST * graph.node_count)
    return min(max(affordable, _LEAST_SAMPLES), _MOST_SAMPLES)


def _kappa(graph: Graph, alpha: float) -> float:
    try:
        return correlator(pagerank(graph, alpha=alpha), cheirank(graph, alpha=alpha))
    except InputError:  # At α = 1, rewiring can make several closed classes.
        return np.nan


def null_tests(graph: Graph, alpha: float, samples: int, seed: int) -> dict[str, NullTest]:
    """Test κ and the gap on the same samples. One that fails on any sample is left out."""
    statistics = {"κ": partial(_kappa, alpha=alpha), "the gap": affordable_gap}
    values: dict[str, list[float]] = {name: [] for name in statistics}
    for network in chain([graph], rewired_networks(graph, samples, seed)):
        for name, found in list(values.items()):
            if name == "the gap" and len(found) > _MOST_GAP_SAMPLES:
                continue
            found.append(statistics[name](network))
            if np.isnan(found[-1]):
                del values[name]
        if not values:
            break
    return {name: NullTest(found[0], np.array(found[1:])) for name, found in values.items()}
