import numpy as np
import pytest

from googlematrix.core import Graph, planted_communities
from googlematrix.studies import topology
from googlematrix.studies.topology import costs, models, theorems
from googlematrix.studies.topology.trials import Trial, cycle, distances_in


@pytest.fixture(scope="module")
def report():
    return topology.run()


def test_only_the_count_of_iterations_on_cycles_differs(report):
    differing = [claim.claim for claim in report.claims if claim.verdict != "reproduced"]
    assert differing == ["Iterations for precision 1/n, on cycles"]
    assert differing[0] in report.summary


def test_every_claim_has_a_control_and_those_of_theorems_fail(report):
    assert all(claim.control for claim in report.claims)
    controls = [claim.control for claim in report.claims if claim.claim.startswith("Theorem")]
    assert len(controls) == 8
    assert all(control.startswith("fails") for control in controls)


def test_just_the_claims_on_figures_are_reconstructed(report):
    assert all(claim.reconstructed == claim.claim.startswith("Figure") for claim in report.claims)
    assert {f"figure-{number}" for number in range(1, 7)} <= set(report.figures)


def test_the_text_says_where_damping_comes_last(report):
    assert report.tables["models"]["nearest_has_same_class"].idxmin() == "damped"
    assert any("damping comes last" in finding for finding in report.findings)


def test_no_label_of_the_map_hides_a_point(report):
    [ax] = report.figures["map"].axes
    ax.figure.draw_without_rendering()
    dots = ax.transData.transform(report.tables["map"][["x", "y"]].to_numpy())
    assert len(ax.texts) >= 10
    assert not any(text.get_window_extent().count_contains(dots) for text in ax.texts)


def test_a_page_on_a_users_network_is_about_that_network():
    report = topology.run(planted_communities(3, 10))
    assert report.claims == []
    assert set(report.figures) == {"map", "shortcuts", "models", "sweep"}
    assert report.cover == "map"


@pytest.mark.parametrize("size", [10, 50])
def test_iterations_on_a_cycle_follow_the_closed_form(size):
    # After p steps the error is dᵖ times the distance from one node's δ to its own flow.
    start = 2 * (1 - 0.2 / (1 - 0.8**size))
    expected = np.ceil(np.log(size * start) / -np.log(0.8))
    assert costs.iterations(Graph.from_scipy(cycle(size) * 1.0), 0.8) == expected


def test_a_theorem_is_checked_in_both_directions():
    minimal = theorems.THEOREMS[1]
    at_bound = np.full((3, 3), 2 * 0.2 / 1.8)
    assert theorems.count_pairs(minimal, [Trial(cycle(3), 0.8, at_bound)]).failures(minimal) == 3
    too_far = Trial(cycle(2), 0.8, distances_in(cycle(2), 0.5))
    assert theorems.count_pairs(minimal, [too_far]).missed_equalities == 1


def test_the_sign_test_counts_only_disagreements():
    first = np.array([True] * 8)
    assert models.sign_test(first, np.arange(8) < 3) == pytest.approx(2 / 2**5)
    assert models.sign_test(first, first) == 1
