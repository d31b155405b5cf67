"""Sections on the two rankings, which read the same for any network.

Their `null` is the table that `rewired_measures` gives. Without it, they only describe.
"""

import numpy as np
import pandas as pd

from ...core import Graph, NullTest, correlator, decay, participation_ratio
from ...core.rankings.pagerank import scores_of
from ...core.rankings.ties import TIE
from ...core.wording import counted
from ...report import Report, plot_decay, plot_matrix, plot_rank_plane
from .annotations import is_measurement
from .chance import CONTROL_TERMS, LEVEL, rewired_in_words, rule_in_words, usual_range
from .rank_measures import half_decay as half_decay
from .rank_measures import (
    kappa_limits,
    rank_correlation,
    resampled_exponents,
    resampled_kappas,
    strengths,
    tested,
    top_density,
)

_LEADERS_COMPARED = 20
# The customary bounds of a weak and of a strong rank correlation. They only choose a word.
_WEAK_AGREEMENT = 0.3
_STRONG_AGREEMENT = 0.7
_NO_NULL = "No rewired networks were drawn for this, so it is a description and no finding."
_TOO_FEW = "There is no evidence either way: too few rewired networks were drawn to count a p."


def who_leads(ranks: pd.DataFrame) -> str:
    """A clause on who comes first. A tie is told, since node order then decides."""

    def first(scores: pd.Series, place: pd.Series) -> str:
        tied = int((scores >= scores.max() * (1 - TIE)).sum())
        if tied > 1:
            return f"{place.idxmin()} (tied with {counted(tied - 1, 'other')})"
        return f"{place.idxmin()}"

    return (
        f"{first(ranks['pagerank'], ranks['K'])} leads PageRank,"
        f" {first(ranks['cheirank'], ranks['K_star'])} leads CheiRank, and"
        f" {ranks['K2'].idxmin()} leads 2DRank."
    )


