import numpy as np
import pytest
from helpers.reference import random_weights

from googlematrix.core import Graph, OpinionModel


@pytest.mark.parametrize("a", [0, 0.3, 0.5, 1])
def test_opinions_against_a_plain_loop(a):
    rng = np.random.default_rng(0)
    for seed in range(30):
        weights = random_weights(rng)
        model, start = (
            OpinionModel(Graph.from_scipy(weights)),
            np.flatnonzero(rng.random(len(weights)) < 0.5),
        )
        hears = (a * (weights.T > 0) + (1 - a) * (weights > 0)) * model.ranking.scores.to_numpy()
        opinions, orders = (
            np.where(np.isin(range(len(weights)), start), 1, -1),
            np.random.default_rng(seed),
        )
        result = model.run(start, a=a, seed=seed, max_sweeps=6)
        for _ in range(result.sweeps):
            before = opinions.copy()
            for node in orders.permutation(len(weights)):
                opinions[node] *= -1 if opinions[node] * (hears[node] @ opinions) < -1e-13 else 1
        assert result.opinions.tolist() == opinions.tolist()
        assert result.settled == np.array_equal(before, opinions)
