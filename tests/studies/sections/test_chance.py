import numpy as np

from googlematrix.core import NullTest
from googlematrix.studies.sections.chance import stands_out


def test_few_samples_raise_few_false_alarms():
    draws = np.random.default_rng(0).normal(size=(3000, 6))
    # Two sides at 0.1% each give 6 on average.
    assert sum(stands_out(NullTest(row[0], row[1:])) for row in draws) <= 14
    assert stands_out(NullTest(20, draws[0]))


def test_rounding_and_a_single_sample_are_no_evidence():
    assert not stands_out(NullTest(1 + 1e-9, np.ones(5)))
    assert not stands_out(NullTest(100, np.ones(1)))
