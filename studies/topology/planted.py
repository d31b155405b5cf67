"""Whether long links are those between communities, on graphs whose communities are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, coordinates, planted_communities, rewired
from ...core.topology.geometry import Norm, link_ends, row_distances
from ...core.topology.small_worlds import mean_distance
from ...report import Claim, Report
from .sweep import FACTORS, draw_against_k

_COMMUNITIES = 8
_COMMUNITY_SIZE = 25
_GRAPHS = 5
# The shares of links that run between communities.
_MIXINGS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)
_QUOTED_MIXING = 0.3
_SWEPT_MIXING = 0.4  # Here no walk is perfect, so a better k can show.
_CLEAR_SEPARATION = 0.9
_NEAR_BEST = 0.02
_EUCLIDEAN = "damped, Euclidean"
_ONE_NORM = "damped, 1-norm"
_BASELINE = "few common neighbours"
_REWIRED = "rewired, Euclidean"
_SMOOTHED = "fixed, smoothed"


@dataclass(frozen=True, eq=False)
class Separation:
    """The mean and the standard deviation, over graphs, of each score's area under the ROC."""

    mean: pd.DataFrame
    deviation: pd.DataFrame

    def table(self) -> pd.DataFrame:
        """The means, and then the deviations."""
        return self.mean.join(self.deviation.add_prefix("deviation: "))

    def quoted(self, row: float, score: str) -> str:
        """One mean with its deviation."""
        return f"{self.mean[score].loc[row]:.1%} ± {self.deviation[score].loc[row]:.1%}"


def _summarised(rows: list[dict[str, float]], by: str) -> Separation:
    groups = pd.DataFrame(rows).groupby(by)
    return Separation(pd.DataFrame(groups.mean()), pd.DataFrame(groups.std()))


def _graphs(mixing: float, seed: int) -> list[Graph]:
    return [
        planted_communities(_COMMUNITIES, _COMMUNITY_SIZE, mixing=mixing, seed=child)
        for child in np.random.SeedSequence(seed).spawn(_GRAPHS)
    ]


def _area(graph: Graph, scores: np.ndarray) -> float:
    """How often a link between communities outscores one inside. A tie counts half."""
    sources, targets = graph.attributes["community"].to_numpy()[np.array(link_ends(graph))]
    between = sources != targets
    return float((1 + np.sign(scores[between, None] - scores[~between]).mean()) / 2)


def _area_of_lengths(graph: Graph, walk: Coordinates, norm: Norm) -> float:
    return _area(graph, row_distances(walk.values, *link_ends(graph), norm))


def planted_separation(seed: int) -> Separation:
    """How well each score finds the links between communities, as those become more common."""
    rows = []
    for mixing in _MIXINGS:
        for graph in _graphs(mixing, seed):
            walk = coordinates(graph)
            neighbours = graph.smoothed().links.toarray()
            copy = rewired(graph, seed=seed)
            rows.append(
                {
                    "mixing": mixing,
                    _EUCLIDEAN: _area_of_lengths(graph, walk, 2),
                    _ONE_NORM: _area_of_lengths(graph, walk, 1),
                    _BASELINE: _area(graph, -(neighbours @ neighbours)[link_ends(graph)]),
                    _REWIRED: _area_of_lengths(copy, coordinates(copy), 2),
                }
            )
    return _summarised(rows, "mixing")


def planted_sweep(seed: int) -> Separation:
    """The same by Euclidean length, as k goes from far below the mean distance to far above."""
    rows = []
    for graph in _graphs(_SWEPT_MIXING, seed):
        smoothed = graph.smoothed()
        distance = mean_distance(graph)[0]
        smoothed_distance = mean_distance(smoothed)[0]
        for factor in FACTORS:
            damped = coordinates(graph, k=factor * distance)
            fixed = coordinates(
                smoothed, k=max(round(factor * smoothed_distance), 1), model="fixed"
            )
            rows.append(
                {
                    "k / mean distance": factor,
                    _EUCLIDEAN: _area_of_lengths(graph, damped, 2),
                    _SMOOTHED: _area_of_lengths(graph, fixed, 2),
                }
            )
    return _summarised(rows, "k / mean distance")


