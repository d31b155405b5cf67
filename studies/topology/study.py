"""Gaume and Mathieu's damped coordinates: the paper's examples, then a real graph."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ... import data
from ...core import Coordinates, Graph, Map, coordinates, link_lengths, planted_communities
from ...core.topology.coordinates import Length, walk_length
from ...core.wording import counted
from ...data.loading import Input, one_network
from ...report import Report, plot_map, plot_small_graph, plot_small_map
from ..sections.maps import (
    chosen_nodes,
    draw,
    map_section,
    node_classes,
    shortcuts_section,
    small_world_section,
)
from . import claims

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


def run(
    inputs: Input | Graph | Sequence[Input] = (),
    *,
    k: Length = 4.0,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Redraw the paper's figures, test its statements, and map the input, by default the worm."""
    worm = data.load("varshney-2011", neurons=data.worm_neurons())
    name, graph = one_network(inputs, **reading) if inputs else ("varshney-2011", worm)
    k = walk_length(graph, k, None)[0]
    report = Report(f"Damped coordinates: {name}", parameters={"k": k}, seeds={"all": seed})
    report.cite(data.published.TOPOLOGY)
    report.uses(name, graph)

    _fixed_walks(report)
    _three_models_on_figure_3(report)
    stated = [
        *claims.theorems(),
        *claims.iterations(data.example("figure-3"), "Figure 3"),
        *claims.iterations(worm, "the worm"),
    ]
    report.add_claims(stated)
    misses = [
        f"{claim.claim}: {claim.computed}, where the paper has {claim.published}."
        for claim in stated
        if claim.verdict == "differs"
    ]
    report.section(
        "Theorems and cost",
        " ".join(
            [
                f"{len(stated) - len(misses)} of {len(stated)} closed forms and counts of"
                " iterations hold.",
                *misses,
            ]
        ),
    )

    small_world_section(report, graph, seed)
    map_section(report, graph, k)
    shortcuts_section(report, graph, k, seed)
    _three_models(report, graph, k)
    _planted(report, seed)
    return report


def _fixed_walks(report: Report) -> None:
    graph = data.example("figure-1")
    walk = coordinates(graph, k=5, model="fixed")
    lengths = walk.lengths().query("source < target")
    source, target, longest = next(lengths.itertuples(index=False))
    report.add_claims(claims.figure_1())
    report.section(
        "A shortcut is a long edge",
        f"With walks of 5 steps, the longest edge is ({source}, {target}), at {longest:.4f}.",
    )
    report.note(
        "The two example graphs were reconstructed from what the text says of them. That they fit"
        " those statements shows that the text is consistent; it is no independent test."
    )
    labels = {(u, v): f"{length:.4f}" for u, v, length in lengths.itertuples(index=False)}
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


def _models(graph: Graph, nodes: pd.Index | None, k: float) -> Iterator[tuple[str, Coordinates]]:
    steps = max(round(k), 1)
    yield "fixed", coordinates(graph, nodes, k=steps, model="fixed")
    yield "smoothed", coordinates(graph.smoothed(), nodes, k=steps, model="fixed")
    yield "damped", coordinates(graph, nodes, k=k)


def _merged_pairs(distances: np.ndarray) -> int:
    return int(np.triu(distances < 1e-12, 1).sum())


def _three_models_on_figure_3(report: Report) -> None:
    graph = data.example("figure-3")
    models = dict(_models(graph, None, 4))
    merged = ", ".join(
        f"{_merged_pairs(c.distances().to_numpy())} {name}" for name, c in models.items()
    )
    report.add_claims(claims.section_3())
    report.section(
        "Damping keeps nodes apart",
        f"Pairs of nodes that merge on the paper's directed graph, at k = 4: {merged}.",
    )
    with report.figure(
        "figure-3", "Figure 3: the graph. A thick rim is a loop.", size=(5.6, 2.8)
    ) as ax:
        plot_small_graph(graph, _FIGURE_3, ax=ax)
    for number, (name, found) in enumerate(models.items(), 4):
        drawn, caption = found.pca(3), f"Figure {number}: the {name} walk, and its third component."
        with report.figure(f"figure-{number}", caption, panels=(1, 2), size=(9, 3.8)) as panels:
            for ax, pair in zip(panels, ("xy", "xz"), strict=True):
                plot_small_map(Map(drawn.points[list(pair)], drawn.explained), found.graph, ax=ax)


