"""The talk's reading of a network from its spectrum, for any network."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    InputError,
    NullTest,
    Spectrum,
    cheirank,
    correlator,
    null_model,
    pagerank,
    spectrum,
    structure,
)
from ...report import (
    Report,
    plot_eigenvectors,
    plot_null,
    plot_participation,
    plot_spectrum,
)

# Up to this size, a dense solver finds the whole spectrum quickly.
MOST_NODES_FOR_ALL_VALUES = 1200
# An eigenvector's entry below this is rounding error.
NEGLIGIBLE_ENTRY = 1e-6
# About half a minute of products, counted in links. A node costs as much as 30 links.
_PRODUCT_WORK = 1.5e11
_PRODUCT_NODE_COST = 30
_LEAST_PRODUCTS = 1500
_MOST_PRODUCTS = 50_000
# The work allowed for all samples together is counted in links. A node costs as much as 20 links.
_REWIRING_WORK = 10**6
_REWIRING_NODE_COST = 20
_LEAST_SAMPLES = 5
_MOST_SAMPLES = 100
_AXIS_LABELS = {"κ": r"correlator $\kappa$", "the gap": r"gap $1 - |\lambda_2|$"}


def _budget(graph: Graph) -> int:
    """The products that take about half a minute."""
    affordable = _PRODUCT_WORK / (graph.link_count + _PRODUCT_NODE_COST * graph.node_count)
    return int(max(_LEAST_PRODUCTS, min(_MOST_PRODUCTS, affordable)))


def affordable_spectrum(graph: Graph, count: int, *, core_only: bool = False) -> Spectrum:
    """All eigenpairs of a small graph; of a large one, those of the first `count` that converge."""
    wanted = None if graph.node_count <= MOST_NODES_FOR_ALL_VALUES else count
    products = min(4 * _budget(graph), _MOST_PRODUCTS)
    return spectrum(graph, wanted, max_products=products, partial=True, core_only=core_only)


def affordable_gap(graph: Graph) -> float:
    """The gap at α = 1, or NaN if the second eigenvalue does not converge in time."""
    return spectrum(
        graph, 2, vectors=False, tol=1e-6, max_products=_budget(graph), partial=True
    ).gap


def second_value(found: Spectrum) -> str:
    return f"{abs(found.values[1]):.6f}" if len(found.values) > 1 else "unknown"


def carriers(found: Spectrum, count: int = 12, each: int = 6) -> pd.DataFrame:
    """The leading eigenvalues, each with the nodes on which its eigenvector is largest."""
    table = found.table().head(count).drop(columns=["residual", "top_node"])
    sizes = [found.carriers(index, each) for index in range(len(table))]
    return table.assign(
        nodes=[", ".join(map(str, size.index[size > NEGLIGIBLE_ENTRY])) for size in sizes]
    )


def telling_spectrum(graph: Graph, count: int) -> tuple[Spectrum, bool]:
    """`affordable_spectrum`, and whether it is the core's, as when closed classes would fill it."""
    parts = structure(graph, gap=False)
    # A closed class of period p puts p eigenvalues on the unit circle.
    is_crowded = parts.periods.sum() > max(count / 4, 1)
    if graph.node_count > MOST_NODES_FOR_ALL_VALUES and is_crowded and len(parts.core):
        core = affordable_spectrum(graph, count, core_only=True)
        if len(core.values):
            return core, True
    return affordable_spectrum(graph, count), False


