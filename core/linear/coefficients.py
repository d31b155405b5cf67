"""What BiCGSTAB does between two phases: it turns sums into coefficients, and decides to stop."""

from typing import NamedTuple

import numpy as np

from ..compiled.jit import inlined
from .products import LANES

# The phases. After START, each iteration runs from SEARCH to UPDATE.
START, SEARCH, STEP, SMOOTH, UPDATE, DONE = range(6)
# Each chunk of rows leaves this many partial sums.
SUMS = 4

# The rows of the scalars, which have a column for each lane.
LENGTH = 0  # of the step along the direction of search
OMEGA = 1  # the length of the smoothing step
BETA = 2  # the share of the old direction in the new one
_RHO = 3  # the shadow residual times the residual
_RUNNING = 4
_FIRST_NORM = 5  # of the residual
_BEST_NORM = 6
_SERIES_NORM = 7  # what the plain series is sure to have reached by now
LEAST_SIZE = 8  # the solution's norm is known to be at least this
ITERATIONS = 9
TOO_SLOW = 10
SCALARS = 11

# BiCGSTAB often makes no headway at first, so its pace is judged without this many iterations.
_SLOW_START = 8
# It also strays for a while. A lane this far behind the plain series has broken down.
_MOST_STRAYING = 1e4


class Rules(NamedTuple):
    """When a lane stops."""

    goal: float  # the residual's norm, as a share of the solution's
    depth: float  # below this share of its start, the updated residual is only rounding
    most_iterations: int
    hurried: bool  # stop as soon as the goal seems out of reach within `most_iterations`
    plain: bool  # sum the plain series, which is slow and sure
    alpha: float
    max_norm: bool


@inlined
def advance(phase: int, sums: np.ndarray, scalars: np.ndarray, rules: Rules, lanes: int) -> int:
    """Turn a phase's partial sums into the next phase's coefficients, and name that phase."""
    if phase == STEP:
        return SMOOTH
    any_running = False
    by_maximum = rules.max_norm and phase in (START, UPDATE)
    for lane in range(lanes):
        own = scalars[:, lane]
        first = _total(sums, 0, lane, lanes, by_maximum)
        second = _total(sums, 1, lane, lanes, by_maximum)
        third = _total(sums, 2, lane, lanes, False)
        fourth = _total(sums, 3, lane, lanes, False)
        if phase == START:
            _begin(own, rules, first, third)
        elif phase == UPDATE:
            _judge(own, rules, first, second)
        elif rules.plain or not own[_RUNNING]:
            own[LENGTH] = own[_RUNNING]
            own[OMEGA] = own[_RUNNING]
            own[BETA] = 0.0
        elif phase == SEARCH:
            own[LENGTH] = _ratio(own[_RHO], first)
        else:
            _smooth(own, first, second, third, fourth)
        any_running |= own[_RUNNING] != 0
    for place in range(lanes, LANES):  # a single system fills all eight places
        for coefficient in (LENGTH, OMEGA, BETA):
            scalars[coefficient, place] = scalars[coefficient, 0]
    if phase in (SEARCH, SMOOTH):
        return phase + 1
    return SEARCH if any_running else DONE


@inlined
def _total(sums: np.ndarray, number: int, lane: int, lanes: int, by_maximum: bool) -> float:
    total = 0.0
    for row in range(number, len(sums), SUMS):
        for place in range(lane, LANES, lanes):
            total = max(total, sums[row, place]) if by_maximum else total + sums[row, place]
    return total


@inlined
def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom != 0 else 0.0


@inlined
def _begin(own: np.ndarray, rules: Rules, norm: float, shadow_residual: float) -> None:
    own[_RHO] = shadow_residual
    own[_FIRST_NORM] = norm
    own[_BEST_NORM] = norm
    own[_SERIES_NORM] = norm
    own[_RUNNING] = norm > rules.goal * own[LEAST_SIZE]


@inlined
def _smooth(
    own: np.ndarray,
    shadow_image: float,
    shadow_residual: float,
    image_residual: float,
    image_image: float,
) -> None:
    """Choose the ω that makes the residual shortest. The new ρ follows without another sum."""
    omega = _ratio(image_residual, image_image)
    rho = shadow_residual - omega * shadow_image
    own[BETA] = _ratio(rho, own[_RHO]) * _ratio(own[LENGTH], omega)
    own[_RHO] = rho
    own[OMEGA] = omega


@inlined
def _judge(own: np.ndarray, rules: Rules, residual_norm: float, solution_norm: float) -> None:
    """Stop a lane that has reached its goal, has broken down, or is too slow."""
    own[ITERATIONS] += 1
    if not own[_RUNNING]:
        return
    own[_SERIES_NORM] *= rules.alpha**2
    own[_BEST_NORM] = min(own[_BEST_NORM], residual_norm)
    enough = max(rules.goal * max(own[LEAST_SIZE], solution_norm), rules.depth * own[_FIRST_NORM])
    if residual_norm <= enough:
        own[_RUNNING] = 0
        return
    time_used = (own[ITERATIONS] - _SLOW_START) / rules.most_iterations
    on_schedule = own[_FIRST_NORM] * (enough / own[_FIRST_NORM]) ** time_used
    is_judged = rules.hurried and own[ITERATIONS] >= 2 * _SLOW_START
    is_behind = is_judged and own[_BEST_NORM] > on_schedule
    own[TOO_SLOW] = is_behind or own[ITERATIONS] >= rules.most_iterations
    hopeless = _MOST_STRAYING * own[_SERIES_NORM] / max(1 - rules.alpha, 1e-6)
    own[_RUNNING] = residual_norm < hopeless and own[OMEGA] != 0 and not own[TOO_SLOW]
