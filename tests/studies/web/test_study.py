import numpy as np
import pandas as pd
import pytest

from googlematrix import data
from googlematrix.core import Graph, InputError, google_matrix, planted_communities
from googlematrix.studies import web
from googlematrix.studies.reruns import rerun
from googlematrix.studies.web import example, surfer


def test_the_examples_scores_are_the_talks_but_not_its_order():
    scores, order = example.judged(example.worked_example())
    assert (scores.verdict, order.verdict) == ("reproduced", "differs")
    assert scores.reconstructed
    assert scores.control.startswith("fails")


def test_the_personalised_surfer_obeys_the_equation_on_the_page():
    worked = example.worked_example()
    home = np.eye(8)[0]
    steps = worked.graph.to_scipy().toarray()
    steps[2] = home
    steps /= steps.sum(axis=1, keepdims=True)
    scores = worked.personalised.scores.to_numpy()
    assert scores @ (0.8 * steps + 0.2 * home) == pytest.approx(scores, abs=1e-9)


def test_changes_are_those_of_the_dense_matrix():
    graph = data.example("talk")
    dense = google_matrix(graph, alpha=0.8).to_numpy()
    scores = [np.full(8, 1 / 8) @ np.linalg.matrix_power(dense, step) for step in range(21)]
    expected = np.abs(np.diff(scores, axis=0)).sum(axis=1)
    assert surfer.changes(graph, 0.8)[:20] == pytest.approx(expected)


@pytest.mark.parametrize("graph", [data.example("talk"), planted_communities(3, 30)])
def test_persistence_estimates_the_second_eigenvalue(graph):
    moduli = np.sort(np.abs(np.linalg.eigvals(google_matrix(graph, alpha=1.0).to_numpy())))
    assert surfer.persistence(graph, seed=0) == pytest.approx(moduli[-2], abs=0.02)


def test_an_undamped_study_is_refused():
    with pytest.raises(InputError, match="below 1"):
        web.run(alpha=1.0)


@pytest.mark.parametrize("links", [(["a"], ["a"]), (["a"], ["b"])])
def test_a_tiny_crawl_needs_data(links):
    report = web.run(Graph.from_edges(*links), samples=2)
    assert report.discoveries == []
    assert [claim.verdict for claim in report.claims[-3:]] == ["needs data"] * 3


def test_the_command_lists_attributes_and_can_be_repeated(write, command, tmp_path):
    links = write("from,to\n<script>,$x^$\n$x^$,b\nb,$x^$\n<script>,end\n", "links.csv")
    kinds = write("node,kind\n<script>,menu\n$x^$,text\nb,text\nend,file\n", "kinds.csv")
    out = tmp_path / "out"
    options = ["--attributes", kinds, "--colour-by", "kind", "--samples", 2, "--figures", "svg"]
    assert command("study", "web", links, "--out", out, *options)[0] == 0
    assert "<script>" not in (out / "report.html").read_text()
    assert (out / "spectrum.svg").exists()
    assert pd.read_csv(out / "rankings.csv", index_col=0).loc["end", "kind"] == "file"
    [again] = rerun(out)
    assert (again.changed_inputs, again.changed_results) == ([], [])
