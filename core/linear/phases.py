"""The compiled phases of BiCGSTAB, and how threads share them.

A phase works on fixed chunks of rows, and leaves partial sums for each chunk. The thread that ends
the last chunk adds them up in order, and opens the next phase. So the result does not depend on
how many threads there are, or on which of them took which chunk.

Vectors are read eight numbers at a time: one row of eight systems, or eight rows of one.
"""

from typing import Any, NamedTuple

import numpy as np

from ..compiled.atomics import atomic_add, atomic_raise, atomic_read
from ..compiled.jit import inlined, kernel
from ..compiled.simd import absolute, at, fma, load, maximum, store, zeros
from .coefficients import (
    BETA,
    DONE,
    LENGTH,
    OMEGA,
    SEARCH,
    SMOOTH,
    START,
    STEP,
    SUMS,
    Rules,
    advance,
)
from .differences import Differences
from .products import LANES, Rows, gather

# Places in `State.counters`, a cache line apart. Each chunk's claim follows them.
TURN = 0  # how many phases have been opened
PHASE = 1
_CHUNKS_ENDED = 8
FIRST_CLAIM = 16
# About a tenth of a millisecond. A longer wait means that another thread has lost its core.
_MOST_SPINS = 200_000

# The shadow residual is fixed noise, which no structure of the graph is orthogonal to.
_SHADOW_PERIOD = 2048
SHADOW = np.random.default_rng(0).random(_SHADOW_PERIOD)


class System(NamedTuple):
    """`x - gain * (rows @ x) = b`, for the first `active` rows."""

    rows: Rows
    differences: Differences
    gain: np.ndarray
    measure: np.ndarray  # each row's weight in norms and dot products
    shadow: np.ndarray
    cuts: np.ndarray  # between chunks; each is a multiple of eight
    active: int
    scattered: bool  # whether rows gather from all over a vector that is too large for the cache


class State(NamedTuple):
    """The vectors have van der Vorst's names, and a column for each system."""

    x: np.ndarray  # the solution
    r: np.ndarray  # the residual
    p: np.ndarray  # the direction of search
    v: np.ndarray  # the matrix times p
    t: np.ndarray  # the matrix times r
    sums: np.ndarray
    scalars: np.ndarray
    counters: np.ndarray


@kernel
def take_part(
    system: System,
    state: State,
    rules: Rules,
    width: tuple,
    wide: tuple,
    thread: int,
    threads: int,
    most_turns: int,
) -> bool:
    """Work on up to `most_turns` phases. Returns False if it stopped for waiting too long."""
    counters = state.counters
    chunks = len(system.cuts) - 1
    own_first = chunks * thread // threads
    own_count = chunks * (thread + 1) // threads - own_first
    for _ in range(most_turns):
        turn = atomic_read(counters, TURN)
        if atomic_read(counters, PHASE) == DONE:
            break
        for attempt in range(chunks):
            # Its own chunks are in this core's cache. Then it helps the others from their far end.
            offset = attempt if attempt < own_count else chunks - 1 - (attempt - own_count)
            chunk = (own_first + offset) % chunks
            if atomic_raise(counters, FIRST_CLAIM + chunk, turn) >= turn:
                continue
            phase = atomic_read(counters, PHASE)
            _work_on(chunk, phase, system, state, rules.max_norm, width, wide)
            if atomic_add(counters, _CHUNKS_ENDED, 1) + 1 == turn * chunks:
                following = advance(phase, state.sums, state.scalars, rules, len(width))
                atomic_add(counters, PHASE, following - phase)
                atomic_add(counters, TURN, 1)
        spins = 0
        while atomic_read(counters, TURN) == turn:
            spins += 1
            if spins > _MOST_SPINS:
                return False
    return True


