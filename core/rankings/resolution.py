"""Which nodes a ranking says something about: those with links, and those with resolved scores."""

import numpy as np
from scipy.sparse import csr_array, vstack

from ..graphs.transitions import transitions
from ..graphs.weights import Links

# A score is not resolved if one more step of the walk changes it by more than this share.
_STRICTEST_SHARE = 0.01
# A loose tol asks for a rough order, so the share grows with it, up to a limit.
_SHARE_PER_TOL = 500
_LOOSEST_SHARE = 0.5
# Below this, products underflow and scores lose their digits.
_SMALLEST_SCORE = 1e-200
# Weights within this factor of 1 can be summed and divided by as they are.
_SAFE_WEIGHT = 1e100
# Scores that were saved in a table tie if they are within this factor of each other.
_TIED_IN_A_TABLE = 1 + 1e-9


def resolve_scores(
    links: Links,
    scores: np.ndarray,
    alpha: float,
    restart: np.ndarray,
    jump: np.ndarray,
    tol: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The scores, with exact zeros where the walk never comes, and whether each is resolved.

    The error bound is a sum over all nodes, so it says little about a small score. A node's own
    balance does. The largest score that is out of balance sets a floor, and no reachable node at
    or below that floor is resolved, since errors flow on along the links.
    """
    # Extreme weights could overflow in the sums below.
    if links.nnz and not 1 / _SAFE_WEIGHT < links.data.min() <= links.data.max() < _SAFE_WEIGHT:
        links = transitions(links)
    strength = links.sum(axis=1)
    dangling = strength == 0
    along_links = (scores / np.where(dangling, 1, strength)) @ links
    followed = along_links + scores[dangling].sum() * jump
    stepped = alpha * followed + (1 - alpha) * restart
    sizes = np.maximum(scores, stepped)
    share = np.clip(_SHARE_PER_TOL * tol, _STRICTEST_SHARE, _LOOSEST_SHARE)
    doubtful = np.abs(stepped - scores) > share * scores
    doubtful |= (sizes > 0) & (sizes < _SMALLEST_SCORE)
    visited = scores > 0
    if alpha > 0 and not visited.all():  # a zero is wrong if a visited node links to it
        doubtful |= ~visited & (visited.astype(float) @ links > 0)
    if not doubtful.any():
        return scores, np.ones(len(scores), bool)

    # With no restarts, the walk stays among the nodes that its likeliest node leads to.
    starts = (restart > 0) if alpha < 1 else (scores == scores.max())
    reachable = _reachable(links, starts, dangling, jump > 0) if alpha > 0 else starts
    if scores[~reachable].any():
        scores = np.where(reachable, scores, 0) / scores[reachable].sum()
    floor = sizes[doubtful & reachable].max(initial=0)
    return scores, ~reachable | (scores > floor)


def _reachable(
    links: Links, starts: np.ndarray, dangling: np.ndarray, landings: np.ndarray
) -> np.ndarray:
    """Where a walk from `starts` can come, if it jumps from dangling nodes to `landings`."""
    reached = _downstream(links, starts)
    if (reached & dangling).any() and (landings & ~reached).any():
        return _downstream(links, starts | landings)
    return reached


def _downstream(links: Links, starts: np.ndarray) -> np.ndarray:
    from scipy.sparse.csgraph import breadth_first_order

    size = len(starts)
    # One more node links to all the starts, so that one search serves.
    extended = csr_array(vstack([links.tocsr(), csr_array(starts[None].astype(float))]))
    extended.resize((size + 1, size + 1))
    reached = np.zeros(size + 1, bool)
    reached[breadth_first_order(extended, size, return_predecessors=False)] = True
    return reached[:size]


def linked_by_scores(page: np.ndarray, chei: np.ndarray) -> np.ndarray:
    """Which nodes have a link, as far as a table of PageRank and CheiRank shows it.

    A node without links has the lowest score in both: (1 - α + α × the dangling nodes' sum) / N.
    Where the lowest nodes do have links, that equation gives an α that nobody would have chosen.
    """
    nothing_in = page <= page.min() * _TIED_IN_A_TABLE
    nothing_out = chei <= chei.min() * _TIED_IN_A_TABLE
    for scores, dangling in ((page, nothing_out), (chei, nothing_in)):
        followers = scores[~dangling].sum()
        jump_chance = 1 - (1 - len(scores) * scores.min()) / followers if followers else 0
        if not (jump_chance > 0 and _is_round(jump_chance)):
            return np.ones(len(page), bool)
    return ~(nothing_in & nothing_out)


def _is_round(number: float) -> bool:
    """Whether the number has at most three digits, up to the error that scores carry."""
    return bool(np.isclose(number, float(f"{number:.3g}"), rtol=1e-6, atol=1e-9))
