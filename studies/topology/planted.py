"""Whether long links are those between communities, on graphs whose communities are known."""

import numpy as np
import pandas as pd

from ...core import coordinates, link_lengths, planted_communities
from ...report import Report

_COMMUNITIES = 8
_COMMUNITY_SIZE = 40
# The shares of links that run between communities.
_MIXINGS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
_QUOTED_MIXING = 0.1


def planted_separation(seed: int) -> pd.DataFrame:
    """How often a link between communities is longer than one inside: the ROC's area."""
    rows = []
    for mixing in _MIXINGS:
        graph = planted_communities(_COMMUNITIES, _COMMUNITY_SIZE, mixing=mixing, seed=seed)
        community = graph.attributes["community"].to_numpy()
        walk = coordinates(graph)
        links = link_lengths(graph).table
        sources = links["source"].to_numpy()
        targets = links["target"].to_numpy()
        between = community[sources] != community[targets]
        neighbours = graph.smoothed().links.toarray()
        scores = {
            "damped, Euclidean": links["length"].to_numpy(),
            "damped, 1-norm": walk.distances(1).to_numpy()[sources, targets],
            "few common neighbours": -(neighbours @ neighbours)[sources, targets],
        }
        rows.append(
            {"mixing": mixing}
            | {name: _separation(score, between) for name, score in scores.items()}
        )
    return pd.DataFrame(rows).set_index("mixing")


def planted_section(report: Report, table: pd.DataFrame) -> None:
    """Set the lengths beside a plain count of common neighbours."""
    euclidean, one_norm, baseline = table.loc[_QUOTED_MIXING].to_numpy()
    report.section(
        "Long links join communities",
        f"With {_COMMUNITIES} planted communities of {_COMMUNITY_SIZE} nodes and"
        f" {_QUOTED_MIXING:.0%} of links between them, such a link is longer than an inner one in"
        f" {euclidean:.1%} of cases by Euclidean length and {one_norm:.1%} in the 1-norm. Counting"
        f" common neighbours gets {baseline:.1%}.",
    )
    with report.figure(
        "planted", "1 is a perfect separation, and 0.5 is chance.", size=(6, 3.8)
    ) as ax:
        for (name, column), marker in zip(table.items(), "os^", strict=True):
            ax.plot(column, marker=marker, label=name)
        ax.set(
            xlabel="share of links between communities",
            ylabel="area under the ROC curve",
            ylim=(0.5, 1.02),
        )
        ax.legend()
    report.table("planted", table, "The area under the ROC curve, at k = 4.")


def _separation(scores: np.ndarray, positive: np.ndarray) -> float:
    """The share of pairs in which the positive case scores higher. A tie counts half."""
    return float((1 + np.sign(scores[positive, None] - scores[~positive]).mean()) / 2)
