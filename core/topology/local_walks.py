"""The visits of a few walks, solved on the part of the graph that they seldom leave.

Pushing mass from the starts (Andersen, Chung and Lang, 2006) only proposes that part. The solver
then works on it, with one more node that stands for everything outside. A unit of mass that gets
there would have made at most 1 / (1 - d) more visits, and that bounds the error.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..checks import check_memory
from ..compiled.jit import kernel
from ..graphs.graph import Graph, outgoing_links
from ..graphs.transitions import transitions
from ..linear.refinement import EPSILON
from ..linear.solver import Solver, cost_of_solves

_LEAST_NODES = 5000  # A smaller graph is solved whole as fast as a part of it is found.
_MOST_STARTS = 0.05  # A larger share of the nodes than this is not a few.
_LEAST_LEAK = 1e-11  # A smaller leak than this cannot be told from rounding.
_LARGEST_PART = 0.6  # A part with a larger share of the nodes and links saves too little.
# For each solve that it may save, pushing may follow every link of the graph this many times.
_PUSHES_A_SOLVE = 1.0
# These shares of the allowed error go to the leak and to the solver. The rest is for rounding.
_LEAK_SHARE = 0.75
_SOLVER_SHARE = 0.2
_LEAK_ACCURACY = 0.02  # Leaks are predicted to within this share of what is allowed.
_FIRST_MASS = 16  # A start first gets this many times the mass of which one unit may leak.
# A start whose walk leaks too much gets more mass, by a factor between these two.
_LEAST_GROWTH = 3
_MOST_GROWTH = 100


class Visits(NamedTuple):
    """The mean numbers of visits that some walks make, before they are normalised."""

    values: np.ndarray  # a row for each walk
    errors: np.ndarray  # a proved bound on each row's 1-norm error
    columns: np.ndarray  # the columns' positions in the graph, rising


def unit_rows(places: np.ndarray, size: int) -> csr_array:
    """Make a row for each of `places`, which is 1 there and 0 elsewhere."""
    return csr_array(
        (np.ones(len(places)), places, np.arange(len(places) + 1)), (len(places), size)
    )


def local_visits(graph: Graph, places: np.ndarray, damping: float, tol: float) -> Visits | None:
    """Solve near `places`, to `tol` times each row's sum. Return None where that does not pay."""
    size = graph.node_count
    are_few = size >= _LEAST_NODES and len(places) <= _MOST_STARTS * size
    if not are_few or tol * (1 - damping) < _LEAST_LEAK:
        return None
    links = outgoing_links(graph)
    found = _neighbourhood(links, places, damping, _LEAK_SHARE * tol * (1 - damping))
    if found is None:
        return None
    members, part = found
    check_memory(
        16 * len(places) * len(members),
        f"the coordinates of {len(places):,} nodes among the {len(members):,} that they visit",
        "Choose fewer nodes, or use link_lengths or nearest",
    )
    starts = unit_rows(np.searchsorted(members, places), part.shape[0])
    solver = Solver(part, damping, solves=cost_of_solves(len(places)))
    solution = solver.solve(starts, _SOLVER_SHARE * tol * (1 - damping))
    values = np.ascontiguousarray(solution.values[:, :-1])
    sums = values.sum(axis=1)
    # The solver's error may lie in the leak, so it is multiplied as the leak is.
    leaks = np.abs(solution.values[:, -1]) + solution.error_bounds
    # The part's weights are rounded sums, so each step may misplace this share of the mass.
    longest_row = (links.indptr[members + 1] - links.indptr[members]).max()
    misplaced = 2 * (longest_row + 4) * EPSILON
    errors = (leaks + misplaced * (sums + leaks)) / (1 - damping)
    return Visits(values, errors, members) if (errors <= tol * sums).all() else None


