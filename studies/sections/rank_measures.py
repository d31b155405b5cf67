"""Numbers that describe a network's two rankings, with their uncertainty and rewired values."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    InputError,
    NullTest,
    PowerLaw,
    correlator,
    decay,
    null_model,
    rank_table,
)
from ...core.rankings.pagerank import scores_of
from ...core.rankings.ties import TIE

# Resampling may draw about this many nodes in all, which takes a second or so.
_RESAMPLED_NODES = 10**7
_LEAST_RESAMPLES = 40
_MOST_RESAMPLES = 200


def half_decay(scores: pd.Series) -> PowerLaw | None:
    """The decay over the first half of the positive scores, if there are two."""
    positive = int((scores_of(scores) > 0).sum())
    return decay(scores, last=max(positive // 2, 2)) if positive > 1 else None


def top_density(graph: Graph, ranks: pd.DataFrame) -> float:
    """The share of possible links that exist in the first tenth by PageRank, or NaN."""
    top = ranks.index[: graph.node_count // 10]
    return graph.subgraph(top).link_count / len(top) ** 2 if len(top) > 1 else np.nan


def rank_correlation(first: pd.Series, second: pd.Series) -> float:
    """Spearman's correlation, or NaN if all the scores of either side are tied."""
    if any(each.max() - each.min() <= TIE * each.max() for each in (first, second)):
        return np.nan
    return float(first.rank().corr(second.rank()))


def strengths(graph: Graph) -> pd.DataFrame:
    """The summed weight of the links into and out of each node."""
    links = graph.to_scipy().astype(float)
    return pd.DataFrame(
        {"incoming": links.sum(axis=0), "outgoing": links.sum(axis=1)}, graph.labels
    )


def rewired_networks(graph: Graph, samples: int, seed: int) -> Iterator[Graph]:
    """Networks with the same degrees. They are those that `null_test` draws from this seed."""
    for child in np.random.SeedSequence(seed).spawn(samples):
        yield null_model(graph, seed=child)


def rewired_measures(graph: Graph, *, alpha: float, samples: int, seed: int) -> pd.DataFrame:
    """A row for each rewired network: the `null` of the matrix, decay and plane sections."""
    rows = []
    for network in rewired_networks(graph, samples, seed):
        try:
            ranks = rank_table(network, alpha=alpha)
        except InputError:  # At α = 1, rewiring can make several closed classes.
            return pd.DataFrame()
        fits = {"P": half_decay(ranks["pagerank"]), "P*": half_decay(ranks["cheirank"])}
        row = {name: fit.exponent if fit else np.nan for name, fit in fits.items()}
        row["kappa"] = correlator(ranks["pagerank"], ranks["cheirank"])
        row["top_density"] = top_density(network, ranks)
        rows.append(row)
    return pd.DataFrame(rows)


def tested(observed: float, null: pd.DataFrame | None, measure: str) -> NullTest | None:
    """A measure beside its rewired values, if there are two or more and none is missing."""
    if null is None or len(null) < 2 or null[measure].hasnans:
        return None
    return NullTest(observed, null[measure].to_numpy())


def _resamples(size: int, seed: int) -> Iterator[np.ndarray]:
    """Positions of nodes, drawn with replacement."""
    rng = np.random.default_rng(seed)
    for _ in range(min(max(_RESAMPLED_NODES // size, _LEAST_RESAMPLES), _MOST_RESAMPLES)):
        yield rng.integers(size, size=size)


def resampled_exponents(scores: pd.Series, last: int, seed: int) -> np.ndarray:
    """β over ranks 1 to `last`, when the nodes with a positive score are drawn again."""
    values = scores_of(scores).to_numpy()
    values = values[values > 0]
    drawn = (values[places] for places in _resamples(len(values), seed))
    return np.array([decay(pd.Series(each), last=last).exponent for each in drawn])


def resampled_kappas(ranks: pd.DataFrame, seed: int) -> np.ndarray:
    """κ when the nodes are drawn again, each with its own P and P*."""
    page, chei = ranks["pagerank"].to_numpy(), ranks["cheirank"].to_numpy()
    return np.array([_kappa(page[each], chei[each]) for each in _resamples(len(page), seed)])


def kappa_limits(ranks: pd.DataFrame) -> tuple[float, float]:
    """The least and the greatest κ that any pairing of these values of P and P* can give."""
    page, chei = np.sort(ranks["pagerank"]), np.sort(ranks["cheirank"])
    return _kappa(page, chei[::-1]), _kappa(page, chei)


def _kappa(page: np.ndarray, chei: np.ndarray) -> float:
    """κ of scores that need not sum to 1."""
    scale = page.sum() * chei.sum()
    return float(len(page) * (page @ chei) / scale - 1) if scale else -1.0
