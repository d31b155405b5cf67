"""BiCGSTAB (van der Vorst, 1992) for `(strength - alpha * links) @ x = b`, a system a lane.

Every update is a polynomial in the matrix, so nodes that the graph cannot tell apart keep equal
scores, which Gauss-Seidel sweeps would not give. An iteration is four phases. A phase works on
fixed chunks of rows and leaves partial sums, which `_advance` adds in order: the result does not
depend on how many threads share the chunks.
"""

from typing import Any, NamedTuple

import numpy as np

from ..compiled.jit import inlined, kernel
from ..compiled.simd import absolute, at, fma, load, maximum, store, width_of, zeros
from ..compiled.threads import Team, even_cuts
from .layout import Layout
from .products import aligned_zeros, gather

_START, _SEARCH, _STEP, _SMOOTH, _UPDATE, _FINISH, _DONE = range(7)
# Rows of `State.scalars`.
_RHO, _LENGTH, _OMEGA, _BETA, _RUNNING, _FIRST_NORM, _GUARANTEE, _FLOOR, _ITERATIONS = range(9)
_SUMS = 4
_CHUNK_WORK, _MOST_CHUNKS = 50_000, 240
_ROW_WORK = 5  # a row's vector updates cost about as much as this many links
_WORK_BETWEEN_INTERRUPTS = 200_000_000


class State(NamedTuple):
    x: np.ndarray
    r: np.ndarray
    p: np.ndarray
    v: np.ndarray
    t: np.ndarray
    sums: np.ndarray
    scalars: np.ndarray
    cuts: np.ndarray
    idle_cuts: np.ndarray
    alpha: float
    adjoint: bool
    plain: bool
    goal: float
    depth: float  # below this share of its start, the updated residual is only rounding
    limit: int


def chunk_cuts(layout: Layout, first: int, last: int) -> np.ndarray:
    """Boundaries of chunks of equal work among the rows `first` to `last`."""
    starts = layout.starts[first : last + 1]
    work = int(starts[-1] - starts[0]) + _ROW_WORK * (last - first)
    if work < 2 * _CHUNK_WORK:
        return np.array([first, last])
    cost = np.arange(0, _ROW_WORK * len(starts), _ROW_WORK) + (starts - starts[0])
    chunks = work // _CHUNK_WORK
    return first + even_cuts(cost, min(chunks - chunks % 2, _MOST_CHUNKS))


def iterate(
    layout: Layout,
    cuts: tuple[np.ndarray, np.ndarray],
    b: np.ndarray,
    team: Team,
    *,
    alpha: float,
    adjoint: bool,
    plain: bool,
    single: bool,
    goal: float,
    floor: np.ndarray,
    scale: np.ndarray,
    limit: int,
) -> tuple[np.ndarray, int]:
    """Return an estimate of x, unverified, and the number of products that it took.

    A lane stops when its residual is below `goal * max(floor, norm of x)`, when it falls far
    behind the plain series, or after `limit` iterations. `plain` sums that series instead, which
    is slow and sure. `single` precision is quicker, and gains five digits at most.
    Lanes are divided by `scale` meanwhile, to keep their squares in range.
    """
    size, lanes = b.shape
    dtype, depth = (np.float32, 2e-6) if single else (np.float64, 1e-14)
    ends = np.cumsum([size, size, layout.active, layout.active])
    # One large allocation gets huge pages; several would fault page by page. Only x outlives it.
    r, p, v, t = np.split(aligned_zeros(ends[-1], lanes, dtype), ends[:-1])
    x = aligned_zeros(size, lanes, dtype)
    scalars = np.zeros((_ITERATIONS + 1, lanes))
    scalars[_FLOOR] = floor / scale
    sums = np.zeros(((len(cuts[0]) - 1) * _SUMS, lanes))
    state = State(x, r, p, v, t, sums, scalars, *cuts, alpha, adjoint, plain, goal, depth, limit)
    width, phase = width_of(x), _START
    _first_guess(b, scale, layout.strength, x, width_of(b))
    burst = 1 + _WORK_BETWEEN_INTERRUPTS // (lanes * (len(layout.columns) + size + 1))
    while phase != _DONE:
        if team.size == 1:
            phase = _run_alone(phase, layout, state, width, burst)
        else:
            team.run(_work, [(phase, layout, state, width, i, team.size) for i in range(team.size)])
            phase = _advance(phase, state)
    return _scaled(x, scale, np.empty(b.shape) if single else x, width_of(b)), 1 + 2 * int(
        scalars[_ITERATIONS, 0]
    )


@kernel
def _first_guess(
    b: np.ndarray, scale: np.ndarray, strength: np.ndarray, x: np.ndarray, width: tuple
) -> None:
    for row in range(len(b)):
        store(x, row, load(b, row, width) / (load(scale, 0, width) * strength[row]))


@kernel
def _scaled(x: np.ndarray, scale: np.ndarray, result: np.ndarray, width: tuple) -> np.ndarray:
    for row in range(len(x)):
        store(result, row, load(x, row, width) * load(scale, 0, width))
    return result


@kernel
def _run_alone(phase: int, layout: Layout, state: State, width: tuple, phases: int) -> int:
    while phases and phase != _DONE:
        _work(phase, layout, state, width, np.int64(0), np.int64(1))
        phase, phases = _advance(phase, state), phases - 1
    return phase


