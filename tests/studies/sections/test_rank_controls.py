from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from googlematrix import core
from googlematrix.report import Report
from googlematrix.studies.sections import rankings
from googlematrix.studies.sections.hidden_links import hidden_links_section
from googlematrix.studies.sections.rank_measures import kappa_limits, rewired_measures

BACKGROUND = core.erdos_renyi(60, 360, seed=0).to_pandas()


def hidden_links(extra):
    """The section on nodes 100 and 101, which the extra links join, and three others."""
    links = [*BACKGROUND[["source", "target"]].to_numpy().tolist(), [5, 100], [101, 6], *extra]
    graph = core.Graph.from_edges(*zip(*links, strict=True))
    hidden_links_section(report := Report(""), graph, [100, 101, 0, 1, 2], "five", 0.85, samples=19)
    return report, report.tables["hidden-links"][["source", "target"]].to_numpy().tolist()


def test_a_planted_relay_is_a_hidden_link_unless_the_pair_is_linked_the_other_way():
    relays = [link for node in range(200, 206) for link in ([100, node], [node, 101])]
    report, pairs = hidden_links(relays)
    assert report.discoveries
    assert pairs[0] == [100, 101]
    report, pairs = hidden_links([*relays, [101, 100]])
    assert not report.discoveries
    assert [100, 101] not in pairs


def test_the_limits_of_kappa_are_those_of_all_pairings():
    page, chei = np.random.default_rng(0).dirichlet(np.ones(5), 2)
    kappas = [5 * page @ np.array(order) - 1 for order in permutations(chei)]
    limits = kappa_limits(pd.DataFrame({"pagerank": page, "cheirank": chei}))
    assert limits == pytest.approx((min(kappas), max(kappas)))


def test_links_that_run_both_ways_raise_kappa_above_the_null():
    sparse = core.preferential_attachment(150, 2, seed=0).to_scipy()
    both_ways = core.Graph.from_scipy(sparse + sparse.T)
    for graph, found in ((both_ways, True), (core.rewired(both_ways, seed=1), False)):
        null = rewired_measures(graph, alpha=0.85, samples=40, seed=0)
        rankings.plane_section(report := Report(""), core.rank_table(graph), None, null=null)
        assert bool(report.discoveries) == found


def test_the_baseline_names_the_nodes_with_the_heaviest_links():
    graph = core.Graph.from_edges(list("aaabc"), list("bcddd"))
    text = rankings.leaders_baseline(graph, core.rank_table(graph))
    assert "incoming links puts d first" in text
    assert "outgoing links puts a first" in text


def test_undefined_detours_are_told_and_do_not_stop_a_study():
    ring = core.Graph.from_edges(range(6), [1, 2, 3, 4, 5, 0])
    hidden_links_section(report := Report(""), ring, [0, 3], "two", 1.0, samples=2)
    assert not report.findings
    assert "could not be tested" in report._repr_html_()
