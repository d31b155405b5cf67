import io

import numpy as np
import pandas as pd
import pytest
from reference import from_lists, random_weights

from googlematrix.core import (
    Graph,
    InputError,
    OpinionModel,
    common_ancestry,
    compare,
    erdos_renyi,
    pagerank,
    planted_communities,
    rank_history,
    spectrum,
    stochastic_matrix,
    structure,
)
from googlematrix.report.tables import csv_bytes


def test_common_ancestry_finds_planted_groups_and_none_in_noise():
    graph = planted_communities(4, 50, links_per_node=25, mixing=0.1)
    found = common_ancestry(graph)
    assert sorted(map(list, found.members)) == np.arange(200).reshape(4, 50).tolist()
    assert (
        found.agreement(common_ancestry(planted_communities(4, 50, links_per_node=25, seed=1)))
        > 0.95
    )
    assert (common_ancestry(erdos_renyi(200, 5000)).groups >= 0).mean() < 0.1


def test_common_ancestry_with_a_threshold():
    graph = from_lists({1: "abc", 2: "ab", 3: "cd"})
    assert common_ancestry(graph, list("abcd"), threshold=1).groups.tolist() == [0, 0, -1, -1]
    assert common_ancestry(graph, list("abcd"), threshold=0).groups.tolist() == [0] * 4


def test_a_history_is_each_steps_own_ranking():
    base = planted_communities(5, 200)
    steps = {"a": base.subgraph(range(999)), "b": base, "c": base}
    history = rank_history(steps)
    for name, graph in steps.items():
        assert history.K[name].dropna().to_dict() == pagerank(graph).ranks.to_dict()
    assert history.K.loc[999].isna().tolist() == [True, False, False]
    moved = rank_history(
        {1: from_lists({"x": "y", "z": "y"}), 2: from_lists({"x": "z", "y": "z"})}
    ).movers(1)
    assert moved.to_dict("index") == {"y": {"first": 1, "last": 3}}


@pytest.mark.parametrize("a", [0, 0.3, 0.5, 1])
def test_opinions_against_a_plain_loop(a):
    rng = np.random.default_rng(0)
    for seed in range(30):
        weights = random_weights(rng)
        model, start = (
            OpinionModel(Graph.from_scipy(weights)),
            np.flatnonzero(rng.random(len(weights)) < 0.5),
        )
        hears = (a * (weights.T > 0) + (1 - a) * (weights > 0)) * model.ranking.scores.to_numpy()
        opinions, orders = (
            np.where(np.isin(range(len(weights)), start), 1, -1),
            np.random.default_rng(seed),
        )
        result = model.run(start, a=a, seed=seed, max_sweeps=6)
        for _ in range(result.sweeps):
            before = opinions.copy()
            for node in orders.permutation(len(weights)):
                opinions[node] *= -1 if opinions[node] * (hears[node] @ opinions) < -1e-13 else 1
        assert result.opinions.tolist() == opinions.tolist()
        assert result.settled == np.array_equal(before, opinions)


def test_the_cores_own_spectrum():
    graph = from_lists({"a": "bdx", "x": "ad", "b": "c", "c": "b"})
    core = structure(graph).core
    exact = np.linalg.eigvals(stochastic_matrix(graph).loc[core, core])
    assert np.sort_complex(spectrum(graph, core_only=True).values) == pytest.approx(
        np.sort_complex(exact + 0j)
    )


def test_teleportation_and_history_from_the_command_line(command, write):
    path, weights = write("a b\nb c\nc a\n"), write("node;weight\na;0,5\nb;1,5\n", "jumps.csv")
    out = command(
        "rank", path, "--teleport-file", weights, "--teleport", "a", "--alpha", 0, "--format", "csv"
    )[1]
    assert pd.read_csv(io.StringIO(out), index_col=0)["pagerank"].to_dict() == pytest.approx(
        {"a": 0.5, "b": 0.5, "c": 0}
    )
    out = command("history", path, write("a d\n", "later.txt"), "--format", "csv")[1]
    assert pd.read_csv(io.StringIO(out))["node"].tolist() == list("abcda")


def test_datasets_from_the_command_line(command, write):
    write("x,a,b\n", "links.csv")
    mine = write(
        '[mine]\npaths = "links.csv"\noptions = {source = 2, target = 3}\ndescription = "Ours"',
        "my.toml",
    )
    assert "Ours" in command("--datasets", mine, "datasets")[1]
    assert "builder: graph" in command("--datasets", mine, "datasets", "describe", "mine")[1]
    assert command("--datasets", mine, "datasets", "fetch", "mine")[1].endswith("links.csv\n")
    assert (
        command("--datasets", mine, "rank", "mine", "--format", "csv")[1]
        .splitlines()[1]
        .startswith("b,")
    )


def test_a_bad_first_teleport_weight_is_not_taken_for_a_header(command, write):
    result = command("rank", write("a b\n"), "--teleport-file", write("a,much\nb,1\n", "jumps.csv"))
    assert "line 1: the weight 'much'" in result[2]


def test_a_historys_ranks_compare_as_its_scores_do():
    graphs = [Graph.from_scipy(np.random.default_rng(n).random((n, n))) for n in (30, 30, 40)]
    history = rank_history(dict(zip((2019, 2020, 2021), graphs, strict=True)))
    expected = history.pagerank.dropna().corr("spearman")
    mixed = {2019: history.K[2019], 2020: pagerank(graphs[1]), 2021: history.K.dropna()[2021]}
    for given in (history.K, history.K.astype(float), history.pagerank, mixed):
        np.testing.assert_allclose(compare(given).spearman, expected)
    with pytest.raises(InputError, match="may be ranks or scores"):
        compare({0: pagerank(graphs[0]).ranks.to_dict(), 1: pagerank(graphs[1])})
    assert csv_bytes(compare(history.K).zeta).splitlines()[1].startswith(b"2019,0,")
