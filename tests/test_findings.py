"""What reports say must be true of odd inputs too, and results can be passed on as they come."""

import networkx
import numpy as np
import pandas as pd
import pytest

from googlematrix import core, data, report
from googlematrix.core import Graph, InputError
from googlematrix.report import Claim, Report
from googlematrix.studies import connectome, dna
from googlematrix.studies.sections import rankings as sections
from googlematrix.studies.sections import spectra as spectral_sections

RING = Graph.from_edges(range(12), [*range(1, 12), 0])


def test_a_tie_for_the_lead_is_told():
    assert "0 (tied with 11 others) leads PageRank" in sections.who_leads(core.rank_table(RING))


def test_rewired_networks_without_a_pagerank_leave_kappa_out():
    spectral_sections.null_section(page := Report(""), RING, alpha=1, samples=5, seed=0)
    assert page.tables["null"]["statistic"].tolist() == ["the gap"]


def test_nodes_that_stay_are_no_movers():
    sections.history_section(page := Report(""), {"a": RING, "b": RING}, "two steps", 0.85)
    assert page.findings == []


def test_short_sequences_are_untested_and_one_word_has_no_decay(write):
    letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 5000))
    page = dna.run([write(letters, "a.fa"), write("A" * 500, "b.fa")], word_length=2)
    assert page.tables["zeta-intervals"]["real"].isna().all()
    assert any("too little sequence" in finding for finding in page.findings)
    assert page.tables["species"]["beta"].isna().tolist() == [False, True]


def test_the_connectome_study_follows_declared_options(write):
    write("pre,post,type\na,b,chemical\nb,c,chemical\nc,a,gap\nc,c,chemical\n", "w.csv")
    options = '{synapses = "chemical", direction = "signal", loops = true}'
    data.register(write(f'[mine]\nbuilder = "connectome"\npaths = "w.csv"\noptions = {options}'))
    found = connectome.run("mine", samples=2).tables["rankings"]["pagerank"]
    assert found.to_dict() == pytest.approx(core.pagerank(data.load("mine")).scores.to_dict())


def test_ranks_are_not_taken_for_scores():
    page = core.pagerank(core.erdos_renyi(30, 200))
    assert core.compare({"a": page, "b": page.ranks}).zeta.loc["a", "b"] == 0
    with pytest.raises(InputError, match="these are ranks"):
        core.decay(page.ranks)
    with pytest.raises(InputError, match=r"give its \.index"):
        core.coordinates(RING, pd.Series([0.5], [3]))


def test_claims_take_numbers_and_arrays():
    assert Claim.rounded("", 0.1786, 0.17861).verdict == "reproduced"
    assert Claim.rounded("", 0.1786, 0.17866).verdict == "differs"
    assert Claim.equal("", [2, 1], pd.Index([2, 1])).verdict == "reproduced"


def test_named_weights_are_not_dropped():
    table = pd.DataFrame({"Source": ["a"], "Target": ["b"], "Weight": [3]})
    assert Graph.from_pandas(table).to_scipy().sum() == 3
    with pytest.raises(InputError, match="no edge has the attribute 'count'"):
        Graph.from_networkx(networkx.path_graph(3), weight="count")


def test_plots_and_tables_take_whole_results(tmp_path):
    graph = core.erdos_renyi(30, 200)
    page, chei = core.pagerank(graph), core.cheirank(graph)
    drawings = {
        report.plot_decay: page,
        report.plot_map: core.coordinates(graph),
        report.plot_reduced: core.reduced_matrix(graph, range(4)),
        report.plot_history: core.rank_history([graph, graph.reversed()]),
        report.plot_tree: core.compare({"a": page, "b": chei}),
        report.plot_distribution: core.degree_distribution(graph),
    }
    for plot, result in drawings.items():
        with report.figure_file(tmp_path / "figure.png") as ax:
            assert plot(result, ax=ax).has_data()
    report.write_csv(page.top(3).rename_axis("node"), tmp_path / "top.csv")
    assert pd.read_csv(tmp_path / "top.csv")["node"].tolist() == page.top(3).index.tolist()
