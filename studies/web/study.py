"""The argument of the web study, step by step."""

from collections.abc import Sequence
from typing import Any

from ... import data
from ...core import Graph, InputError
from ...core.checks import check_count
from ...core.wording import counted
from ...data.loading import Input, one_network
from ...report import Report
from ..calls import recorded
from ..sections.annotations import AnnotatedReport, coloured
from . import example
from .claims import ALIKE, NEAR_ONE, crawl_claims
from .measures import GROUPS, PERSISTENCE
from .results import Crawl, affordable_eigenvalues, affordable_samples, analyse, other_systems
from .sections import crawl_sections

_BUNDLED_SITE = "scipy-manual"

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    closed-classes.csv convergence.png decay.csv decay.png eigenvalues.csv example.png
    example-convergence.png example-pagerank.csv example-teleport.png limit.csv limit.png null.csv
    plane.png rankings.csv spectrum.png
"""


@recorded
def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    alpha: float = 0.85,
    eigenvalues: int | None = None,
    samples: int | None = None,
    seed: int = 0,
    colour_by: str | None = None,
    **reading: Any,
) -> Report:
    """Work through the talk's example of eight pages, and test its claims on a crawl of the web.

    Parameters
    ----------
    inputs
        One file, dataset's name or `Graph`. By default, the links of SciPy's manual.
    alpha
        The damping factor for the crawl, below 1. The example keeps the talk's 0.8.
    eigenvalues
        How many to find for a crawl of over 1,200 pages: by default 40, or above a million links
        only the core's first. A smaller crawl gets them all.
    samples
        The number of rewired copies: by default from 20 down to 5, by the crawl's size.
    seed
        The seed of every random choice.
    colour_by
        The attribute that colours the pages: by default `class`, `community` or `group`.
    **reading
        Options of `read_graph`. Its `attributes`, `min_weight` and `group_by` suit any input.

    Returns
    -------
    Report
        The findings, figures, tables and claims. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If the input cannot be read, there are several, or `alpha` is not between 0 and 1.

    Examples
    --------
    >>> from googlematrix.studies import web
    >>> page = web.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed networks,
    thesis talk, Toulouse, 13 October 2014.
    Frahm, Georgeot and Shepelyansky (2011), arXiv:1105.1062.
    """
    if not 0 < alpha < 1:
        raise InputError(
            f"alpha must be above 0 and below 1, not {alpha}: this study compares it with α = 1"
        )
    is_default = isinstance(inputs, list | tuple) and not inputs
    name, graph = one_network(_BUNDLED_SITE if is_default else inputs, **reading)
    graph = coloured(graph, colour_by)
    samples = affordable_samples(graph) if samples is None else samples
    eigenvalues = affordable_eigenvalues(graph) if eigenvalues is None else eigenvalues
    check_count("samples", samples, least=2)
    check_count("eigenvalues", eigenvalues)

    worked = example.worked_example()
    others = other_systems()
    crawl = analyse(graph, others, alpha=alpha, eigenvalues=eigenvalues, samples=samples, seed=seed)

    report = AnnotatedReport(
        "PageRank and the web",
        graph,
        parameters={"alpha": alpha, "eigenvalues": eigenvalues, "samples": samples},
        seeds={"all": seed},
    )
    report.cite(data.published.TALK)
    report.cite(data.published.SUBSPACES)
    report.uses(name, graph)
    for system, other in others.items():
        report.uses(f"{system}, for comparison", other)
    _opening(report, name, graph)
    example.example_sections(report, worked)
    crawl_sections(report, crawl)
    report.add_claims([*example.judged(worked), *crawl_claims(crawl)])
    _closing(report, name, crawl)
    return report


def _opening(report: Report, name: str, graph: Graph) -> None:
    report.opening(
        question="How does the Google matrix rank pages, and what marks the web, against which"
        " the talk measures its other networks?",
        data=f"First the talk's example of eight pages. Then the crawl {name}, with"
        f" {counted(graph.node_count, 'page')} and {counted(graph.link_count, 'link')}, beside"
        " the bundled networks of human DNA and of Go.",
        method="A surfer follows a random link with the chance α, and otherwise jumps to a random"
        " page. A page's PageRank is the share of the time that the surfer spends on it.",
    )
    report.equation(r"G = \alpha S + (1 - \alpha) \frac{1}{N} e\,e^T, \qquad G\,P = P")
    report.terms(
        {
            "N, e": "The number of pages, and a column of N ones.",
            "S": "The chance of each step along a link, from the column's page to the row's.",
            "Damping factor α": "The chance of following a link. Google's is 0.85.",
            "PageRank P, rank K": "The scores that G leaves unchanged, which sum to 1. The page"
            " with the largest has K = 1.",
        }
    )


def _closing(report: Report, name: str, crawl: Crawl) -> None:
    reasons = {
        "The example's order": "The talk prints page 7 before page 6, although its own P is larger"
        " for page 6.",
        "The example's α": f"The talk names Google's 0.85, but its G and P need {example.ALPHA}.",
        "The crawl": "The talk shows the University of Cambridge, with about 200,000 pages. A"
        " verdict here is about this crawl alone.",
        "The rules": "The talk makes its claims about the web in words and pictures. The thresholds"
        f" ({NEAR_ONE} for ρ, {ALIKE} for β) and the fitted ranks are ours.",
        "DNA and Go": "The bundled networks come from 4 million bases of one chromosome and from"
        " a few hundred games, far less than the talk used.",
    }
    if crawl.graph.provenance.get("dataset") == _BUNDLED_SITE:
        reasons["One manual is not the web"] = (
            "A program gave every page the same menus, which lead out of any would-be trap."
            " `googlematrix study web web-stanford` downloads and studies a university's crawl."
        )
    report.differences(reasons)
    report.summary = (
        f"The crawl {name} has {counted(int(crawl.tests[GROUPS].observed), 'dangling group')}."
        f" Without damping, a disturbance keeps {crawl.tests[PERSISTENCE].observed:.0%} of its"
        f" size a step, against {crawl.tests[PERSISTENCE].mean:.0%} with the links rewired."
    )
    report.cover = "example"
