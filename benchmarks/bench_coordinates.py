"""Coordinates beside igraph's personalised PageRank, and the jobs on large graphs."""

from functools import partial

import graphs
import numpy as np
from bench_pagerank import as_igraph
from scipy.sparse import csr_array
from timing import best_time, gigabytes, peak_memory_on

from googlematrix.core import Graph, coordinates, link_lengths, nearest, surroundings

NODES = 1024
PEER_NODES = 48  # igraph solves one node at a time, so a few give its time for each
DAMPING = 0.8  # that of the default walk length, k = 4


def largest_error(rows: np.ndarray | list, exact: np.ndarray) -> float:
    return np.abs(np.asarray(rows) - exact).sum(axis=1).max()


def race(name: str, matrix: csr_array) -> None:
    nodes = np.random.default_rng(0).choice(matrix.shape[0], NODES, replace=False)
    seconds, found = best_time(
        lambda graph: coordinates(graph, nodes), lambda: Graph.from_scipy(matrix), repeats=2
    )
    our_ms = 1000 * seconds / NODES

    peer = as_igraph(matrix)
    peer_nodes = nodes[:PEER_NODES]
    seconds, peer_rows = best_time(
        lambda _: [
            peer.personalized_pagerank(damping=DAMPING, reset_vertices=[node])
            for node in peer_nodes
        ],
        repeats=2,
    )
    their_ms = 1000 * seconds / PEER_NODES

    exact = coordinates(found.graph, peer_nodes, tol=1e-14).values
    our_error = largest_error(found.values[:PEER_NODES], exact)
    their_error = largest_error(peer_rows, exact)
    _, peak = peak_memory_on(matrix, f"core.coordinates(graph, {nodes.tolist()})")
    print(
        f"{name}: {our_ms:.1f} ms a node, error {our_error:.0e}, {gigabytes(peak)};"
        f" igraph {their_ms:.1f} ms ({their_ms / our_ms:.1f}x), error {their_error:.0e}"
    )


def estimates(matrix: csr_array) -> None:
    graph = Graph.from_scipy(matrix)
    seconds, lengths = best_time(lambda _: link_lengths(graph), repeats=1)
    sample = lengths.table.sample(100, random_state=0)
    ends = sample[["source", "target"]].to_numpy()
    distances = coordinates(graph, np.unique(ends)).distances(norm=2)
    exact = [distances.at[source, target] for source, target in ends]
    error = (sample["length"] / exact - 1).abs().median()
    print(f"lengths of {len(lengths.table):,} links: {seconds:.1f} s, median error {error:.2%}")
    seconds, _ = best_time(lambda _: nearest(graph, 50_000, exact=False), repeats=1)
    print(f"nearest among all: {seconds:.1f} s")


def large_map() -> None:
    job = """
found = core.coordinates(graph, core.pagerank(graph).top(300).index)
found.pca()
found.distances()
"""
    seconds, (_, peak) = best_time(
        lambda matrix: peak_memory_on(matrix, job), graphs.web_like, repeats=1
    )
    print(f"300 nodes of 1 M, mapped with their distances: {seconds:.0f} s, {gigabytes(peak)}")


def nearby_nodes(crawl: csr_array) -> None:
    graph = Graph.from_scipy(crawl)
    has_links = np.flatnonzero(np.diff(crawl.indptr))
    times = []
    for centre in np.random.default_rng(0).choice(has_links, 40, replace=False):
        nodes = surroundings(graph, centre, 100, tol=1e-4)
        seconds, _ = best_time(partial(coordinates, nodes=nodes, tol=1e-4), lambda: graph, 2)
        times.append(seconds)
    print(
        f"100 nodes around each of {len(times)} of the crawl's, to 1e-4:"
        f" median {np.median(times):.3f} s, worst {max(times):.3f} s"
    )


def main(crawl: csr_array) -> None:
    matrix = graphs.web_like(100_000, 700_000)
    coordinates(Graph.from_scipy(matrix), range(16))  # loads the kernels
    race("web-like", matrix)
    race("R-MAT", graphs.rmat(17, 1_000_000))
    nearby_nodes(crawl)
    estimates(matrix)
    large_map()
