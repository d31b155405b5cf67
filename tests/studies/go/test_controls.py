import numpy as np
import pandas as pd
import pytest
from helpers.go_games import title_games
from scipy.sparse import coo_array

from googlematrix.builders import go
from googlematrix.builders.go.plaquettes import plaquettes
from googlematrix.core import Graph
from googlematrix.report import Report
from googlematrix.studies.go import periods, spectra
from googlematrix.studies.go.analysis import analyse, analyse_paired
from googlematrix.studies.go.chance import FALSE_ALARMS, Draws
from googlematrix.studies.go.claims import talk_claims
from googlematrix.studies.go.collection import read_collection
from googlematrix.studies.go.communities import Grouped
from googlematrix.studies.go.community_section import communities_section
from googlematrix.studies.go.groups import contrast_groups, groups_section
from googlematrix.studies.go.periods import years_section
from googlematrix.studies.go.spectrum_sections import (
    eigenvectors_section,
    last_above,
    spectra_section,
)
from googlematrix.studies.go.telling import telling_section

NODES = 160
BLOCKS = 8
LINKS = 3000


def network(staying, unplayed=0):
    """Moves of unequal frequency. This share of the links stays in its block."""
    rng = np.random.default_rng(0)
    size = NODES // BLOCKS
    chances = 1 / np.arange(3, size + 3)
    first, second = rng.choice(size, (2, LINKS), p=chances / chances.sum())
    block, other = rng.integers(BLOCKS, size=(2, LINKS))
    other = np.where(rng.random(LINKS) < staying, block, other)
    sources = block * size + first
    nodes = NODES + unplayed
    links = coo_array((np.ones(LINKS), (sources, other * size + second)), shape=(nodes, nodes))
    labels = plaquettes(2).labels[:nodes]
    counts = pd.DataFrame({"frequency": np.bincount(sources, minlength=nodes)}, labels)
    return Graph(Graph.from_scipy(links).links, labels, counts)


def report_on(graph):
    real, eigenvectors = analyse({"II": graph}, "II", None)
    controls = analyse_paired(real.networks, None, np.random.default_rng(1))
    report = Report("Go")
    report.add_claims(talk_claims(1000, real, controls))
    spectra_section(report, real, controls, {})
    eigenvectors_section(report, real, controls, eigenvectors)
    grouped = [control.grouped for control in controls]
    last = last_above(real.spectra, controls, "G")
    communities_section(report, real.grouped, grouped, pd.Series(dtype=float), last_above=last)
    return report


@pytest.fixture(params=["solved", "bounded"])
def copies(request, monkeypatch):
    """How the spectra of the random copies are found."""
    if request.param == "bounded":
        monkeypatch.setattr(spectra, "_MOST_NODES_OF_A_SMALL_NETWORK", 0)
    return request.param


def test_links_without_structure_give_no_discovery(copies):
    report = report_on(network(staying=0))
    assert report.discoveries == []
    assert all("no evidence" in finding for finding in report.findings)


def test_planted_blocks_are_discovered(copies):
    # If they were kept, the unplayed classes would give each copy an eigenvalue of 0.9.
    report = report_on(network(staying=0.8, unplayed=9 * NODES))
    assert len(report.discoveries) == 3
    assert report.findings[0].startswith("Yes")
    assert "passed only by 7." in report.findings[1]
    assert "G* has its own bound" in report.findings[1]
    assert "(2, 3, 4, 7)" in report.findings[2]
    controls = {claim.claim: claim.control for claim in report.claims}
    assert controls["There are eigenvalues of large modulus"].startswith("fails")
    assert ("at most" in controls["There are eigenvalues of large modulus"]) == (
        copies == "bounded"
    )
    assert controls["PageRank and CheiRank decay alike"].endswith("no evidence")


def test_a_new_draw_passes_the_bound_at_the_stated_rate():
    draws = np.random.default_rng(0).normal(size=(6000, 6))
    passed = [row[0] > Draws(row[1:]).bound for row in draws]
    assert np.mean(passed) == pytest.approx(FALSE_ALARMS, abs=0.003)


def test_copies_without_groups_do_not_make_one_group_a_finding():
    # With 8 copies, (1/9)² is above the rate of false alarms, and (1/9)³ is below it.
    assert Draws(np.zeros(8)).least_count == 3


def test_groups_in_eigenvectors_below_the_bound_are_no_evidence():
    moves = plaquettes(2).labels[:20]
    groups = {(7, place + 1): moves[place::5] for place in range(5)}
    found = Grouped({2: moves, 7: moves}, groups, None)
    controls = [Grouped(found.examined, {}, None)] * 8
    report = Report("Go")
    communities_section(report, found, controls, pd.Series(dtype=float), last_above=5)
    assert report.discoveries == []
    assert report.tables["stability"]["above_the_bound"].tolist() == [True, False]


def sides_of_games(planted):
    """Two sides, by level and year. If planted, one opens on edges, then plays at random."""
    rng = np.random.default_rng(0)
    games = title_games()
    games = games[rng.permutation(len(games))[:120]]
    texts = []
    for number in range(len(games)):
        points = games.actions[games.starts[number] : games.starts[number + 1], 1:]
        points = [bytes(point).decode() for point in points]
        side = number % 2
        points = list(dict.fromkeys(points))[:100]
        # The first game gets the edges too, because a mover must be seen in both years.
        if planted and (side or number == 0):
            edges = [column + row for row in "as" for column in "cegikmoq"]
            opening = edges if side else edges[:1]
            points = list(dict.fromkeys([*opening, *rng.permutation(points)]))
        moves = "".join(f";{'BW'[turn % 2]}[{point}]" for turn, point in enumerate(points))
        texts.append(f"(;DT[{2000 + side}]BR[{1 + side}d]WR[{1 + side}d]{moves})")
    return go.parse_games("".join(texts))


@pytest.mark.parametrize(("planted", "discoveries"), [(False, 0), (True, 3)])
def test_groups_and_years_differ_only_if_they_were_made_to(planted, discoveries):
    games = sides_of_games(planted)
    collection = read_collection(games, {}, None)
    report = Report("Go")
    rng = np.random.default_rng(0)
    groups_section(report, contrast_groups(collection, rng))
    years_section(report, collection, rng)
    telling_section(report, go.classify(go.split_games(games, "year")))
    assert len(report.findings) == 3
    assert len(report.discoveries) == discoveries, report.findings


def test_a_sample_of_the_years_is_stated_and_still_finds_a_change(monkeypatch):
    monkeypatch.setattr(periods, "_MOST_GAMES", 118)
    report = Report("Go")
    years_section(report, read_collection(sides_of_games(True), {}, None), np.random.default_rng(0))
    assert "a random 118 of their 120 games" in report.findings[0]
    assert len(report.discoveries) == 1
