"""A web crawl near α = 1 beside SuperLU, and its reduced matrix beside igraph's PageRank."""

import numpy as np
from bench_pagerank import as_igraph
from bench_spectrum import crawl_spectra
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.linalg import splu
from timing import best_time

from googlematrix.core import Graph, pagerank, reduced_matrix

JUMP_CHANCES = (1e-2, 1e-3, 1e-4, 1e-6, 1e-8)
# Frahm's regomax takes as long for the top 40 of cnr-2000 as this many of igraph's PageRanks.
PAGERANKS_IN_A_REGOMAX = 85


def by_superlu(matrix: csr_array, alpha: float) -> np.ndarray:
    """Factorise I - αA with the nodes sorted by their number of neighbours. There is no bound."""
    size = matrix.shape[0]
    sums = matrix.sum(axis=1)
    system = (eye_array(size) - diags_array(alpha / np.where(sums > 0, sums, 1)) @ matrix).tocsr()
    order = np.argsort(np.diff((matrix + matrix.T).indptr), kind="stable")
    factors = splu(system[order][:, order].T, "NATURAL", 0.0, options={"SymmetricMode": True})
    visits = factors.solve(np.ones(size))[np.argsort(order)]
    return visits / visits.sum()


def race(crawl: csr_array, jump_chance: float) -> None:
    alpha = 1 - jump_chance
    ours, ranking = best_time(lambda g: pagerank(g, alpha=alpha), lambda: Graph.from_scipy(crawl))
    theirs, scores = best_time(lambda _: by_superlu(crawl, alpha), repeats=2)
    apart = np.abs(ranking.scores.to_numpy() - scores).sum()
    print(
        f"1 - alpha = {jump_chance:.0e}: {ours:.2f} s, bound {ranking.error_bound:.0e};"
        f" SuperLU {theirs:.2f} s ({theirs / ours:.1f}x), {apart:.0e} from ours"
    )


def reduction(crawl: csr_array) -> None:
    leaders = pagerank(Graph.from_scipy(crawl)).top(40).index
    ours, reduced = best_time(lambda g: reduced_matrix(g, leaders), lambda: Graph.from_scipy(crawl))
    igraph, _ = best_time(lambda peer: peer.pagerank(), lambda: as_igraph(crawl))
    print(
        f"reduced matrix of the top 40: {ours:.2f} s, bound {reduced.error_bound:.0e};"
        f" {PAGERANKS_IN_A_REGOMAX} of igraph's PageRanks take"
        f" {PAGERANKS_IN_A_REGOMAX * igraph / ours:.1f} times as long"
    )


def main(crawl: csr_array) -> None:
    for jump_chance in JUMP_CHANCES:
        race(crawl, jump_chance)
    reduction(crawl)
    crawl_spectra(crawl)
