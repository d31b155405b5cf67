"""The argument of the opinion study, step by step."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core import Graph, OpinionModel
from ...core.wording import counted
from ...data.loading import Input, one_network
from ...report import Report
from ..calls import recorded
from ..sections.annotations import preparation_note
from . import elites, ranges
from .runs import CONFORMITIES

# The work allowed for one setting is counted in links. A node costs as much as 10 links.
_WORK = 1e7
_NODE_COST = 10
_LEAST_STARTS = 2
_MOST_STARTS = 80

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    elite.csv elite.png random-starts.csv random-starts.png ranges.csv
"""


@recorded
def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    starts: int | None = None,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Find which opinion wins, from random starts and from an elite of PageRank's leaders.

    Parameters
    ----------
    inputs
        One file, name of a dataset or `Graph`. The default is the worm.
    starts
        The number of runs for each setting: by default 80, or fewer for a large network.
    seed
        The seed of the starts and of the order of updates.
    **reading
        Options of `read_graph`. Its `attributes`, `min_weight` and `group_by` suit any input.

    Returns
    -------
    Report
        The findings, figures and tables. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If the input is not one readable network.

    Examples
    --------
    >>> from googlematrix.studies import opinion
    >>> page = opinion.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah and D. L. Shepelyansky (2012), arXiv:1204.3806.
    """
    name, graph = one_network(inputs or "varshney-2011", **reading)
    starts = starts or _affordable_starts(graph)
    model = OpinionModel(graph)
    rng = np.random.default_rng(seed)
    random_starts = ranges.find_ranges(model, starts, rng)
    groups = elites.find_elites(model, starts, rng)

    report = Report(
        f"Opinion formation: {name}",
        parameters={"starts": starts, "a": CONFORMITIES},
        seeds={"all": seed},
    )
    report.cite(
        "After V. Kandiah and D. L. Shepelyansky (2012), arXiv:1204.3806; the details of"
        " the rule are ours"
    )
    report.uses(name, graph)
    _open_page(report, name, graph)
    preparation_note(report, graph)
    ranges.ranges_section(report, random_starts)
    elites.elites_section(report, groups)
    report.differences(
        {
            "The rule": "The talk only names this model. It is built here from the abstract of"
            " Kandiah and Shepelyansky, and the order of updates and the ties are our choices.",
            "The network": "Their networks are far larger than the bundled ones, so no number of"
            " theirs is checked, and this page makes no claim of reproducing one.",
        }
    )
    report.summary = f"{ranges.verdict(random_starts)} {elites.verdict(groups)}"
    report.cover = "random-starts"
    return report


def _open_page(report: Report, name: str, graph: Graph) -> None:
    report.opening(
        question="If a node's vote counts as much as its PageRank, which of two opinions wins, and"
        " can a few leaders decide it?",
        data=f"{name}, with {counted(graph.node_count, 'node')} and"
        f" {counted(graph.link_count, 'link')}. The opinions are simulated.",
        method="Each node holds an opinion s, +1 or −1. One at a time, in random order, the nodes"
        " take the opinion that is louder among their neighbours, until none changes. On a tie, a"
        " node keeps its own.",
    )
    report.equation(
        r"s_i = \mathrm{sign} \left( a \sum_{j \to i} s_j P_j"
        r" + (1 - a) \sum_{i \to j} s_j P_j \right)"
    )
    report.terms(
        {
            "PageRank P": "The share of its time that a random surfer, who mostly follows links,"
            " spends at each node.",
            "a": "The weight of the nodes that link to a node. Those that it links to have 1 − a.",
            "Share": "The part of the nodes that hold +1.",
            "Sweep": "One update of every node.",
        }
    )


def _affordable_starts(graph: Graph) -> int:
    affordable = _WORK / (graph.link_count + _NODE_COST * graph.node_count)
    return int(np.clip(affordable, _LEAST_STARTS, _MOST_STARTS))
