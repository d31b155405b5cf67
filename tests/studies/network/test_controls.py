"""The network study finds nothing in random links, and finds what was planted."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import spearmanr

from googlematrix import core
from googlematrix.report import Report
from googlematrix.studies import network
from googlematrix.studies.network.agreement import find_agreement
from googlematrix.studies.network.degrees import degrees_section
from googlematrix.studies.sections.eigenvalues import controlled_spectrum

SPECTRUM = "Does the spectrum show groups that hold the surfer?"
COMMUNITIES = "Do the eigenvectors reveal communities?"
NULL = "Do the degrees alone explain κ and the gap?"
PLANTED = core.planted_communities(4, 30)


def test_a_rewired_network_gives_no_discovery():
    report = network.run(core.rewired(PLANTED, seed=99), samples=12)
    assert report.discoveries == []
    assert not report.tables["carriers"]["beyond_null"].any()


def test_planted_communities_are_found():
    report = network.run(PLANTED, samples=12)
    assert {SPECTRUM, COMMUNITIES, NULL} <= set(report.discoveries)
    # Four groups give three slow patterns.
    assert report.tables["carriers"].query("beyond_null").index.tolist() == [2, 3, 4]


def test_side_by_side_only_planted_structure_is_found(write):
    def file(graph, name):
        return write("".join(f"n{i},n{j}\n" for i, j in np.argwhere(graph.links.toarray())), name)

    first, second = (file(core.erdos_renyi(120, 900, seed=i), f"random{i}.csv") for i in (1, 2))
    assert network.run([first, second]).discoveries == []
    report = network.run([first, file(PLANTED, "planted.csv")])
    assert "Which networks have groups that hold the surfer?" in report.discoveries
    assert "3 in planted" in report.summary


def test_a_power_law_is_found_only_where_links_prefer_hubs():
    graphs = [(core.erdos_renyi(3000, 15_000), 0), (core.preferential_attachment(3000, 5), 1)]
    for graph, expected in graphs:
        degrees_section(page := Report(""), {"in": core.degree_distribution(graph)}, "degree")
        assert len(page.discoveries) == expected


def test_links_both_ways_make_the_rankings_agree_beyond_their_degrees():
    one_way = core.erdos_renyi(150, 500)
    both_ways = core.Graph.from_scipy((one_way.links + one_way.links.T).sign())
    assert find_agreement(both_ways, core.rank_table(both_ways), 0.85, 10, 0).stands_out

    ranks = core.rank_table(one_way)
    found = find_agreement(one_way, ranks, 0.85, 10, 0)
    scores = ranks["pagerank"].round(12), ranks["cheirank"].round(12)
    assert not found.stands_out
    assert found.rho == pytest.approx(spearmanr(*scores)[0], abs=1e-6)
    assert found.kappa == pytest.approx(np.corrcoef(*scores)[0, 1] * found.concentration)


def test_a_circling_flow_is_not_called_a_group():
    # Each node links to five of the next layer, and the last of three layers to the first.
    rng = np.random.default_rng(0)
    links = np.zeros((90, 90))
    for node in range(90):
        next_layer = (node // 30 + 1) % 3
        links[node, 30 * next_layer + rng.choice(30, 5, replace=False)] = 1
    links[0, 1] = 1  # This breaks the exact period.
    found = controlled_spectrum(core.Graph.from_scipy(csr_array(links)), 20, 10, 0)
    assert len(found.beyond) >= 2
    assert not found.marks_a_group