def leaders_baseline(graph: Graph, ranks: pd.DataFrame) -> str:
    """What the plain weight of each node's links says of the leaders, as a section's control."""
    weights = strengths(graph)
    count = min(_LEADERS_COMPARED, max(graph.node_count // 2, 1))
    sentences = []
    for way, name in (("incoming", "PageRank"), ("outgoing", "CheiRank")):
        scores = ranks[name.lower()]
        plain = weights[way].sort_values(ascending=False, kind="stable").index[:count]
        shared = int(scores.nlargest(count).index.isin(plain).sum())
        agreement = rank_correlation(scores, weights[way])
        sentence = (
            f"The plain weight of {way} links puts {plain[0]} first, and finds {shared} of"
            f" {name}'s first {count}"
        )
        if not np.isnan(agreement):
            sentence += f" (rank correlation {agreement:.2f})"
        sentences.append(f"{sentence}.")
    return " ".join(sentences)


def _least_p(test: NullTest) -> float:
    """The smallest two-sided p that this many samples can give."""
    return 2 / (len(test.samples) + 1)


def _against_rewiring(test: NullTest, measure: str, style: str) -> tuple[str, str, bool]:
    """The verdict on a measure, its control in words, and whether it stands out."""
    stands_out = test.p <= LEVEL
    side = "higher" if test.observed > test.mean else "lower"
    verdict = (
        f"{measure} is {side} than in rewired networks."
        if stands_out
        else "There is no evidence of a difference from rewired networks."
    )
    if _least_p(test) > LEVEL:
        verdict = _TOO_FEW
    control = (
        f"{len(test.samples)} rewired networks give {rewired_in_words(test, style)}."
        f" {rule_in_words(_least_p(test))}"
    )
    return verdict, control, stands_out


def matrix_section(
    report: Report, graph: Graph, ranks: pd.DataFrame, *, null: pd.DataFrame | None = None
) -> None:
    """Ask whether the leaders link to each other, and draw the matrix in their order."""
    density = graph.link_count / graph.node_count**2
    among = top_density(graph, ranks)
    finding = f"{100 * density:.3g}% of the possible links exist"
    if not np.isnan(among):
        count = graph.node_count // 10
        finding += f", and {100 * among:.3g}% among the first {count:,} nodes by PageRank"
    verdict, control, stands_out = "", _NO_NULL, False
    if test := tested(among, null, "top_density"):
        verdict, control, stands_out = _against_rewiring(test, "The share among the leaders", ".2%")
    report.section(
        "Do the leaders link to each other?",
        f"{finding}. {verdict}".strip(),
        control=control,
        discovery=stands_out,
    )
    if test:
        report.terms(CONTROL_TERMS)
    caption = "The chance of each link, from column to row. White is teleportation alone."
    with report.figure("matrix", caption, size=(6, 5)) as ax:
        plot_matrix(graph, ranks["pagerank"], ax=ax)


def decay_section(
    report: Report, ranks: pd.DataFrame, *, null: pd.DataFrame | None = None, seed: int = 0
) -> None:
    """Ask how fast P and P* fall with rank, and whether the degrees explain it."""
    vectors = {"P": ranks["pagerank"], "P*": ranks["cheirank"]}
    reach = min(int((scores_of(vector) > 0).sum()) for vector in vectors.values())
    if reach < 2:
        return
    half = max(2, reach // 2)
    lasts = sorted({max(2, reach // 10), half, reach})
    fits = {(name, last): decay(vectors[name], last=last) for name in vectors for last in lasts}
    drawn = {name: fits[name, half] for name in vectors}
    spread = {name: participation_ratio(vector) for name, vector in vectors.items()}
    uncertainty = []
    for name, vector in vectors.items():
        slopes = [fits[name, last].exponent for last in lasts]
        uncertainty.append(
            f"For {name}, β runs from {min(slopes):.2f} to {max(slopes):.2f} as the range of ranks"
            f" changes, and from {usual_range(resampled_exponents(vector, half, seed))} when the"
            " nodes are resampled."
        )
    tests = {name: tested(fit.exponent, null, name) for name, fit in drawn.items()}
    verdict, control, stands_out = _judge_decay({k: test for k, test in tests.items() if test})
    report.section(
        "How fast do the scores fall with rank?",
        f"Over ranks 1 to {half:,}, the decay exponent β is {drawn['P'].exponent:.2f} for P and"
        f" {drawn['P*'].exponent:.2f} for P*. Their participation ratios are {spread['P']:,.1f}"
        f" and {spread['P*']:,.1f} nodes. {verdict}".strip(),
        control=" ".join([*uncertainty, control]),
        discovery=stands_out,
    )
    report.terms(
        {
            "Decay exponent β": "The slope of a straight line fitted to log P against log K, with"
            " its sign changed. Any ranking has one: it does not show that P follows a power law.",
            "Participation ratio": "Roughly, the number of nodes that a vector is spread over.",
            "Resampling": "Drawing as many nodes again, with replacement, and keeping the middle"
            " 95% of the results. Nodes are not independent, so this is only a rough uncertainty.",
        }
    )
    caption = "PageRank P and CheiRank P* against their own ranks. The fits are dashed."
    with report.figure("decay", caption, size=(6.4, 4.8)) as ax:
        plot_decay(vectors, fits=drawn, ax=ax)
    rows = [
        (name, fit.first, fit.last, fit.exponent, fit.r_squared) for (name, _), fit in fits.items()
    ]
    table = pd.DataFrame(rows, columns=["vector", "first_rank", "last_rank", "beta", "r_squared"])
    report.table("decay", table, "A true power law would have one β for every range of ranks.")


def _judge_decay(tests: dict[str, NullTest]) -> tuple[str, str, bool]:
    """As `_against_rewiring`, for the exponents, which share the level between them."""
    if not tests:
        return "", _NO_NULL, False
    level = LEVEL / len(tests)
    unusual = [
        f"{name} falls {'faster' if test.observed > test.mean else 'more slowly'}"
        " than the degrees explain"
        for name, test in tests.items()
        if test.p <= level
    ]
    verdict = (
        f"{', and '.join(unusual)}."
        if unusual
        else "There is no evidence that these slopes differ from those of rewired networks."
    )
    first = next(iter(tests.values()))
    count = len(first.samples)
    if _least_p(first) > level:
        verdict = _TOO_FEW
    values = " and ".join(
        f"{rewired_in_words(test, '.3f')} for {name}" for name, test in tests.items()
    )
    rule = rule_in_words(_least_p(first), level)
    return verdict, f"In {count} rewired networks, β is {values}. {rule}", bool(unusual)


def _how_far(agreement: float) -> str:
    """A rank correlation as a short answer to whether two rankings agree."""
    if np.isnan(agreement):
        return ""
    if agreement < _WEAK_AGREEMENT:
        return "Not on the whole. "
    return "Largely. " if agreement >= _STRONG_AGREEMENT else "In part. "


def plane_section(
    report: Report,
    ranks: pd.DataFrame,
    classes: pd.Series | None,
    *,
    null: pd.DataFrame | None = None,
    seed: int = 0,
) -> None:
    """Ask whether PageRank and CheiRank favour the same nodes, and draw the K-K* plane."""
    kappa = correlator(ranks["pagerank"], ranks["cheirank"])
    agreement = rank_correlation(ranks["pagerank"], ranks["cheirank"])
    by_rank = "" if np.isnan(agreement) else f", and the rank correlation is {agreement:.2f}"
    least, greatest = kappa_limits(ranks)
    verdict, control, stands_out = "", _NO_NULL, False
    if test := tested(kappa, null, "kappa"):
        verdict, control, stands_out = _against_rewiring(test, "This κ", ".3f")
    report.section(
        "Do PageRank and CheiRank favour the same nodes?",
        f"{_how_far(agreement)}The correlator is κ = {kappa:.6f}{by_rank}. {verdict}".strip(),
        control=f"Paired in other ways, these scores could give any κ from {least:.2f} to"
        f" {greatest:.2f}. With the nodes resampled, κ runs from"
        f" {usual_range(resampled_kappas(ranks, seed))}. {control}",
        discovery=stands_out,
    )
    report.equation(r"\kappa = N \sum_i P(i) \, P^*(i) - 1")
    report.terms(
        {
            "Correlator κ": "It is 0 if PageRank and CheiRank are unrelated. It also grows as the"
            " scores gather on few nodes, so compare networks by the rank correlation.",
            "Rank correlation": "Spearman's: 1 for the same order, and 0 for unrelated orders.",
        }
    )
    with report.figure("plane", "Each node's two ranks.", size=(6.4, 5)) as ax:
        plot_rank_plane(ranks["pagerank"], ranks["cheirank"], groups=classes, ax=ax)
    if classes is not None and not is_measurement(classes):
        summary = ranks.groupby(classes, dropna=False).agg(
            nodes=("K", "size"),
            pagerank=("pagerank", "sum"),
            cheirank=("cheirank", "sum"),
            median_K=("K", "median"),
            median_K_star=("K_star", "median"),
        )
        report.table("classes", summary, "Each class's share of P and P*, and its median ranks.")
