"""The block triangular form of S: where a walk can go, and where it gets trapped."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..compiled.jit import kernel

# This stands for the age of a node that paths of any length lead to.
_AFTER_A_CYCLE = -1


@dataclass(frozen=True, eq=False)
class Blocks:
    """The diagonal blocks of S, ordered so that the walk only moves to later ones.

    The core, all the nodes that can reach a dangling one, is block 0 if there is one. The other
    blocks are strongly connected components. If the core is the whole graph, it is closed.

    Attributes
    ----------
    order
        The nodes, block by block.
    starts
        Where each block starts in `order`, and then where the last one ends.
    has_core
        Whether block 0 is the core.
    periods
        The period of each closed block, and 0 for the others.
    phases
        A number for each node. A step in a closed block adds 1 to it, modulo the period.
    ages
        For each node, the length of the longest path that ends there, or -1 if a cycle leads to it.
    """

    order: np.ndarray
    starts: np.ndarray
    has_core: bool
    periods: np.ndarray
    phases: np.ndarray
    ages: np.ndarray

    def nodes(self, block: int) -> np.ndarray:
        """The positions of a block's nodes."""
        return self.order[self.starts[block] : self.starts[block + 1]]

    def core_alone(self) -> "Blocks":
        """The blocks of the matrix that has only the core's rows and columns."""
        core = self.nodes(0)
        return Blocks(
            order=np.arange(len(core)),
            starts=self.starts[:2],
            has_core=True,
            periods=self.periods[:1],
            phases=self.phases[core],
            ages=self.ages[core],
        )


def find_blocks(links: csr_array) -> Blocks:
    """Split the nodes into the core and the strongly connected components outside it."""
    component, closed = closed_components(links)
    members, bounds = _grouped(component)
    sequence, ages = _sort_components(links.indptr, links.indices, component, members, bounds)
    in_core = _reach_dangling(links.indptr, links.indices, component, members, bounds, sequence)

    # The components of the core all stay in block 0, and each of the others is a block.
    has_core = bool(in_core.any())
    outside = sequence[~in_core[sequence]]
    first_outside = 1 if has_core else 0
    block_of_component = np.zeros(len(sequence), np.int64)
    block_of_component[outside] = first_outside + np.arange(len(outside))
    order, starts = _grouped(block_of_component[component])

    traps = closed[~in_core[closed]]
    trap_periods, phases = _periods(links.indptr, links.indices, members[bounds[traps]])
    periods = np.zeros(len(starts) - 1, np.int64)
    periods[block_of_component[traps]] = trap_periods
    if len(outside) == 0:
        periods[0] = 1  # The core is closed, and in S a dangling node links to itself.
    return Blocks(order, starts, has_core, periods, phases, ages[component])


def _grouped(group_of_node: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the nodes, group by group, and the boundaries of the groups in that list."""
    members = np.argsort(group_of_node, kind="stable")
    bounds = np.append(0, np.cumsum(np.bincount(group_of_node)))
    return members, bounds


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
) -> tuple[np.ndarray, np.ndarray]:
    """Return the components in an order in which links only go forward, and the age of each.

    This is Kahn's algorithm: a component joins the order once all links into it have been seen.
    """
    count = len(bounds) - 1
    unseen_links = np.zeros(count, np.int64)
    ages = np.zeros(count, np.int64)
    for node in range(len(component)):
        for link in range(starts[node], starts[node + 1]):
            if component[targets[link]] == component[node]:
                ages[component[node]] = _AFTER_A_CYCLE
            else:
                unseen_links[component[targets[link]]] += 1

    sequence = np.empty(count, np.int64)
    end = 0
    for here in range(count):
        if unseen_links[here] == 0:
            sequence[end] = here
            end += 1
    for turn in range(count):
        here = sequence[turn]
        for node in members[bounds[here] : bounds[here + 1]]:
            for link in range(starts[node], starts[node + 1]):
                there = component[targets[link]]
                if there == here:
                    continue
                if ages[here] == _AFTER_A_CYCLE or ages[there] == _AFTER_A_CYCLE:
                    ages[there] = _AFTER_A_CYCLE
                else:
                    ages[there] = max(ages[there], ages[here] + 1)
                unseen_links[there] -= 1
                if unseen_links[there] == 0:
                    sequence[end] = there
                    end += 1
    return sequence, ages


@kernel
def _reach_dangling(
    starts: np.ndarray,
    targets: np.ndarray,
    component: np.ndarray,
    members: np.ndarray,
    bounds: np.ndarray,
    sequence: np.ndarray,
) -> np.ndarray:
    """Whether each component can reach a dangling node."""
    reaches = np.zeros(len(sequence), np.bool_)
    # Going backwards, every component that this one links to is already settled.
    for here in sequence[::-1]:
        for node in members[bounds[here] : bounds[here + 1]]:
            is_dangling = starts[node] == starts[node + 1]
            reaches[here] |= is_dangling
            for link in range(starts[node], starts[node + 1]):
                reaches[here] |= reaches[component[targets[link]]]
    return reaches


@kernel
def _periods(
    starts: np.ndarray, targets: np.ndarray, roots: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each closed class's period, and each node's distance from the root of its class.

    A breadth-first search gives the distances. The period is the greatest common divisor of
    distance(source) + 1 − distance(target) over the class's links, because these terms add up to
    the length of any cycle.
    """
    node_count = len(starts) - 1
    periods = np.zeros(len(roots), np.int64)
    depth = np.zeros(node_count, np.int64)
    seen = np.zeros(node_count, np.bool_)
    queue = np.empty(node_count, np.int64)
    for number in range(len(roots)):
        queue[0] = roots[number]
        seen[roots[number]] = True
        head = 0
        end = 1
        while head < end:
            node = queue[head]
            head += 1
            for link in range(starts[node], starts[node + 1]):
                target = targets[link]
                if not seen[target]:
                    seen[target] = True
                    depth[target] = depth[node] + 1
                    queue[end] = target
                    end += 1
                elif periods[number] != 1:
                    periods[number] = math.gcd(periods[number], depth[node] + 1 - depth[target])
    return periods, depth
