"""How the page opens and ends: the method, and what differs from the paper."""

from ...core import Graph
from ...core.wording import counted
from ...report import Report

_ON_ANY_NETWORK = {
    "Maps of a real network use square roots": "The paper projects the coordinates themselves."
    " A few large entries then take the axes, and the other nodes pile up.",
    "Shortcuts are sought in the strong core, in the 1-norm": "The paper measures Euclidean"
    " lengths in a smoothed graph. In a directed one, those mostly tell how near a link is to a"
    " leaf or a trap.",
}
_ON_THE_PAPER = {
    "The graphs of Figures 1 and 3 are reconstructed": "They were chosen to fit what the text says"
    " of them, so their claims show only that the text is consistent. Another graph might fit"
    " Figure 3 as well.",
    "The count of iterations is no upper bound in the 1-norm": "Each iteration multiplies the"
    " error by at most d, but the error can start near 2, not 1. A safe count is ln 2n / −ln d,"
    " which is of the same order.",
    "Theorem 4 needs links without weights": "The paper allows weights in Section 2.1. Nodes with"
    " the same links but other weights are no longer alike to a third node.",
}


def opening(report: Report, name: str, graph: Graph, k: float, *, with_paper: bool) -> None:
    """State the question, the data and the method, and define the symbols."""
    size = f"{counted(graph.node_count, 'node')} and {counted(graph.link_count, 'link')}"
    question = f"Which nodes of {name} lie close together, and which links join distant parts?"
    data = f"The network {name}, with {size}."
    if with_paper:
        question = (
            "Can random walks give a directed network a geometry in which distinct nodes stay apart"
            " and shortcuts are long, as Gaume and Mathieu state?"
        )
        data = (
            "The paper's two examples, reconstructed from its text; random graphs, cycles and"
            f" cliques; and the nervous system of the worm C. elegans ({name}), with {size}."
        )
    report.opening(
        question=question,
        data=data,
        method="Each node u is placed at the distribution C(u) of where a random walk from u ends."
        " Two nodes are close if their walks end in the same places. The network is mapped with"
        f" walks of mean length k = {k:.3g}.",
    )
    report.equation(r"F(u)=(1-d)\,\delta_u\sum_{i=0}^{\infty}d^{i}A^{i},\qquad d=\frac{k}{k+1}")
    report.equation(r"C(u)=\frac{F(u)}{\|F(u)\|_1},\qquad\mathrm{dist}(u,v)=\|C(u)-C(v)\|_1")
    report.terms(
        {
            "A and δ_u": "A holds the chance of each step along a link. δ_u is 1 at u and 0"
            " elsewhere. The network has n nodes and m links.",
            "Damped walk": "It goes on with chance d, the damping, at each step. F(u) is its flow.",
            "Fixed walk": "It takes exactly k steps, so that u is placed at δ_u Aᵏ.",
            "Smoothed walk": "A fixed walk, after every link is made mutual and every node is"
            " given a loop.",
            "Leaf": "A node with no outgoing link. A walk that goes on from it is lost.",
            "Clones": "Nodes with the same outgoing links.",
            "1-norm": "The sum of absolute values. Two distributions are from 0 to 2 apart in it.",
            "Merged nodes": "Nodes with the same coordinates.",
            "Component": "An axis of a map: a direction in which the coordinates vary most.",
            "Critical distance": "2(1 − d), the least distance of two clones. Only nodes that send"
            " much of their walks to each other are closer.",
            "Rewired copy": "A network with the ends of its links swapped at random, so that every"
            " node keeps its numbers of links in and out.",
        }
    )


def differences(*, with_paper: bool) -> dict[str, str]:
    """What differs from the paper, and why."""
    return (_ON_THE_PAPER if with_paper else {}) | _ON_ANY_NETWORK
