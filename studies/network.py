"""The talk's whole method on any directed network, or on several side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from .. import data
from ..core import (
    Graph,
    InputError,
    correlator,
    degree_distribution,
    erdos_renyi,
    participation_ratio,
    preferential_attachment,
    rank_table,
    structure,
)
from ..core.wording import counted
from ..data.loading import Input, named_networks
from ..report import Report, plot_decay, plot_distribution, plot_rank_plane, plot_spectrum
from ..report.plots.style import literal
from .sections.maps import map_section, node_classes, shortcuts_section, small_world_section
from .sections.rankings import decay_section, half_decay, matrix_section, plane_section, who_leads
from .sections.spectra import (
    MOST_NODES_FOR_ALL_VALUES,
    affordable_gap,
    communities_section,
    null_samples,
    null_section,
    spectrum_section,
    telling_spectrum,
)


def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    alpha: float = 0.85,
    eigenvalues: int = 20,
    samples: int | None = None,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """One network, or a `Graph`, gets the whole method; several, or none, a comparison.

    A network of over 1,200 nodes gets that many `eigenvalues`. `reading` goes to `read_graph`.
    """
    if not (graphs := named_networks(inputs, **reading)):
        graphs = {
            "worm": data.load("varshney-2011"),
            "DNA": data.load("human-x"),
            "Go": data.load("title-games"),
        }
        graphs |= {
            "random": erdos_renyi(1000, 10_000, seed=seed),
            "preferential": preferential_attachment(1000, 10, seed=seed),
        }
    name, graph = next(iter(graphs.items()))
    if samples and len(graphs) > 1:
        raise InputError("samples are for the null test, which only a single network gets")
    samples = samples or null_samples(graph) * (len(graphs) == 1)
    title = f"Network: {name}" if len(graphs) == 1 else "Networks side by side"
    report = Report(
        title,
        parameters={"alpha": alpha, "eigenvalues": eigenvalues, "samples": samples},
        seeds={"all": seed},
    )
    report.cite(data.published.TALK)
    for each in graphs.items():
        report.uses(*each)
    if len(graphs) > 1:
        _side_by_side(report, graphs, alpha, eigenvalues)
        return report

    ranks = rank_table(graph, alpha=alpha)
    report.section(
        "Rankings",
        f"Of {counted(graph.node_count, 'node')} with"
        f" {counted(graph.link_count, 'link')}, {who_leads(ranks)}",
    )
    whole = (
        "the whole spectrum"
        if graph.node_count <= MOST_NODES_FOR_ALL_VALUES
        else f"{eigenvalues} eigenvalues"
    )
    report.note(
        f"Chosen for this size: {whole}, and {samples} rewired networks. The map and the"
        " shortcuts say what they cover."
    )
    report.table("rankings", ranks, "Every node's scores and ranks.", rows=15)
    _degrees(report, graph)
    matrix_section(report, graph, ranks)
    decay_section(report, ranks)
    plane_section(report, ranks, node_classes(graph))
    _subspaces(report, graph)
    found = spectrum_section(report, graph, ranks, eigenvalues)
    _damping(report, {name: affordable_gap(graph)}, alpha)
    communities_section(report, graph, found, ranks)
    del found
    null_section(report, graph, alpha=alpha, samples=samples, seed=seed)
    small_world_section(report, graph, seed)
    map_section(report, graph, 4)
    shortcuts_section(report, graph, 4, seed)
    return report


def _degrees(report: Report, graph: Graph) -> None:
    found = {"in": degree_distribution(graph, "in"), "out": degree_distribution(graph, "out")}
    tails = [
        f" The tail of {name}-degrees fits an exponent {t.exponent:.2f} from"
        f" {t.first:,.0f} to {t.last:,.0f}."
        for name, each in found.items()
        if (t := each.tail)
    ]
    report.section(
        "Degrees",
        f"A node has {graph.link_count / graph.node_count:.3g} links on average." + "".join(tails),
    )
    with report.figure("degrees", "The share of nodes with at least that many links.") as ax:
        plot_distribution(found, label="degree", ax=ax)


def _subspaces(report: Report, graph: Graph) -> None:
    parts = structure(graph, gap=False)
    sizes = parts.nodes.query("closed_class >= 0")["closed_class"].value_counts().sort_index()
    report.section(
        "Core and subspaces",
        f"The core, which can reach a dangling node, has {len(parts.core):,} of the"
        f" {counted(graph.node_count, 'node')}. The rest holds"
        f" {counted(len(sizes), 'closed class')}.",
    )
    if len(sizes):
        table = pd.DataFrame({"size": sizes.to_numpy(), "period": parts.periods})
        report.table("closed-classes", table, "Each closed class gives S an eigenvalue 1.", rows=5)


def _damping(report: Report, gaps: dict[str, float], alpha: float) -> None:
    known = {name: gap for name, gap in gaps.items() if not np.isnan(gap)}
    if not known or alpha == 1:
        return
    effects = ", ".join(
        f"of {name} from {gap:.3g} to {1 - alpha * (1 - gap):.3g}" for name, gap in known.items()
    )
    report.section(
        "Damping and the gap", f"From α = 1 to {alpha}, damping takes the gap {effects}."
    )
    with report.figure(
        "damping", "G's eigenvalues are 1, and α times the others of S.", size=(5.6, 3.8)
    ) as ax:
        for name, gap in known.items():
            ax.plot([0, 1], [1, gap], label=literal(name, 24))
        ax.set(xlabel=r"$\alpha$", ylabel=r"gap $1 - |\lambda_2|$", ylim=(-0.02, 1.02))
        ax.legend()


def _side_by_side(report: Report, graphs: dict[str, Graph], alpha: float, count: int) -> None:
    ranks, rows = {name: rank_table(graph, alpha=alpha) for name, graph in graphs.items()}, {}
    for name, graph in graphs.items():
        page, chei = ranks[name]["pagerank"], ranks[name]["cheirank"]
        rows[name] = {
            "nodes": graph.node_count,
            "links": graph.link_count,
            "leader": page.index[0],
            "beta": fit.exponent if (fit := half_decay(page)) else np.nan,
            "kappa": correlator(page, chei),
            "participation": participation_ratio(page),
            "closed_classes": len(structure(graph, gap=False).periods),
            "gap": affordable_gap(graph),
        }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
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
            plot_rank_plane(each["pagerank"], each["cheirank"], labelled=0, ax=ax).set_title(
                literal(name, 24)
            )
    report.section(
        "Spectra",
        f"The gap at α = 1 runs from {table['gap'].min():.3g} to {table['gap'].max():.3g}.",
    )
    caption = (
        f"All eigenvalues up to {MOST_NODES_FOR_ALL_VALUES:,} nodes, and the first {count}"
        " above that."
    )
    with report.panels("spectra", caption, len(graphs)) as panels:
        for ax, (name, graph) in zip(panels, graphs.items(), strict=True):
            found, is_core = telling_spectrum(graph, count)
            plot_spectrum(found, ax=ax).set_title(
                literal(name, 24) + ", core" * is_core + ", partial" * (not found.complete)
            )
    _damping(report, dict(zip(graphs, table["gap"], strict=True)), alpha)
