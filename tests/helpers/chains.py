"""Walks on a line, whose stationary vectors are known."""

import numpy as np
import scipy.sparse as sp


def line(right, left):
    """Each node's weights to the right and to the left; a step off either end is a loop."""
    loops = np.zeros(len(right))
    loops[0] = left[0]
    loops[-1] = right[-1]
    return sp.diags_array([left[1:], loops, right[:-1]], offsets=[-1, 0, 1]).tocsr()


def line_with_two_wells(size, middle):
    leftward = np.arange(size) < middle
    return line(np.where(leftward, 1.0, 3.0), np.where(leftward, 3.0, 1.0))
