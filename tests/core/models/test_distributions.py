import numpy as np
import pytest
import scipy.sparse as sp

from googlematrix.core import Graph, degree_distribution, element_distribution
from googlematrix.core.models import distributions
from googlematrix.core.models.distributions import _distribution


def test_exponents_of_known_laws_are_recovered():
    rng = np.random.default_rng(0)
    degrees = np.minimum(rng.zipf(2.5, 20_000), 20_000)
    links = sp.csr_array(
        (
            np.ones(degrees.sum()),
            np.concatenate([*map(np.arange, degrees)]),
            np.r_[0, degrees.cumsum()],
        ),
        (20_000,) * 2,
    )
    tail = degree_distribution(Graph.from_scipy(links), "out").tail
    assert (tail.exponent, tail.last) == (pytest.approx(2.5, abs=3 * tail.error), degrees.max())
    star = Graph.from_edges(np.zeros(20_000, int), np.arange(20_000), 1 + rng.pareto(2, 20_000))
    tail = element_distribution(star).tail
    assert tail.exponent == pytest.approx(3, abs=3 * tail.error)
    assert degree_distribution(Graph.from_edges([], [], nodes=[1])).tail is None


@pytest.mark.parametrize("exponent", [-1, 0.5, 1.0001, 1.5, 3])
def test_the_fit_of_elements_respects_the_upper_limit(exponent):
    uniform = np.random.default_rng(0).random(20_000)
    low = 0.01 ** (1 - exponent)
    sample = (low + uniform * (1 - low)) ** (1 / (1 - exponent))
    found = _distribution(sample, "x", 0.01, whole=False)
    assert found.tail.exponent == pytest.approx(exponent, abs=3 * found.tail.error)
    assert found.tail.error == pytest.approx(1 / np.log(sample).std() / 20_000**0.5, rel=0.05)
    assert found.tail.distance < 0.012
    assert (found.fitted - found.at_least).abs().max() < 0.012


@pytest.mark.parametrize(("exponent", "last"), [(0.5, 30), (1.5, 100), (1.2, 200_000)])
def test_the_fit_of_degrees_respects_the_upper_limit(exponent, last):
    values = np.arange(1, last + 1)
    chances = values**-exponent / (values**-exponent).sum()
    sample = np.random.default_rng(0).choice(values, 20_000, p=chances)
    tail = _distribution(sample, "x", 1, whole=True).tail
    assert tail.exponent == pytest.approx(exponent, abs=3 * tail.error)
    assert tail.distance < 0.012


def test_a_tail_is_found_among_many_values():
    sample = 1 + np.random.default_rng(0).pareto(2, 300_000)  # a density with exponent 3
    distribution = distributions._distribution(sample, "x", None, whole=False)
    assert distribution.tail.exponent == pytest.approx(3, abs=0.03)


@pytest.mark.parametrize("whole", [False, True])
def test_a_power_law_is_told_from_an_exponential(whole):
    rng = np.random.default_rng(0)
    for sample, is_power in ((1 + rng.pareto(1.5, 3000), True), (rng.exponential(9, 3000), False)):
        sample = sample.astype(int) if whole else sample
        tail = _distribution(sample, "x", 2, whole).tail
        assert tail.beats_exponential == is_power
        assert abs(tail.against_exponential) > 3


def test_vuongs_statistic_agrees_with_scipys_densities():
    from scipy import optimize, stats

    sample = 1 + np.random.default_rng(1).pareto(2, 500)
    tail = _distribution(sample, "x", 1, whole=False).tail
    power = stats.truncpareto.logpdf(sample, tail.exponent - 1, tail.last * (1 + 1e-12))

    def exponential(scale):
        return stats.truncexpon.logpdf(sample, (tail.last - 1 + 1e-9) / scale, 1, scale)

    best = optimize.minimize_scalar(lambda scale: -exponential(scale).sum(), bounds=(0.1, 10))
    ratios = power - exponential(best.x)
    expected = ratios.mean() / ratios.std() * 500**0.5
    assert tail.against_exponential == pytest.approx(expected, rel=1e-3)
