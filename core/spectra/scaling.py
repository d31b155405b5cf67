"""Scales a block's nodes so that its eigenvalues, which stay the same, are well-conditioned.

With D = diag(exp(x)), the block A becomes D A D⁻¹. That takes the drift out of a walk. The
exponents x are kept as they are, since exp(x) can be far outside the range of a float.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import block_array, coo_array, csr_array, diags_array, eye_array

from .block import Block

# A cycle may be this much likelier one way round than the other, and still count as reversible.
_MOST_IMBALANCE = 1e-10
_MOST_NEWTON_STEPS = 60
_MOST_BANDED_WORK = 2e9
# Scaling by less than this factor gains too few digits to be worth a second solve.
_LEAST_USEFUL_SPREAD = np.log(1e3)
# A Newton step that changes no ratio of scales by more than this share is not worth taking.
_LEAST_USEFUL_STEP = 1e-3
# A singular matrix is moved by this much, so that it can be factored.
_NUDGE = 1e-14
_LEAST_DIAGONAL = 1e-300
_RESIDUAL_MARGIN = 10  # vectors aim this far below `tol`, since later steps add to their residuals
_MOST_INVERSE_STEPS = 3


class Scaled(NamedTuple):
    block: Block
    exponents: np.ndarray
    symmetric: bool
    imbalance: float = 0.0  # how far symmetrising has moved the eigenvalues, at most


def symmetrised(block: Block) -> Scaled | None:
    """A reversible block as a symmetric one, or None. For a closed class, exp(x) is √P."""
    links = block.links
    size = links.shape[0]
    if block.dangling.any() or not links.data.all():
        return None
    if not np.array_equal(np.diff(links.indptr), np.bincount(links.indices, minlength=size)):
        return None
    links = links.sorted_indices()
    backward = links.T.tocsr()
    if not np.array_equal(links.indices, backward.indices):
        return None
    rises = (np.log(links.data) - np.log(backward.data)) / 2
    exponents = _sums_along_a_tree(links, rises)
    sources = np.repeat(np.arange(size), np.diff(links.indptr))
    imbalance = np.abs(exponents[links.indices] - exponents[sources] - rises).max()
    if imbalance > _MOST_IMBALANCE:
        return None
    links.data = np.sqrt(links.data) * np.sqrt(backward.data)
    return Scaled(Block(links, block.dangling, block.jump), exponents, True, float(imbalance))


def _sums_along_a_tree(links: csr_array, rises: np.ndarray) -> np.ndarray:
    """For each node, the sum of the links' `rises` on a shortest path from node 0."""
    from scipy.sparse.csgraph import breadth_first_order

    size = links.shape[0]
    ancestors = breadth_first_order(links, 0)[1]
    ancestors[0] = 0
    by_link = csr_array((rises, links.indices, links.indptr), links.shape)
    sums = by_link[ancestors, np.arange(size)]
    while ancestors.any():  # each round doubles the length of the paths that are summed
        sums += sums[ancestors]
        ancestors = ancestors[ancestors]
    return sums


def balanced(block: Block) -> Scaled | None:
    """The block scaled so that each node's row and column have the same sum.

    Returns None if that changes little, or if the block is too tangled to solve for it. A long
    drift needs a long, narrow graph, so those blocks have little to gain.
    """
    size = block.links.shape[0]
    if _banded_work(block.links) > _MOST_BANDED_WORK:
        return None
    # Jumps pass through one more node, which is last.
    to_hub = csr_array(block.dangling[:, None])
    from_hub = csr_array(block.jump[None]) if block.dangling.any() else csr_array((1, size))
    flows = block_array([[block.links, to_hub], [from_hub, None]], format="coo")
    flows.eliminate_zeros()
    exponents = _balancing_exponents(flows)
    if np.ptp(exponents[:size]) < _LEAST_USEFUL_SPREAD:
        return None
    scaled = _scaled(flows, exponents).tocsr()
    dangling = scaled[:size, [size]].toarray().ravel()
    jump = scaled[[size], :size].toarray().ravel()
    return Scaled(Block(scaled[:size, :size], dangling, jump), exponents[:size], False)


