"""The paper's own examples, redrawn."""

from typing import Any

import numpy as np

from ... import data
from ...core import Coordinates, Map, coordinates
from ...report import Report, plot_small_graph, plot_small_map
from ...report.plots.style import COLOURS
from .models import MERGED, merged_pairs, merges_in_words, three_models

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
# The one edge that joins the two communities of Figure 1.
_BRIDGE = (4, 6)
# These nodes lie so close together in Figure 6 that a second panel enlarges them.
_CLUMP = [3, 4, 5, 6, 7]


def long_edge_section(report: Report) -> None:
    """Redraw Figures 1 and 2."""
    graph = data.example("figure-1")
    walk = coordinates(graph, k=5, model="fixed")
    lengths = walk.lengths().query("source < target")
    source, target, longest = next(lengths.itertuples(index=False))
    answer = "Yes" if (source, target) == _BRIDGE else "No"
    report.section(
        "Is the bridge of Figure 1 its longest edge?",
        f"{answer}: with walks of 5 steps, the longest edge is ({source}, {target}), at"
        f" {longest:.4f}.",
    )
    report.note(
        "The two example graphs were reconstructed from what the text says of them. That they fit"
        " those statements shows that the text is consistent; it is no independent test."
    )
    labels = {
        (start, end): f"{length:.4f}" for start, end, length in lengths.itertuples(index=False)
    }
    with report.figure(
        "figure-1",
        "The paper's first graph, with Euclidean lengths at k = 5. A thick rim is a loop.",
        size=(6.4, 3.2),
    ) as ax:
        plot_small_graph(graph, _FIGURE_1, link_labels=labels, ax=ax)
    with report.figure(
        "figure-2",
        "Its projection, as in the paper. Each axis shows its share of the variance.",
        size=(6.4, 3.6),
    ) as ax:
        plot_small_map(walk.pca(), graph, ax=ax)


def directed_example_section(report: Report) -> None:
    """Redraw Figures 3 to 6."""
    graph = data.example("figure-3")
    models = dict(three_models(graph, None, 4))
    merged = {name: merged_pairs(walk.distances().to_numpy()) for name, walk in models.items()}
    report.section(
        "Does damping keep the nodes of Figure 3 apart?",
        f"{'No' if merged['damped'] else 'Yes'}. At k = 4, {merges_in_words(merged)}.",
    )
    with report.figure(
        "figure-3", "The paper's directed graph. A thick rim is a loop.", size=(5.6, 2.8)
    ) as ax:
        plot_small_graph(graph, _FIGURE_3, ax=ax)
    for number, name in ((4, "fixed"), (5, "smoothed")):
        caption = f"The {name} walk, as in the paper. Nodes that overlap here share a label."
        with report.figure(f"figure-{number}", caption, size=(6.4, 3.6)) as ax:
            plot_small_map(models[name].pca(), models[name].graph, ax=ax)
    caption = (
        "The damped walk, as in the paper. The leaves 2 and 9 take both axes, so the box is"
        " enlarged on the right: 3 and 4 are apart, and so are 6 and 7."
    )
    with report.figure("figure-6", caption, panels=(1, 2), size=(9, 4)) as (whole, detail):
        _draw_enlarged(models["damped"], whole, detail)
    caption = "What a projection hides: every distance, in the 1-norm. Merged pairs are in bold."
    with report.figure("distances", caption, panels=(1, 3), size=(10, 3.6)) as panels:
        for ax, (name, walk) in zip(panels, models.items(), strict=True):
            _draw_distances(walk, ax)
            ax.set_title(name)


def _draw_enlarged(walk: Coordinates, whole: Any, detail: Any) -> None:
    drawn = walk.pca()
    plot_small_map(drawn, walk.graph, unnamed=_CLUMP, ax=whole)
    clump = Map(drawn.points.loc[_CLUMP], drawn.explained)
    plot_small_map(clump, walk.graph.subgraph(_CLUMP), ax=detail)
    left, right = detail.get_xlim()
    bottom, top = detail.get_ylim()
    whole.fill([left, right, right, left], [bottom, bottom, top, top], fill=False, linewidth=0.8)
    whole.set_title("all nodes")
    detail.set_title("the box, enlarged")


def _draw_distances(walk: Coordinates, ax: Any) -> None:
    distances = walk.distances(1).to_numpy()
    size = len(distances)
    is_shown = np.tri(size, k=-1, dtype=bool)
    # The scale goes past the greatest distance, 2, so that black text stays readable.
    ax.imshow(np.where(is_shown, distances, np.nan), cmap="Blues", vmin=0, vmax=3.5)
    for row, column in np.argwhere(is_shown):
        distance = distances[row, column]
        style = {"color": COLOURS[1], "weight": "bold"} if distance < MERGED else {}
        ax.text(column, row, f"{distance:.2f}", ha="center", va="center", fontsize=8, **style)
    ax.set_xticks(range(size - 1), walk.nodes[:-1])
    ax.set_yticks(range(1, size), walk.nodes[1:])
    ax.set(xlabel="node u", ylabel="node v", xlim=(-0.5, size - 1.5), ylim=(size - 0.5, 0.5))
