"""How far a small group can spread its opinion."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import NullTest, OpinionModel, null_model
from ...report import Report
from ...report.plots.spectra import legend_below
from ..sections.chance import RULE, chance_limits
from .runs import CONFORMITIES, Start, simulate

_SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
_GROUPS = {"elite": "PageRank's leaders", "degree": "most links", "random": "random nodes"}
_MOST_REWIRED = 10
_LEAST_REWIRED = 5
_NORMAL_95 = 1.96


@dataclass(frozen=True, eq=False)
class Elites:
    """The runs from each kind of group, and the leaders' reach beside that in rewired networks."""

    runs: pd.DataFrame
    null: NullTest

    @property
    def stand_out(self) -> bool:
        return self.null.observed > chance_limits(self.null.samples)[1]

    def reach(self, kind: str) -> tuple[float, float]:
        """The mean final share over all settings, and half of its 95% interval."""
        finals = self.runs[self.runs["start"] == kind].groupby(["a", "initial"])["final"]
        error = np.sqrt((finals.sem() ** 2).sum(skipna=False)) / finals.ngroups
        return float(finals.mean().mean()), float(_NORMAL_95 * error)


def find_elites(model: OpinionModel, repeats: int, rng: np.random.Generator) -> Elites:
    graph = model.graph
    leaders = _leaders(model)
    links = graph.links.count_nonzero(axis=0) + graph.links.count_nonzero(axis=1)
    best_linked = _first_nodes("degree", graph.labels[np.argsort(-links, kind="stable")])
    random = [Start("random", start.share, start.share) for start in leaders]
    runs = simulate(model, leaders + best_linked + random, repeats, rng)

    # The rewired networks share the runs of one. That adds to their spread, so it is cautious.
    networks = int(np.clip(repeats, _LEAST_REWIRED, _MOST_REWIRED))
    reaches = []
    for _ in range(networks):
        rewired = OpinionModel(null_model(graph, seed=rng))
        found = simulate(rewired, _leaders(rewired), max(repeats // networks, 1), rng)
        reaches.append(found["final"].mean())
    observed = runs.loc[runs["start"] == "elite", "final"].to_numpy().mean()
    return Elites(runs, NullTest(float(observed), np.array(reaches)))


def _leaders(model: OpinionModel) -> list[Start]:
    return _first_nodes("elite", model.ranking.top(model.graph.node_count).index)


def _first_nodes(kind: str, order: pd.Index) -> list[Start]:
    counts = sorted({max(round(share * len(order)), 1) for share in _SHARES})
    return [Start(kind, count / len(order), order[:count]) for count in counts]


def elites_section(report: Report, found: Elites) -> None:
    reach = {kind: _with_error(*found.reach(kind)) for kind in _GROUPS}
    null = found.null
    report.section(
        "Can an elite impose its opinion?",
        f"{_who_wins(found)} PageRank's leaders have a reach of {reach['elite']}, against"
        f" {reach['degree']} for the nodes with the most links and {reach['random']} for random"
        f" nodes. {verdict(found)}",
        control="Each ± above is half of a 95% interval over the runs. Nodes with louder votes are"
        " bound to beat random ones, so the test is against the leaders of"
        f" {len(null.samples)} rewired networks, who reach {null.mean:.1%} with a standard"
        f" deviation of {100 * null.std:.1f} points. {RULE}",
        discovery=found.stand_out,
    )
    report.terms(
        {
            "Elite": "The first nodes of a ranking. They alone start with the opinion, and they"
            " may change their minds too.",
            "Reach": "The final share of the opinion, averaged over every size of the group and"
            " every a, so that no setting is picked for its result.",
            "Rewired network": "The same nodes with the same numbers of links in and out, but"
            " with the links' targets swapped at random.",
        }
    )
    finals = found.runs.groupby(["start", "a", "initial"])["final"]
    _draw(report, finals.mean(), _NORMAL_95 * finals.sem())
    means = finals.mean().unstack("start")[list(_GROUPS)].reset_index()
    caption = "The mean final share from PageRank's elite, the best-linked nodes and random ones."
    report.table("elite", means, caption, rows=9)


def _who_wins(found: Elites) -> str:
    """The smallest elite that ends with a majority on average, at every a."""
    runs = found.runs[found.runs["start"] == "elite"]
    worst = runs.groupby(["initial", "a"])["final"].mean().groupby("initial").min()
    winning = worst.index[worst > 0.5]
    if winning.empty:
        return "No elite that was tried ends with a majority at every a."
    return (
        f"An elite of {winning.min():.0%} of the nodes ends with a majority on average, at every a."
    )


def verdict(found: Elites) -> str:
    if found.stand_out:
        return "PageRank's elite reaches further than it does in rewired networks."
    return "There is no evidence that PageRank's elite reaches further than the degrees explain."


def _with_error(mean: float, error: float) -> str:
    return f"{mean:.1%}" if np.isnan(error) else f"{100 * mean:.1f} ± {100 * error:.1f}%"


def _draw(report: Report, means: pd.Series, errors: pd.Series) -> None:
    caption = (
        "The mean final share, with its 95% interval. On the grey line, a group gains nothing."
    )
    with report.panels("elite", caption, len(CONFORMITIES), size=(3.1, 3.8)) as panels:
        for ax, a in zip(panels, CONFORMITIES, strict=True):
            for (kind, label), style in zip(_GROUPS.items(), ("o-", "^--", "s:"), strict=True):
                mean, error = means.loc[kind, a], errors.loc[kind, a].fillna(0)
                ax.errorbar(mean.index, mean, error, fmt=style, markersize=3, label=label)
            ax.axline((0, 0), slope=1, color="0.8", linewidth=0.8, zorder=0)
            ax.set(title=f"a = {a}", xlabel="initial share", ylabel="final share")
            ax.set_ylim(-0.03, 1.03)
        legend_below(panels[1], columns=1)
