"""What Gaume and Mathieu state, each computed afresh."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ... import data
from ...core import Coordinates, Graph, coordinates
from ...core.graphs.transitions import transitions
from ...report import Claim
from .models import MERGED

# The damping of the paper's examples, whose walks have the mean length k = 4.
_D = 0.8
# A dot on the paper's maps covers about this share of their width.
_DOT = 0.01


def _spread(distances: pd.DataFrame, nodes: list[int]) -> float:
    return float(distances.loc[nodes, nodes].to_numpy().max())


def _merged(claim: str, distances: pd.DataFrame, nodes: list[int]) -> Claim:
    spread = _spread(distances, nodes)
    return Claim.judged(claim, 0, f"{spread:.3g}", spread < MERGED, "the distance is below 1e-12")


def _apart_on_map(walk: Coordinates, u: int, v: int) -> float:
    points = walk.pca().points.to_numpy()
    return float(np.linalg.norm(points[u - 1] - points[v - 1]) / np.ptp(points[:, 0]))


def figure_1() -> Iterator[Claim]:
    walk = coordinates(data.example("figure-1"), k=5, model="fixed")
    distances = walk.distances(2)
    for (u, v), printed in data.published.FIGURE_1_LENGTHS.items():
        yield Claim.rounded(
            f"Figure 1: length of edge ({u}, {v})", printed, distances.to_numpy()[u - 1, v - 1]
        )
    yield _merged("Figure 1: length of edge (5, 7)", distances, [5, 7])
    longest = walk.lengths().to_numpy()[0, :2].tolist()
    yield Claim.equal("Figure 1: the longest edge", (4, 6), tuple(sorted(map(int, longest))))


def section_3() -> Iterator[Claim]:
    """What the paper says of its directed example under each of the three walks."""
    graph = data.example("figure-3")
    yield from _fixed_walk(graph)
    yield from _smoothed_walk(graph)
    yield from _damped_walk(graph)


def _fixed_walk(graph: Graph) -> Iterator[Claim]:
    fixed = coordinates(graph, k=4, model="fixed")
    yield Claim.equal(
        "Fixed walk: nodes with null coordinates",
        [2, 8, 9],
        fixed.nodes[fixed.masses == 0].tolist(),
    )
    yield _merged("Fixed walk: distance of 4 and 7", fixed.distances(2), [4, 7])
    from_6 = fixed.nearest(6, 8, norm=2)
    yield Claim.equal("Fixed walk: the node nearest to 6", 1, from_6.index[0])
    farthest = sorted(from_6.index[from_6 >= from_6.median()])
    rule = "both are at least as far as the median node"
    yield Claim.judged(
        "Fixed walk: among the farthest from 6", [5, 7], farthest, {5, 7} <= set(farthest), rule
    )


def _smoothed_walk(graph: Graph) -> Iterator[Claim]:
    smoothed = coordinates(graph.smoothed(), k=4, model="fixed")
    yield _merged("Smoothed: distance of 6 and 7", smoothed.distances(2), [6, 7])
    share = _apart_on_map(smoothed, 3, 4)
    rule = "they are less than 1% of the map's width, a dot, apart"
    yield Claim.judged(
        "Smoothed: 3 and 4 on the map",
        "not distinguishable",
        f"{share:.1%} apart",
        share < _DOT,
        rule,
    )


def _damped_walk(graph: Graph) -> Iterator[Claim]:
    walk = coordinates(graph, k=4)
    for u, v in ((3, 4), (6, 7)):
        share = _apart_on_map(walk, u, v)
        rule = "they are at least 1% of the map's width, a dot, apart"
        yield Claim.judged(
            f"Damped: {u} and {v} on the map",
            "not merged",
            f"{share:.1%} apart",
            share >= _DOT,
            rule,
        )
    damped = walk.distances(1).to_numpy()
    least = damped[np.triu_indices(9, 1)].min()
    yield Claim.judged(
        "Damped: no two nodes merge",
        "above 0",
        f"{least:.4f}",
        least > 1e-6,
        "the least distance is above 1e-6",
    )
    both = f"{damped[2, 4]:.4f} against {damped[3, 4]:.4f}"
    yield Claim.judged(
        "Damped: 3 is farther from 5 than 4 is",
        "farther",
        both,
        damped[2, 4] > damped[3, 4],
        "the first is larger",
    )


def theorems() -> Iterator[Claim]:
    """Each closed form at d = 0.8, on a graph that meets its condition of equality."""
    d = _D
    ring = np.arange(7)
    cases = {
        "Theorem 1, nothing in common: 2": (2, Graph.from_edges([0, 1], [2, 3]), 1),
        "Theorem 2, a 2-cycle: 2(1−d)/(1+d)": (
            2 * (1 - d) / (1 + d),
            Graph.from_edges([0, 1], [1, 0]),
            1,
        ),
        "Theorem 3, clones: 2(1−d)": (2 * (1 - d), Graph.from_edges([0, 1, 2], [2, 2, 0]), 1),
        "Theorem 5, an uninfluenced node: 2(1−d)": (
            2 * (1 - d),
            Graph.from_edges([0, 1, 2], [1, 2, 1]),
            1,
        ),
        "Theorem 6, 3 steps on a 7-cycle": (
            2 * (1 - d**3) * (1 - d**4) / (1 - d**7),
            Graph.from_edges(ring, np.roll(ring, -1)),
            3,
        ),
        "Theorem 7, a clique of 5": (2 * (1 - d) * 4 / (4 + d), Graph.from_scipy(1 - np.eye(5)), 1),
        "Theorem 8, a leaf and its parent: 2/(1+d)": (2 / (1 + d), Graph.from_edges([0], [1]), 1),
    }
    rule = "the two differ by less than 1e-9"
    for name, (formula, graph, other) in cases.items():
        found = coordinates(graph, [0, other], d=d).distances(1).to_numpy()[0, 1]
        yield Claim.judged(
            name, f"{formula:.9f}", f"{found:.9f}", abs(found - formula) < 1e-9, rule
        )
    twins = Graph.from_edges([2, 2, 0, 1, 3, 3], [0, 1, 3, 3, 2, 4], nodes=range(5))
    rows = coordinates(twins, d=d).distances(1).to_numpy()
    gap = np.abs(rows[0, 2:] - rows[1, 2:]).max()
    yield Claim.judged(
        "Theorem 4, twins: difference of their distances to others",
        0,
        f"{gap:.1e}",
        gap < 1e-9,
        rule,
    )


def iterations(graph: Graph, name: str) -> Iterator[Claim]:
    """Section 4.4: how many steps of equation 5 bring every row within 1/n, at k = 4."""
    size = graph.node_count
    step = _D * transitions(graph.links)
    exact = coordinates(graph, d=_D)
    flows = exact.values * exact.masses[:, None]
    source = np.eye(size)
    estimate = np.log(size) / -np.log(_D)
    rule = "at most ln n / −ln d, rounded up, in the 1-norm"
    taken = {}
    for start, rows in (("zero", np.zeros_like(source)), ("the node itself", source)):
        taken[start] = 0
        while np.abs(rows - flows).sum(axis=1).max() > 1 / size:
            rows = rows @ step + (1 - _D) * source
            taken[start] += 1
        claim = f"Iterations for precision 1/n on {name}, starting from {start}"
        holds = taken[start] <= np.ceil(estimate)
        yield Claim.judged(claim, f"at most {estimate:.1f}", taken[start], holds, rule)
    rough = 4 * np.log(size)
    holds = 1 / 1.5 < taken["zero"] / rough < 1.5
    yield Claim.judged(
        f"About k ln n iterations on {name}",
        f"{rough:.1f}",
        taken["zero"],
        holds,
        "within a factor 1.5",
    )
