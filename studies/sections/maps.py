"""Gaume and Mathieu's method, for any network."""

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, Map, NullTest, clones, coordinates, pagerank
from ...core.topology.geometry import link_ends
from ...core.wording import counted
from ...report import Report, plot_map
from ...report.plots.style import COLOURS
from .annotations import node_classes
from .chance import chance_of
from .map_controls import (
    CLASS_LEVEL,
    LEAST_DEVIATIONS,
    MOST_CORE_NODES,
    Shortcuts,
    class_agreement,
    class_numbers,
    measure_shortcuts,
    measure_world,
)

_MOST_NODES_TO_MAP_ALL = 600
_MOST_LEADERS = 300
_LEAST_MAPPED = 10
# Each mapped node has a coordinate for every node. This many take 2.4 GB.
_MOST_COORDINATES = 300_000_000
_MOST_SHORTCUTS_LISTED = 10_000
_MOST_LABELS = 80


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
    """Set the distances and the clustering beside those of rewired copies."""
    world = measure_world(graph, seed)
    if world is None:
        report.note("There are too few links for the small-world test.")
        return
    measures = world.measures
    if world.stands_out:
        verdict = "It is a small world, and more clustered than its degrees explain"
    elif measures.is_small_world:
        verdict = "It is a small world, but there is no evidence of clustering beyond its degrees"
    else:
        verdict = "There is no evidence of a small world"
    sampled = " Nodes were sampled, and a large network has fewer copies." * measures.sampled
    report.section(
        "Is it a small world?",
        f"{verdict}: the mean distance is {measures.mean_distance:.2f} and the clustering"
        f" {measures.clustering:.3g}.",
        control=f"{len(world.clustering.samples)} rewired copies have a mean distance of"
        f" {_spread(world.distance)} and a clustering of {_spread(world.clustering)} (mean ±"
        " standard deviation). The clustering must exceed every copy's, and their mean by"
        f" {LEAST_DEVIATIONS} deviations.{sampled}",
        discovery=world.stands_out,
    )
    report.terms(
        {
            "Mean distance": "The fewest links from one node to another, averaged over the ordered"
            f" pairs that a path joins: here {measures.reachable:.0%} of them.",
            "Clustering": "The share of the pairs of a node's neighbours that are linked, averaged"
            " over the nodes.",
            "Small world": "A network with at most twice the mean distance, and at least three"
            " times the clustering, of a random graph with as many nodes and links. Those are"
            f" estimated here at {measures.random_distance:.2f} and"
            f" {measures.random_clustering:.3g}.",
            "Rewired copy": "The network with the ends of its links swapped at random, so that"
            " every node keeps its numbers of links in and out.",
        }
    )


def _spread(test: NullTest) -> str:
    return f"{test.mean:.3g} ± {test.std:.2g}"


def map_section(report: Report, graph: Graph, k: float, *, seed: int = 0) -> None:
    """Draw the map, and test whether nodes of one class lie together."""
    nodes = chosen_nodes(graph)
    found = coordinates(graph, nodes, k=k)
    drawn = draw(found, graph, 3, square_root=True)
    close = found.close_pairs()
    which = "all" if len(nodes) == graph.node_count else "PageRank's first"
    left_out = len(nodes) - len(drawn.points)
    but_leaves = ", less the leaves" if left_out else ""
    report.section(
        "What does the map show?",
        f"At k = {k:.3g}, two axes show {drawn.explained[:2].sum():.1%} of the variance among"
        f" {which} {counted(len(nodes), 'node')}{but_leaves}. The critical distance 2(1 − d) parts"
        f" all but {counted(len(close), 'pair')}. The graph has"
        f" {counted(len(clones(graph)), 'group')} of clones.",
    )
    report.terms(
        {
            "Coordinates": "Where a random walk from a node ends, as a share for every node. The"
            " walk goes on with chance d at each step, so its mean length is k = d/(1 − d).",
            "Component": "An axis of the map: a direction in which the coordinates vary most.",
            "Leaf": "A node with no link to another node.",
            "Clones": "Nodes with the same outgoing links.",
            "Critical distance": "2(1 − d), the least distance of two clones. Only nodes that send"
            " much of their walks to each other are closer.",
        }
    )
    if left_out:
        report.note(f"Leaves are left out ({left_out}), since each would take an axis for itself.")
    classes = node_classes(graph)
    caption = "Square roots of the damped coordinates. Outer nodes are named where there is room."
    with report.figure("map", caption, size=(8, 6)) as ax:
        ax.margins(0.09)
        plot_map(drawn, groups=classes, labelled=_MOST_LABELS, ax=ax)
    report.table("map", drawn.points.rename_axis("node"), "The first three components.", rows=3)
    report.table("close-pairs", close, "Pairs closer than the critical distance.", rows=8)
    numbers = class_numbers(classes, nodes)
    if numbers is not None:
        _classes_section(report, found, numbers, seed)


