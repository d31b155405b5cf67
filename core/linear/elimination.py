"""Eliminates what is cheap to eliminate, and then factorises the rest or iterates on it.

The work does not depend on α or on how slowly the walk mixes, and it serves any number of
right-hand sides.
"""

import numpy as np
from scipy.sparse import csr_array

from ..compiled.simd import width_of
from ..compiled.threads import Team
from .bicgstab import Proposal, Request
from .layout import HUGE_WEIGHT, TINY_WEIGHT, Layout
from .peeling import MOST_SOURCES, Remainder, Steps, apply_steps, peel
from .products import Rows
from .stages import Part, Solve, factorised, in_stages

# How many entries a node may have, to go in each round. Later rounds repeat the last number.
_SOURCES_BY_ROUND = (2, 4, 8, 16, 32, MOST_SOURCES)
# The rounds end when one adds more than this share of links, or takes out too few nodes.
_MOST_GROWTH = 1.2
_LEAST_SHRINKING = 0.75
# SuperLU needs no help with a matrix of this size.
_FEW_NODES = 100


class Elimination:
    """Solves `(strength - alpha * links) @ x = b`, in solver order.

    It can propose steps once `factorise_rest` has succeeded, or `stage_rest` has been called.
    """

    def __init__(self, layout: Layout, alpha: float, team: Team) -> None:
        self._alpha = alpha
        self._forward: list[Steps] = []
        self._backward: list[Steps] = []
        rest = self._peel(self._active_part(layout), team)
        self._nodes = rest.nodes
        self._rest = _as_part(rest)
        self._solve_rest: Solve | None = None

    def factorise_rest(self, most_work: float) -> bool:
        """Try to factorise what is left, in at most `most_work` multiplications."""
        self._solve_rest = factorised(self._rest, most_work)
        return self._solve_rest is not None

    def stage_rest(self, most_work: float, *, adjoint: bool) -> None:
        """Solve what is left one component after another, each in the cheapest way."""
        self._solve_rest = in_stages(self._rest, most_work, adjoint=adjoint)

    def _active_part(self, layout: Layout) -> Remainder:
        """Take out the idle rows that gather from others, which costs nothing."""
        size = len(layout.order)
        starts = layout.starts.astype(np.int64)
        columns = layout.columns[: starts[-1]].astype(np.int32, copy=False)
        weights = np.full(len(columns), self._alpha)
        if len(layout.weights):
            weights *= layout.weights
        is_sink = np.diff(starts) > 0
        is_sink[: layout.active] = False
        sinks = np.flatnonzero(is_sink).astype(np.int32)
        sink_starts = np.append(starts[sinks], starts[-1])
        steps = Steps(sinks, 1 / layout.strength[sinks], Rows(sink_starts, columns, weights))
        # Until then, a sink is a node with no entries and a pivot of 1, which keeps its b.
        self._backward.append(steps)
        starts[layout.active :] = starts[layout.active]
        pivots = np.where(is_sink, 1.0, layout.strength)
        return Remainder(np.arange(size, dtype=np.int32), pivots, Rows(starts, columns, weights))

    def _peel(self, rest: Remainder, team: Team) -> Remainder:
        number = 0
        while len(rest.nodes) > _FEW_NODES:
            most_sources = _SOURCES_BY_ROUND[min(number, len(_SOURCES_BY_ROUND) - 1)]
            peeled = peel(rest, most_sources, team)
            if peeled is None or peeled.remainder.link_count > _MOST_GROWTH * rest.link_count:
                break
            self._forward += peeled.forward
            self._backward.insert(0, peeled.backward)
            shrinking = len(peeled.remainder.nodes) / len(rest.nodes)
            rest = peeled.remainder
            number += 1
            if number >= len(_SOURCES_BY_ROUND) and shrinking > _LEAST_SHRINKING:
                break
        return rest

    def propose(self, b: np.ndarray, request: Request) -> Proposal:
        """The solution, up to rounding unless a stage's iteration has failed."""
        assert self._solve_rest is not None
        x = b.copy()
        width = width_of(x)
        for steps in self._forward:
            apply_steps(steps, x, width)
        x[self._nodes] = self._solve_rest(x[self._nodes], request)
        for steps in self._backward:
            apply_steps(steps, x, width)
        request.count_products(1)
        return Proposal(x)


def _as_part(rest: Remainder) -> Part:
    starts, columns, weights = rest.rows
    size = len(rest.nodes)
    # A weight out of this range would make `arrange` scale its whole row.
    weights = np.clip(weights[: rest.link_count], TINY_WEIGHT, HUGE_WEIGHT)
    arrays = (weights, columns[: rest.link_count], starts.astype(columns.dtype))
    return Part(csr_array(arrays, (size, size)), rest.pivots)
