"""One round of Gaussian elimination, which takes out the nodes that gather from only a few others.

On the web those are most pages: each hangs from an index or two. A node that goes is replaced, in
the rows that gather from it, by what it gathers itself. Those rows mostly have such entries
already, so the matrix shrinks. Row i stands for `pivots[i] * x[i] = b[i] + Σ weight * x[column]`.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..compiled.jit import inlined, kernel
from ..compiled.simd import at, load, store
from ..compiled.threads import Team, even_cuts
from .products import Rows, gather

# No round may be asked to take out nodes with more entries than this.
MOST_SOURCES = 64
_UNDECIDED, _STAYS, _GOES = range(3)
# The rows that stay are rewritten in this many parts, whatever the number of threads.
_PARTS = 8
# A round is given up if a part grows beyond this factor, with some room to spare.
_MOST_GROWTH = 3
_SPARE_LINKS = 100_000


class Steps(NamedTuple):
    """In order: `x[target] = (x[target] + row · x) * scale`. Nodes have their first numbers."""

    targets: np.ndarray
    scales: np.ndarray
    rows: Rows


class Remainder(NamedTuple):
    """The system among the nodes that are left, numbered from 0."""

    nodes: np.ndarray  # their first numbers
    pivots: np.ndarray
    rows: Rows

    @property
    def link_count(self) -> int:
        return int(self.rows.starts[-1])


class Round(NamedTuple):
    forward: list[Steps]  # carry b from the nodes that went to those that stay
    backward: Steps  # give the nodes that went their values, from those that stay
    remainder: Remainder


class _Choice(NamedTuple):
    fates: np.ndarray
    places: np.ndarray  # of each node that stays, in the remainder
    substitutes: Rows  # for each node that goes, what it gathers from those that stay


def peel(system: Remainder, most_sources: int, team: Team) -> Round | None:
    """Eliminate nodes with up to `most_sources` entries. Returns None if the rest would swell."""
    size = len(system.nodes)
    pivots = system.pivots.copy()
    fates = np.zeros(size, np.int8)
    substitutes = _empty_rows(size, min(size * most_sources, 2 * system.link_count) + _SPARE_LINKS)
    among_gone = _empty_rows(size, min(size * (most_sources + 1), system.link_count))
    _choose(system.rows, system.nodes, pivots, most_sources, fates, substitutes, among_gone)
    gone = np.flatnonzero(fates == _GOES)
    staying = np.flatnonzero(fates == _STAYS)
    places = np.empty(size, np.int32)
    places[staying] = np.arange(len(staying))
    choice = _Choice(fates, places, substitutes)

    def rewrite(part: np.ndarray) -> tuple[Rows, Steps] | None:
        links = int((system.rows.starts[part + 1] - system.rows.starts[part]).sum())
        kept = _empty_rows(len(part), _MOST_GROWTH * links + _SPARE_LINKS)
        from_gone = _empty_rows(len(part), links)
        if not _rewrite(system.rows, system.nodes, pivots, choice, part, kept, from_gone):
            return None
        return kept, _steps(system.nodes[part], np.ones(len(part)), from_gone)

    cuts = staying.searchsorted(even_cuts(system.rows.starts, _PARTS))
    outcomes = team.share(rewrite, [staying[first:last] for first, last in pairwise(cuts)])
    rewritten = [outcome for outcome in outcomes if outcome is not None]
    if len(rewritten) < len(outcomes):
        return None
    kept_rows, to_staying = zip(*rewritten, strict=True)

    targets = system.nodes[gone]
    with np.errstate(divide="ignore"):  # at α = 1; the solver then refuses the step
        to_gone = Steps(targets, 1 / pivots[gone], _only(gone, among_gone))
    backward = _only(gone, substitutes)
    backward = backward._replace(columns=system.nodes[backward.columns])
    remainder = Remainder(system.nodes[staying], pivots[staying], _stacked(kept_rows))
    return Round([to_gone, *to_staying], _steps(targets, np.ones(len(gone)), backward), remainder)


def _empty_rows(count: int, room: int) -> Rows:
    """Room that is never written takes no memory."""
    return Rows(np.zeros(count + 1, np.int64), np.empty(room, np.int32), np.empty(room))


def _only(chosen: np.ndarray, rows: Rows) -> Rows:
    """The chosen rows, where all the others are empty."""
    end = rows.starts[-1]
    return Rows(np.append(rows.starts[chosen], end), rows.columns[:end], rows.weights[:end])


def _steps(targets: np.ndarray, scales: np.ndarray, rows: Rows) -> Steps:
    """Steps that only add, without those that have nothing to add."""
    filled = np.flatnonzero(np.diff(rows.starts))
    return Steps(targets[filled], scales[filled], _only(filled, rows))


def _stacked(parts: tuple[Rows, ...]) -> Rows:
    lengths = np.concatenate([[0], *(np.diff(part.starts) for part in parts)])
    columns = np.concatenate([part.columns[: part.starts[-1]] for part in parts])
    weights = np.concatenate([part.weights[: part.starts[-1]] for part in parts])
    return Rows(np.cumsum(lengths), columns, weights)


@inlined
def _add_entry(
    rows: Rows, slots: np.ndarray, first: int, end: int, column: int, weight: float
) -> int:
    """Add to the row that is being written from `first` to `end`, and return its new end.

    `slots` holds the place where each column was last written.
    """
    slot = at(slots, column)
    if slot >= first:
        rows.weights[np.uint64(slot)] += weight
        return end
    slots[np.uint64(column)] = end
    rows.columns[np.uint64(end)] = column
    rows.weights[np.uint64(end)] = weight
    return end + 1


@inlined
def _add_link(
    rows: Rows,
    slots: np.ndarray,
    first: int,
    end: int,
    fates: np.ndarray,
    substitutes: Rows,
    source: int,
    weight: float,
) -> int:
    """Add a link as `_add_entry` does, or its substitutes if its source has gone."""
    if at(fates, source) != _GOES:
        return _add_entry(rows, slots, first, end, source, weight)
    for entry in range(at(substitutes.starts, source), at(substitutes.starts, source + 1)):
        share = weight * at(substitutes.weights, entry)
        end = _add_entry(rows, slots, first, end, at(substitutes.columns, entry), share)
    return end


@inlined
def _without(rows: Rows, slots: np.ndarray, first: int, end: int, node: int) -> tuple[int, float]:
    """Take the node's loop out of its finished row. Returns the row's end and the loop's weight."""
    slot = slots[node]
    if slot < first:
        return end, 0.0
    loop = at(rows.weights, slot)
    last = end - 1
    rows.columns[slot] = rows.columns[last]
    rows.weights[slot] = rows.weights[last]
    slots[rows.columns[last]] = slot
    slots[node] = -1
    return last, loop


