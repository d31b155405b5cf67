"""How the page of the network study opens and ends."""

from ...core import Graph
from ...core.wording import counted
from ...report import Report
from ..sections.spectra import SPECTRUM_TERMS


def sizes(graphs: dict[str, Graph]) -> str:
    return "; ".join(
        f"{name}, with {counted(graph.node_count, 'node')} and {counted(graph.link_count, 'link')}"
        for name, graph in graphs.items()
    )


def open_page(report: Report, graphs: dict[str, Graph], alpha: float, origin: str = "") -> None:
    is_single = len(graphs) == 1
    subject = "this network" if is_single else "these networks"
    has = "does it have" if is_single else "do they have"
    they_are = "The network is" if is_single else "The networks are"
    report.opening(
        question=f"Which nodes matter in {subject}, and what {has} that chance lacks?",
        data=f"{they_are} {sizes(graphs)}. {origin}".strip(),
        method=f"A surfer follows a link with the chance α = {alpha:g}, and otherwise jumps to any"
        " of the N nodes. Where it spends its time ranks the nodes, and how slowly it forgets its"
        " start reveals groups. Findings are set against networks rewired at random.",
    )
    report.equation(r"G_{ij} = \alpha S_{ij} + \frac{1 - \alpha}{N}, \qquad G P = P")
    report.terms(
        {
            "S": "The chance of a step from node j to node i: the link's share of the weight that"
            " leaves j. From a dangling node, which has no link out, every node is equally likely.",
            "PageRank P": "The share of its time that the surfer spends at each node. K is a"
            " node's rank by it, from 1.",
            "CheiRank P*": "PageRank with every link reversed, with the rank K*. It favours the"
            " nodes that send, where PageRank favours those that receive.",
            "2DRank": "An order that favours the nodes that are high in both rankings.",
            "Correlator κ": "How much the two scores fall on the same nodes. It is 0 if they are"
            " unrelated.",
            "Rewired network": SPECTRUM_TERMS["Rewired network"],
        }
    )


def close_page(report: Report, has_bundled_worm: bool) -> None:
    reasons = {
        "Controls": "The talk reads rankings and eigenvectors as they come. Here an eigenvector or"
        " a power law counts only if it beats its control, so fewer are reported.",
        "What rewiring keeps": "It keeps the degrees and the weight that leaves each node, but not"
        " the weight that reaches it. In a weighted network, a finding may stem from that alone."
        " The studies of DNA and Go use null models of their own, so their counts differ.",
    }
    if has_bundled_worm:
        reasons["The worm's κ"] = (
            "The worm is built here by the builder's default: links follow the signal, weigh their"
            " number of synapses, and keep their loops. The connectome page uses the recipe that"
            " matches the talk, with links reversed and unweighted and no loops, so its κ differs."
        )
    report.differences(reasons)
