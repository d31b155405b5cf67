"""Grows a network of friends from some seeds (Frahm, Jaffrès-Runser and Shepelyansky, 2016)."""

import numpy as np
from scipy.sparse import csr_array, lil_array

from .ties import rank_order


def strongest_links(
    strengths: np.ndarray, is_seed: np.ndarray, count: int
) -> tuple[csr_array, np.ndarray]:
    """Keep the `count` largest entries of each seed's row, then of each row that they name.

    Returns those entries, and the step at which each node was met, or -1 if it never was.
    """
    links = lil_array(strengths.shape)
    steps = np.where(is_seed, 0, -1)
    waiting = list(np.flatnonzero(is_seed))
    for node in waiting:  # The list grows as new nodes are met.
        candidates = np.flatnonzero(strengths[node])
        for friend in candidates[rank_order(strengths[node, candidates])[:count]]:
            links[node, friend] = strengths[node, friend]
            if steps[friend] < 0:
                steps[friend] = steps[node] + 1
                waiting.append(friend)
    return csr_array(links), steps
