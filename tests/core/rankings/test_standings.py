import pickle

import numpy as np
import pandas as pd
import pytest
from helpers.reference import RING

from googlematrix import core
from googlematrix.core import (
    InputError,
    as_ranks,
    as_scores,
    compare,
    erdos_renyi,
    pagerank,
    rank_table,
)


def rho(first, second):
    return compare({0: first, 1: second}).spearman.loc[0, 1]


@pytest.mark.parametrize(
    ("derive", "declare"),
    [
        (lambda page: 61 - page.ranks, as_scores),
        (lambda page: 1 / page.ranks, as_scores),
        (lambda page: page.ranks - 1, as_ranks),
        (lambda page: np.log(page.ranks).rename("x"), as_ranks),
        (lambda page: page.ranks.to_dict(), as_ranks),
        (lambda page: page.ranks[::3].to_dict(), as_ranks),
        (lambda page: page.scores.rank(ascending=False), as_ranks),
        (lambda page: page.scores.rank(ascending=False, pct=True), as_ranks),
    ],
)
def test_what_may_be_ranks_or_scores_must_be_declared(derive, declare):
    page = pagerank(erdos_renyi(60, 600))
    with pytest.raises(InputError, match=r"ranking 1: .*as_ranks"):
        rho(page, derive(page))
    assert rho(page, declare(derive(page))) == pytest.approx(1)


@pytest.mark.parametrize("method", ["min", "max", "average", "dense"])
def test_tied_ranks_must_be_declared(method):
    scores = pd.Series(np.random.default_rng(0).integers(1, 20, 100) / 21)
    ranks = scores.rank(ascending=False, method=method)
    with pytest.raises(InputError, match="may be ranks or scores"):
        rho(scores, ranks)
    assert rho(scores, as_ranks(ranks)) == pytest.approx(1)


def test_our_own_columns_need_no_declaring(tmp_path):
    graph = erdos_renyi(60, 600)
    page, table = pagerank(graph), rank_table(graph)
    restored = pickle.loads(pickle.dumps(table))
    for given in (page.ranks[::-2], table["K"][:9], restored["K"], 100 * table["pagerank"]):
        assert rho(page, given) == pytest.approx(1)
    table.to_parquet(tmp_path / "table.parquet")
    table["K"] = 61 - table["K"]
    with pytest.raises(InputError, match="may be ranks or scores"):
        rho(page, table["K"])


def test_ranks_are_not_taken_for_scores():
    page = core.pagerank(core.erdos_renyi(30, 200))
    assert core.compare({"a": page, "b": page.ranks}).zeta.loc["a", "b"] == 0
    with pytest.raises(InputError, match="these are ranks"):
        core.decay(page.ranks)
    with pytest.raises(InputError, match=r"give its \.index"):
        core.coordinates(RING, pd.Series([0.5], [3]))
