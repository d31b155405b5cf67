import numpy as np
import pytest
from scipy.sparse import csr_array

from googlematrix.core import Graph, InputError, paired

COUNTS = np.array([[0, 30, 0, 0], [0, 0, 20, 1], [9, 0, 0, 0], [0, 0, 0, 0]])


def graph_of(counts):
    return Graph.from_scipy(csr_array(counts))


def test_strengths_are_kept_and_the_mean_weight_is_their_product():
    graph = graph_of(COUNTS)
    draws = np.array([paired(graph, seed=seed).to_scipy().toarray() for seed in range(300)])
    assert (draws.sum(axis=1) == COUNTS.sum(axis=0)).all()
    assert (draws.sum(axis=2) == COUNTS.sum(axis=1)).all()
    expected = np.outer(COUNTS.sum(axis=1), COUNTS.sum(axis=0)) / COUNTS.sum()
    assert draws.mean(axis=0) == pytest.approx(expected, abs=0.4)


def test_a_seed_repeats_and_attributes_stay():
    graph = graph_of(COUNTS).with_attributes({"size": np.arange(4)})
    first, again = paired(graph, seed=1), paired(graph, seed=1)
    assert (first.to_scipy() != again.to_scipy()).nnz == 0
    assert first.attributes.equals(graph.attributes)


def test_a_graph_without_links_stays_so():
    assert paired(graph_of(np.zeros((3, 3)))).link_count == 0


@pytest.mark.parametrize(("scale", "cause"), [(0.5, "whole numbers"), (1e15, "rewired")])
def test_weights_that_cannot_be_counted_are_refused(scale, cause):
    with pytest.raises(InputError, match=cause):
        paired(graph_of(scale * COUNTS))
