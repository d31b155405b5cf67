"""Whether PageRank and CheiRank agree, by rank and by the correlator κ."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Graph, InputError, correlator, rank_table
from ...report import Report
from ..sections.chance import RULE, chance_limits
from ..sections.rank_measures import rewired_networks
from ..sections.wording import series

# Fieller, Hartley and Pearson (1957): artanh ρ has about the variance 1.06 / (N − 3).
_FISHER_VARIANCE = 1.06
_NORMAL_95 = 1.96
_DIGITS = 9  # Scores that are equal to this many digits of their logarithm are tied.


@dataclass(frozen=True, eq=False)
class Agreement:
    """How alike one network's PageRank and CheiRank are."""

    kappa: float
    concentration: float  # The largest κ that two vectors as uneven as these could have.
    rho: float
    interval: tuple[float, float]
    null_rhos: np.ndarray

    @property
    def stands_out(self) -> bool:
        low, high = chance_limits(self.null_rhos)
        return self.rho < low or self.rho > high


def find_agreement(
    graph: Graph, ranks: pd.DataFrame, alpha: float, samples: int, seed: int
) -> Agreement:
    scores = ranks[["pagerank", "cheirank"]].to_numpy()
    rho = _rank_correlation(ranks)
    return Agreement(
        kappa=correlator(ranks["pagerank"], ranks["cheirank"]),
        concentration=float(np.prod(scores.std(axis=0) / scores.mean(axis=0))),
        rho=rho,
        interval=_interval(rho, graph.node_count),
        null_rhos=_null_correlations(graph, alpha, samples, seed),
    )


def _rank_correlation(ranks: pd.DataFrame) -> float:
    """Spearman's ρ. Ties share their mean rank, since node order would agree with itself."""
    scores = ranks[["pagerank", "cheirank"]].clip(lower=np.finfo(float).tiny)
    return float(scores.apply(np.log).round(_DIGITS).rank().corr().to_numpy()[0, 1])


def _interval(rho: float, nodes: int) -> tuple[float, float]:
    if nodes <= 3:
        return -1.0, 1.0
    shift = np.tanh(_NORMAL_95 * np.sqrt(_FISHER_VARIANCE / (nodes - 3)))
    return (rho - shift) / (1 - rho * shift), (rho + shift) / (1 + rho * shift)


def _null_correlations(graph: Graph, alpha: float, samples: int, seed: int) -> np.ndarray:
    networks = rewired_networks(graph, samples, seed)
    try:
        tables = (rank_table(network, alpha=alpha) for network in networks)
        rhos = np.array([_rank_correlation(table) for table in tables])
    except InputError:  # At α = 1, rewiring can make several closed classes.
        return np.empty(0)
    return rhos[np.isfinite(rhos)]


def agreement_section(report: Report, found: dict[str, Agreement]) -> None:
    """Compare the networks by ρ, and show how much of κ is only concentration."""
    table = pd.DataFrame([_row(each) for each in found.values()], pd.Index(found, name="network"))
    beyond = [name for name, each in found.items() if each.stands_out]
    verdict = (
        f"The degrees alone do not explain ρ in {series(beyond, 'or')}."
        if beyond
        else "There is no evidence that ρ differs from that of rewired networks."
    )
    report.section(
        "Where do PageRank and CheiRank agree most?",
        f"{_leaders(table)} {verdict}",
        control="Unrelated rankings have ρ = 0 and κ = 0. The table gives a 95% interval for ρ,"
        f" which takes the nodes as independent, and ρ in the rewired networks. {RULE}",
        discovery=bool(beyond),
    )
    report.terms(
        {
            "Rank correlation ρ": "Spearman's correlation between a node's two ranks: 1 if the"
            " orders are the same, and −1 if they are opposite.",
            "Concentration c": "The product of the standard deviations of N P and N P*. With r"
            " the plain correlation of the scores, κ = r c. So κ grows as a few nodes gather the"
            " scores, even if the orders agree no better, and cannot compare networks.",
        }
    )
    report.equation(r"\kappa = N \sum_i P(i)\, P^*(i) - 1 = r\, c")
    report.table("agreement", table, "Agreement by rank, and κ with its two factors.")


def _row(found: Agreement) -> dict[str, float]:
    null = pd.Series(found.null_rhos, dtype=float)
    is_uneven = np.isfinite(found.rho)
    return {
        "rank_correlation": found.rho,
        "interval_from": found.interval[0],
        "interval_to": found.interval[1],
        "rewired_mean": null.mean(),
        "rewired_deviation": null.std(),
        "kappa": found.kappa,
        "score_correlation": found.kappa / found.concentration if is_uneven else np.nan,
        "concentration": found.concentration,
    }


def _leaders(table: pd.DataFrame) -> str:
    known = table.dropna(subset="rank_correlation").sort_values("rank_correlation", ascending=False)
    if len(known) < 2:
        return "Fewer than two of the networks rank their nodes unequally, so none agrees most."
    first, second = known.iloc[0], known.iloc[1]
    is_clear = first["interval_from"] > second["interval_to"]
    return (
        f"By rank, they agree most in {first.name} (ρ = {first['rank_correlation']:.3f}),"
        f" {'ahead of' if is_clear else 'though its interval overlaps that of'} {second.name}"
        f" ({second['rank_correlation']:.3f}). κ is largest in {table['kappa'].idxmax()}"
        f" ({table['kappa'].max():.3g}), but κ also measures how concentrated the scores are."
    )
