"""The web study finds what is planted in a crawl, and nothing once its links are rewired."""

import numpy as np
import pytest

from googlematrix.core import Graph, erdos_renyi, rewired
from googlematrix.studies import web

CORE = 300
PAIRS = 25


@pytest.fixture(scope="module")
def trapped():
    """A random core, which leads to one dangling page and to pairs that link only to each other."""
    sources, targets = erdos_renyi(CORE, 8 * CORE, seed=1).to_scipy().nonzero()
    left = CORE + 2 * np.arange(PAIRS)
    sources = np.concatenate([sources, np.arange(PAIRS), left, left + 1, [0]])
    targets = np.concatenate([targets, left, left + 1, left, [CORE + 2 * PAIRS]])
    return Graph.from_edges(sources, targets)


def crawl_verdicts(report):
    return [claim.verdict for claim in report.claims[2:5]]


def test_planted_traps_are_discovered(trapped):
    report = web.run(trapped, samples=8)
    assert {"Does the crawl have traps?", "Is there a gap without damping?"} <= {
        *report.discoveries
    }
    assert report.tables["closed-classes"].to_numpy().tolist() == [[2, 2]] * PAIRS
    assert crawl_verdicts(report) == ["reproduced"] * 3
    assert all(claim.control.startswith("fails") for claim in report.claims[2:5])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_rewired_crawl_has_no_discovery(trapped, seed):
    report = web.run(rewired(trapped, seed=seed), samples=8)
    assert report.discoveries == []
    assert crawl_verdicts(report) == ["differs", "reproduced", "needs data"]
    assert [claim.verdict for claim in report.claims[5:]] == ["differs", "differs"]
