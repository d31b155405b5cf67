"""The text, figures and tables that only the network study has."""

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    degree_distribution,
    structure,
)
from ...core.wording import counted
from ...report import Report, plot_distribution
from ...report.plots.style import literal
from ..sections.rankings import who_leads
from ..sections.spectra import (
    MOST_NODES_FOR_ALL_VALUES,
)


def rankings_section(
    report: Report, graph: Graph, ranks: pd.DataFrame, eigenvalues: int, samples: int
) -> None:
    """List the leaders, and say what the study can afford at this size."""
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


def degrees_section(report: Report, graph: Graph) -> None:
    found = {"in": degree_distribution(graph, "in"), "out": degree_distribution(graph, "out")}
    tails = []
    for name, distribution in found.items():
        if tail := distribution.tail:
            tails.append(
                f" The tail of {name}-degrees fits an exponent {tail.exponent:.2f} from"
                f" {tail.first:,.0f} to {tail.last:,.0f}."
            )
    report.section(
        "Degrees",
        f"A node has {graph.link_count / graph.node_count:.3g} links on average." + "".join(tails),
    )
    with report.figure("degrees", "The share of nodes with at least that many links.") as ax:
        plot_distribution(found, label="degree", ax=ax)


def subspaces_section(report: Report, graph: Graph) -> None:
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


def damping_section(report: Report, gaps: dict[str, float], alpha: float) -> None:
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
