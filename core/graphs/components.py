"""The block triangular form of S: where a walk can go, and where it gets trapped."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..compiled.jit import kernel


@dataclass(frozen=True, eq=False)
class Blocks:
    """The diagonal blocks of S, ordered so that the walk only moves to later ones.

    The core, all the nodes that can reach a dangling one, is block 0 if there is one. The other
    blocks are strongly connected components. If the core is the whole graph, it is closed.
    """

    order: np.ndarray  # nodes, block by block
    starts: np.ndarray  # of each block in `order`, and its end
    has_core: bool
    periods: np.ndarray  # of each closed block; 0 for the others
    phases: np.ndarray  # by node: a step in a closed block adds 1, modulo the period
    ages: np.ndarray  # by node: the longest path that ends there; -1 if a cycle leads to it

    def nodes(self, block: int) -> np.ndarray:
        return self.order[self.starts[block] : self.starts[block + 1]]

    def core_alone(self) -> "Blocks":
        core = self.nodes(0)
        return Blocks(
            np.arange(len(core)),
            self.starts[:2],
            True,
            self.periods[:1],
            self.phases[core],
            self.ages[core],
        )


def find_blocks(links: csr_array) -> Blocks:
    component, closed = closed_components(links)
    members = np.argsort(component, kind="stable")
    bounds = np.append(0, np.cumsum(np.bincount(component)))
    sequence, in_core, ages = _sort_components(
        links.indptr, links.indices, component, members, bounds
    )
    has_core, outside = bool(in_core.any()), sequence[~in_core[sequence]]
    block_of = np.zeros(len(sequence), np.int64)
    block_of[outside] = has_core + np.arange(len(outside))
    closed, block = closed[~in_core[closed]], block_of[component]
    starts = np.append(0, np.cumsum(np.bincount(block)))
    periods = np.zeros(len(starts) - 1, np.int64)
    periods[block_of[closed]], phases = _periods(
        links.indptr, links.indices, members[bounds[closed]]
    )
    if not len(outside):
        periods[0] = 1  # a dangling node links to itself
    return Blocks(
        np.argsort(block, kind="stable"), starts, has_core, periods, phases, ages[component]
    )


def with_hub(links: csr_array, jumps: np.ndarray) -> csr_array:
    """`links` plus a last node, through which dangling nodes jump in proportion to `jumps`."""
    from scipy.sparse import block_array

    dangling = csr_array((np.diff(links.indptr) == 0).astype(float)[:, None])
    return block_array([[links, dangling], [csr_array(jumps[None]), None]], format="csr")


def closed_components(links: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each node's strongly connected component, and the components that no link leaves."""
    from scipy.sparse.csgraph import connected_components

    count, component = connected_components(links, connection="strong")
    origin = np.repeat(component, np.diff(links.indptr))
    leaky = np.zeros(count, bool)
    leaky[origin[origin != component[links.indices]]] = True
    return component, np.flatnonzero(~leaky)


@kernel
def _sort_components(
    starts: np.ndarray,
    targets: np.ndarray,
    component: np.ndarray,
    members: np.ndarray,
    bounds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Kahn's order of the components, whether each reaches a dangling node, and its age."""
    count = len(bounds) - 1
    waiting, ages = np.zeros(count, np.int64), np.zeros(count, np.int64)
    for node in range(len(component)):
        for link in range(starts[node], starts[node + 1]):
            if component[targets[link]] == component[node]:
                ages[component[node]] = -1
            else:
                waiting[component[targets[link]]] += 1
    sequence, end = np.empty(count, np.int64), 0
    for here in range(count):
        if waiting[here] == 0:
            sequence[end], end = here, end + 1
    for turn in range(count):
        here = sequence[turn]
        for node in members[bounds[here] : bounds[here + 1]]:
            for link in range(starts[node], starts[node + 1]):
                there = component[targets[link]]
                if there != here:
                    acyclic = min(ages[here], ages[there]) >= 0
                    ages[there] = max(ages[there], ages[here] + 1) if acyclic else -1
                    waiting[there] -= 1
                    if waiting[there] == 0:
                        sequence[end], end = there, end + 1
    in_core = np.zeros(count, np.bool_)
    for here in sequence[::-1]:
        for node in members[bounds[here] : bounds[here + 1]]:
            in_core[here] |= starts[node] == starts[node + 1]
            for link in range(starts[node], starts[node + 1]):
                in_core[here] |= in_core[component[targets[link]]]
    return sequence, in_core, ages


@kernel
def _periods(
    starts: np.ndarray, targets: np.ndarray, roots: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each closed class's period, and the distance of its nodes from its root."""
    periods, depth = np.zeros(len(roots), np.int64), np.zeros(len(starts) - 1, np.int64)
    seen, queue = np.zeros(len(depth), np.bool_), np.empty(len(depth), np.int64)
    for number in range(len(roots)):
        queue[0], seen[roots[number]], head, end = roots[number], True, 0, 1
        while head < end:
            node, head = queue[head], head + 1
            for link in range(starts[node], starts[node + 1]):
                target = targets[link]
                if not seen[target]:
                    queue[end], seen[target], depth[target] = target, True, depth[node] + 1
                    end += 1
                elif periods[number] != 1:
                    periods[number] = math.gcd(periods[number], depth[node] + 1 - depth[target])
    return periods, depth
