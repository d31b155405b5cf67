import numpy as np
import pytest

from googlematrix.core import InputError, correlator, decay, participation_ratio


def test_closed_forms():
    assert participation_ratio(np.array([1, 1j, -1, 0]) * 1e-200) == pytest.approx(3)
    assert correlator({"a": 1, "b": 0, "c": 0}, {"c": 0, "b": 0, "a": 1}) == 2
    scores = 3 * np.arange(1.0, 101) ** -0.9
    scores[50:] /= 1000
    fit = decay(scores[::-1], first=2, last=50)
    assert (fit.exponent, fit.prefactor, fit.r_squared) == pytest.approx((0.9, 3, 1))
    assert (fit.first, fit.last) == (2, 50)
    with pytest.raises(InputError, match="100 positive scores"):
        decay(scores, last=101)
