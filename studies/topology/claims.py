"""What Gaume and Mathieu state of Figures 1 to 6, whose graphs are reconstructed from the text."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ... import data
from ...core import Coordinates, Graph, coordinates
from ...report import Claim
from .models import MERGED, three_models

# A dot on the paper's maps covers about this share of their width.
_DOT = 0.01

Statements = Callable[[Coordinates], Iterator[Claim]]


def figure_claims() -> list[Claim]:
    """Judge each statement on its own walk, and again on one for which it should fail."""
    first = data.example("figure-1")
    third = data.example("figure-3")
    walks = dict(three_models(third, None, 4))
    as_printed = coordinates(first, k=5, model="fixed")
    bridged = coordinates(_with_link(first, 5, 9, 1).smoothed(), k=5, model="fixed")
    without_loop = coordinates(_with_link(third, 3, 3, 0), k=4)
    return [
        *_judged(_figure_1, as_printed, "the graph with one more edge, (5, 9)", bridged),
        *_judged(_figure_4, walks["fixed"], "the damped walk", walks["damped"]),
        *_judged(_figure_5, walks["smoothed"], "the damped walk", walks["damped"]),
        *_judged(_figure_6, walks["damped"], "the smoothed walk", walks["smoothed"]),
        *_judged(_effect_of_loop, walks["damped"], "the graph without its loop", without_loop),
    ]


def _judged(
    statements: Statements, walk: Coordinates, control: str, other: Coordinates
) -> Iterator[Claim]:
    for claim, outcome in zip(statements(walk), statements(other), strict=True):
        yield replace(claim.controlled(control, outcome), reconstructed=True)


def _with_link(graph: Graph, source: int, target: int, weight: float) -> Graph:
    links = graph.to_scipy().toarray()
    links[source - 1, target - 1] = weight
    return Graph.from_scipy(links, graph.labels)


def _distance(walk: Coordinates, u: int, v: int) -> float:
    return float(walk.distances(2).to_numpy()[u - 1, v - 1])


def _merged(claim: str, walk: Coordinates, u: int, v: int) -> Claim:
    distance = _distance(walk, u, v)
    rule = "the distance is below 1e-12"
    return Claim.judged(claim, 0, f"{distance:.3g}", distance < MERGED, rule)


def _apart_on_map(walk: Coordinates, u: int, v: int) -> float:
    points = walk.pca().points.to_numpy()
    return float(np.linalg.norm(points[u - 1] - points[v - 1]) / np.ptp(points[:, 0]))


def _figure_1(walk: Coordinates) -> Iterator[Claim]:
    for (u, v), printed in data.published.FIGURE_1_LENGTHS.items():
        yield Claim.rounded(f"Figure 1: length of edge ({u}, {v})", printed, _distance(walk, u, v))
    yield _merged("Figure 1: length of edge (5, 7)", walk, 5, 7)
    longest = walk.lengths().to_numpy()[0, :2].tolist()
    yield Claim.equal("Figure 1: the longest edge", (4, 6), tuple(sorted(map(int, longest))))


def _figure_4(walk: Coordinates) -> Iterator[Claim]:
    null = walk.nodes[walk.masses == 0].tolist()
    yield Claim.equal("Figure 4: nodes with null coordinates", [2, 8, 9], null)
    yield _merged("Figure 4: distance of 4 and 7", walk, 4, 7)
    from_6 = walk.nearest(6, 8, norm=2).round(12)
    yield Claim.equal("Figure 4: the node nearest to 6", 1, from_6.index[0])
    farthest = sorted(from_6.index[from_6 >= from_6.median()])
    rule = "both are at least as far as the median node"
    holds = {5, 7} <= set(farthest)
    yield Claim.judged("Figure 4: among the farthest from 6", [5, 7], farthest, holds, rule)


def _figure_5(walk: Coordinates) -> Iterator[Claim]:
    yield _merged("Figure 5: distance of 6 and 7", walk, 6, 7)
    share = _apart_on_map(walk, 3, 4)
    rule = "they are less than 1% of the map's width, a dot, apart"
    yield Claim.judged(
        "Figure 5: 3 and 4 on the map",
        "not distinguishable",
        f"{share:.1%} apart",
        share < _DOT,
        rule,
    )


def _figure_6(walk: Coordinates) -> Iterator[Claim]:
    rule = "they are at least 1% of the map's width, a dot, apart"
    for u, v in ((3, 4), (6, 7)):
        share = _apart_on_map(walk, u, v)
        claim = f"Figure 6: {u} and {v} on the map"
        yield Claim.judged(claim, "not merged", f"{share:.1%} apart", share >= _DOT, rule)
    least = walk.distances(1).to_numpy()[np.triu_indices(len(walk.nodes), 1)].min()
    rule = "the least distance is above 1e-12"
    claim = "Figure 6: no two nodes merge"
    yield Claim.judged(claim, "above 0", f"{least:.4f}", least > MERGED, rule)


def _effect_of_loop(walk: Coordinates) -> Iterator[Claim]:
    from_5 = walk.nearest(5, 8)
    yield Claim.judged(
        "Figure 6: 3 is farther from 5 than 4 is",
        "farther",
        f"{from_5.loc[3]:.4f} against {from_5.loc[4]:.4f}",
        from_5.loc[3] > from_5.loc[4] + MERGED,
        "the first is larger",
    )