@inlined
def _shadow(row: int) -> float:
    """The shadow residual: fixed noise, which no structure of the graph is orthogonal to."""
    mixed = np.uint64(row + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64(mixed >> np.uint64(40)) * 2.0**-24


@inlined
def _grow_norm(norm: Any, value: Any, strength: float, adjoint: bool) -> Any:
    return maximum(norm, absolute(value)) if adjoint else fma(strength, absolute(value), norm)


@kernel
def _work(phase: int, layout: Layout, state: State, width: tuple, part: int, parts: int) -> None:
    starts, columns, weights, strengths = layout[:4]
    x, r, p, v, t, sums, scalars = state[:7]
    alpha, adjoint = state.alpha, state.adjoint
    length, omega = load(scalars, _LENGTH, width), load(scalars, _OMEGA, width)
    beta = load(scalars, _BETA, width)
    cuts = state.idle_cuts if phase == _FINISH else state.cuts
    chunks = len(cuts) - 1
    for chunk in range(chunks * part // parts, chunks * (part + 1) // parts):
        first, last = cuts[chunk], cuts[chunk + 1]
        a = b = c = d = zeros(width)
        if phase in (_START, _FINISH):
            for row in range(first, last):
                strength = at(strengths, row)
                inflow = gather(starts, columns, weights, row, x, width) * (alpha / strength)
                if phase == _FINISH:  # nothing gathers from a row that changes here
                    store(x, row, load(x, row, width) + inflow)
                    continue
                store(r, row, inflow)
                store(p, row, inflow)
                a = _grow_norm(a, inflow, strength, adjoint)
                c = fma(_shadow(row) * (1.0 if adjoint else strength), inflow, c)
        elif phase in (_SEARCH, _SMOOTH):
            source, image = (p, v) if phase == _SEARCH else (r, t)
            for row in range(first, last):
                strength, own = at(strengths, row), load(source, row, width)
                inflow = gather(starts, columns, weights, row, source, width)
                value = fma(-alpha / strength, inflow, own)
                store(image, row, value)
                measure = 1.0 if adjoint else strength
                own, value, shadow = own * measure, value * measure, _shadow(row)
                a = fma(shadow, value, a)
                if phase == _SMOOTH:
                    b, c, d = fma(shadow, own, b), fma(value, own, c), fma(value, value, d)
        elif phase == _STEP:
            for row in range(first, last):
                store(r, row, load(r, row, width) - length * load(v, row, width))
        else:
            for row in range(first, last):
                half, direction = load(r, row, width), load(p, row, width)
                solution = fma(omega, half, fma(length, direction, load(x, row, width)))
                residual = half - omega * load(t, row, width)
                store(x, row, solution)
                store(r, row, residual)
                store(p, row, fma(beta, direction - omega * load(v, row, width), residual))
                a = _grow_norm(a, residual, at(strengths, row), adjoint)
                b = _grow_norm(b, solution, at(strengths, row), adjoint)
        if phase != _FINISH:
            store(sums, _SUMS * chunk, a)
            store(sums, _SUMS * chunk + 1, b)
            store(sums, _SUMS * chunk + 2, c)
            store(sums, _SUMS * chunk + 3, d)


@inlined
def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom != 0 else 0.0


@kernel
def _advance(phase: int, state: State) -> int:
    """Turn a phase's partial sums into the next phase's coefficients, and name that phase."""
    if phase == _STEP:
        return _SMOOTH
    if phase == _FINISH:
        return _DONE
    sums, running = state.sums, False
    for lane in range(sums.shape[1]):
        own = state.scalars[:, lane]
        a = b = c = d = 0.0
        for first in range(0, len(sums), _SUMS):
            if state.adjoint and phase in (_START, _UPDATE):
                a, b = max(a, sums[first, lane]), max(b, sums[first + 1, lane])
            else:
                a, b = a + sums[first, lane], b + sums[first + 1, lane]
            c, d = c + sums[first + 2, lane], d + sums[first + 3, lane]
        if phase == _START:
            own[_RHO], own[_FIRST_NORM], own[_GUARANTEE] = c, a, a
            own[_RUNNING] = a > state.goal * own[_FLOOR]
        elif phase == _UPDATE:
            own[_ITERATIONS] += 1
            own[_GUARANTEE] *= state.alpha**2
            enough = max(state.goal * max(own[_FLOOR], b), state.depth * own[_FIRST_NORM])
            hopeless = 1e4 * own[_GUARANTEE] / max(1 - state.alpha, 1e-6)
            broken = own[_OMEGA] == 0 or own[_ITERATIONS] >= state.limit
            own[_RUNNING] *= enough < a < hopeless and not broken
        elif state.plain or not own[_RUNNING]:
            own[_LENGTH], own[_OMEGA], own[_BETA] = own[_RUNNING], own[_RUNNING], 0.0
        elif phase == _SEARCH:
            own[_LENGTH] = _ratio(own[_RHO], a)
        else:
            omega = _ratio(c, d)
            rho = b - omega * a
            own[_BETA] = _ratio(rho, own[_RHO]) * _ratio(own[_LENGTH], omega)
            own[_RHO], own[_OMEGA] = rho, omega
        running |= own[_RUNNING] != 0
    if phase in (_SEARCH, _SMOOTH):
        return phase + 1
    return _SEARCH if running else _FINISH
