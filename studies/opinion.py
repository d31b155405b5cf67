"""Opinion formation weighted by PageRank, which Kandiah's talk names and does not present."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core import Graph, OpinionModel
from ..core.compiled.threads import Team, thread_count
from ..data.loading import Input, one_network
from ..report import Report
from .calls import recorded
from .sections.annotations import preparation_note

# The values of a: the weight of the nodes that link to a node, against those that it links to.
_CONFORMITIES = (0.1, 0.5, 0.9)
_ELITE_SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
_RANDOM_SHARES = np.linspace(0, 1, 21).round(2)
_WINNING_SHARE = 0.75
# The work allowed for one setting is counted in links. A node costs as much as 10 links.
_WORK = 2e7
_NODE_COST = 10
_LEAST_STARTS = 2
_MOST_STARTS = 40

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    elite.csv elite.png random-starts.csv random-starts.png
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
        The number of runs for each setting: by default 40, or fewer for a large network.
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
    random_starts = [_Start("random", share, share) for share in _RANDOM_SHARES]
    random_runs = _simulate(graph, model, random_starts, starts, rng)
    elite_runs = _simulate(graph, model, _elite_starts(graph, model), starts, rng)

    report = Report(
        f"Opinion formation: {name}",
        parameters={"starts": starts, "a": _CONFORMITIES},
        seeds={"all": seed},
    )
    report.cite(
        "After V. Kandiah and D. L. Shepelyansky (2012), arXiv:1204.3806; the details of"
        " the rule are ours"
    )
    report.uses(name, graph)
    _random_starts_section(report, random_runs)
    preparation_note(report, graph)
    _elite_section(report, elite_runs)
    return report


@dataclass(frozen=True, eq=False)
class _Start:
    """Who holds the opinion at first. `holders` is their labels, or a share to draw at random."""

    kind: str
    share: float
    holders: Any


def _affordable_starts(graph: Graph) -> int:
    affordable = _WORK / (graph.link_count + _NODE_COST * graph.node_count)
    return int(np.clip(affordable, _LEAST_STARTS, _MOST_STARTS))


def _elite_starts(graph: Graph, model: OpinionModel) -> list[_Start]:
    """Groups of PageRank's leaders and, as their control, random groups of the same sizes."""
    size = graph.node_count
    counts = sorted({max(round(share * size), 1) for share in _ELITE_SHARES})
    elites = [_Start("elite", count / size, model.ranking.top(count).index) for count in counts]
    return elites + [_Start("random", elite.share, elite.share) for elite in elites]


def _simulate(
    graph: Graph,
    model: OpinionModel,
    starts: Sequence[_Start],
    repeats: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """Run the model from each start at each conformity, and give a row for each run."""
    runs = [(a, start) for a in _CONFORMITIES for start in starts for _ in range(repeats)]

    def outcome(task: tuple[tuple[float, _Start], np.random.Generator]) -> tuple:
        (a, start), own_rng = task
        found = model.run(start.holders, a=a, seed=own_rng)
        return a, start.kind, start.share, found.share, found.sweeps, found.settled

    # Each run has its own generator, so that results do not depend on the threads' timing.
    with Team(thread_count(graph.link_count)) as team:
        rows = team.share(outcome, list(zip(runs, rng.spawn(len(runs)), strict=True)))
    return pd.DataFrame(rows, columns=["a", "start", "initial", "final", "sweeps", "settled"])


def _random_starts_section(report: Report, runs: pd.DataFrame) -> None:
    spread = runs.groupby(["a", "initial"])["final"].agg(["min", "max"])
    either_wins = (spread["min"] < 1 - _WINNING_SHARE) & (spread["max"] > _WINNING_SHARE)
    both = spread[either_wins].reset_index().groupby("a")["initial"]
    ranges = "; ".join(
        f"at a = {a} from {shares.min():.0%} to {shares.max():.0%}" for a, shares in both
    )
    report.section(
        "Random starts",
        f"Either opinion can win from the same initial share {ranges}."
        if ranges
        else "At no initial share did both opinions win.",
    )
    report.note(
        "Each node follows the PageRank-weighted opinion of the nodes that link to it,"
        " with weight a, and of those it links to, with weight 1 − a."
        f" To win is to reach {_WINNING_SHARE:.0%}."
        f" {(~runs['settled']).sum():,} of {len(runs):,} runs had"
        " not settled after 100 sweeps, and count as they then stood."
    )
    with report.panels(
        "random-starts",
        "Each dot is a run, and the line their mean.",
        len(_CONFORMITIES),
        size=(3.1, 3.2),
    ) as panels:
        for ax, (a, part) in zip(panels, runs.groupby("a"), strict=True):
            ax.scatter(part["initial"], part["final"], s=10, alpha=0.25, linewidths=0)
            ax.plot(part.groupby("initial")["final"].mean(), color="C1")
            ax.set(
                title=f"a = {a}", xlabel="initial share", ylabel="final share", ylim=(-0.03, 1.03)
            )
    report.table("random-starts", runs, "Every run.", rows=3)


def _elite_section(report: Report, runs: pd.DataFrame) -> None:
    means = runs.pivot_table("final", ["a", "initial"], "start")
    middle = means.xs(0.5)
    best = (middle["elite"] - middle["random"]).idxmax()
    elite, random = (dict(middle[kind])[best] for kind in ("elite", "random"))
    report.section(
        "The elite",
        f"At a = 0.5, the top {best:.1%} by PageRank end with {elite:.0%} of the nodes on"
        f" average, and a random group of that size with {random:.0%}. That is their"
        " widest margin.",
    )
    with report.panels(
        "elite",
        "The mean final share. The first holders may change their minds too.",
        len(_CONFORMITIES),
        size=(3.1, 3.2),
    ) as panels:
        for ax, a in zip(panels, _CONFORMITIES, strict=True):
            for kind, marker in (("elite", "o"), ("random", "s")):
                ax.plot(means.xs(a)[kind], marker=marker, markersize=4, label=kind)
            ax.set(
                title=f"a = {a}", xlabel="initial share", ylabel="final share", ylim=(-0.03, 1.03)
            )
        panels[0].legend()
    report.table(
        "elite", means.reset_index(), "The mean final share from each kind of start.", rows=9
    )