def _banded_work(links: csr_array) -> float:
    """About how many operations it takes to eliminate the nodes in order along the graph."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    places = np.argsort(reverse_cuthill_mckee(links))
    pairs = links.tocoo()
    ends = np.sort([places[pairs.row], places[pairs.col]], axis=0)
    widths = np.zeros(links.shape[0])
    np.maximum.at(widths, ends[1], (ends[1] - ends[0]).astype(float))
    return float((widths**2).sum())


def _scaled(flows: coo_array, exponents: np.ndarray) -> coo_array:
    with np.errstate(over="ignore"):
        weights = flows.data * np.exp(exponents[flows.row] - exponents[flows.col])
    return coo_array((weights, (flows.row, flows.col)), flows.shape)


def _balancing_exponents(flows: coo_array) -> np.ndarray:
    """Minimise the sum of the scaled entries, which is convex, by Newton's method."""
    from scipy.sparse.linalg import spsolve

    exponents = np.zeros(flows.shape[0])
    for _ in range(_MOST_NEWTON_STEPS):
        current = _scaled(flows, exponents)
        outflow = current.sum(axis=1)
        inflow = current.sum(axis=0)
        # Adding a constant to x changes nothing, so the matrix needs a little more on its diagonal.
        diagonal = (outflow + inflow) * (1 + _NUDGE) + _LEAST_DIAGONAL
        hessian = (diags_array(diagonal) - current - current.T).tocsc()
        step = spsolve(hessian, inflow - outflow, permc_spec="MMD_AT_PLUS_A")
        while np.ptp(step) > _LEAST_USEFUL_STEP:
            if _scaled(flows, exponents + step).sum() < current.sum():
                break
            step /= 2
        if not np.ptp(step) > _LEAST_USEFUL_STEP:  # written so that NaN also ends the search
            break
        exponents += step
    return exponents


def unscaled_vectors(
    block: Block, exponents: np.ndarray, values: np.ndarray, vectors: np.ndarray, tol: float
) -> np.ndarray:
    """Eigenvectors of the scaled block, as rows, made into unit eigenvectors of `block`."""
    rows = np.empty(vectors.shape, vectors.dtype)
    for number, (value, vector) in enumerate(zip(values, vectors, strict=True)):
        with np.errstate(divide="ignore"):
            logarithms = np.log(np.abs(vector)) + exponents
        row = np.sign(vector) * np.exp(logarithms - logarithms.max())
        row /= np.linalg.norm(row)
        # Scaling back magnifies the noise in small entries, which can then swamp the vector.
        if np.linalg.norm(block.step(row) - value * row) > tol / _RESIDUAL_MARGIN:
            row = _inverse_iteration(block, value, row, tol / _RESIDUAL_MARGIN)
        rows[number] = row if np.iscomplexobj(rows) else np.real(row)
    return rows


def _inverse_iteration(block: Block, value: complex, row: np.ndarray, tol: float) -> np.ndarray:
    """A better eigenvector for a value that is already accurate."""
    from scipy.sparse.linalg import splu

    size = len(row)
    shifted = block.links - (value + _NUDGE) * eye_array(size)
    to_hub = csr_array(block.dangling[:, None])
    system = block_array([[shifted, to_hub], [csr_array(block.jump[None]), -eye_array(1)]])
    with np.errstate(all="ignore"):
        try:
            factors = splu(system.T.tocsc().astype(complex))
        except RuntimeError:  # exactly singular; the caller measures the residual that is left
            return row
        start = row.astype(complex)
        for _ in range(_MOST_INVERSE_STEPS):
            better = factors.solve(np.append(start, 0))[:size]
            better /= np.abs(better).max()
            better /= np.linalg.norm(better)
            if np.linalg.norm(block.step(better) - value * better) <= tol:
                return better
            # A start near the left eigenvector grows the most.
            start = factors.solve(np.append(better, 0), "H")[:size]
            start /= np.abs(start).max()
    return row
