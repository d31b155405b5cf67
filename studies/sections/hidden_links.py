"""Links between chosen nodes that run through the rest of the network."""

from collections.abc import Sequence

from ...core import Graph, reduced_matrix
from ...report import Report, plot_reduced


def hidden_links_section(
    report: Report, graph: Graph, nodes: Sequence, what: str, alpha: float
) -> None:
    reduced = reduced_matrix(graph, nodes, alpha=alpha)
    hidden = reduced.hidden_links(20)
    weights = reduced.weights
    strongest = (
        f"The strongest hidden link among {what} is {hidden['source'][0]} → {hidden['target'][0]}."
        if len(hidden)
        else f"There is no hidden link among {what}."
    )
    report.section(
        "Hidden links",
        f"{strongest} Direct links carry {weights['direct']:.1%} of their reduced matrix,"
        " long walks"
        f" {weights['projector']:.1%}, and short indirect paths {weights['indirect']:.1%}.",
    )
    caption = "The reduced Google matrix, and its indirect part, in the surfer's direction."
    with report.figure("reduced", caption, panels=(1, 2), size=(9, 3.9)) as (left, right):
        plot_reduced(reduced.total, ax=left)
        plot_reduced(reduced.indirect, label="$G_{qr}$", ax=right)
    report.table(
        "hidden-links", hidden, "Pairs that no direct link joins, by their entry in G_qr.", rows=8
    )
