"""The text, figures and tables that only the network study has."""

import pandas as pd

from ...core import (
    Graph,
    structure,
)
from ...core.wording import counted
from ...report import Report
from ..sections.eigenvalues import MOST_NODES_FOR_ALL_VALUES
from ..sections.rankings import leaders_baseline, who_leads

CLOSED_CLASS_TERM = {
    "Closed class": "A set of nodes that all reach each other, and that no link leaves. Only a"
    " jump takes the surfer out of it."
}


def rankings_section(
    report: Report, graph: Graph, ranks: pd.DataFrame, eigenvalues: int, samples: int
) -> None:
    """List the leaders, and say what the study can afford at this size."""
    report.section(
        "Which nodes lead?",
        f"Of {counted(graph.node_count, 'node')} with"
        f" {counted(graph.link_count, 'link')}, {who_leads(ranks)}",
        control=leaders_baseline(graph, ranks),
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


def subspaces_section(report: Report, graph: Graph) -> None:
    parts = structure(graph, gap=False)
    sizes = parts.nodes.query("closed_class >= 0")["closed_class"].value_counts().sort_index()
    is_trapped = (sizes < graph.node_count).any()
    report.section(
        "Can the surfer be trapped?",
        f"{'Yes' if is_trapped else 'No'}. The core, which can reach a dangling node, has"
        f" {len(parts.core):,} of the"
        f" {counted(graph.node_count, 'node')}. The rest holds"
        f" {counted(len(sizes), 'closed class')}.",
    )
    report.terms(CLOSED_CLASS_TERM)
    if len(sizes):
        table = pd.DataFrame({"size": sizes.to_numpy(), "period": parts.periods})
        report.table("closed-classes", table, "Each closed class gives S an eigenvalue 1.", rows=5)


def damping_note(report: Report, alpha: float) -> None:
    if alpha < 1:
        report.note(
            "The spectra are those of S, where α = 1. Damping multiplies every eigenvalue but the"
            f" first by α, so G has the gap 1 − {alpha:g} |λ₂|, which is at least {1 - alpha:.3g}."
        )
