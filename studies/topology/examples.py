"""The paper's own examples, redrawn."""

from collections.abc import Sequence

from ... import data
from ...core import Map, coordinates
from ...report import Claim, Report, plot_small_graph, plot_small_map
from .models import merged_pairs, three_models

# Where to draw the nodes of the two example graphs.
_FIGURE_1 = {
    9: (0, 2),
    1: (1.2, 2),
    2: (1.2, 1),
    3: (1.2, 0),
    8: (0, 0),
    4: (2.5, 1),
    6: (4, 1),
    5: (5, 1.7),
    7: (5, 0.3),
}
_FIGURE_3 = {
    2: (0, 1),
    1: (1, 1),
    3: (2, 1.7),
    4: (2, 0.3),
    5: (3, 1),
    6: (3.4, 2),
    7: (4.3, 1.4),
    8: (3.8, 0.2),
    9: (4.8, 0.2),
}


def long_edge_section(report: Report) -> None:
    """Redraw Figures 1 and 2."""
    graph = data.example("figure-1")
    walk = coordinates(graph, k=5, model="fixed")
    lengths = walk.lengths().query("source < target")
    source, target, longest = next(lengths.itertuples(index=False))
    report.section(
        "A shortcut is a long edge",
        f"With walks of 5 steps, the longest edge is ({source}, {target}), at {longest:.4f}.",
    )
    report.note(
        "The two example graphs were reconstructed from what the text says of them. That they fit"
        " those statements shows that the text is consistent; it is no independent test."
    )
    labels = {
        (start, end): f"{length:.4f}" for start, end, length in lengths.itertuples(index=False)
    }
    with report.figure(
        "figure-1", "Figure 1: Euclidean lengths at k = 5. A thick rim is a loop.", size=(6.4, 3.2)
    ) as ax:
        plot_small_graph(graph, _FIGURE_1, link_labels=labels, ax=ax)
    with report.figure(
        "figure-2",
        "Figure 2: its projection. Each axis shows its share of the variance.",
        size=(6.4, 3.6),
    ) as ax:
        plot_small_map(walk.pca(), graph, ax=ax)


def directed_example_section(report: Report) -> None:
    """Redraw Figures 3 to 6."""
    graph = data.example("figure-3")
    models = dict(three_models(graph, None, 4))
    merged = ", ".join(
        f"{merged_pairs(walk.distances().to_numpy())} {name}" for name, walk in models.items()
    )
    report.section(
        "Damping keeps nodes apart",
        f"Pairs of nodes that merge on the paper's directed graph, at k = 4: {merged}.",
    )
    with report.figure(
        "figure-3", "Figure 3: the graph. A thick rim is a loop.", size=(5.6, 2.8)
    ) as ax:
        plot_small_graph(graph, _FIGURE_3, ax=ax)
    for number, (name, found) in enumerate(models.items(), 4):
        drawn = found.pca(3)
        caption = f"Figure {number}: the {name} walk, and its third component."
        with report.figure(f"figure-{number}", caption, panels=(1, 2), size=(9, 3.8)) as panels:
            for ax, pair in zip(panels, ("xy", "xz"), strict=True):
                plot_small_map(Map(drawn.points[list(pair)], drawn.explained), found.graph, ax=ax)


def theorems_section(report: Report, claims: Sequence[Claim]) -> None:
    """Count the closed forms that hold, and name those that do not."""
    misses = [
        f"{claim.claim}: {claim.computed}, where the paper has {claim.published}."
        for claim in claims
        if claim.verdict == "differs"
    ]
    held = len(claims) - len(misses)
    tally = f"{held} of {len(claims)} closed forms and counts of iterations hold."
    report.section("Theorems and cost", " ".join([tally, *misses]))
