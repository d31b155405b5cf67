"""The paper's three walks, fixed, smoothed and damped, on the same nodes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core import Coordinates, Graph, Map, coordinates
from ...core.wording import counted
from ...report import Report, plot_map
from ..sections.annotations import node_classes
from ..sections.map_controls import CLASS_LEVEL, class_numbers, nearest_is_alike
from ..sections.maps import chosen_nodes, draw
from ..sections.wording import series

# A distance below this is rounding error, so the two nodes have merged.
MERGED = 1e-12
_MERGED_PAIRS = "merged_pairs"
_ALIKE = "nearest_has_same_class"


@dataclass(frozen=True, eq=False)
class Models:
    """Each model's map of the same nodes, and its row of measures in `summary`.

    If there are classes, `alike` tells for each model which nodes' nearest is of their class.
    """

    node_count: int
    classes: pd.Series | None
    maps: dict[str, Map]
    summary: pd.DataFrame
    alike: dict[str, np.ndarray]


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
    numbers = class_numbers(classes, nodes)
    maps = {}
    rows = {}
    alike = {}
    for name, found in three_models(graph, nodes, k):
        distances = found.distances().to_numpy()
        maps[name] = draw(found, graph, square_root=True)
        rows[name] = {
            "null_nodes": int((found.masses == 0).sum()),
            _MERGED_PAIRS: merged_pairs(distances),
            "variance_shown": maps[name].explained.sum(),
        }
        if numbers is not None:
            alike[name] = nearest_is_alike(distances, numbers)
            rows[name][_ALIKE] = alike[name].mean()
        del found  # Coordinates are large, so only one model's are held at a time.
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")
    return Models(len(nodes), classes, maps, summary, alike)


def sign_test(first: np.ndarray, second: np.ndarray) -> float:
    """The two-sided p-value that two models are right equally often, on the same nodes."""
    from scipy.special import bdtr

    wins = int((first & ~second).sum())
    losses = int((second & ~first).sum())
    return min(2 * float(bdtr(min(wins, losses), wins + losses, 0.5)), 1)


def _on_classes(alike: dict[str, np.ndarray]) -> tuple[str, str, bool]:
    """Where damping stands on classes: the finding, its control, and whether it stands out."""
    shares = {name: float(hits.mean()) for name, hits in alike.items()}
    listed = ", ".join(f"{share:.1%} {name}" for name, share in shares.items())
    rivals = [name for name in shares if name != "damped"]
    best = max(rivals, key=lambda name: shares[name])
    place = "neither first nor last"
    if shares["damped"] > shares[best]:
        place = "first"
    elif all(shares["damped"] < shares[name] for name in rivals):
        place = "last"
    # The better of two rivals is chosen after the fact, so the p-value is doubled.
    p = min(len(rivals) * sign_test(alike["damped"], alike[best]), 1)
    differs = p <= CLASS_LEVEL
    verdict = (
        "The difference is beyond chance." if differs else "That is no evidence of a difference."
    )
    return (
        f" By how often the nearest node is of the same class, damping comes {place}: {listed}."
        f" {verdict}",
        f"A sign test, node by node, of the damped walk against the {best} one gives p = {p:.2g},"
        f" allowing for two rivals. The rule is p ≤ {CLASS_LEVEL}.",
        differs,
    )


def merges_in_words(merged: dict[Any, int]) -> str:
    """A clause on how many pairs of nodes each model puts at one place."""
    return series(f"the {name} walk merges {counted(n, 'pair')}" for name, n in merged.items())


def models_section(report: Report, models: Models) -> None:
    """Draw the three maps side by side, and say where damping wins and where it loses."""
    merged = merges_in_words(models.summary[_MERGED_PAIRS].to_dict())
    on_classes, control, differs = _on_classes(models.alike) if models.alike else ("", "", False)
    report.section(
        "Is damping better than a fixed walk here?",
        f"Among {counted(models.node_count, 'node')}, {merged}.{on_classes}",
        control=control,
        discovery=differs,
    )
    caption = "The same nodes under the three models, by the square roots of their coordinates."
    with report.figure("models", caption, panels=(1, 3), size=(10, 3.3)) as panels:
        for ax, (name, drawn) in zip(panels, models.maps.items(), strict=True):
            plot_map(drawn, groups=models.classes, labelled=0, legend=ax is panels[-1], ax=ax)
            ax.set_title(name)
    report.table(
        "models",
        models.summary,
        "Distances are in the 1-norm. A null node has lost all its walks at leaves. Two axes tend"
        " to show less of the damped variance, since each node keeps a share 1 − d on an axis of"
        " its own.",
    )