def _long_links_claim(found: Separation, score: str = _EUCLIDEAN) -> Claim:
    return Claim.judged(
        "Section 2.3: links between communities are long",
        "longer than inner links",
        f"in {found.quoted(_QUOTED_MIXING, score)} of cases",
        bool(found.mean[score].loc[_QUOTED_MIXING] > _CLEAR_SEPARATION),
        f"in over {_CLEAR_SEPARATION:.0%} of cases, with {_QUOTED_MIXING:.0%} of links between"
        " planted communities",
    )


def _trade_off_claim(sweep: Separation, factor: float = 1) -> Claim:
    areas = sweep.mean[_SMOOTHED]
    return Claim.judged(
        "Section 2.2: k near the mean distance is a good trade-off",
        "good",
        f"{areas.loc[factor]:.1%}, and {areas.max():.1%} at best",
        bool(areas.loc[factor] >= areas.max() - _NEAR_BEST),
        "the smoothed fixed walk finds links between planted communities within 2 points of the"
        " best k",
    )


def planted_claims(found: Separation, sweep: Separation) -> list[Claim]:
    """The two empirical statements of Section 2."""
    return [
        _long_links_claim(found).controlled("rewired copies", _long_links_claim(found, _REWIRED)),
        _trade_off_claim(sweep).controlled("a single step", _trade_off_claim(sweep, FACTORS[0])),
    ]


def planted_section(report: Report, found: Separation) -> None:
    """Set the lengths beside a plain count of common neighbours, and beside chance."""
    report.section(
        "Do long links join communities?",
        f"With {_COMMUNITIES} planted communities of {_COMMUNITY_SIZE} nodes and"
        f" {_QUOTED_MIXING:.0%} of links between them, such a link is longer than an inner one in"
        f" {found.quoted(_QUOTED_MIXING, _EUCLIDEAN)} of cases by Euclidean length, and"
        f" {found.quoted(_QUOTED_MIXING, _ONE_NORM)} in the 1-norm.",
        control=f"Counting common neighbours gets {found.quoted(_QUOTED_MIXING, _BASELINE)}, and"
        f" lengths in rewired copies {found.quoted(_QUOTED_MIXING, _REWIRED)} (mean ± standard"
        f" deviation of {_GRAPHS} graphs).",
        discovery=_long_links_claim(found).verdict == "reproduced",
    )
    report.terms(
        {
            "Planted communities": "Groups built into a random graph, so that the truth is known.",
            "Area under the ROC curve": "How often a link between communities scores above one"
            " inside a community. 1 is perfect, and 0.5 is chance.",
        }
    )
    caption = "How well each score finds links between communities. Bars are a standard deviation."
    with report.figure("planted", caption, size=(8, 3.6)) as ax:
        for (name, column), marker in zip(found.mean.items(), "os^D", strict=True):
            colour = "0.6" if name == _REWIRED else None
            ax.errorbar(
                column.index, column, found.deviation[name], marker=marker, color=colour, label=name
            )
        ax.set(xlabel="share of links between communities", ylabel="area under the ROC curve")
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    report.table("planted", found.table(), "The area under the ROC curve, at k = 4.")


def planted_sweep_section(report: Report, sweep: Separation) -> None:
    """Say how much is lost by taking the mean distance for k."""
    sentences = []
    for name, score in (("smoothed fixed", _SMOOTHED), ("damped", _EUCLIDEAN)):
        best = FACTORS[sweep.mean[score].to_numpy().argmax()]
        at_the_end = " (the longest tried)" if best == FACTORS[-1] else ""
        sentences.append(
            f"The {name} walk scores {sweep.quoted(1, score)} there, and is best at {best:g} times"
            f" that length{at_the_end}, with {sweep.quoted(best, score)}."
        )
    fixed_leads = sweep.mean[_SMOOTHED].max() > sweep.mean[_EUCLIDEAN].max()
    sentences.append(f"With each at its best, damping is {'behind' if fixed_leads else 'ahead'}.")
    report.section(
        "Is the mean distance a good k, where the truth is known?",
        " ".join(["The paper advises a k near the mean distance.", *sentences]),
        control=f"Chance is 50%. Each figure is the mean ± standard deviation of {_GRAPHS} planted"
        f" graphs, with {_SWEPT_MIXING:.0%} of links between communities.",
    )
    caption = "Euclidean lengths. A fixed walk takes the nearest whole k, and at least one step."
    with report.figure("planted-sweep", caption, size=(8, 3.4)) as ax:
        draw_against_k(ax, sweep.mean, "area under the ROC curve", sweep.deviation)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    report.table("planted-sweep", sweep.table(), "The area under the ROC curve.")
