"""What is measured alike on a crawl, on its rewired copies, on DNA and on Go."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    NullTest,
    PowerLaw,
    Structure,
    correlator,
    decay,
    pagerank,
    rank_table,
    structure,
)
from ..sections.chance import prediction_deviations
from .surfer import persistence, without_self_links

# The first ranks are single hubs, and the last are flattened by teleportation.
FIRST_FITTED_RANK = 10
LAST_FITTED_RANK = 10_000
# A fit needs ranks 10 to 20 at least.
LEAST_NODES_FOR_A_FIT = 4 * FIRST_FITTED_RANK
# The values of 1 - α at which PageRank is followed on its way to α = 1.
JUMP_CHANCES = (0.15, 1e-2, 1e-4, 1e-6, 1e-8)

GROUPS = "dangling groups"
PERSISTENCE = "persistence ρ"
ASYMMETRY = "β − β*"
KAPPA = "correlator κ"
# Rewired copies can agree by chance, or exactly. No spread is taken to be less than this.
_LEAST_SPREAD = {GROUPS: 1.0, PERSISTENCE: 0.01, ASYMMETRY: 0.01, KAPPA: 0.01}
# The chance that any of the statistics stands out in a network that is itself rewired.
FALSE_ALARMS = 0.01


@dataclass(frozen=True)
class Ranked:
    """A network's table of ranks, and the decays of P and P*, which a tiny one lacks."""

    ranks: pd.DataFrame
    page_fit: PowerLaw | None
    chei_fit: PowerLaw | None

    @property
    def beta(self) -> float:
        return self.page_fit.exponent if self.page_fit else np.nan

    @property
    def beta_star(self) -> float:
        return self.chei_fit.exponent if self.chei_fit else np.nan

    @property
    def asymmetry(self) -> float:
        return self.beta - self.beta_star

    @property
    def kappa(self) -> float:
        return correlator(self.ranks["pagerank"], self.ranks["cheirank"])


def ranked(graph: Graph, alpha: float) -> Ranked:
    ranks = rank_table(graph, alpha=alpha)
    if graph.node_count < LEAST_NODES_FOR_A_FIT:
        return Ranked(ranks, None, None)
    last = min(LAST_FITTED_RANK, graph.node_count // 2)
    page_fit = decay(ranks["pagerank"], first=FIRST_FITTED_RANK, last=last)
    chei_fit = decay(ranks["cheirank"], first=FIRST_FITTED_RANK, last=last)
    return Ranked(ranks, page_fit, chei_fit)


def half_exponents(scores: pd.Series, fit: PowerLaw) -> tuple[float, float]:
    """β in the first and in the second half of a fit's range, as a logarithmic axis shows it."""
    middle = round(np.sqrt(fit.first * fit.last))
    early = decay(scores, first=int(fit.first), last=middle)
    late = decay(scores, first=middle, last=int(fit.last))
    return early.exponent, late.exponent


def class_sizes(parts: Structure) -> np.ndarray:
    """The number of nodes in each closed class, from the largest down."""
    classes = parts.nodes["closed_class"].to_numpy()
    return np.bincount(classes[classes >= 0])


def has_core_and_subspaces(parts: Structure) -> bool:
    return 0 < len(parts.core) < len(parts.nodes)


def statistics(graph: Graph, rankings: Ranked, seed: int) -> dict[str, float]:
    """The four numbers that are set against rewired copies.

    Rewiring keeps a page that links only to itself, so such traps are left out of the first two.
    """
    sizes = class_sizes(structure(graph, gap=False))
    is_group = (sizes > 1) & (sizes <= graph.node_count / 2)
    return {
        GROUPS: float(is_group.sum()),
        PERSISTENCE: persistence(without_self_links(graph), seed),
        ASYMMETRY: rankings.asymmetry,
        KAPPA: rankings.kappa,
    }


def stands_out(name: str, test: NullTest) -> bool:
    """Whether a statistic lies outside Student's prediction interval for one more rewired copy."""
    spread = max(float(np.std(test.samples, ddof=1)), _LEAST_SPREAD[name])
    each_tail = FALSE_ALARMS / len(_LEAST_SPREAD) / 2
    reach = prediction_deviations(len(test.samples), each_tail) * spread
    return bool(abs(test.observed - test.mean) > reach)


def towards_no_damping(graph: Graph, chances: tuple[float, ...] = JUMP_CHANCES) -> pd.DataFrame:
    """The first page, its PageRank and the core's, for each chance 1 - α of a jump."""
    core = structure(graph, gap=False).core
    rows = []
    for chance in chances:
        ranking = pagerank(graph, alpha=1 - chance)
        scores = ranking.scores
        rows.append((chance, ranking.ranks.idxmin(), scores.max(), scores.loc[core].sum()))
    return pd.DataFrame(rows, columns=["1 − α", "first page", "largest P", "P in the core"])
