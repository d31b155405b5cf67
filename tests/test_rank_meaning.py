"""Ranks say only what the graph and the solver support."""

import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import block_diag, csr_array

from googlematrix.builders import save_graph
from googlematrix.core import (
    Graph,
    InputError,
    as_ranks,
    as_scores,
    compare,
    decay,
    erdos_renyi,
    pagerank,
    preferential_attachment,
    rank_2d,
    rank_history,
    rank_table,
)


def padded(seed, isolated=4500):
    links = erdos_renyi(500, 4000, seed=seed).to_scipy()
    return Graph.from_scipy(block_diag([links, csr_array((isolated, isolated))]))


def path_and_strangers(length):
    """A path from node 0, listed backwards, after two nodes that it never reaches."""
    nodes = [-1, -2, *range(length - 1, -1, -1)]
    return Graph.from_edges([-1, *range(length - 1)], [-2, *range(1, length)], nodes=nodes)


def rho(first, second):
    return compare({0: first, 1: second}).spearman.loc[0, 1]


def test_equal_graphs_get_equal_ranks_in_any_node_order():
    rng = np.random.default_rng(0)
    graph = preferential_attachment(2000, 3)
    sample = Graph.from_pandas(graph.to_pandas().sample(frac=0.9, random_state=rng))
    history = rank_history([graph, sample, graph, graph.subgraph(rng.permutation(2000))])
    for ranks in (history.K, history.K_star):
        assert ranks[0].tolist() == ranks[2].tolist() == ranks[3].tolist()
    assert history.movers().empty
    assert history.movers(reverse=True).empty


@pytest.mark.parametrize(("length", "tol"), [(1000, 1e-10), (1000, 1e-3), (6000, 1e-10)])
def test_a_path_is_ranked_in_its_order_until_the_ranks_are_shared(length, tol):
    graph = path_and_strangers(length)
    page = pagerank(graph, teleport={0: 1}, tol=tol)
    along = page.ranks.loc[range(length)].to_numpy()
    assert along.max() > np.log(tol) / np.log(0.85)
    assert along.tolist() == np.minimum(np.arange(1, length + 1), along.max()).tolist()
    assert page.ranks.loc[[-1, -2]].tolist() == [length + 1, length + 2]
    assert decay(page).last == page.resolved.loc[range(length)].sum()
    table = rank_table(graph, teleport={0: 1}, tol=tol)
    assert table["K"].is_monotonic_increasing
    assert table["K"].to_dict() == page.ranks.to_dict()
    assert decay(table["pagerank"]) == decay(page)


def test_a_drifting_line_without_damping_is_ranked_in_its_order():
    links = np.diag(np.ones(299), 1) + np.diag(np.full(299, 3.0), -1)
    links[0, 0] = 3
    ranks = pagerank(Graph.from_scipy(links[::-1, ::-1]), alpha=1).ranks[::-1].to_numpy()
    assert ranks.max() > 15
    assert ranks.tolist() == np.minimum(np.arange(1, 301), ranks.max()).tolist()


@pytest.mark.parametrize(
    "options", [{}, {"tol": 1e-2}, {"alpha": 0.9999}, {"alpha": 1}, {"teleport": {0: 1}}]
)
def test_ordinary_rankings_run_from_one_to_n(options):
    ranks = pagerank(erdos_renyi(3000, 30_000), **options).ranks
    assert sorted(ranks) == list(range(1, 3001))


def test_shared_ranks_stay_shared_in_2drank():
    k, k_star = as_ranks(np.array([1, 2, 3, 3, 3, 3])), as_ranks(np.array([4, 4, 1, 2, 4, 4]))
    assert rank_2d(k, k_star).tolist() == [3, 4, 1, 2, 5, 5]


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


def test_nodes_without_links_do_not_make_rankings_alike():
    graphs = [padded(1), padded(2)]
    expected = compare({seed: pagerank(padded(seed, 0)) for seed in (1, 2)}).zeta.iat[0, 1]
    assert expected == pytest.approx(1, abs=0.1)
    pages = dict(enumerate(map(pagerank, graphs)))
    history = rank_history(graphs)
    columns = {n: rank_table(graph)["pagerank"] for n, graph in enumerate(graphs)}
    for given in (pages, columns, history.K, history.pagerank):
        result = compare(given)
        assert result.zeta.iat[0, 1] == pytest.approx(expected)
        assert result.unlinked == 4500
    assert compare(pages, keep_unlinked=True).zeta.iat[0, 1] < 0.05


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_command_leaves_out_nodes_without_links(command, tmp_path, suffix):
    networks = [tmp_path / f"{seed}.npz" for seed in (1, 2)]
    tables = [path.with_suffix(f".{suffix}") for path in networks]
    for seed, (network, table) in enumerate(zip(networks, tables, strict=True), 1):
        save_graph(padded(seed), network)
        command("rank", network, "-o", table)
    for files in (networks, tables):
        _, out, messages = command("compare", *files, "--format", "json")
        assert json.loads(out)[0]["zeta"] == pytest.approx(1, abs=0.1)
        assert "500 nodes are shared, leaving out 4,500" in messages


def test_the_command_reads_a_shared_rank_as_a_tie(command, write):
    first = write("node,pagerank,K\na,0.9,1\nb,2e-20,2\nc,0,2\nd,0,4\n", "first.csv")
    second = write("node,pagerank,K\na,0.9,1\nb,0,2\nc,3e-20,2\nd,0,4\n", "second.csv")
    out = command("compare", first, second, "--format", "csv")[1]
    assert pd.read_csv(io.StringIO(out))["zeta"].tolist() == [0]
