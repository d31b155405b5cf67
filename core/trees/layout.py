"""Places a tree's nodes in the plane, starting from the middle of its longest path."""

from typing import NamedTuple

import numpy as np

from .tree import Tree

Point = tuple[float, float]
# For each node, its neighbours, with the length and the support of the branch to each.
Neighbours = list[dict[int, tuple[float, float]]]


class Branch(NamedTuple):
    """A branch to `node`. A point is a distance from the root, and a row. Each leaf has a row."""

    node: int
    start: Point
    end: Point
    support: float


def midpoint_layout(tree: Tree) -> list[Branch]:
    """List the branches of the tree, rooted halfway between its two farthest leaves."""
    neighbours: Neighbours = [{} for _ in tree.parents]
    for node, parent in enumerate(tree.parents[:-1].tolist()):
        branch = (max(tree.lengths[node], 0), tree.support[node])
        neighbours[node][parent] = neighbours[parent][node] = branch
    root = _add_midpoint(neighbours, len(tree.leaves))
    parents, depths = _walk(neighbours, root)
    leaves = [node for node in depths if node < len(tree.leaves)]
    rows = {leaf: float(row) for row, leaf in enumerate(leaves)}
    for node in reversed(depths):
        if node not in rows:
            below = [rows[other] for other in neighbours[node] if other != parents.get(node)]
            rows[node] = (min(below) + max(below)) / 2 if below else 0
    points = {node: (depth, rows[node]) for node, depth in depths.items()}
    return [
        Branch(node, points[parent], points[node], neighbours[node][parent][1])
        for node, parent in parents.items()
    ]


def _walk(neighbours: Neighbours, start: int) -> tuple[dict[int, int], dict[int, float]]:
    """Each node's parent as seen from `start`, and its distance, in depth-first order."""
    parents = {}
    depths = {}
    waiting = [(start, 0.0)]
    while waiting:
        node, depth = waiting.pop()
        depths[node] = depth
        for other, (length, _) in neighbours[node].items():
            if other not in depths:
                parents[other] = node
                waiting.append((other, depth + length))
    return parents, depths


def _add_midpoint(neighbours: Neighbours, leaves: int) -> int:
    """Cut the longest path in the middle with a new node, and return that node."""
    _, depths = _walk(neighbours, 0)
    one_end = max(range(leaves), key=depths.__getitem__)
    parents, depths = _walk(neighbours, one_end)
    far = max(parents, key=lambda node: (node < leaves, depths[node]))
    half = depths[far] / 2
    while depths[parents[far]] > half:
        far = parents[far]
    near = parents[far]
    _, support = neighbours[near].pop(far)
    del neighbours[far][near]
    middle = len(neighbours)
    # The two halves are one branch, so only one of them shows its support.
    neighbours.append({near: (half - depths[near], support), far: (depths[far] - half, np.nan)})
    for node, branch in neighbours[middle].items():
        neighbours[node][middle] = branch
    return middle
