"""The random surfer, followed one step at a time as the talk introduces it."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import diags_array

from ...core import Graph
from ...core.graphs.transitions import transitions

# At Google's α = 0.85, the change in a step must be below 1e-10 after this many.
STEPS = 150
# A change below this is rounding error.
ROUNDING = 1e-13
# A disturbance is followed for this many steps to let its fast parts die, and as many to time it.
TIMED_STEPS = 50


def _stepper(graph: Graph) -> Callable[[np.ndarray], np.ndarray]:
    """The product with S: along the links, and from a dangling node to every node."""
    arriving = transitions(graph.links.tocsr()).T
    is_dangling = graph.links.count_nonzero(axis=1) == 0
    return lambda shares: arriving @ shares + shares[is_dangling].sum() / graph.node_count


def changes(graph: Graph, alpha: float) -> np.ndarray:
    """The 1-norm of the change in each step of p → Gp, from equal scores until they settle."""
    step = _stepper(graph)
    scores = np.full(graph.node_count, 1 / graph.node_count)
    found = []
    for _ in range(STEPS):
        following = alpha * step(scores) + (1 - alpha) / graph.node_count
        found.append(np.abs(following - scores).sum())
        if found[-1] < ROUNDING:
            break
        scores = following
    return np.array(found)


def without_self_links(graph: Graph) -> Graph:
    links = graph.links.tocsr()
    return Graph.from_scipy(links - diags_array(links.diagonal()))


def persistence(graph: Graph, seed: int) -> float:
    """The factor by which a random disturbance of the undamped surfer shrinks in a step.

    It estimates |λ₂| of S at a fixed cost. Arnoldi's method takes far longer on a rewired
    network, where many eigenvalues have nearly the same modulus.
    """
    step = _stepper(graph)
    disturbance = np.random.default_rng(seed).standard_normal(graph.node_count)
    factors = []
    for _ in range(2 * TIMED_STEPS):
        # With a sum of zero, it has no part along the stationary vector.
        disturbance -= disturbance.mean()
        size = np.abs(disturbance).sum()
        if size < ROUNDING:
            return 0.0
        factors.append(size)
        disturbance = step(disturbance / size)
    return float(np.exp(np.log(factors[TIMED_STEPS:]).mean()))
