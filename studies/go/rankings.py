"""The three networks of moves, and their rankings by frequency, PageRank and CheiRank."""

from dataclasses import dataclass

import pandas as pd

from ...builders.preparation import Attributes, Preparation
from ...core import Graph, correlator, decay, rank_table
from ...core.graphs.alignment import NoMatch
from ..sections.annotations import coloured

ALPHA = 0.85
# Below this, most classes of network III are seen once or twice, and its spectrum is of accidents.
GAMES_FOR_NETWORK_3 = 10_000
# The talk's figures show this many moves of each ranking.
TOP = 30
# Rarer classes are seen too seldom to follow the power law.
_LAST_FITTED_RANK = 1000
_SCORE_COLUMNS = {"frequency": "frequency", "PageRank": "pagerank", "CheiRank": "cheirank"}


@dataclass(frozen=True, eq=False)
class Networks:
    """The networks and their rank tables by name. `main` is the largest with enough games."""

    graphs: dict[str, Graph]
    ranks: dict[str, pd.DataFrame]
    summary: pd.DataFrame
    main: str

    @property
    def trusted(self) -> list[str]:
        """The names of the networks that have enough games."""
        return [name for name in self.graphs if name != "III" or self.main == "III"]

    @property
    def exponents_apart(self) -> float:
        """The most by which β of P and β of P* differ, in a network with enough games."""
        summary = self.summary.loc[self.trusted]
        return float((summary["beta_P"] - summary["beta_P_star"]).abs().max())


@dataclass(frozen=True, eq=False)
class TopMoves:
    """The first `count` moves of each ranking, and how many of them frequency has too."""

    network: str
    count: int
    orders: dict[str, pd.Index]
    shared: dict[str, int]


def seen_classes(ranks: pd.DataFrame) -> pd.DataFrame:
    """The rows of the classes that were played."""
    return ranks[ranks["frequency"] > 0]


def rank_networks(graphs: dict[str, Graph], main: str) -> Networks:
    """Rank the classes of moves in each network."""
    ranks = {
        name: rank_table(graph, alpha=ALPHA).join(graph.attributes)
        for name, graph in graphs.items()
    }
    rows = {name: _measures(graphs[name], ranks[name]) for name in graphs}
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
    return Networks(graphs, ranks, summary, main)


def described_networks(
    graphs: dict[str, Graph], attributes: Attributes | None, colour_by: str | None
) -> dict[str, Graph]:
    """The networks that the attributes describe. Each has its own labels, so one is enough."""
    described = {}
    refusals = []
    for name, graph in graphs.items():
        try:
            described[name] = Preparation(attributes).apply(graph)
        except NoMatch as refusal:
            refusals.append(refusal)
    if not described:
        raise refusals[0]
    return {name: coloured(graph, colour_by) for name, graph in described.items()}


def _measures(graph: Graph, ranks: pd.DataFrame) -> dict[str, object]:
    seen = seen_classes(ranks)
    last = max(min(len(seen) // 2, _LAST_FITTED_RANK), 2)
    return {
        "classes": len(ranks),
        "seen": len(seen),
        "links": graph.link_count,
        "kappa": correlator(ranks["pagerank"], ranks["cheirank"]),
        "beta_P": decay(ranks["pagerank"], last=last).exponent,
        "beta_P_star": decay(ranks["cheirank"], last=last).exponent,
        "fitted_to_rank": last,
        "spearman_P_P_star": seen[["K", "K_star"]].corr("spearman").iat[0, 1],
    }


def top_moves(networks: Networks) -> TopMoves:
    """Set the leaders of PageRank and CheiRank against the most frequent moves."""
    seen = seen_classes(networks.ranks[networks.main])
    orders = {title: seen[column].nlargest(TOP).index for title, column in _SCORE_COLUMNS.items()}
    shared = {
        title: len(orders[title].intersection(orders["frequency"]))
        for title in ("PageRank", "CheiRank")
    }
    return TopMoves(networks.main, min(len(seen), TOP), orders, shared)
