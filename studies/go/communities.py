"""Communities of moves in the eigenvectors, and whether two halves of the games agree on them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Spectrum, common_ancestry
from ..sections.communities import candidates
from .collection import Collection
from .rankings import Networks


@dataclass(frozen=True, eq=False)
class Grouped:
    """The moves that were examined, by eigenvector, and their groups, by eigenvector and place."""

    examined: dict[int, pd.Index]
    groups: dict[tuple[int, int], pd.Index]
    threshold: float | None

    def up_to(self, last: int) -> "Grouped":
        """Only the eigenvectors whose number is at most `last`."""
        examined = {number: moves for number, moves in self.examined.items() if number <= last}
        groups = {key: moves for key, moves in self.groups.items() if key[0] <= last}
        return Grouped(examined, groups, self.threshold)


def group_moves(
    networks: Networks, found: Spectrum, columns: dict[int, int], threshold: float | None
) -> Grouped:
    """Group each eigenvector's largest moves by common ancestry. `columns` says where it is."""
    graph = networks.graphs[networks.main]
    examined = {}
    groups = {}
    for number, column in columns.items():
        moves = candidates(found, column, networks.ranks[networks.main])
        if len(moves) < 2:
            continue
        examined[number] = moves
        # Conjugate eigenvectors give the same groups, which are listed once.
        known = set(map(frozenset, groups.values()))
        for place, group in enumerate(common_ancestry(graph, moves, threshold=threshold).members):
            if frozenset(group) not in known:
                groups[number, place + 1] = group
    return Grouped(examined, groups, threshold)


def agreement_of_halves(
    collection: Collection, network: str, grouped: Grouped, rng: np.random.Generator
) -> pd.Series:
    """For each eigenvector, how well two halves of the games agree on the groups of its moves."""
    games = collection.games
    parts = np.split(rng.permutation(len(games)), [len(games) // 2])
    halves = [collection.build(games[part], network) for part in parts]
    # Half the games give about half the ancestors.
    threshold = None if grouped.threshold is None else grouped.threshold / 2
    agreement = {}
    for number, moves in grouped.examined.items():
        first, second = (common_ancestry(half, moves, threshold=threshold) for half in halves)
        agreement[number] = first.agreement(second)
    return pd.Series(agreement, dtype=float)
