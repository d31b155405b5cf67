"""The talk's example of eight pages, step by step."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from ... import data
from ...core import (
    Graph,
    Ranking,
    Structure,
    cheirank,
    google_matrix,
    pagerank,
    spectrum,
    stochastic_matrix,
    structure,
)
from ...data import published
from ...report import Claim, Report
from . import figures
from .claims import example_claims, order_of
from .surfer import changes

# The talk's printed G has the entries 1/40 = (1 - α)/8, so its example uses this α.
ALPHA = 0.8
# The personalised surfer always jumps to this page, which no link leads to.
_HOME = 1
# Every entry of the example's matrices is a fraction whose denominator divides this.
_DENOMINATOR = 120


@dataclass(frozen=True)
class Example:
    """The example's graph, and what is computed on it."""

    graph: Graph
    parts: Structure
    ranking: Ranking
    undamped: Ranking
    personalised: Ranking
    second_modulus: float
    changes: dict[float, np.ndarray]


def worked_example() -> Example:
    graph = data.example("talk")
    return Example(
        graph=graph,
        parts=structure(graph, gap=False),
        ranking=pagerank(graph, alpha=ALPHA),
        undamped=pagerank(graph, alpha=1.0),
        personalised=pagerank(graph, alpha=ALPHA, teleport={_HOME: 1}),
        second_modulus=abs(spectrum(graph).values[1]),
        changes={alpha: changes(graph, alpha) for alpha in (ALPHA, 1.0)},
    )


def judged(example: Example) -> list[Claim]:
    graph = example.graph
    return example_claims(example.ranking, pagerank(graph), cheirank(graph, alpha=ALPHA))


def example_sections(report: Report, example: Example) -> None:
    _links_section(report, example)
    _traps_section(report, example)
    _pagerank_section(report, example)
    _convergence_section(report, example)
    _teleport_section(report, example)


def _fraction(entry: float) -> str:
    exact = Fraction(entry).limit_denominator(_DENOMINATOR)
    if exact.denominator == 1:
        return str(exact)
    return rf"\frac{{{exact.numerator}}}{{{exact.denominator}}}"


def _matrix(name: str, row_wise: np.ndarray) -> str:
    """A matrix in LaTeX, with exact fractions. It is transposed, as the talk writes it."""
    rows = [" & ".join(map(_fraction, row)) for row in row_wise.T]
    body = r" \\ ".join(rows)
    return rf"{name} = \begin{{pmatrix}} {body} \end{{pmatrix}}"


def _listed(pages: pd.Index) -> str:
    return ", ".join(map(str, pages))


def _links_section(report: Report, example: Example) -> None:
    graph = example.graph
    report.section(
        "How do links become a matrix?",
        f"The talk's example has {graph.node_count} pages and {graph.link_count} links. Column j"
        " of A has a 1 in row i if page j links to page i.",
    )
    caption = "The example, reconstructed from the matrices that the talk prints."
    with report.figure("example", caption, size=(6.4, 3.2)) as ax:
        figures.draw_example(graph, ax)
    report.equation(_matrix("A", graph.to_scipy().toarray()))


def _traps_section(report: Report, example: Example) -> None:
    graph = example.graph
    dangling = graph.labels[graph.links.count_nonzero(axis=1) == 0]
    [group] = example.parts.closed_classes
    report.section(
        "Where can the surfer get stuck?",
        f"Page {_listed(dangling)} is a dangling node. Pages {_listed(group)} are a dangling"
        f" group, which without damping collects {example.undamped.scores.loc[group].sum():.0%}"
        " of the score.",
    )
    report.terms(
        {
            "Dangling node": "A page that links nowhere. S sends its surfer to each page at 1/N.",
            "Dangling group": "Pages that lead to each other, and to no page outside.",
        }
    )
    report.note("Divide each column of A by its sum, and fill the dangling node's empty column.")
    report.equation(_matrix("S", stochastic_matrix(graph).to_numpy()))
    report.note(f"S still cannot leave the group. Jumps can: with α = {ALPHA}, no entry of G is 0.")
    report.equation(_matrix("G", google_matrix(graph, alpha=ALPHA).to_numpy()))


def _pagerank_section(report: Report, example: Example) -> None:
    ranking = example.ranking
    incoming = pd.Series(example.graph.links.count_nonzero(axis=0), example.graph.labels)
    report.section(
        "Which of the eight pages matters most?",
        f"Page {ranking.ranks.idxmin()}, with P = {ranking.scores.max():.4f}. The order is"
        f" {order_of(ranking.ranks)}.",
        control=f"Counting the links to each page gives only {incoming.nunique()} different"
        f" scores, and puts page {incoming.idxmax()} first.",
    )
    table = pd.DataFrame(
        {
            "links to it": incoming,
            "P in the talk": [float(score) for score in published.EXAMPLE_PAGERANK],
            "P computed": ranking.scores,
            "rank K": ranking.ranks,
        }
    )
    report.table("example-pagerank", table.rename_axis("page"), f"PageRank at α = {ALPHA}.")


def _convergence_section(report: Report, example: Example) -> None:
    second = example.second_modulus
    report.section(
        "How fast does the iteration find P?",
        f"In the long run each step multiplies the error by α|λ₂| = {ALPHA * second:.3f}, and the"
        f" scores stop changing after {len(example.changes[ALPHA])} steps.",
        control=f"Without damping the factor is |λ₂| = {second:.3f}.",
    )
    report.equation(r"p_{t+1} = G\,p_t, \qquad \|p_{t+1} - p_t\|_1 \le 2\alpha^t")
    report.terms({"λ₂": "The eigenvalue of S with the second largest modulus. The first is 1."})
    caption = "The example's iteration, from equal scores."
    with report.figure("example-convergence", caption, size=(6.4, 3.4)) as ax:
        figures.draw_changes(example.changes[ALPHA], example.changes[1.0], ALPHA, ax)


def _teleport_section(report: Report, example: Example) -> None:
    usual = example.ranking
    personal = example.personalised
    report.section(
        "What if the surfer always jumps to one page?",
        f"If every jump leads to page {_HOME}, its score goes from {usual.scores.loc[_HOME]:.3f}"
        f" to {personal.scores.loc[_HOME]:.3f}, and the order becomes {order_of(personal.ranks)}.",
    )
    report.equation(r"G = \alpha S + (1 - \alpha)\,v\,e^T")
    report.terms(
        {
            "Teleport vector v": "The chance that a jump lands on each page. Here the surfer of a"
            " dangling node follows it too. The talk names this as a next step."
        }
    )
    scores = {
        f"α = {ALPHA}, jumps to any page": usual.scores,
        "α = 1, no jumps": example.undamped.scores,
        f"α = {ALPHA}, jumps to page {_HOME}": personal.scores,
    }
    with report.figure("example-teleport", "Three surfers on the example.", size=(6.4, 3.4)) as ax:
        figures.draw_scores(scores, ax)
