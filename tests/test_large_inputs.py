"""The paths that only large inputs take, against the plain ones and independent truth."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import eye_array
from scipy.sparse.linalg import splu

from googlematrix import core
from googlematrix.builders import go, read_graph, write_graph
from googlematrix.builders.go import workers as parsing
from googlematrix.core import Graph
from googlematrix.core.models import distributions


@pytest.mark.parametrize("spread", [0, 3, 50])
def test_blocks_in_single_precision_keep_their_bound(spread):
    rng, size = np.random.default_rng(spread), 6000
    sources = rng.integers(size, size=5 * size)
    targets = (sources + rng.integers(-20, 20, len(sources))) % size
    weights = 10 ** (rng.random(len(sources)) + spread * rng.uniform(-1, 1, size)[sources])
    graph = Graph.from_edges(sources, targets, weights, nodes=range(size))
    links = graph.to_scipy()
    steps = links / np.maximum(links.sum(axis=1), 1e-300)[:, None]
    exact = splu((eye_array(size) - 0.8 * steps).T.tocsc()).solve(np.eye(size, 11)).T
    found = core.coordinates(graph, range(11), tol=1e-13)
    errors = np.abs(found.values - exact / exact.sum(axis=1, keepdims=True)).sum(axis=1)
    assert (errors <= found.error_bounds).all()
    assert found.error_bound <= 1e-13


def test_many_text_labels_are_numbered_as_pandas_does(tmp_path):
    rng = np.random.default_rng(0)
    names = np.array(["é" * (n % 3) + "x" * (n % 19) + str(n // 7) for n in range(200_000)], object)
    ends = names[rng.integers(len(names), size=(1_100_000, 2))]
    codes, labels = pd.factorize(np.append(["alone", names[5]], ends))
    expected = pd.Series(codes[2::2] * len(labels) + codes[3::2]).value_counts().sort_index()
    graph = Graph.from_edges(ends[:, 0], ends[:, 1], nodes=["alone", names[5]])
    assert graph.labels.tolist() == labels.tolist()
    links = graph.links.tocoo()
    assert np.array_equal(links.row.astype(int) * len(labels) + links.col, expected.index)
    assert np.array_equal(links.data, expected)
    write_graph(graph, tmp_path / "links.csv")
    again = read_graph(tmp_path / "links.csv").subgraph(graph.labels)
    assert (again.links != graph.links).nnz == 0


@pytest.mark.parametrize(
    ("row", "label"),
    [
        ('"Zürich, ZH","n1"', "Zürich, ZH"),
        ("Zu\u0308rich,n1", "Zürich"),
        ("\xa0東京\u3000,n1", "東京"),
        ("\ufeffjoined,n1", "joined"),
        (' "a ""b""",n1', 'a "b"'),
    ],
)
def test_an_odd_row_at_the_end_of_a_long_file(write, row, label):
    text = "from,to\r\n" + "".join(f"n{n},n{n + 1}\r\n" for n in range(50_000)) + row
    graph = read_graph(write(text))
    assert (graph.labels[-1], graph.link_count) == (label, 50_001)


def test_a_tail_is_found_among_many_values():
    sample = 1 + np.random.default_rng(0).pareto(2, 300_000)  # a density with exponent 3
    distribution = distributions._distribution(sample, "x", None, whole=False)
    assert distribution.tail.exponent == pytest.approx(3, abs=0.03)


def test_helper_processes_parse_the_same_games(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w") as archive:
        for number in range(60):
            moves = f";B[{chr(97 + number % 19)}a];W[dd]" + ";B[dd]" * (number == 33)
            archive.writestr(f"{number}.sgf", f"(;PB[player {number}]{moves})")
    with pytest.warns(UserWarning, match="1 of 60"):
        alone = go.read_games(path)
    calls, in_processes = [], parsing._in_processes
    monkeypatch.setattr(parsing, "_in_processes", lambda *a: calls.append(1) or in_processes(*a))
    monkeypatch.setattr(parsing, "_BATCH_BYTES", 100)
    monkeypatch.setattr("googlematrix.builders.go.reading.thread_count", lambda _: 2)
    with pytest.warns(UserWarning, match="1 of 60"):
        helped = go.read_games(path)
    assert calls
    assert helped.facts.equals(alone.facts)
    assert (helped.actions.tolist(), helped.skipped) == (alone.actions.tolist(), alone.skipped)


def test_many_labels_are_matched_as_pandas_matches_them():
    rng = np.random.default_rng(3)
    first, second = (
        Graph.from_edges(*("é" + pd.Index(ends).astype("str") for ends in links))
        for links in rng.integers(70_000, size=(2, 2, 90_000))
    )
    scores = pd.concat([core.pagerank(g).scores for g in (first, second)], axis=1, keys=[0, 1])
    history = core.rank_history([first, second]).pagerank
    assert history.index.equals(scores.index)
    np.testing.assert_allclose(history, scores, atol=1e-10)
    shared = scores.dropna().round(12)
    found = core.compare({n: scores[n].dropna().round(12) for n in (0, 1)})
    assert 50_000 < len(shared) < second.node_count
    assert found.spearman.loc[0, 1] == pytest.approx(shared.corr("spearman").loc[0, 1], abs=1e-9)
    table = core.rank_table(first)
    assert core.rank_2d(table["K"], table["K_star"][::-1]).equals(table["K2"])