@kernel
def _choose(
    rows: Rows,
    nodes: np.ndarray,
    pivots: np.ndarray,
    most_sources: int,
    fates: np.ndarray,
    substitutes: Rows,
    among_gone: Rows,
) -> None:
    """Decide each node's fate in turn, and write the rows of those that go.

    A node goes if, with the earlier ones substituted, it gathers from few others. Those must then
    stay, so that one pass can give every node that went its value.
    """
    slots = np.full(len(fates), -1, np.int64)
    for node in range(len(fates)):
        first = substitutes.starts[node]
        end = first
        gone_end = among_gone.starts[node]
        links = range(at(rows.starts, node), at(rows.starts, node + 1))
        # One of its entries may be a loop.
        goes = fates[node] == _UNDECIDED and len(links) <= most_sources + 1
        room = len(substitutes.columns)
        for link in links if goes else range(0):
            source = at(rows.columns, link)
            weight = at(rows.weights, link)
            if at(fates, source) == _GOES:
                among_gone.columns[gone_end] = at(nodes, source)
                among_gone.weights[gone_end] = weight
                gone_end += 1
            if end - first > most_sources + 1 or end + most_sources + 1 > room:
                goes = False
                break
            end = _add_link(substitutes, slots, first, end, fates, substitutes, source, weight)
        loop = 0.0
        if goes:
            end, loop = _without(substitutes, slots, first, end, node)
        if goes and end - first <= most_sources:
            fates[node] = _GOES
            pivots[node] -= loop
            for entry in range(first, end):
                fates[at(substitutes.columns, entry)] = _STAYS
                substitutes.weights[entry] /= pivots[node]
        else:
            fates[node] = _STAYS
            for entry in range(first, end):
                slots[at(substitutes.columns, entry)] = -1
            end = first
            gone_end = among_gone.starts[node]
        substitutes.starts[node + 1] = end
        among_gone.starts[node + 1] = gone_end


@kernel
def _rewrite(
    rows: Rows,
    nodes: np.ndarray,
    pivots: np.ndarray,
    choice: _Choice,
    part: np.ndarray,
    kept: Rows,
    from_gone: Rows,
) -> bool:
    """Substitute the nodes that went in the rows `part`. Returns False if `kept` is too small."""
    fates, places, substitutes = choice
    slots = np.full(len(fates), -1, np.int64)
    end = 0
    gone_end = 0
    for number, node in enumerate(part):
        first = end
        for link in range(at(rows.starts, node), at(rows.starts, node + 1)):
            source = at(rows.columns, link)
            weight = at(rows.weights, link)
            if end + MOST_SOURCES > len(kept.columns):
                return False
            if at(fates, source) == _GOES:
                from_gone.columns[np.uint64(gone_end)] = at(nodes, source)
                from_gone.weights[np.uint64(gone_end)] = weight
                gone_end += 1
            end = _add_link(kept, slots, first, end, fates, substitutes, source, weight)
        end, loop = _without(kept, slots, first, end, node)
        pivots[node] -= loop
        for entry in range(first, end):
            kept.columns[entry] = at(places, at(kept.columns, entry))
        kept.starts[number + 1] = end
        from_gone.starts[number + 1] = gone_end
    return True


@kernel
def apply_steps(steps: Steps, x: np.ndarray, width: tuple) -> None:
    """Carry out the steps on a block of vectors, in place."""
    for row, target in enumerate(steps.targets):
        total = load(x, target, width) + gather(steps.rows, row, x, width, False)
        store(x, target, total * at(steps.scales, row))
