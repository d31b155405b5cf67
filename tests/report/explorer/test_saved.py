import html
import json
import re

import pytest

from googlematrix.core import Graph
from googlematrix.report import Explorer
from googlematrix.report.explorer import saved
from googlematrix.studies import opinion, overview
from googlematrix.studies.reruns import rerun


def saved_in(page):
    return json.loads(re.search(r'(?s)<script [^>]*id="saved">(.*?)</script>', page)[1])


def test_the_worms_page_is_small_and_holds_every_view(command, tmp_path):
    page = tmp_path / "worm.html"
    assert command("explore", "varshney-2011", "-o", page, "--node", "AVBL", "--k", 2)[0] == 0
    assert page.stat().st_size < 3_000_000
    held = saved_in(page.read_text())
    assert len(held["views"]) == len(held["reversedViews"]) == len(held["described"]) == 279
    assert held["described"][str(held["about"]["start"])]["label"] == "AVBL"
    assert "every node, at k = 2" in held["about"]["note"]
    assert "Varshney" in held["about"]["note"]


def test_a_large_graph_keeps_its_first_map_and_its_leaders_and_says_so(monkeypatch):
    monkeypatch.setattr(saved, "_MOST_VIEWS", 6)
    graph = Graph.from_edges([*range(30), *range(30)], [*range(1, 30), 0, *[20] * 30])
    held = saved_in(Explorer(graph, node=3, count=2).to_html())
    assert len(held["views"]) == 6
    assert {"3", "20", "21"} <= set(held["views"])
    assert "6 of the 30 nodes" in held["about"]["note"]
    for view in [*held["views"].values(), *held["reversedViews"].values()]:
        listed = [node for node, _ in view["nearest"] + view["incoming"] + view["outgoing"]]
        assert set(map(str, view["nodes"] + listed)) <= set(held["described"])


def test_labels_and_the_title_stay_text():
    labels = ["</script><b>bold", "<!--<script>", '"{{ title }}\u2028']
    page = Explorer(Graph.from_edges(labels, labels[::-1]), title="</title><b>").to_html()
    assert {node["label"] for node in saved_in(page)["described"].values()} == set(labels)
    assert "<b>" not in page


@pytest.mark.parametrize("nodes", [["a"], ["a", "b"]])
def test_a_graph_without_links_has_a_page(nodes):
    held = saved_in(Explorer(Graph.from_edges([], [], nodes=nodes)).to_html())
    assert "no links" in held["views"]["0"]["message"]


def test_a_notebook_runs_the_page_apart_from_itself():
    frame = Explorer(Graph.from_edges(["a"], ["b"]))._repr_html_()
    assert frame.startswith('<iframe sandbox="allow-scripts allow-downloads" ')
    assert len(saved_in(html.unescape(frame))["views"]) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "links.txt"], "must end in .html"),
        (["-o", "page.html", "--port", 1], "no server"),
        (["-o", "page.html", "--node", "z"], "no node 'z'"),
        (["-o", "page.html", "--colour-by", "age"], "no attribute 'age'"),
        (["-o", "page.html", "--k", 0], "k must be"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(
    command, write, monkeypatch, tmp_path, options, cause
):
    monkeypatch.chdir(tmp_path)
    status, _, error = command("explore", write("a b\n", "links.txt"), *options)
    assert status != 0
    assert cause in error
    assert not (tmp_path / "page.html").exists()


def test_the_index_links_to_the_worm_and_a_rerun_writes_the_same_page(tmp_path):
    # The name of the folder decides, so a quicker study can stand in it.
    report = opinion.run("witvliet-2021-1", starts=1)
    report.write(tmp_path / "connectome", index=overview.WAY_BACK)
    index = overview.run({"connectome": report}).write(tmp_path, page=overview.PAGE)
    assert 'href="explorer.html"' in index.read_text()
    first = (tmp_path / "explorer.html").read_text()
    assert len(saved_in(first)["views"]) == 279
    rerun(tmp_path, out=tmp_path / "again")
    assert (tmp_path / "again/explorer.html").read_text() == first
