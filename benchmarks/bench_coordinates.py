"""Coordinates beside igraph's personalised PageRank, and the jobs on large graphs."""

import graphs
import numpy as np
from bench_pagerank import as_igraph
from timing import best_time, peak_memory_on

from googlematrix.core import Graph, coordinates, link_lengths, nearest


def race(name: str, matrix: graphs.csr_array) -> None:
    nodes = np.random.default_rng(0).choice(matrix.shape[0], 1024, replace=False)
    ours, found = best_time(lambda g: coordinates(g, nodes), lambda: Graph.from_scipy(matrix), 2)
    peer, some = as_igraph(matrix), nodes[:48]
    theirs, rows = best_time(
        lambda _: [peer.personalized_pagerank(damping=0.8, reset_vertices=[n]) for n in some],
        repeats=2,
    )
    exact = coordinates(found.graph, some, tol=1e-14).values
    errors = [
        np.abs(np.asarray(each) - exact).sum(axis=1).max() for each in (found.values[:48], rows)
    ]
    ours, theirs = 1000 * ours / len(nodes), 1000 * theirs / len(some)
    peak = peak_memory_on(matrix, f"core.coordinates(graph, {nodes.tolist()})")[1]
    print(
        f"{name}: {ours:.1f} ms a node, error {errors[0]:.0e}, {peak / 1e9:.2f} GB;"
        f" igraph {theirs:.1f} ms ({theirs / ours:.1f}x), error {errors[1]:.0e}"
    )


def estimates(matrix: graphs.csr_array) -> None:
    graph = Graph.from_scipy(matrix)
    seconds, lengths = best_time(lambda _: link_lengths(graph), repeats=1)
    sample = lengths.table.sample(100, random_state=0)
    found = coordinates(graph, np.unique(sample[["source", "target"]])).distances(2)
    exact = [found.at[u, v] for u, v in zip(sample["source"], sample["target"], strict=True)]
    error = (sample["length"] / exact - 1).abs().median()
    print(f"lengths of {len(lengths.table):,} links: {seconds:.1f} s, median error {error:.2%}")
    print(f"nearest among all: {best_time(lambda _: nearest(graph, 50_000), repeats=1)[0]:.1f} s")


def large_map() -> None:
    job = "c = core.coordinates(graph, core.pagerank(graph).top(300).index); c.pca(); c.distances()"
    seconds, (_, peak) = best_time(lambda matrix: peak_memory_on(matrix, job), graphs.web_like, 1)
    print(f"300 nodes of 1 M, mapped with their distances: {seconds:.0f} s, {peak / 1e9:.2f} GB")


def main() -> None:
    matrix = graphs.web_like(100_000, 700_000)
    coordinates(Graph.from_scipy(matrix), range(16))
    race("web-like", matrix)
    race("R-MAT", graphs.rmat(17, 1_000_000))
    estimates(matrix)
    large_map()
