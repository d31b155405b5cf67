"""Where a walk can get trapped."""

import numpy as np
from scipy.sparse import csr_array


def with_hub(links: csr_array, jumps: np.ndarray) -> csr_array:
    """`links` plus a last node, through which dangling nodes jump in proportion to `jumps`."""
    from scipy.sparse import block_array

    dangling = csr_array((np.diff(links.indptr) == 0).astype(float)[:, None])
    return block_array([[links, dangling], [csr_array(jumps[None]), None]], format="csr")


def closed_components(links: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each node's strongly connected component, and the components that no link leaves."""
    from scipy.sparse.csgraph import connected_components

    count, component = connected_components(links, connection="strong")
    origin = np.repeat(component, np.diff(links.indptr))
    leaky = np.zeros(count, bool)
    leaky[origin[origin != component[links.indices]]] = True
    return component, np.flatnonzero(~leaky)
