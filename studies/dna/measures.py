"""The numbers by which a sequence is set against its null models."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, as_scores
from ..sections.rankings import half_decay

# After so many steps the smaller eigenvalues have faded, and as many again are measured.
_STEPS = 30


@dataclass(frozen=True, eq=False)
class Measures:
    """What is kept of one sequence's network. β is that of the words' frequencies."""

    frequency: pd.Series
    beta: float
    concentration: float
    second_modulus: float


def measure(graph: Graph) -> Measures:
    frequency = graph.attributes["frequency"]
    decay = half_decay(as_scores(frequency))
    beta = decay.exponent if decay else np.nan
    return Measures(frequency, beta, concentration(graph), second_modulus(graph))


def concentration(graph: Graph) -> float:
    """N times the chance that two occurrences of a word are followed by the same word.

    It is 1 if all elements of S are equal. Unlike the elements themselves, it does not grow as a
    sequence gets shorter, since no occurrence is paired with itself.
    """
    links = graph.to_scipy()
    occurrences = links.sum(axis=1)
    same_follower = (links * links).sum(axis=1) - occurrences
    repeated = occurrences > 1
    if not repeated.any():
        return np.nan
    chances = same_follower[repeated] / (occurrences * (occurrences - 1))[repeated]
    return graph.node_count * float(np.average(chances, weights=occurrences[repeated]))


def second_modulus(graph: Graph) -> float:
    """Estimate |λ₂| as the factor by which a step of S shrinks a vector that sums to zero.

    A null model has thousands of eigenvalues of almost one modulus, which an eigensolver takes
    long to tell apart. This finds that modulus to a few percent.
    """
    links = graph.to_scipy()
    occurrences = np.maximum(links.sum(axis=1), 1)
    vector = np.random.default_rng(0).standard_normal(graph.node_count)
    vector -= vector.mean()
    factors = []
    for _ in range(2 * _STEPS):
        vector = links.T @ (vector / occurrences)
        vector -= vector.mean()  # What reached a word without followers is spread over all.
        factor = np.linalg.norm(vector)
        if factor == 0:
            return 0.0
        vector /= factor
        factors.append(factor)
    return float(np.exp(np.log(factors[_STEPS:]).mean()))
