"""Parts of the talk's method that read the same for any network."""

import pandas as pd

from ...core import Graph, PowerLaw, correlator, decay, participation_ratio
from ...core.rankings.pagerank import scores_of
from ...core.rankings.ties import TIE
from ...core.wording import counted
from ...report import Report, plot_decay, plot_matrix, plot_rank_plane
from .annotations import is_measurement
from .history import history_section as history_section


def who_leads(ranks: pd.DataFrame) -> str:
    """A clause on who comes first. A tie is told, since node order then decides."""

    def first(scores: pd.Series, place: pd.Series) -> str:
        tied = int((scores >= scores.max() * (1 - TIE)).sum())
        if tied > 1:
            return f"{place.idxmin()} (tied with {counted(tied - 1, 'other')})"
        return f"{place.idxmin()}"

    return (
        f"{first(ranks['pagerank'], ranks['K'])} leads PageRank,"
        f" {first(ranks['cheirank'], ranks['K_star'])} CheiRank and {ranks['K2'].idxmin()} 2DRank."
    )


def half_decay(scores: pd.Series) -> PowerLaw | None:
    """The decay over the first half of the positive scores, if there are two."""
    positive = int((scores_of(scores) > 0).sum())
    return decay(scores, last=max(positive // 2, 2)) if positive > 1 else None


def matrix_section(report: Report, graph: Graph, ranks: pd.DataFrame) -> None:
    top = ranks.index[: graph.node_count // 10]
    density = graph.link_count / graph.node_count**2
    finding = f"{100 * density:.3g}% of the possible links exist"
    if len(top) > 1:
        among = graph.subgraph(top).link_count / len(top) ** 2
        finding += f", and {100 * among:.3g}% among the first {len(top):,} nodes by PageRank"
    report.section("The matrix in PageRank order", finding + ".")
    caption = "The chance of each link, from column to row. White is teleportation alone."
    with report.figure("matrix", caption, size=(6, 5)) as ax:
        plot_matrix(graph, ranks["pagerank"], ax=ax)


def decay_section(report: Report, ranks: pd.DataFrame) -> None:
    vectors = {"P": ranks["pagerank"], "P*": ranks["cheirank"]}
    reach = min(int((scores_of(vector) > 0).sum()) for vector in vectors.values())
    if reach < 2:
        return
    lasts = sorted({max(2, reach // 10), max(2, reach // 2), reach})
    fits = {(name, last): decay(vectors[name], last=last) for name in vectors for last in lasts}
    drawn = {name: fits[name, max(2, reach // 2)] for name in vectors}
    spread = {name: participation_ratio(vector) for name, vector in vectors.items()}
    report.section(
        "Decay of P and P*",
        f"Over ranks 1 to {drawn['P'].last:,}, the decay exponent β is"
        f" {drawn['P'].exponent:.2f} for P and {drawn['P*'].exponent:.2f} for P*. Their"
        f" participation ratios are {spread['P']:,.1f} and {spread['P*']:,.1f} nodes.",
    )
    with report.figure("decay", "PageRank P and CheiRank P* against their own ranks.") as ax:
        plot_decay(vectors, fits=drawn, ax=ax)
    rows = [
        (name, fit.first, fit.last, fit.exponent, fit.r_squared) for (name, _), fit in fits.items()
    ]
    table = pd.DataFrame(rows, columns=["vector", "first_rank", "last_rank", "beta", "r_squared"])
    report.table("decay", table, "β depends on the range of ranks that is fitted.")


def plane_section(report: Report, ranks: pd.DataFrame, classes: pd.Series | None) -> None:
    kappa = correlator(ranks["pagerank"], ranks["cheirank"])
    report.section(
        "The K-K* plane",
        f"The correlator is κ = {kappa:.6f}, where 0 means that PageRank and CheiRank are"
        f" unrelated. {ranks['K2'].idxmin()} leads 2DRank.",
    )
    with report.figure("plane", "Each node's two ranks.", size=(6.4, 5)) as ax:
        plot_rank_plane(ranks["pagerank"], ranks["cheirank"], groups=classes, ax=ax)
    if classes is not None and not is_measurement(classes):
        summary = ranks.groupby(classes, dropna=False).agg(
            nodes=("K", "size"),
            pagerank=("pagerank", "sum"),
            cheirank=("cheirank", "sum"),
            median_K=("K", "median"),
            median_K_star=("K_star", "median"),
        )
        report.table("classes", summary, "Each class's share of P and P*, and its median ranks.")
