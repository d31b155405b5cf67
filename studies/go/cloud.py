"""A quick upper bound on |λ₂| of a large random network, whose eigenvalues converge slowly."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum
from ...core.graphs.transitions import transitions

# After this many steps, the bound is a few percent above |λ₂|.
STEPS = 150
PATTERNS = 7
# Along any one direction, the squares of seven normal vectors sum to less than this about twice in
# a million times. Only then can the bound fail.
_LEAST_SQUARES = 0.1


@dataclass(frozen=True, eq=False)
class CloudEdge:
    """The bound, and mixtures of the leading eigenvectors. Their values are NaN, and untrusted."""

    bound: float
    mixtures: Spectrum


def cloud_edge(graph: Graph, rng: np.random.Generator) -> CloudEdge:
    """Let random patterns that sum to 0 walk by S, and see how fast they fade.

    Such a pattern has no part along P, and its part along ψ₂ shrinks by |λ₂| at each step. The
    whole cannot be shorter than that part, which gives the bound. What is left at the end is a
    mixture of the eigenvectors that fade most slowly.
    """
    rows = transitions(graph.links)
    forward = rows.T.tocsr()
    patterns = rng.standard_normal((graph.node_count, PATTERNS))
    patterns -= patterns.mean(axis=0)
    growths = []
    for _ in range(STEPS):
        patterns = forward @ patterns
        # This spreads what dangling nodes held over all nodes, and keeps rounding from adding P.
        patterns -= patterns.mean(axis=0)
        growths.append(np.linalg.norm(patterns))
        if not growths[-1]:
            break
        patterns /= growths[-1]
    bound = np.prod(np.power(growths, 1 / STEPS)) / _LEAST_SQUARES ** (0.5 / STEPS)
    mixtures = Spectrum(
        values=np.full(PATTERNS, np.nan, complex),
        errors=np.full(PATTERNS, np.inf),
        trusted=np.zeros(PATTERNS, bool),
        vectors=pd.DataFrame(patterns, graph.labels),
        residuals=None,
        participation=None,
        alpha=1.0,
        complete=False,
    )
    return CloudEdge(min(float(bound), 1.0), mixtures)
