"""The three networks of moves, and their rankings by frequency, PageRank and CheiRank."""

from dataclasses import dataclass

import pandas as pd

from ...builders.go.games import Games
from ...builders.preparation import Attributes, Preparation
from ...core import Graph, correlator, decay, rank_table
from ...core.graphs.alignment import NoMatch
from ...core.graphs.annotated import annotated
from ...core.wording import counted
from ...report import Report, plot_decay, plot_plaquettes, plot_rank_plane
from ..sections.annotations import coloured, node_classes, preparation_note
from .collection import NETWORKS, Collection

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


@dataclass(frozen=True, eq=False)
class TopMoves:
    """The first `count` moves of each ranking, and how many of them frequency has too."""

    network: str
    count: int
    orders: dict[str, pd.Index]
    shared: dict[str, int]


def _seen(ranks: pd.DataFrame) -> pd.DataFrame:
    return ranks[ranks["frequency"] > 0]


def rank_networks(collection: Collection) -> Networks:
    """Build the three networks, and rank their classes of moves."""
    graphs = {name: collection.build(collection.games, name) for name in NETWORKS}
    ranks = {name: rank_table(graph).join(graph.attributes) for name, graph in graphs.items()}
    rows = {name: _measures(graphs[name], ranks[name]) for name in NETWORKS}
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
    main = "III" if len(collection.games) >= GAMES_FOR_NETWORK_3 else "II"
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
    seen = _seen(ranks)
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
    seen = _seen(networks.ranks[networks.main])
    orders = {title: seen[column].nlargest(TOP).index for title, column in _SCORE_COLUMNS.items()}
    shared = {
        title: len(orders[title].intersection(orders["frequency"]))
        for title in ("PageRank", "CheiRank")
    }
    return TopMoves(networks.main, min(len(seen), TOP), orders, shared)


def networks_section(
    report: Report, games: Games, networks: Networks, described: dict[str, Graph]
) -> None:
    """Show the size, the decay and the K-K* plane of each network."""
    usage = ", ".join(
        f"{row['seen']:,} of the {row['classes']:,} classes of network {name}"
        for name, row in networks.summary.to_dict("index").items()
    )
    size = f"{counted(len(games), 'game')} with {counted(games.move_count, 'move')}"
    report.section("Three networks", f"{size}: they use {usage}.")
    if games.skipped:
        causes = "; ".join(f"{cause}, {len(names):,}" for cause, names in games.skipped.items())
        report.note(f"Games left out: {causes}. provenance.json names them.")
    if networks.main != "III":
        report.note(
            f"There are too few games for network III, which needs about {GAMES_FOR_NETWORK_3:,}."
            " Its figures are mostly noise, and network II stands in for it below."
        )
    for graph in described.values():
        preparation_note(report, graph)
    _draw_rankings(report, networks, described)
    report.table("networks", networks.summary, "The last column is on the classes that were seen.")
    for name, ranks in networks.ranks.items():
        caption = f"The seen classes of network {name}."
        seen = _seen(ranks)
        if name in described:
            seen = annotated(seen, described[name].attributes)
        report.table(f"rankings-{name}", seen, caption, rows=2)


def _draw_rankings(report: Report, networks: Networks, described: dict[str, Graph]) -> None:
    caption = "Frequency, PageRank and CheiRank, each against its own rank."
    with report.panels("decay", caption, len(NETWORKS)) as panels:
        for ax, (name, ranks) in zip(panels, networks.ranks.items(), strict=True):
            curves = {
                "frequency": ranks["frequency"] / ranks["frequency"].sum(),
                "P": ranks["pagerank"],
                "P*": ranks["cheirank"],
            }
            plot_decay(curves, ax=ax).set_title(f"network {name}")
    caption = "The K-K* plane of the classes that were seen."
    with report.panels("planes", caption, len(NETWORKS), size=(3.3, 3.2)) as panels:
        for ax, (name, ranks) in zip(panels, networks.ranks.items(), strict=True):
            seen = _seen(ranks)
            colours = node_classes(described[name]) if name in described else None
            plot_rank_plane(seen["pagerank"], seen["cheirank"], groups=colours, labelled=0, ax=ax)
            ax.set_title(f"{name}: κ = {networks.summary.at[name, 'kappa']:.1f}")


def top_moves_section(report: Report, top: TopMoves) -> None:
    """Draw the leading moves of each ranking."""
    report.section(
        "The top moves",
        f"In network {top.network}, PageRank shares {top.shared['PageRank']} of its top"
        f" {top.count} with plain frequency, and CheiRank {top.shared['CheiRank']}.",
    )
    caption = "In reading order. The mover is black and plays at the cross; a dot marks atari."
    with report.panels("top-moves", caption, len(top.orders), across=1, size=(8, 2.7)) as panels:
        for ax, (title, order) in zip(panels, top.orders.items(), strict=True):
            plot_plaquettes(list(order), ax=ax).set_title(title)
