"""A graph in which most nodes have no links."""

from scipy.sparse import block_diag, csr_array

from googlematrix.core import Graph, erdos_renyi


def padded(seed, isolated=4500):
    links = erdos_renyi(500, 4000, seed=seed).to_scipy()
    return Graph.from_scipy(block_diag([links, csr_array((isolated, isolated))]))