def _classes_section(report: Report, found: Coordinates, numbers: np.ndarray, seed: int) -> None:
    test = class_agreement(found.distances(1).to_numpy(), numbers, seed)
    count = int(np.count_nonzero(numbers >= 0))
    error = np.sqrt(test.observed * (1 - test.observed) / count)
    stands_out = chance_of(test) <= CLASS_LEVEL
    verdict = "Classes lie together" if stands_out else "There is no evidence that classes gather"
    control = (
        f"With the classes shuffled {len(test.samples)} times, the share is {test.mean:.1%} ±"
        f" {test.std:.1%}; p = {chance_of(test):.2g}, and the rule is p ≤ {CLASS_LEVEL}."
    )
    ends = numbers[np.array(link_ends(found.graph.subgraph(found.nodes)))]
    sources, targets = ends[:, (ends >= 0).all(axis=0)]
    if len(sources):
        control += (
            f" With no walk at all, {np.mean(sources == targets):.1%} of links stay in a class."
        )
    report.section(
        "Do nodes of one class lie together?",
        f"{verdict}: for {test.observed:.1%} of {counted(count, 'node')} (standard error"
        f" {error:.1%}), the nearest node in the 1-norm is of the same class.",
        control=control,
        discovery=stands_out,
    )


def shortcuts_section(
    report: Report, graph: Graph, k: float, seed: int, *, figure: bool = False
) -> None:
    """List the longest links of the core. `figure` adds the distribution of their lengths."""
    found = measure_shortcuts(graph, k, seed)
    if found is None:
        report.note("Too few nodes reach one another for a search for shortcuts.")
        return
    source, target, length = next(found.table.itertuples(index=False))
    longest = found.longest
    verdict = "There is no evidence of shortcuts"
    if found.count:
        verdict = f"The core has {counted(found.count, 'shortcut')}"
    report.section(
        "Are there shortcuts?",
        f"{verdict} among {counted(len(found.table), 'link')}. The longest link is {source} →"
        f" {target}, at {length:.3f}; the median is {found.table['length'].median():.3f}.",
        control=f"In {len(longest.samples)} rewired copies of the core, the longest link measures"
        f" {_spread(longest)}, and at most {longest.samples.max():.3f}. Comparing with each copy's"
        f" longest allows for the many links looked at. It gives p = {chance_of(longest):.2g},"
        " but a shortcut must beat every copy.",
        discovery=found.count > 0,
    )
    report.terms(
        {
            "Shortcut": "A link whose two ends send their walks to different places. Here it must"
            " be longer, in the 1-norm, than every link of every rewired copy.",
            "Strong core": "The largest set of nodes that all reach one another, without loops.",
        }
    )
    cut = f" It was cut to the part within PageRank's first {MOST_CORE_NODES:,} nodes."
    report.note(
        f"Walks are kept in the strong core, {found.core.node_count:,} of"
        f" {counted(graph.node_count, 'node')}.{cut * found.is_cut} A leaf or a closed trap would"
        " collect the walks of its neighbours, and make all their links long."
    )
    if figure:
        _lengths_figure(report, found)
    table = found.table.head(_MOST_SHORTCUTS_LISTED)
    table = table.assign(shortcut=np.arange(len(table)) < found.count)
    report.table("shortcuts", table, "The core's longest links. No length can exceed 2.", rows=10)


def _lengths_figure(report: Report, found: Shortcuts) -> None:
    lengths = found.table["length"].to_numpy()
    by_chance = np.concatenate(found.null_lengths)
    bins = np.linspace(0, 2, 61)
    copies = len(found.null_lengths)
    caption = "The lengths of the core's links. Those beyond the dashed line are shortcuts."
    with report.figure("shortcuts", caption, size=(8, 3.4)) as ax:
        ax.stairs(
            np.histogram(by_chance, bins)[0] / copies,
            bins,
            fill=True,
            color="0.8",
            label="rewired copies, mean",
        )
        ax.stairs(np.histogram(lengths, bins)[0], bins, color=COLOURS[0], lw=1.5, label="network")
        ax.axvline(by_chance.max(initial=0), color="0.3", ls="--", label="longest in any copy")
        ax.set(xlabel="length ‖C(u) − C(v)‖₁ of a link u → v", ylabel="links", xlim=(0, 2))
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
