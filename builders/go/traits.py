"""What the classifier sees of a game: how often its moves have each of some traits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from .games import Games
from .moves import NO_NODE, MoveRange, action_nodes, chosen_actions, locate_moves
from .plaquettes import plaquettes
from .replay import BLACK_STONE, FIRST_LINE, LARGEST_BOARD

# Each move has one trait of each kind, except that only some moves have a link or a step.
KINDS = ("network 1", "network 2", "network 3", "link", "step", "place")
_NEARBY = 4  # A move answers the last one if it is this close, as in `build` by default.
_STAGE_ENDS = (4, 12, 30, 60, 120)  # Where a move is played says most early in the game.


@dataclass(frozen=True, eq=False)
class Traits:
    """For each kind of trait, the values that have a column, and the counts with a row a game."""

    values: list[pd.Index]
    counts: list[csr_array]


def count_traits(games: Games, moves: MoveRange, known: list[pd.Index] | None = None) -> Traits:
    """Count the traits of the chosen side's moves: all that occur, or only the `known` values."""
    values = []
    counts = []
    for kind, (game, traits) in enumerate(_traits(games, moves)):
        seen = pd.Index(pd.unique(traits[traits != NO_NODE])) if known is None else known[kind]
        columns = seen.get_indexer(pd.Index(traits))
        kept = columns >= 0
        entries = (np.ones(kept.sum()), (game[kept], columns[kept]))
        values.append(seen)
        counts.append(csr_array(entries, shape=(len(games), len(seen))))
    return Traits(values, counts)


def _traits(games: Games, moves: MoveRange) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each of the `KINDS`, the game and the trait of each move that has one."""
    places, game, numbers = locate_moves(games, chosen_actions(games), moves)
    nodes = {network: action_nodes(games, network) for network in (1, 2, 3)}
    points = games.actions[places, 1:].astype(int) - FIRST_LINE

    before = places - 1
    follows_a_move = (numbers > 1) & (games.actions[before, 0] < BLACK_STONE)
    apart = np.abs(points + FIRST_LINE - games.actions[before, 1:])
    step = _unordered(apart)

    source = nodes[2][before].astype(int)
    target = nodes[2][places]
    is_answer = follows_a_move & (apart.max(axis=1) <= _NEARBY)
    is_link = is_answer & (source != NO_NODE) & (target != NO_NODE)
    link = source * len(plaquettes(2).codes) + target

    from_edges = np.minimum(points, games.board_size - 1 - points)
    stage = np.searchsorted(_STAGE_ENDS, numbers)
    place = stage * LARGEST_BOARD**2 + _unordered(from_edges)
    return [
        *((game, of_action[places]) for of_action in nodes.values()),
        (game[is_link], link[is_link]),
        (game[follows_a_move], step[follows_a_move]),
        (game, place),
    ]


def _unordered(pairs: np.ndarray) -> np.ndarray:
    """One number for each pair of distances, whichever of the two comes first."""
    return pairs.min(axis=1) * LARGEST_BOARD + pairs.max(axis=1)
