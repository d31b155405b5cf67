import numpy as np
import pytest

from googlematrix.core import Graph, erdos_renyi, spectrum
from googlematrix.studies.go.cloud import PATTERNS, cloud_edge
from googlematrix.studies.go.spectra import EXAMINED_VECTORS


@pytest.mark.parametrize("links", [400, 1000, 6000])  # The first has many dangling nodes.
def test_the_bound_lies_just_above_the_second_modulus(links):
    graph = erdos_renyi(300, links, seed=1)
    second = abs(spectrum(graph, 2).values[1])
    edge = cloud_edge(graph, np.random.default_rng(0))
    assert second <= edge.bound + 1e-9 < 1.06 * second
    assert not edge.mixtures.trusted.any()


def test_patterns_that_vanish_give_a_bound_of_zero():
    graph = Graph.from_edges(list("aabb"), list("abab"))
    assert cloud_edge(graph, np.random.default_rng(0)).bound == 0


def test_each_examined_eigenvector_has_its_own_mixture():
    assert len(EXAMINED_VECTORS) == PATTERNS