def _three_models(report: Report, graph: Graph, k: float) -> None:
    nodes, classes, maps, rows = chosen_nodes(graph), node_classes(graph), {}, {}
    for name, found in _models(graph, nodes, k):
        distances, maps[name] = found.distances().to_numpy(), draw(found, graph)
        rows[name] = {
            "null_nodes": int((found.masses == 0).sum()),
            "merged_pairs": _merged_pairs(distances),
            "variance_shown": maps[name].explained.sum(),
        }
        if classes is not None:
            own = classes.reindex(nodes).to_numpy()
            closest = (distances + np.diag(np.full(len(nodes), np.inf))).argmin(axis=1)
            rows[name]["nearest_has_same_class"] = (own[closest] == own).mean()
        del found  # one model's coordinates at a time
    report.section(
        "Fixed, smoothed and damped",
        f"Among {counted(len(nodes), 'node')}, pairs that merge: "
        + ", ".join(f"{row['merged_pairs']} {name}" for name, row in rows.items())
        + ".",
    )
    with report.figure(
        "models", "The same nodes under the three models.", panels=(1, 3), size=(9.2, 3.4)
    ) as panels:
        for ax, (name, found) in zip(panels, maps.items(), strict=True):
            plot_map(found, groups=classes, labelled=0, legend=False, ax=ax).set(
                title=name, xlabel="component 1", ylabel="component 2"
            )
    report.table(
        "models",
        pd.DataFrame.from_dict(rows, orient="index").rename_axis("model"),
        "Distances are in the 1-norm.",
    )


def _planted(report: Report, seed: int) -> None:
    """How often a link between communities is longer than one inside: the ROC's area."""
    rows = []
    for mixing in (0.05, 0.1, 0.2, 0.3, 0.4, 0.5):
        graph = planted_communities(8, 40, mixing=mixing, seed=seed)
        community, walk = graph.attributes["community"].to_numpy(), coordinates(graph)
        links = link_lengths(graph).table
        u, v = links["source"].to_numpy(), links["target"].to_numpy()
        between = community[u] != community[v]
        neighbours = graph.smoothed().links.toarray()
        scores = {
            "damped, Euclidean": links["length"].to_numpy(),
            "damped, 1-norm": walk.distances(1).to_numpy()[u, v],
            "few common neighbours": -(neighbours @ neighbours)[u, v],
        }
        rows.append(
            {"mixing": mixing} | {name: _separation(s, between) for name, s in scores.items()}
        )
    table = pd.DataFrame(rows).set_index("mixing")
    first = table.loc[0.1]
    report.section(
        "Long links join communities",
        "With 8 planted communities of 40 nodes and 10% of links between them, such a"
        " link is longer"
        f" than an inner one in {first.iloc[0]:.1%} of cases by Euclidean length and"
        f" {first.iloc[1]:.1%} in the"
        f" 1-norm. Counting common neighbours gets {first.iloc[2]:.1%}.",
    )
    with report.figure(
        "planted", "1 is a perfect separation, and 0.5 is chance.", size=(6, 3.8)
    ) as ax:
        for (name, column), marker in zip(table.items(), "os^", strict=True):
            ax.plot(column, marker=marker, label=name)
        ax.set(
            xlabel="share of links between communities",
            ylabel="area under the ROC curve",
            ylim=(0.5, 1.02),
        )
        ax.legend()
    report.table("planted", table, "The area under the ROC curve, at k = 4.")


def _separation(scores: np.ndarray, positive: np.ndarray) -> float:
    return float((1 + np.sign(scores[positive, None] - scores[~positive]).mean()) / 2)
