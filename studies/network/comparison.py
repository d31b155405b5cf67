"""Several networks side by side."""

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    correlator,
    degree_distribution,
    participation_ratio,
    rank_table,
    structure,
)
from ...report import Report, plot_decay, plot_distribution, plot_rank_plane, plot_spectrum
from ...report.plots.style import literal
from ..sections.annotations import node_classes, preparation_note
from ..sections.rankings import half_decay
from ..sections.spectra import (
    MOST_NODES_FOR_ALL_VALUES,
    affordable_gap,
    telling_spectrum,
)
from .sections import damping_section


def side_by_side_sections(
    report: Report, graphs: dict[str, Graph], alpha: float, eigenvalues: int
) -> None:
    """Compare the networks' rankings, spectra and gaps."""
    ranks = {name: rank_table(graph, alpha=alpha) for name, graph in graphs.items()}
    rows = {name: _measures(graph, ranks[name]) for name, graph in graphs.items()}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
    _networks_section(report, graphs, ranks, table)
    _spectra_section(report, graphs, table["gap"], eigenvalues)
    damping_section(report, dict(zip(graphs, table["gap"], strict=True)), alpha)


def _measures(graph: Graph, ranks: pd.DataFrame) -> dict[str, object]:
    fit = half_decay(ranks["pagerank"])
    return {
        "nodes": graph.node_count,
        "links": graph.link_count,
        "leader": ranks.index[0],
        "beta": fit.exponent if fit else np.nan,
        "kappa": correlator(ranks["pagerank"], ranks["cheirank"]),
        "participation": participation_ratio(ranks["pagerank"]),
        "closed_classes": len(structure(graph, gap=False).periods),
        "gap": affordable_gap(graph),
    }


def _networks_section(
    report: Report, graphs: dict[str, Graph], ranks: dict[str, pd.DataFrame], table: pd.DataFrame
) -> None:
    kappa = table["kappa"]
    report.section(
        "The networks",
        f"PageRank and CheiRank agree most in {kappa.idxmax()} (κ = {kappa.max():.3g})"
        f" and least in {kappa.idxmin()} ({kappa.min():.3g}).",
    )
    report.table(
        "networks",
        table,
        "β is over the first half of the ranks. The gap is at α = 1, and empty if it did"
        " not converge.",
    )
    with report.figure(
        "comparison", "PageRank against rank, and the in-degrees.", panels=(1, 2), size=(10, 4.2)
    ) as (left, right):
        plot_decay({name: each["pagerank"] for name, each in ranks.items()}, ax=left)
        plot_distribution(
            {name: degree_distribution(graph) for name, graph in graphs.items()},
            label="in-degree",
            ax=right,
        )
    with report.panels("planes", "The K-K* plane of each.", len(graphs)) as panels:
        for ax, (name, each) in zip(panels, ranks.items(), strict=True):
            colours = node_classes(graphs[name])
            plot_rank_plane(each["pagerank"], each["cheirank"], groups=colours, labelled=0, ax=ax)
            ax.set_title(literal(name, 24))
    for graph in graphs.values():
        preparation_note(report, graph)


def _spectra_section(report: Report, graphs: dict[str, Graph], gaps: pd.Series, count: int) -> None:
    report.section(
        "Spectra",
        f"The gap at α = 1 runs from {gaps.min():.3g} to {gaps.max():.3g}.",
    )
    caption = (
        f"All eigenvalues up to {MOST_NODES_FOR_ALL_VALUES:,} nodes, and the first {count}"
        " above that."
    )
    with report.panels("spectra", caption, len(graphs)) as panels:
        for ax, (name, graph) in zip(panels, graphs.items(), strict=True):
            found, is_core = telling_spectrum(graph, count)
            title = literal(name, 24)
            if is_core:
                title += ", core"
            if not found.complete:
                title += ", partial"
            plot_spectrum(found, ax=ax).set_title(title)
