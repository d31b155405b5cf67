"""What a tree of species must beat: trees of plain counts, and itself with shuffled leaves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...core import Tree, neighbour_joining
from ...core.rankings.comparison import zeta_of_ranks
from ...core.rankings.ties import mean_ranks
from ...core.trees.tree import robinson_foulds
from .controls import LEVEL
from .species import Species

_SHUFFLES = 2000
_FEWEST_GROUPS = 5  # Fewer can be drawn in too few ways to show their spread.


@dataclass(frozen=True)
class TreeBaselines:
    """The share of each baseline's trees that are at least as close to the reference."""

    resampled_counts: float
    shuffled_leaves: float

    @property
    def are_beaten(self) -> bool:
        return self.resampled_counts < LEVEL and self.shuffled_leaves < LEVEL


def word_counts(compared: Mapping[str, Species]) -> dict[str, np.ndarray]:
    """The counts in each group of blocks, on the same words and strands as ζ of PageRank."""
    linked = np.all([each.ranking.linked for each in compared.values()], axis=0)
    kept = linked if linked.sum() >= 2 else slice(None)
    return {name: each.genome.groups[:, kept] for name, each in compared.items()}


def zeta_of_counts(counts: Mapping[str, np.ndarray]) -> pd.DataFrame:
    ranks = np.array([mean_ranks(groups.sum(axis=0)) for groups in counts.values()])
    names = pd.Index(list(counts))
    return pd.DataFrame([zeta_of_ranks(ranks, row) for row in ranks], names, names)


def resampled_tables(
    counts: Mapping[str, np.ndarray], samples: int, seed: int
) -> list[pd.DataFrame]:
    """Tables of ζ from groups that are drawn anew. There are none if an input is too short."""
    if min(map(len, counts.values())) < _FEWEST_GROUPS:
        return []
    rng = np.random.default_rng(seed)
    return [
        zeta_of_counts({name: rng.choice(groups, len(groups)) for name, groups in counts.items()})
        for _ in range(samples)
    ]


def tree_baselines(
    tree: Tree, resampled: list[pd.DataFrame], reference: Tree, seed: int
) -> TreeBaselines:
    wrong = robinson_foulds(tree, reference).wrong

    def share_as_good(rivals: list[Tree]) -> float:
        as_good = [robinson_foulds(rival, reference).wrong <= wrong for rival in rivals]
        return float(np.mean(as_good)) if rivals else np.nan

    rng = np.random.default_rng(seed)
    orders = (rng.permutation(tree.leaves).tolist() for _ in range(_SHUFFLES))
    return TreeBaselines(
        share_as_good([neighbour_joining(table) for table in resampled]),
        share_as_good([replace(tree, leaves=tuple(order)) for order in orders]),
    )
