"""Gaume and Mathieu's method, for any network."""

import numpy as np
import pandas as pd

from ...core import (
    Coordinates,
    Graph,
    Map,
    clones,
    coordinates,
    link_lengths,
    pagerank,
    small_world,
)
from ...core.topology.geometry import link_ends
from ...core.wording import counted
from ...report import Report, plot_map
from .annotations import node_classes

_MOST_NODES_TO_MAP_ALL = 600
_MOST_LEADERS = 300
_LEAST_MAPPED = 10
# Each mapped node has a coordinate for every node. This many take 2.4 GB.
_MOST_COORDINATES = 300_000_000
_MOST_SHORTCUTS_LISTED = 10_000


def chosen_nodes(graph: Graph) -> pd.Index:
    """The nodes to map: all, or a large graph's leaders, lest each axis sit on one sink."""
    if graph.node_count <= _MOST_NODES_TO_MAP_ALL:
        return graph.labels
    affordable = max(_MOST_COORDINATES // graph.node_count, _LEAST_MAPPED)
    return pagerank(graph).top(min(_MOST_LEADERS, affordable)).index


def leaves(graph: Graph) -> pd.Index:
    """Nodes with no link to another. Each sits at a corner of the simplex, far from all others."""
    return graph.labels.delete(np.unique(link_ends(graph)[0]))


def draw(found: Coordinates, graph: Graph, dimensions: int = 2, square_root: bool = False) -> Map:
    """The map without the graph's leaves, each of which would take an axis for itself."""
    inner = found.nodes.difference(leaves(graph), sort=False)
    return found.pca(
        dimensions, inner if len(inner) > _LEAST_MAPPED else None, square_root=square_root
    )


def small_world_section(report: Report, graph: Graph, seed: int) -> None:
    world = small_world(graph, seed=seed)
    if np.isnan(world.mean_distance) or not world.random_distance < graph.node_count - 1:
        report.note("There are too few links for the small-world test.")
        return
    report.section(
        "Is it a small world?",
        f"It is {'a' if world.is_small_world else 'no'} small world: the mean distance is"
        f" {world.mean_distance:.2f} and the clustering {world.clustering:.3g}, against"
        f" {world.random_distance:.2f} and {world.random_clustering:.3g} estimated for a"
        " random graph.",
    )
    note = (
        "The rule: at most twice the random distance, and at least three times the random"
        f" clustering. Paths join {world.reachable:.0%} of the ordered pairs."
    )
    if world.sampled:
        note += " Nodes were sampled."
    report.note(note)


def map_section(report: Report, graph: Graph, k: float) -> None:
    nodes = chosen_nodes(graph)
    found = coordinates(graph, nodes, k=k)
    drawn = draw(found, graph, 3, square_root=True)
    close = found.close_pairs()
    which = "all" if len(nodes) == graph.node_count else "PageRank's first"
    report.section(
        "The map",
        f"At k = {k:.3g}, two axes show {drawn.explained[:2].sum():.1%} of the variance"
        f" among {which}"
        f" {counted(len(nodes), 'node')}. The critical distance 2(1 − d) parts all but"
        f" {counted(len(close), 'pair')}, and the graph has"
        f" {counted(len(clones(graph)), 'group')} of clones.",
    )
    if left_out := len(nodes) - len(drawn.points):
        report.note(f"Leaves are left out ({left_out}), since each would take an axis for itself.")
    with report.figure(
        "map",
        "Square roots of the damped coordinates, with the ten longest links among these nodes.",
        size=(8, 6),
    ) as ax:
        links = found.lengths()
        links = links[links["target"].isin(drawn.points.index)].head(10)
        plot_map(drawn, groups=node_classes(graph), links=links, labelled=60, ax=ax)
    report.table("map", drawn.points.rename_axis("node"), "The first three components.", rows=3)
    report.table("close-pairs", close, "Pairs with a strong influence on each other.", rows=8)


def shortcuts_section(report: Report, graph: Graph, k: float, seed: int) -> None:
    ends = leaves(graph)
    inner = graph.labels.difference(ends, sort=False)
    lengths = link_lengths(graph, among=inner, k=k, seed=seed)
    if lengths.table.empty:
        return
    source, target, longest, _ = next(lengths.table.itertuples(index=False))
    link = "link found" if lengths.approximate else "link"
    report.section(
        "Shortcuts",
        f"The longest {link} is {source} → {target}, at"
        f" {longest:.3f};"
        f" the median is {lengths.table['length'].median():.3f}.",
    )
    report.note(
        "Links to leaves are left out: a leaf lies far from every node, so they are all long."
    )
    caption = "The longest links, by Euclidean length."
    if lengths.approximate:
        caption = "Long links, by estimated Euclidean length. Longer ones may have been missed."
    report.table("shortcuts", lengths.table.head(_MOST_SHORTCUTS_LISTED), caption, rows=10)
