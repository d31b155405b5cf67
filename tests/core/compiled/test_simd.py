import numpy as np

from googlematrix.core.compiled.jit import kernel
from googlematrix.core.compiled.simd import load, maximum, store


def test_the_maximum_of_lanes_keeps_nan():
    def larger(rows, width):
        store(rows, 2, maximum(load(rows, 0, width), load(rows, 1, width)))

    rows = np.array([[1, 4, np.nan, 5], [2, 3, 6, np.nan], [0, 0, 0, 0]])
    kernel(larger)(rows, (0,) * 4)
    np.testing.assert_array_equal(rows[2], [2, 4, np.nan, np.nan])
