"""Solves what elimination leaves: by one factorisation if that is cheap, or else in stages.

The stages follow the strongly connected components, from upstream to downstream. Each large one is
factorised or iterated on by itself, so that a trap does not slow the iteration on the others.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from ..compiled.threads import Team, thread_count
from .bicgstab import COST_OF_ELIMINATION, Iteration, Proposal, Request
from .factors import factorise
from .layout import arrange

# Smaller components are factorised together with their neighbours in the order.
_LARGE_COMPONENT = 300
_MOST_ITERATIONS = 1000
# Elimination does not treat symmetric nodes alike, so only rounding may be left to part them.
_GOAL = 1e-14
_TRIAL_GOAL = 1e-11

Solve = Callable[[np.ndarray, Request], np.ndarray]


class Part(NamedTuple):
    """The system `pivots * x = b + links @ x`."""

    links: csr_array
    pivots: np.ndarray


def factorised(part: Part, most_work: float, *, thorough: bool = False) -> Solve | None:
    """A direct solver, if its factors take at most `most_work` multiplications."""
    if not len(part.pivots):
        return lambda b, _: b
    solve = factorise(
        csr_array(diags_array(part.pivots) - part.links), most_work, thorough=thorough
    )
    if solve is None:
        return None
    return lambda b, _: solve(b)


def in_stages(part: Part, most_work: float, *, adjoint: bool) -> Solve:
    """A solver that takes the components in order. It always exists, but may not converge."""
    order, cuts = _stage_order(part.links)
    links = part.links[order][:, order]
    stages = []
    for first, last in pairwise(cuts):
        rows = links[first:last]
        own = Part(rows[:, first:last], part.pivots[order[first:last]])
        stages.append((first, last, rows[:, :first], _best_solver(own, most_work, adjoint)))
    position = np.argsort(order)

    def solve(b: np.ndarray, request: Request) -> np.ndarray:
        x = b[order]
        for first, last, from_upstream, solve_stage in stages:
            x[first:last] = solve_stage(x[first:last] + from_upstream @ x[:first], request)
        return x[position]

    return solve


def _stage_order(links: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The nodes from upstream to downstream, and the boundaries of the stages among them."""
    from scipy.sparse.csgraph import connected_components

    size = links.shape[0]
    component = connected_components(links, connection="strong")[1]
    # SciPy numbers a component after all that it gathers from, but does not promise to.
    if (np.repeat(component, np.diff(links.indptr)) < component[links.indices]).any():
        return np.arange(size), np.array([0, size])
    sizes = np.bincount(component)
    ends = np.cumsum(sizes)
    is_large = sizes >= _LARGE_COMPONENT
    cuts = np.unique(np.concatenate([[0, size], ends[is_large], (ends - sizes)[is_large]]))
    return np.argsort(component, kind="stable"), cuts


def _best_solver(part: Part, most_work: float, adjoint: bool) -> Solve:
    """Cheap factors; or else an iteration that is quick in a trial; or else costly factors."""
    if solve := factorised(part, COST_OF_ELIMINATION * (part.links.nnz + len(part.pivots))):
        return solve
    iterate = _iteration_on(part, adjoint)
    trial = iterate(part.pivots[:, None], _TRIAL_GOAL, lambda _: None, True)
    if trial.too_slow and (solve := factorised(part, most_work, thorough=True)):
        return solve
    return lambda b, request: iterate(b, _GOAL, request.count_products, False).step


def _iteration_on(part: Part, adjoint: bool) -> Callable[..., Proposal]:
    # A part is a system like the first one, with its pivots for strengths and α = 1.
    layout = arrange(part.links, incoming=False, team=Team(1))
    layout = layout._replace(strength=part.pivots[layout.order])
    iteration = Iteration(layout, 1.0, adjoint=adjoint)

    def iterate(
        b: np.ndarray, goal: float, count_products: Callable[[int], None], hurried: bool
    ) -> Proposal:
        norms = np.abs(b).max(axis=0)
        with Team(thread_count(part.links.nnz)) as team:
            request = Request(goal, np.zeros(len(norms)), norms, team, count_products)
            limit = COST_OF_ELIMINATION // 2 if hurried else _MOST_ITERATIONS
            found = iteration.propose(b[layout.order], request, limit, hurried=hurried)
        return found._replace(step=found.step[layout.position])

    return iterate
