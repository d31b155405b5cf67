"""How a network's coordinates change as k goes from below the mean distance to far above it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph, coordinates
from ...core.topology.small_worlds import mean_distance
from ...core.wording import counted
from ...report import Report
from ...report.plots.style import COLOURS
from ..sections.annotations import node_classes
from ..sections.map_controls import MOST_CORE_NODES, class_numbers, nearest_is_alike, strong_core

# These multiples of the mean distance are tried as k.
FACTORS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
_DISTANCE = "median distance"
_ALIKE = "nearest is of the same class"


@dataclass(frozen=True, eq=False)
class Sweep:
    """The measures at each k, in a network or in a large one's core."""

    node_count: int
    is_core: bool
    mean_distance: float
    classed_count: int
    table: pd.DataFrame


def sweep_k(graph: Graph) -> Sweep | None:
    """Measure the damped coordinates at each k, unless no path joins two nodes."""
    classes = node_classes(graph)
    is_core = graph.node_count > MOST_CORE_NODES
    if is_core:
        graph, _ = strong_core(graph)
    distance, _ = mean_distance(graph)
    if np.isnan(distance):
        return None
    numbers = class_numbers(classes, graph.labels)
    pairs = np.triu_indices(graph.node_count, 1)
    rows = {}
    for factor in FACTORS:
        distances = coordinates(graph, k=factor * distance).distances(1).to_numpy()
        rows[factor] = {"k": factor * distance, _DISTANCE: np.median(distances[pairs])}
        if numbers is not None:
            rows[factor][_ALIKE] = nearest_is_alike(distances, numbers).mean()
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("k / mean distance")
    classed_count = 0 if numbers is None else int(np.count_nonzero(numbers >= 0))
    return Sweep(graph.node_count, is_core, distance, classed_count, table)


def draw_against_k(
    ax: Any, values: pd.DataFrame, measure: str, errors: pd.DataFrame | None = None
) -> None:
    """Draw each column against k, as a multiple of the mean distance."""
    marks = ({"marker": "o", "color": COLOURS[0]}, {"marker": "v", "color": COLOURS[3]})
    for (name, column), mark in zip(values.items(), marks, strict=False):
        bars = None if errors is None else errors[name]
        ax.errorbar(column.index, column, bars, markersize=4, label=name, **mark)
    ax.axvline(1, color="0.6", linestyle="--", linewidth=0.8)
    ax.set(xscale="log", xlabel="k / mean distance", ylabel=measure)
    ax.set_xticks(FACTORS, [f"{each:g}" if each >= 1 else f"1/{1 / each:g}" for each in FACTORS])
    ax.minorticks_off()


def sweep_section(report: Report, sweep: Sweep | None) -> None:
    """Describe what a shorter or a longer walk changes."""
    if sweep is None:
        return
    table = sweep.table
    distances = table[_DISTANCE].to_numpy()
    whose = "the strong core's" if sweep.is_core else "the"
    finding = (
        f"As k goes from {FACTORS[0]:g} to {FACTORS[-1]} times {whose} mean distance of"
        f" {sweep.mean_distance:.2f}, the median distance of two nodes goes from"
        f" {distances[0]:.2f} to {distances[-1]:.2f}."
    )
    control = "A walk of no length puts all nodes 2 apart, and one that forgets its start, 0."
    errors = None
    if sweep.classed_count:
        shares = table[_ALIKE]
        errors = pd.DataFrame({_ALIKE: np.sqrt(shares * (1 - shares) / sweep.classed_count)})
        finding += (
            f" The nearest node is of the same class for {shares.loc[1]:.1%} of nodes at the mean"
            f" distance, and for {shares.min():.1%} to {shares.max():.1%} over all k."
        )
        control += f" The shares have a standard error of up to {errors[_ALIKE].max():.1%}."
    report.section("How much does k matter?", finding, control=control)
    if sweep.is_core:
        size = counted(sweep.node_count, "node")
        report.note(f"The network is large, so only its strong core of {size} is swept.")
    caption = "Damped coordinates in the 1-norm. The dashed line is the paper's advice for k."
    with report.panels("sweep", caption, 1 if errors is None else 2, size=(4.2, 3.2)) as panels:
        draw_against_k(panels[0], table.filter([_DISTANCE]), "median dist(u, v)")
        panels[0].set_ylim(0, 2.1)
        if errors is not None:
            draw_against_k(panels[1], table.filter([_ALIKE]), _ALIKE, errors)
    report.table("sweep", table, "The measures at each k.")
