"""The stationary vector of any chain, however slowly it mixes, by removing one node at a time.

This is the method of Grassmann, Taksar and Heyman (1985). It never subtracts, so even the smallest
probability keeps its digits (O'Cinneide, 1993). Decimal numbers cannot underflow, and have so many
digits that only the last rounding to floats counts. It is slow, so it serves tiny chains, and those
on which the solver can prove nothing.
"""

import decimal
import heapq
from decimal import Decimal

import numpy as np
from scipy.sparse import csr_array

# The work is counted in links that are read or rerouted. This much takes a few seconds.
MOST_WORK = 20_000_000
_WORK_OF_A_LINK = 5
_ARITHMETIC = decimal.Context(prec=38, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)

Chances = dict[int, Decimal]


def reduced_stationary(chain: csr_array) -> np.ndarray | None:
    """The stationary vector of a strongly connected graph, or None if that is too much work."""
    if _WORK_OF_A_LINK * chain.nnz > MOST_WORK:
        return None
    with decimal.localcontext(_ARITHMETIC):
        removals = _remove_nodes(_chances_of_moving(chain))
        if removals is None:
            return None
        # Only the node that was never removed keeps this first value.
        visits = [Decimal(1)] * chain.shape[0]
        for node, feeders in reversed(removals):
            visits[node] = sum((visits[other] * feeders[other] for other in feeders), Decimal(0))
        total = sum(visits)
        return np.array([float(each / total) for each in visits])


def _chances_of_moving(chain: csr_array) -> list[Chances]:
    """For each node, the chance of a step to each other node. Loops count only in the total."""
    starts = chain.indptr.tolist()
    targets = chain.indices.tolist()
    weights = [Decimal(weight) for weight in chain.data.tolist()]
    rows = []
    for node in range(chain.shape[0]):
        links = range(starts[node], starts[node + 1])
        total = sum(weights[link] for link in links)
        row = {targets[link]: weights[link] / total for link in links}
        row.pop(node, None)
        rows.append(row)
    return rows


def _remove_nodes(exits: list[Chances]) -> list[tuple[int, Chances]] | None:
    """Remove all nodes but one, the cheapest first.

    Returns each removed node with its feeders: how many visits it gets for each of theirs.
    """
    sources: list[set[int]] = [set() for _ in exits]
    for node, row in enumerate(exits):
        for target in row:
            sources[target].add(node)

    def cost(node: int) -> int:
        return len(sources[node]) * len(exits[node])

    queue = [(cost(node), node) for node in range(len(exits))]
    heapq.heapify(queue)
    removals = []
    work = 0
    while len(queue) > 1:
        queued_cost, node = heapq.heappop(queue)
        if cost(node) > queued_cost:
            heapq.heappush(queue, (cost(node), node))
            continue
        work += cost(node)
        # What remains will cost at least about a third as much for each node that is left.
        if work + cost(node) * len(queue) // 3 > MOST_WORK:
            return None
        removals.append((node, _bypass(node, exits, sources)))
    return removals


def _bypass(node: int, exits: list[Chances], sources: list[set[int]]) -> Chances:
    """Send each link that enters `node` straight on to its targets, and return its feeders."""
    onward = exits[node]
    leaving = sum(onward.values())
    feeders = {}
    for source in sources[node]:
        row = exits[source]
        share = row.pop(node) / leaving
        feeders[source] = share
        for target, chance in onward.items():
            if target != source:
                row[target] = row.get(target, 0) + share * chance
                sources[target].add(source)
    for target in onward:
        sources[target].remove(node)
    return feeders
