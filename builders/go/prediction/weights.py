"""The table of weights: finding a feature's place in it, scoring moves, and learning.

The table starts with the plain features' values, and goes on as a hash table of the known keys.
It serves two models at once: one with the network's terms, and one without them.
"""

from typing import NamedTuple

import numpy as np

from ....core.compiled.jit import inlined
from .compiling import board_kernel
from .features import (
    FEATURE_COUNT,
    FIRST_ANSWER,
    FIRST_DIAMOND,
    FIRST_LINK,
    NO_KEY,
    OPENING,
    PLAIN_COUNT,
    VALUES_PER_FEATURE,
)
from .survey import NOT_LISTED, Survey

WITH_LINKS, WITHOUT_LINKS = range(2)
PLAIN_WEIGHTS = PLAIN_COUNT * VALUES_PER_FEATURE
_UNKNOWN = -1
# While learning, each model's weight has its sum of squared gradients this many columns on.
_SQUARES = 2
_RATE = 0.15
_FIRST_SQUARES = 0.5  # It keeps a value that was seen once from taking a whole step.
_LEAST_GRADIENT = 1e-3  # Most moves are so unlikely that their step is not worth its time.


class Weights(NamedTuple):
    """What a model has learnt."""

    slots: np.ndarray  # The hash table of keys, with NO_KEY where it is free.
    table: np.ndarray  # A row for each plain value and then each slot, and a column for each model.


def blank_weights(keys: np.ndarray) -> Weights:
    """Weights of 0 for these keys, with the further columns that `learn` needs."""
    slots, _ = hash_table(keys)
    return Weights(slots, np.zeros((PLAIN_WEIGHTS + len(slots), 2 * _SQUARES), np.float32))


def hash_table(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A table that is at most half full, and the slot of each key in it."""
    slots = np.full(1 << (2 * len(keys)).bit_length(), NO_KEY, np.int64)
    return slots, _insert(slots, keys)


@inlined
def _slot_of(slots: np.ndarray, key: int) -> int:
    """Where a key is, or the free slot where it would go."""
    mask = len(slots) - 1
    slot = key & mask
    while slots[slot] != key and slots[slot] != NO_KEY:
        slot = (slot + 1) & mask
    return slot


@board_kernel
def _insert(slots: np.ndarray, keys: np.ndarray) -> np.ndarray:
    places = np.empty(len(keys), np.int64)
    for index in range(len(keys)):
        places[index] = _slot_of(slots, keys[index])
        slots[places[index]] = keys[index]
    return places


@board_kernel
def places_of(slots: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each move and feature, the row of its weight, or _UNKNOWN."""
    places = np.empty(values.shape, np.int32)
    for move in range(len(values)):
        for feature in range(PLAIN_COUNT):
            places[move, feature] = values[move, feature]
        for feature in range(PLAIN_COUNT, FEATURE_COUNT):
            places[move, feature] = _UNKNOWN
            # A shape is played no more often than the smaller one inside it.
            is_nested = FIRST_DIAMOND < feature < OPENING and feature != FIRST_ANSWER
            key = values[move, feature]
            if key == NO_KEY or (is_nested and places[move, feature - 1] == _UNKNOWN):
                continue
            slot = _slot_of(slots, key)
            if slots[slot] == key:
                places[move, feature] = PLAIN_WEIGHTS + slot
    return places


@inlined
def _sums(table: np.ndarray, places: np.ndarray, move: int) -> tuple[float, float]:
    """A move's total weight in each model. The second has only zeros for the network's terms."""
    with_links = without_links = np.float32(0)
    for feature in range(FEATURE_COUNT):
        place = places[move, feature]
        if place != _UNKNOWN:
            with_links += table[place, WITH_LINKS]
            without_links += table[place, WITHOUT_LINKS]
    return float(with_links), float(without_links)


@board_kernel
def _strengths(table: np.ndarray, places: np.ndarray) -> np.ndarray:
    strengths = np.empty((2, len(places)))
    for move in range(len(places)):
        strengths[WITH_LINKS, move], strengths[WITHOUT_LINKS, move] = _sums(table, places, move)
    return strengths


def strengths_of(weights: Weights, found: Survey) -> np.ndarray:
    """The total weight of each move, with a row for each model."""
    return _strengths(weights.table, places_of(weights.slots, found.values))


@inlined
def _step(table: np.ndarray, places: np.ndarray, move: int, model: int, gradient: float) -> None:
    """One step of AdaGrad, for each weight of a move."""
    for feature in range(FEATURE_COUNT if model == WITH_LINKS else FIRST_LINK):
        place = places[move, feature]
        if place != _UNKNOWN:
            squares = table[place, model + _SQUARES] + np.float32(gradient * gradient)
            table[place, model + _SQUARES] = squares
            pace = np.float32(_RATE * gradient) / np.sqrt(squares + np.float32(_FIRST_SQUARES))
            table[place, model] -= pace


@board_kernel
def learn(
    table: np.ndarray,
    places: np.ndarray,
    starts: np.ndarray,
    played: np.ndarray,
    chances: np.ndarray,
) -> None:
    """Make the move that was played likelier, in each position in turn.

    Each move's odds are divided by its chance of being sampled. The softmax over the sample is
    then the exact probability that a move was the one played, given that sample.
    """
    odds = np.empty((2, len(places)))
    for position in range(len(played)):
        if played[position] == NOT_LISTED:
            continue
        first = starts[position]
        end = starts[position + 1]
        for move in range(first, end):
            odds[WITH_LINKS, move], odds[WITHOUT_LINKS, move] = _sums(table, places, move)
        for model in range(2):
            total = 0.0
            largest = odds[model, first:end].max()
            for move in range(first, end):
                odds[model, move] = np.exp(odds[model, move] - largest) / chances[move]
                total += odds[model, move]
            for move in range(first, end):
                gradient = odds[model, move] / total - (move == played[position])
                if abs(gradient) > _LEAST_GRADIENT:
                    _step(table, places, move, model, gradient)
