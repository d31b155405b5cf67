from helpers.reference import RING

from googlematrix import core
from googlematrix.report import Report
from googlematrix.studies.sections import rankings, spectra
from googlematrix.studies.sections.history import history_section


def test_a_tie_for_the_lead_is_told():
    assert "0 (tied with 11 others) leads PageRank" in rankings.who_leads(core.rank_table(RING))


def test_rewired_networks_without_a_pagerank_leave_kappa_out():
    spectra.null_section(page := Report(""), RING, alpha=1, samples=5, seed=0)
    assert page.tables["null"]["statistic"].tolist() == ["the gap"]


def test_nodes_that_stay_are_no_movers():
    history_section(page := Report(""), {"a": RING, "b": RING}, "two steps", 0.85)
    assert page.findings == []
