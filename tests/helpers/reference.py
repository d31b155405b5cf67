"""Slow, plain versions of the mathematics, and graphs to try them on."""

from fractions import Fraction

import numpy as np

from googlematrix.core import Graph

TALK_LINKS = {1: [2, 3], 2: [3, 4], 4: [2, 5, 6], 5: [6, 7, 8], 6: [8], 7: [5, 8], 8: [6, 7]}


def from_lists(links, nodes=None):
    pairs = [(source, target) for source, targets in links.items() for target in targets]
    return Graph.from_edges(*zip(*pairs, strict=True), nodes=nodes)


def talk_graph():
    return from_lists(TALK_LINKS, range(1, 9))


def links_of(graph):
    return {(s, t): w for s, t, w in zip(*(p.tolist() for p in graph.to_edges()), strict=True)}


def random_weights(rng, most=40, weighted=True):
    """Sparse to dense, with loops, dangling nodes and isolated ones."""
    size = int(rng.integers(1, most))
    matrix = (rng.random((size, size)) < rng.choice([0.5, 1.2, 3, 10]) / size).astype(float)
    if weighted:
        matrix *= [1, rng.integers(1, 9, matrix.shape), rng.lognormal(0, 2, matrix.shape)][
            rng.integers(3)
        ]
    matrix[rng.random(size) < rng.choice([0, 0.2])] = 0
    return matrix


def leaky_transitions(weights):
    sums = weights.sum(axis=1, keepdims=True)
    return weights / np.where(sums > 0, sums, 1)


def dense_google(weights, alpha, teleport=None, dangling="teleport"):
    uniform = np.full(len(weights), 1 / len(weights))
    restart = uniform if teleport is None else teleport / teleport.sum()
    matrix = leaky_transitions(weights)
    matrix[weights.sum(axis=1) == 0] = restart if dangling == "teleport" else uniform
    return alpha * matrix + (1 - alpha) * restart


def dense_stationary(google):
    system = np.eye(len(google)) - google.T
    system[-1] = 1
    return np.linalg.solve(system, np.eye(len(google))[-1])


def exact_pagerank(weights, alpha, teleport=None):
    """In rational arithmetic, so that a bound can be checked to its last digit."""
    size, alpha = len(weights), Fraction(alpha)
    rows = [[Fraction(weight) for weight in row] for row in weights]
    sums = [sum(row) or 1 for row in rows]
    starts = np.ones(size) if teleport is None else teleport
    system = [
        [(i == j) - alpha * rows[j][i] / sums[j] for j in range(size)] + [Fraction(starts[i])]
        for i in range(size)
    ]
    for i in range(size):
        system[i] = [value / system[i][i] for value in system[i]]
        for j in set(range(size)) - {i}:
            system[j] = [a - system[j][i] * b for a, b in zip(system[j], system[i], strict=True)]
    total = sum(row[-1] for row in system)
    return [row[-1] / total for row in system]


def exact_stationary(weights):
    """At α = 1, of a strongly connected graph: the visits between two returns to node 0."""
    without_exits = weights.copy()
    without_exits[0] = 0
    return exact_pagerank(without_exits, 1, teleport=weights[0])


def distance(ranking, exact):
    return np.abs(ranking.scores.to_numpy() - exact).sum()


RING = Graph.from_edges(range(12), [*range(1, 12), 0])
