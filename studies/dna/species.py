"""What the DNA study computes of each species."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...builders.dna.network import Genome, read_genome
from ...builders.preparation import Preparation
from ...core import Graph, InputError, PowerLaw, Ranking, Spectrum, pagerank, spectrum
from ...data import Dataset
from ...data.loading import files_of, shared_options
from ..sections.annotations import coloured
from ..sections.rankings import half_decay
from .controls import Controls, controls_of
from .inputs import is_stream

# Words are also counted in this many groups of blocks, which are resampled to measure noise.
_GROUPS = 200
# Eigenvalues that stand clear of the rest converge within so many products each. The slow ones
# crowd on a circle of sampling noise, and only λ₂ is worth a longer search.
_PRODUCTS_PER_VALUE = 10
_USUAL_COUNT = 60
_MOST_PRODUCTS = 12_000


@dataclass(frozen=True, eq=False)
class Species:
    """One input's network of words, with its PageRank, spectrum, power law and controls."""

    genome: Genome
    ranking: Ranking
    spectrum: Spectrum
    decay: PowerLaw | None
    controls: Controls
    # The network with the user's attributes, which are shown and take no part in the analysis.
    described: Graph
    # Whether the ranking is of both strands, although one was read.
    is_folded: bool = False

    def annotated(self, preparation: Preparation, colour_by: str | None) -> "Species":
        """The species with the user's attributes, and the one that colours its words."""
        return replace(self, described=coloured(preparation.apply(self.described), colour_by))

    @property
    def beta(self) -> float:
        return self.decay.exponent if self.decay else np.nan

    @property
    def has_both_strands(self) -> bool:
        return self.genome.graph.provenance["options"]["both_strands"]

    @property
    def order(self) -> pd.Index:
        return self.ranking.top(len(self.ranking.scores)).index


def _leading_spectrum(graph: Graph, count: int | None) -> Spectrum:
    """Those of the first `count` eigenvalues that soon converge to the precision of a figure."""
    solve = partial(spectrum, graph, count, vectors=False, tol=1e-5, partial=True)
    found = solve(max_products=_PRODUCTS_PER_VALUE * max(count or 0, _USUAL_COUNT))
    return found if len(found.values) > 1 else solve(max_products=_MOST_PRODUCTS)


def analyse(
    dataset: Dataset, alpha: float, count: int | None, seed: int, **options: Any
) -> Species:
    """Read one species, rank its words, find `count` eigenvalues, and measure its controls."""
    genome = read_genome(files_of(dataset), groups=_GROUPS, **shared_options([dataset]) | options)
    try:
        ranking = pagerank(genome.graph, alpha=alpha)
    except InputError as error:
        raise InputError(f"{dataset.name}: {error}") from None
    return Species(
        genome,
        ranking,
        _leading_spectrum(genome.graph, count),
        half_decay(ranking.scores),
        controls_of(genome.graph, [] if is_stream(dataset) else files_of(dataset), seed),
        genome.graph,
    )
