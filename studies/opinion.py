"""Opinion formation weighted by PageRank, which Kandiah's talk names and does not present."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core import Graph, OpinionModel
from ..core.compiled.threads import Team, thread_count
from ..data.loading import Input, one_network
from ..report import Report

_CONFORMITIES = (0.1, 0.5, 0.9)
_ELITE_SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)


def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    starts: int | None = None,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Run the model on one network, by default the worm, `starts` times for each setting."""
    name, graph = one_network(inputs or "varshney-2011", **reading)
    model, rng, size = OpinionModel(graph), np.random.default_rng(seed), graph.node_count
    starts = starts or int(np.clip(2e7 / (graph.link_count + 10 * size), 2, 40))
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

    def outcomes(cases: Sequence[tuple[str, float, Any]]) -> pd.DataFrame:
        runs = [(a, *case) for a in _CONFORMITIES for case in cases for _ in range(starts)]

        def outcome(task: tuple[tuple, np.random.Generator]) -> tuple:
            (a, kind, share, start), own_rng = task
            found = model.run(start, a=a, seed=own_rng)
            return a, kind, share, found.share, found.sweeps, found.settled

        with Team(thread_count(graph.link_count)) as team:
            rows = team.share(outcome, list(zip(runs, rng.spawn(len(runs)), strict=True)))
        return pd.DataFrame(rows, columns=["a", "start", "initial", "final", "sweeps", "settled"])

    _random_starts(
        report, outcomes([("random", share, share) for share in np.linspace(0, 1, 21).round(2)])
    )
    counts = sorted({max(round(share * size), 1) for share in _ELITE_SHARES})
    elites = [("elite", count / size, model.ranking.top(count).index) for count in counts]
    _elites(report, outcomes(elites + [("random", count / size, count / size) for count in counts]))
    return report


def _random_starts(report: Report, runs: pd.DataFrame) -> None:
    spread = runs.groupby(["a", "initial"])["final"].agg(["min", "max"])
    both = (
        spread[(spread["min"] < 0.25) & (spread["max"] > 0.75)]
        .reset_index()
        .groupby("a")["initial"]
    )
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
        f" To win is to reach 75%. {(~runs['settled']).sum():,} of {len(runs):,} runs had"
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


def _elites(report: Report, runs: pd.DataFrame) -> None:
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