@inlined
def _work_on(
    chunk: int, phase: int, system: System, state: State, max_norm: bool, width: tuple, wide: tuple
) -> None:
    first = system.cuts[chunk]
    last = system.cuts[chunk + 1]
    groups = range(first * len(width) // LANES, last * len(width) // LANES)
    if phase in (START, SEARCH, SMOOTH):
        source = state.x if phase == START else state.p
        image = state.v
        if phase == SMOOTH:
            source = state.r
            image = state.t
        inflows(system, source, image, width, first, min(last, system.active))
        if phase == START:
            sums = _start(system, state, groups, max_norm, width, wide)
        else:
            sums = _subtract_and_multiply(system, source, image, groups, width, wide)
    elif phase == STEP:
        length = load(state.scalars, LENGTH, wide)
        for group in groups:
            store(state.r, group, load(state.r, group, wide) - length * load(state.v, group, wide))
        return
    else:
        sums = _update(system, state, groups, max_norm, width, wide)
    for number in range(SUMS):
        store(state.sums, SUMS * chunk + number, sums[number])


@inlined
def inflows(
    system: System, source: np.ndarray, image: np.ndarray, width: tuple, first: int, last: int
) -> None:
    """`image = gain * (rows @ source)`, for the rows from `first` to `last`."""
    differing, changes = system.differences
    # The first row cannot follow from the one before, which belongs to another chunk.
    number = _count_up_to(differing, first)
    total = zeros(width)
    while True:
        end = min(at(differing, number), last)
        # Each of these two loops is compiled for its own way of fetching.
        if system.scattered:
            for row in range(first, end):
                total = gather(system.rows, row, source, width, True)
                store(image, row, total * at(system.gain, row))
        else:
            for row in range(first, end):
                total = gather(system.rows, row, source, width, False)
                store(image, row, total * at(system.gain, row))
        if end == last:
            return
        added = gather(changes, 2 * number, source, width, False)
        total = total + (added - gather(changes, 2 * number + 1, source, width, False))
        store(image, end, total * at(system.gain, end))
        first = end + 1
        number += 1


@inlined
def _count_up_to(rising: np.ndarray, value: int) -> int:
    """How many of the numbers, leaving out the last, are at most `value`."""
    low = 0
    high = len(rising) - 1
    while low < high:
        middle = (low + high) // 2
        if rising[middle] <= value:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def _by_row(numbers: np.ndarray, group: int, width: tuple, wide: tuple) -> Any:
    """For each of a group's eight entries, the number that belongs to its row."""
    if len(width) == 1:
        return load(numbers, group, wide)
    return zeros(wide) + at(numbers, group)


@inlined
def _shadow(system: System, group: int, width: tuple, wide: tuple) -> Any:
    return _by_row(system.shadow, group % (_SHADOW_PERIOD * len(width) // LANES), width, wide)


@inlined
def grown_norm(norm: Any, value: Any, max_norm: bool) -> Any:
    """The max-norm or the 1-norm of a vector, with one more entry."""
    return maximum(norm, absolute(value)) if max_norm else norm + absolute(value)


@inlined
def _start(
    system: System, state: State, groups: range, max_norm: bool, width: tuple, wide: tuple
) -> tuple:
    """The first guess is b itself, so the first residual is its inflow."""
    norm = zeros(wide)
    shadow_residual = zeros(wide)
    for group in groups:
        residual = load(state.v, group, wide)
        store(state.r, group, residual)
        store(state.p, group, residual)
        residual = residual * _by_row(system.measure, group, width, wide)
        norm = grown_norm(norm, residual, max_norm)
        shadow_residual = fma(_shadow(system, group, width, wide), residual, shadow_residual)
    return norm, zeros(wide), shadow_residual, zeros(wide)


@inlined
def _subtract_and_multiply(
    system: System, source: np.ndarray, image: np.ndarray, groups: range, width: tuple, wide: tuple
) -> tuple:
    """Turn the inflow in `image` into the matrix times `source`, and take their dot products."""
    shadow_image = zeros(wide)
    shadow_source = zeros(wide)
    image_source = zeros(wide)
    image_image = zeros(wide)
    for group in groups:
        own = load(source, group, wide)
        value = own - load(image, group, wide)
        store(image, group, value)
        measure = _by_row(system.measure, group, width, wide)
        own = own * measure
        value = value * measure
        shadow = _shadow(system, group, width, wide)
        shadow_image = fma(shadow, value, shadow_image)
        shadow_source = fma(shadow, own, shadow_source)
        image_source = fma(value, own, image_source)
        image_image = fma(value, value, image_image)
    return shadow_image, shadow_source, image_source, image_image


@inlined
def _update(
    system: System, state: State, groups: range, max_norm: bool, width: tuple, wide: tuple
) -> tuple:
    """Move x by both half steps, choose the next direction, and measure r and x."""
    length = load(state.scalars, LENGTH, wide)
    omega = load(state.scalars, OMEGA, wide)
    beta = load(state.scalars, BETA, wide)
    residual_norm = zeros(wide)
    solution_norm = zeros(wide)
    for group in groups:
        halfway = load(state.r, group, wide)
        direction = load(state.p, group, wide)
        solution = fma(omega, halfway, fma(length, direction, load(state.x, group, wide)))
        residual = halfway - omega * load(state.t, group, wide)
        store(state.x, group, solution)
        store(state.r, group, residual)
        store(state.p, group, fma(beta, direction - omega * load(state.v, group, wide), residual))
        measure = _by_row(system.measure, group, width, wide)
        residual_norm = grown_norm(residual_norm, residual * measure, max_norm)
        solution_norm = grown_norm(solution_norm, solution * measure, max_norm)
    return residual_norm, solution_norm, zeros(wide), zeros(wide)