def spectrum_section(
    report: Report, graph: Graph, ranks: pd.DataFrame, count: int = 40
) -> Spectrum:
    """Show the spectra of S and S*, and return that of S or of its core."""
    both = {"S": telling_spectrum(graph, count), "S*": telling_spectrum(graph.reversed(), count)}
    spectra = {name: found for name, (found, _) in both.items()}
    # Several values on the unit circle are what called for the core.
    second = {
        name: "1" if is_core else second_value(found) for name, (found, is_core) in both.items()
    }
    finding = f"|λ₂| is {second['S']} for S and {second['S*']} for S*."
    if len(spectra["S"].values) > 1:
        nodes = carriers(spectra["S"], 2, 4)["nodes"].iloc[1]
        finding += (
            f" The second eigenvector of {'the core' if both['S'][1] else 'S'} is largest on"
            f" {nodes}."
        )
    report.section("The spectrum", finding)
    for name in (name for name, (_, is_core) in both.items() if is_core):
        report.note(
            f"Closed classes crowd the unit circle of {name}, so its core's own spectrum is shown."
        )
    for name, found in spectra.items():
        if len(found.values) < graph.node_count:
            cut = "" if found.complete else " The spectrum is partial: the next did not converge."
            report.note(f"The first {len(found.values)} eigenvalues of {name} are shown.{cut}")
    caption = "The eigenvalues at α = 1, and how many nodes each eigenvector is spread over."
    with report.figure("spectrum", caption, panels=(1, 2), size=(9, 4.3)) as (disc, spread):
        plot_spectrum(spectra, ax=disc)
        plot_participation(spectra, ax=spread)
    caption = "The eigenvectors of S in PageRank order, and of S* in CheiRank order."
    with report.figure("eigenvectors", caption, panels=(1, 2), size=(9, 3.8)) as (left, right):
        plot_eigenvectors(spectra["S"], ranks["pagerank"], ax=left)
        plot_eigenvectors(spectra["S*"], ranks["cheirank"], ax=right).set_xlabel("rank $K^*$")
    for name, file in (("S", ""), ("S*", "-reversed")):
        report.table(
            f"carriers{file}",
            carriers(spectra[name]),
            f"Where the leading eigenvectors of {name} sit.",
            rows=8,
        )
    values = pd.concat({name: found.table() for name, found in spectra.items()}, names=["matrix"])
    report.table("eigenvalues", values.reset_index(), "Every eigenvalue that was computed.", rows=3)
    return spectra["S"]


def null_samples(graph: Graph) -> int:
    """How many rewired networks a study can afford at this size."""
    affordable = _REWIRING_WORK // (graph.link_count + _REWIRING_NODE_COST * graph.node_count)
    return min(max(affordable, _LEAST_SAMPLES), _MOST_SAMPLES)


def _kappa(graph: Graph, alpha: float) -> float:
    try:
        return correlator(pagerank(graph, alpha=alpha), cheirank(graph, alpha=alpha))
    except InputError:  # At α = 1, rewiring can make several closed classes.
        return np.nan


def _null_tests(graph: Graph, alpha: float, samples: int, seed: int) -> dict[str, NullTest]:
    """Test κ and the gap on the same samples. One that fails on any sample is left out."""
    statistics = {"κ": partial(_kappa, alpha=alpha), "the gap": affordable_gap}
    values: dict[str, list[float]] = {name: [] for name in statistics}
    children = np.random.SeedSequence(seed).spawn(samples)
    for network in chain([graph], (null_model(graph, seed=child) for child in children)):
        for name, found in list(values.items()):
            found.append(statistics[name](network))
            if np.isnan(found[-1]):
                del values[name]
        if not values:
            break
    return {name: NullTest(found[0], np.array(found[1:])) for name, found in values.items()}


def null_section(report: Report, graph: Graph, *, alpha: float, samples: int, seed: int) -> None:
    """Show κ and the gap beside their values in rewired networks."""
    tests = _null_tests(graph, alpha, samples, seed)
    if not tests:
        report.note("Neither κ nor the gap could be found for rewired networks.")
        return
    outcomes = "; ".join(
        f"{name} is {test.mean:.3g} ± {test.std:.2g}, against {test.observed:.3g}"
        f" here (p = {test.p:.2g})"
        for name, test in tests.items()
    )
    report.section(
        "Against rewired networks", f"In {samples} networks with the same degrees, {outcomes}."
    )
    note = (
        "Rewiring swaps the targets of links, and keeps each weight with its source. It also breaks"
        f" up links that run both ways. With {samples} samples, p cannot be below"
        f" {2 / (samples + 1):.2g}."
    )
    if "the gap" not in tests:
        note += " The gap is left out: a second eigenvalue was not found."
    if "κ" not in tests:
        note += " κ is left out: a rewired network has no unique PageRank."
    report.note(note)
    caption = "The observed values and the rewired ones."
    with report.figure("null", caption, panels=(1, 2), size=(8, 3.2)) as panels:
        panels[1].set_visible(len(tests) > 1)
        for ax, (name, test) in zip(panels, tests.items(), strict=False):
            plot_null(test, label=_AXIS_LABELS[name], ax=ax)
    rows = [
        (name, test.observed, test.mean, test.std, test.z, test.p) for name, test in tests.items()
    ]
    table = pd.DataFrame(rows, columns=["statistic", "observed", "mean", "std", "z", "p"])
    report.table("null", table, "The tests; p is two-sided.")
