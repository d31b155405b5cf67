"""Everything that the study computes on a crawl."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ... import data
from ...core import Graph, NullTest, Spectrum, Structure, rewired, shuffled, spectrum, structure
from .measures import (
    JUMP_CHANCES,
    Ranked,
    has_core_and_subspaces,
    ranked,
    statistics,
    towards_no_damping,
)
from .surfer import changes, without_self_links

# The bundled networks that the talk's claims set beside the web.
OTHER_SYSTEMS = {"DNA": "human-x", "Go": "title-games"}
# Up to this size, a dense solver finds the whole spectrum quickly.
_MOST_NODES_FOR_ALL_VALUES = 1200
# The rewired copies may have about this many links in all.
_REWIRED_LINKS = 2_000_000
# With fewer copies, Student's interval is too wide for even a gross difference to stand out.
_LEAST_SAMPLES = 5
_MOST_SAMPLES = 20
# A large crawl has a crowd of eigenvalues near 1, and each takes seconds to tell from the next.
_LINKS_OF_A_LARGE_CRAWL = 1_000_000
_EIGENVALUES = 40
_EIGENVALUES_OF_A_LARGE_CRAWL = 1
_MOST_PRODUCTS = 20_000


@dataclass(frozen=True)
class Crawl:
    """The results for one crawl, with those of its controls."""

    graph: Graph
    alpha: float
    rankings: Ranked
    parts: Structure
    spectrum: Spectrum
    is_core_spectrum: bool
    # The change in each step of the iteration, with and without damping.
    damped_changes: np.ndarray
    undamped_changes: np.ndarray
    # PageRank as α approaches 1, and what the core of a rewired copy keeps at the end.
    limit: pd.DataFrame
    rewired_core_share: float
    # Each statistic beside its values in the rewired copies.
    tests: dict[str, NullTest]
    # The same number of links, scattered at random.
    scattered: Ranked
    others: dict[str, Ranked]


def affordable_samples(graph: Graph) -> int:
    affordable = _REWIRED_LINKS // (graph.link_count + graph.node_count)
    return min(max(affordable, _LEAST_SAMPLES), _MOST_SAMPLES)


def affordable_eigenvalues(graph: Graph) -> int:
    is_large = graph.link_count > _LINKS_OF_A_LARGE_CRAWL
    return _EIGENVALUES_OF_A_LARGE_CRAWL if is_large else _EIGENVALUES


def other_systems() -> dict[str, Graph]:
    return {name: data.load(dataset) for name, dataset in OTHER_SYSTEMS.items()}


def analyse(
    graph: Graph,
    others: dict[str, Graph],
    *,
    alpha: float,
    eigenvalues: int,
    samples: int,
    seed: int,
) -> Crawl:
    rankings = ranked(graph, alpha)
    parts = structure(graph, gap=False)
    is_small = graph.node_count <= _MOST_NODES_FOR_ALL_VALUES
    # The eigenvalues of closed classes are known, and would crowd out all the others.
    core_only = not is_small and has_core_and_subspaces(parts)
    wanted = eigenvalues if core_only else max(eigenvalues, 2)  # The gap needs a second one.
    found = spectrum(
        graph,
        None if is_small else wanted,
        vectors=False,
        max_products=_MOST_PRODUCTS,
        partial=True,
        core_only=core_only,
    )
    tests, last_copy = _rewired_tests(graph, rankings, alpha, samples, seed)
    return Crawl(
        graph=graph,
        alpha=alpha,
        rankings=rankings,
        parts=parts,
        spectrum=found,
        is_core_spectrum=core_only,
        damped_changes=changes(graph, alpha),
        undamped_changes=changes(graph, 1.0),
        limit=towards_no_damping(graph),
        rewired_core_share=_last_core_share(last_copy) if has_core_and_subspaces(parts) else np.nan,
        tests=tests,
        scattered=ranked(shuffled(graph, seed=seed), alpha),
        others={name: ranked(other, alpha) for name, other in others.items()},
    )


def _rewired_tests(
    graph: Graph, rankings: Ranked, alpha: float, samples: int, seed: int
) -> tuple[dict[str, NullTest], Graph]:
    """Test each statistic on the same rewired copies, and also return the last copy."""
    rows = []
    copy = graph
    for child in np.random.SeedSequence(seed).spawn(samples):
        copy = rewired(graph, seed=child)
        rows.append(statistics(copy, ranked(copy, alpha), seed))
    tests = {
        name: NullTest(value, np.array([row[name] for row in rows]))
        for name, value in statistics(graph, rankings, seed).items()
    }
    return tests, copy


def _last_core_share(copy: Graph) -> float:
    limit = towards_no_damping(without_self_links(copy), JUMP_CHANCES[-1:])
    return float(limit["P in the core"].iloc[0])