def _neighbourhood(
    links: csr_array, places: np.ndarray, damping: float, allowed: float
) -> tuple[np.ndarray, csr_array] | None:
    """Grow a set of nodes until each walk leaks at most `allowed` for each visit that it makes.

    Returns their positions and their `_part`, or None if the walks spread too far.
    """
    size = links.shape[0]
    largest = int(_LARGEST_PART * (links.nnz + size))
    pushes_left = int(_PUSHES_A_SOLVE * cost_of_solves(len(places)) * (links.nnz + size))
    masses = np.full(len(places), _FIRST_MASS / allowed)
    while True:
        members, pushes = _push(
            links.indptr, links.indices, links.data, places, masses, damping, largest, pushes_left
        )
        if not len(members):
            return None
        pushes_left -= pushes
        members.sort()
        part = _part(links, members)
        leaks = _leaks(part, damping, _LEAK_ACCURACY * allowed)
        excess = leaks[np.searchsorted(members, places)] / allowed
        if excess.max() <= 1:
            return members, part
        growth = np.clip(_LEAST_GROWTH * excess, _LEAST_GROWTH, _MOST_GROWTH)
        masses *= np.where(excess > 1, growth, 1)


def _part(links: csr_array, members: np.ndarray) -> csr_array:
    """The transitions among `members`, and to a last node that stands for all the others."""
    outside = len(members)
    rows = transitions(links[members])
    numbers = np.zeros(links.shape[0], rows.indices.dtype)
    numbers[members] = np.arange(-outside, 0)  # Zeros, which cost nothing to make, mean outside.
    targets = numbers[rows.indices] + outside
    starts = np.append(rows.indptr, rows.indptr[-1])
    part = csr_array((rows.data, targets, starts), shape=(outside + 1, outside + 1))
    part.sum_duplicates()
    part.eliminate_zeros()
    return part


def _leaks(part: csr_array, damping: float, tol: float) -> np.ndarray:
    """Predict, for the walk from each node, the mass that leaves the part for each visit in it."""
    size = part.shape[0]
    solver = Solver(part, damping, adjoint=True, solves=2)
    leaks = solver.solve(unit_rows(np.array([size - 1]), size), tol).values[0]
    visits = solver.solve(np.ones((1, size)), _LEAK_ACCURACY * (1 - damping)).values[0]
    return leaks / np.maximum(visits - leaks, 1)


@kernel
def _push(
    starts: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    places: np.ndarray,
    masses: np.ndarray,
    damping: float,
    largest: int,
    most_pushes: int,
) -> tuple[np.ndarray, int]:
    """Pass mass along the links, from every node that holds more than its cost.

    A node costs 1, and 1 more for each of its links. Returns the nodes that passed mass on, and the
    cost of all their pushes. No nodes are returned if that passes `most_pushes`, or if the cost of
    the nodes, each counted once, passes `largest`.
    """
    size = len(starts) - 1
    held = np.zeros(size)
    is_member = np.zeros(size, np.bool_)
    is_queued = np.zeros(size, np.bool_)
    members = np.empty(size, np.int64)
    queue = np.empty(size, np.int64)
    later = np.empty(size, np.int64)
    for number, place in enumerate(places):
        held[place] = masses[number]
        is_queued[place] = True
        queue[number] = place
    queued = len(places)
    member_count = 0
    member_cost = 0
    pushes = 0
    while queued:
        found = 0
        for node in queue[:queued]:
            first = starts[node]
            last = starts[node + 1]
            cost = last - first + 1
            pushes += int(cost)
            if not is_member[node]:
                is_member[node] = True
                members[member_count] = node
                member_count += 1
                member_cost += cost
            if member_cost > largest or pushes > most_pushes:
                return members[:0], pushes
            passed = damping * held[node]
            held[node] = 0
            is_queued[node] = False
            total = weights[first:last].sum()
            for link in range(first, last):
                target = targets[link]
                held[target] += passed * (weights[link] / total)
                if not is_queued[target] and held[target] > starts[target + 1] - starts[target] + 1:
                    is_queued[target] = True
                    later[found] = target
                    found += 1
        queue, later = later, queue
        queued = found
    return members[:member_count].copy(), pushes
