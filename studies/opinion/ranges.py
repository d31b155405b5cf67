"""The range of random starts from which either opinion can win."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import OpinionModel
from ...report import Report
from ...report.plots.spectra import legend_below
from ..sections.wording import series
from .runs import CONFORMITIES, LEAST_RUNS_TO_TEST, RESAMPLES, Start, simulate

_SHARES = np.linspace(0, 1, 21).round(2)
# The range runs from the share that wins once in ten runs to that which wins nine times.
_CHANCES = (0.1, 0.9)
_INTERVAL = (0.025, 0.975)
# Three values of a are tried, so each may raise a false alarm a third as often as 1%.
_FALSE_ALARM = 0.01 / len(CONFORMITIES)
_WEIGHTED = "PageRank"
_EQUAL = "equal"


@dataclass(frozen=True, eq=False)
class Range:
    """The two ends of a range, and a row of them for each resampling of the runs."""

    ends: np.ndarray
    resampled: np.ndarray

    @property
    def width(self) -> float:
        return float(self.ends[1] - self.ends[0])

    @property
    def widths(self) -> np.ndarray:
        return self.resampled[:, 1] - self.resampled[:, 0]


@dataclass(frozen=True, eq=False)
class RandomStarts:
    """The runs with both kinds of votes, their chances of winning, and the ranges."""

    runs: pd.DataFrame
    repeats: int
    chances: pd.Series  # By votes, a and initial share.
    ranges: dict[tuple[str, float], Range]

    @property
    def widened(self) -> list[float]:
        """The values of a at which PageRank's votes give a wider range than equal ones."""
        if self.repeats < LEAST_RUNS_TO_TEST:
            return []
        gains = {
            a: self.ranges[_WEIGHTED, a].widths - self.ranges[_EQUAL, a].widths
            for a in CONFORMITIES
        }
        return [a for a, gain in gains.items() if np.quantile(gain, _FALSE_ALARM) > 0]


def find_ranges(model: OpinionModel, repeats: int, rng: np.random.Generator) -> RandomStarts:
    # At α = 0 the surfer only jumps, so every node has the same score.
    models = {_WEIGHTED: model, _EQUAL: OpinionModel(model.graph, alpha=0)}
    starts = [Start("random", share, share) for share in _SHARES]
    tables = [
        simulate(each, starts, repeats, rng).assign(votes=votes) for votes, each in models.items()
    ]
    runs = pd.concat(tables, ignore_index=True)
    won = runs.assign(won=runs["final"] > 0.5)
    chances = won.groupby(["votes", "a", "initial"])["won"].mean()
    ranges = {
        (votes, a): estimate_range(chances.loc[votes, a].to_numpy(), repeats, rng)
        for votes in models
        for a in CONFORMITIES
    }
    return RandomStarts(runs, repeats, chances, ranges)


def estimate_range(chances: np.ndarray, repeats: int, rng: np.random.Generator) -> Range:
    """Estimate the range from the chance of winning at each of evenly spaced shares."""
    resampled = rng.binomial(repeats, chances, (RESAMPLES, len(chances))) / repeats
    return Range(_crossings(chances[None])[0], _crossings(resampled))


def _crossings(curves: np.ndarray) -> np.ndarray:
    """The shares at which each row, which runs from 0 to 1, crosses each of the `_CHANCES`."""
    rising = np.sort(curves, axis=1)  # The true chance rises with the share; only noise dips.
    rows = np.arange(len(rising))
    ends = []
    for chance in _CHANCES:
        after = (rising < chance).sum(axis=1)
        low, high = rising[rows, after - 1], rising[rows, after]
        ends.append((after - (high - chance) / (high - low)) / (rising.shape[1] - 1))
    return np.column_stack(ends)


def ranges_section(report: Report, found: RandomStarts) -> None:
    report.section(
        "From which starts can either opinion win?",
        f"Either can win from an initial share of {_spans(found, _WEIGHTED)}. {verdict(found)}",
        control=f"With equal votes, the range is {_spans(found, _EQUAL)}. Each ± is half of a 95%"
        f" interval, from resampling the runs at each share, of which there are {found.repeats}."
        " PageRank widens the range only if the resampled gain is above 0 at the 1% level, shared"
        " among the values of a. Shares are tried 5 percentage points apart, so no range is"
        " narrower than 4 points.",
        discovery=bool(found.widened),
    )
    report.terms(
        {
            "To win": "To end with more than half of the nodes.",
            "Range": "The initial shares between the one that wins a tenth of its runs and the"
            " one that wins nine tenths. Within it, the outcome depends on who starts.",
        }
    )
    _draw(report, found)
    rows = [
        (votes, a, *each.ends, each.width, *np.quantile(each.widths, _INTERVAL))
        for (votes, a), each in found.ranges.items()
    ]
    columns = ["votes", "a", "from", "to", "width", "least_width", "greatest_width"]
    caption = "Each range, with a 95% interval for its width."
    report.table("ranges", pd.DataFrame(rows, columns=columns), caption)
    report.note(
        f"{(~found.runs['settled']).sum():,} of {len(found.runs):,} runs had not settled after 100"
        " sweeps, and count as they then stood."
    )
    report.table("random-starts", found.runs, "Every run.", rows=3)


def verdict(found: RandomStarts) -> str:
    if found.repeats < LEAST_RUNS_TO_TEST:
        return f"With fewer than {LEAST_RUNS_TO_TEST} runs, no range is tested against equal votes."
    if not found.widened:
        return "There is no evidence that PageRank's votes make the outcome less predictable."
    values = series(found.widened)
    return f"PageRank's votes make the outcome less predictable than equal votes at a = {values}."


def _spans(found: RandomStarts, votes: str) -> str:
    spans = []
    for a in CONFORMITIES:
        each = found.ranges[votes, a]
        low, high = np.quantile(each.resampled, _INTERVAL, axis=0)
        first, last = (
            f"{100 * end:.1f} ± {100 * error:.1f}%"
            for end, error in zip(each.ends, (high - low) / 2, strict=True)
        )
        spans.append(f"{first} to {last} at a = {a}")
    return "; ".join(spans)


def _draw(report: Report, found: RandomStarts) -> None:
    caption = (
        "Above, each dot is a run with PageRank's votes. Below, the chance of winning, with the"
        " range for PageRank's votes shaded."
    )
    weighted = found.runs[found.runs["votes"] == _WEIGHTED]
    with report.figure("random-starts", caption, panels=(2, 3), size=(9.3, 6)) as grid:
        for (above, below), a in zip(grid.T, CONFORMITIES, strict=True):
            runs = weighted[weighted["a"] == a]
            above.scatter(runs["initial"], runs["final"], s=10, alpha=0.25, linewidths=0)
            above.set(title=f"a = {a}", xlabel="initial share", ylabel="final share")
            below.axvspan(*found.ranges[_WEIGHTED, a].ends, color="0.92")
            for votes, style in ((_WEIGHTED, "o-"), (_EQUAL, "s--")):
                below.plot(found.chances.loc[votes, a], style, markersize=3, label=f"{votes} votes")
            below.set(xlabel="initial share", ylabel="chance of winning")
        legend_below(grid[1, 1], columns=2)
