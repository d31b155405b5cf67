import numpy as np
import pytest

from googlematrix.core import compare
from googlematrix.core.rankings.resampling import resampled_zeta


def test_the_noise_floor_is_the_zeta_between_samples_of_one_source():
    rng = np.random.default_rng(0)
    rates = rng.lognormal(0, 0.5, (2, 1000))
    groups = {
        name: rng.poisson(rates[i], (60, 1000)) for name, i in (("a", 0), ("a2", 0), ("b", 1))
    }
    zeta = compare({name: counts.sum(axis=0) for name, counts in groups.items()}).zeta
    table = resampled_zeta(groups, zeta)
    assert table["noise_floor"][0] == pytest.approx(table["zeta"][0], rel=0.15)
    assert table["real"].tolist() == [False, True, True]
