"""The opinion study finds nothing in random links, and finds what was planted."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import norm

from googlematrix import core
from googlematrix.studies import opinion
from googlematrix.studies.opinion.ranges import estimate_range

RANGE = "From which starts can either opinion win?"
ELITE = "Can an elite impose its opinion?"


def random_links_with_a_club(members=15):
    """The club's heavy links among themselves hold the surfer, and so make their votes loud."""
    links = core.erdos_renyi(150, 1500).links.toarray()
    links[:members, :members] = 100 * (1 - np.eye(members))
    return core.Graph.from_scipy(csr_array(links))


def test_random_links_give_no_discovery():
    assert opinion.run(core.erdos_renyi(150, 1500), starts=20).discoveries == []


def test_a_planted_club_decides_the_outcome():
    assert opinion.run(random_links_with_a_club(), starts=40).discoveries == [RANGE, ELITE]


def test_the_interval_of_a_range_covers_a_known_width():
    rng = np.random.default_rng(0)
    chances = norm.cdf(np.linspace(0, 1, 21), 0.5, 0.1)
    width = 0.1 * (norm.ppf(0.9) - norm.ppf(0.1))
    ranges = [estimate_range(rng.binomial(80, chances) / 80, 80, rng) for _ in range(100)]
    low, high = np.quantile([each.widths for each in ranges], [0.025, 0.975], axis=1)
    assert np.mean([each.width for each in ranges]) == pytest.approx(width, abs=0.01)
    assert ((low < width) & (width < high)).mean() >= 0.88
