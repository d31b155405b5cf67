"""The paper's three walks, fixed, smoothed and damped, on the same nodes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, Map, coordinates
from ...core.wording import counted
from ...report import Report, plot_map
from ..sections.annotations import is_measurement, node_classes
from ..sections.maps import chosen_nodes, draw

# A distance below this is rounding error, so the two nodes have merged.
MERGED = 1e-12


@dataclass(frozen=True, eq=False)
class Models:
    """Each model's map of the same nodes, and its row of measures in `summary`."""

    node_count: int
    classes: pd.Series | None
    maps: dict[str, Map]
    summary: pd.DataFrame


def three_models(
    graph: Graph, nodes: pd.Index | None, k: float
) -> Iterator[tuple[str, Coordinates]]:
    """Each model's name and coordinates, computed one at a time."""
    steps = max(round(k), 1)
    yield "fixed", coordinates(graph, nodes, k=steps, model="fixed")
    yield "smoothed", coordinates(graph.smoothed(), nodes, k=steps, model="fixed")
    yield "damped", coordinates(graph, nodes, k=k)


def merged_pairs(distances: np.ndarray) -> int:
    return int(np.triu(distances < MERGED, 1).sum())


def compare_models(graph: Graph, k: float) -> Models:
    """Map the same nodes under each model, and measure how well it keeps them apart."""
    nodes = chosen_nodes(graph)
    classes = node_classes(graph)
    maps = {}
    rows = {}
    for name, found in three_models(graph, nodes, k):
        distances = found.distances().to_numpy()
        maps[name] = draw(found, graph)
        rows[name] = {
            "null_nodes": int((found.masses == 0).sum()),
            "merged_pairs": merged_pairs(distances),
            "variance_shown": maps[name].explained.sum(),
        }
        if classes is not None and not is_measurement(classes):
            own, _ = pd.factorize(classes.reindex(nodes))  # A node without a class gets -1.
            closest = (distances + np.diag(np.full(len(nodes), np.inf))).argmin(axis=1)
            rows[name]["nearest_has_same_class"] = ((own[closest] == own) & (own >= 0)).mean()
        del found  # Coordinates are large, so only one model's are held at a time.
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")
    return Models(len(nodes), classes, maps, summary)


def models_section(report: Report, models: Models) -> None:
    """Draw the three maps side by side."""
    merged = ", ".join(f"{count} {name}" for name, count in models.summary["merged_pairs"].items())
    finding = f"Among {counted(models.node_count, 'node')}, pairs that merge: {merged}."
    report.section("Fixed, smoothed and damped", finding)
    caption = "The same nodes under the three models."
    with report.figure("models", caption, panels=(1, 3), size=(9.2, 3.4)) as panels:
        for ax, (name, drawn) in zip(panels, models.maps.items(), strict=True):
            plot_map(drawn, groups=models.classes, labelled=0, legend=False, ax=ax)
            ax.set(title=name, xlabel="component 1", ylabel="component 2")
    report.table("models", models.summary, "Distances are in the 1-norm.")
