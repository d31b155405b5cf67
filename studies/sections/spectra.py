"""The talk's reading of a network from its spectrum, for any network."""

from dataclasses import dataclass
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
from ...core.wording import counted
from ...report import (
    Report,
    plot_eigenvectors,
    plot_null,
    plot_participation,
    plot_spectrum,
)
from .null_limits import RULE, chance_limits, stands_out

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
_MOST_SPECTRUM_SAMPLES = 12  # The null's |λ₂| varies little, so a dozen samples bound it.
_NULL_TOLERANCE = 1e-5
_AXIS_LABELS = {"κ": r"correlator $\kappa$", "the gap": r"gap $1 - |\lambda_2|$"}

SPECTRUM_TERMS = {
    "Eigenvalue λ": "A pattern ψ over the nodes, the eigenvector, is multiplied by λ at each step"
    " of the surfer. The first has λ = 1. Another with |λ| near 1 fades slowly: it marks nodes"
    " that hold the surfer for long. S* is S with every link reversed.",
    "Gap": "1 − |λ₂|, where λ₂ is second in modulus. The wider the gap, the sooner the surfer"
    " forgets its start.",
    "Participation ratio ξ": "About how many nodes a vector is spread over.",
    "Rewired network": "The same nodes with the same numbers of links in and out, but with the"
    " links' targets swapped at random. A weight stays with its source, and a loop stays put.",
}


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


@dataclass(frozen=True, eq=False)
class ControlledSpectrum:
    """A `telling_spectrum`, beside the |λ₂| of rewired networks."""

    found: Spectrum
    is_core: bool
    null_moduli: np.ndarray

    @property
    def limit(self) -> float:
        """The largest |λ₂| that rewired networks explain. With too few of them, it is 1."""
        return min(chance_limits(self.null_moduli)[1], 1.0)

    @property
    def circle(self) -> float | None:
        """The `limit` to draw, or None if nothing was tested."""
        return self.limit if len(self.null_moduli) > 1 else None

    @property
    def beyond(self) -> np.ndarray:
        """The places of the eigenvalues, after the first, that lie beyond the `limit`."""
        moduli = np.minimum(abs(self.found.values), 1)
        return 1 + np.flatnonzero(moduli[1:] > self.limit)


def null_moduli(graph: Graph, samples: int, seed: int, *, core_only: bool = False) -> np.ndarray:
    """|λ₂| of each rewired network, until one does not converge in time."""
    moduli = []
    for child in np.random.SeedSequence(seed).spawn(min(samples, _MOST_SPECTRUM_SAMPLES)):
        gap = spectrum(
            null_model(graph, seed=child),
            2,
            vectors=False,
            tol=_NULL_TOLERANCE,
            max_products=_budget(graph),
            partial=True,
            core_only=core_only,
        ).gap
        if np.isnan(gap):
            break
        moduli.append(1 - gap)
    return np.array(moduli)


def controlled_spectrum(graph: Graph, count: int, samples: int, seed: int) -> ControlledSpectrum:
    found, is_core = telling_spectrum(graph, count)
    return ControlledSpectrum(found, is_core, null_moduli(graph, samples, seed, core_only=is_core))


def find_spectra(
    graph: Graph, count: int, samples: int, seed: int
) -> dict[str, ControlledSpectrum]:
    """The spectra of S and S*. Each has its own null, in which weights stay with their sources."""
    return {
        "S": controlled_spectrum(graph, count, samples, seed),
        "S*": controlled_spectrum(graph.reversed(), count, samples, seed),
    }


def spectrum_section(
    report: Report,
    graph: Graph,
    ranks: pd.DataFrame,
    count: int = 40,
    *,
    samples: int | None = None,
    seed: int = 0,
) -> Spectrum:
    """Find and show the spectra of S and S*, and return that of S or of its core."""
    spectra = find_spectra(graph, count, samples or null_samples(graph), seed)
    show_spectra(report, spectra, ranks)
    return spectra["S"].found


def show_spectra(
    report: Report, spectra: dict[str, ControlledSpectrum], ranks: pd.DataFrame
) -> None:
    """Say which eigenvalues lie beyond those of rewired networks, and draw all that are known."""
    report.section(
        "Does the spectrum show groups that hold the surfer?",
        _spectra_answer(spectra),
        control=" ".join([*(_null_sentence(*named) for named in spectra.items()), RULE]),
        discovery=any(len(each.beyond) for each in spectra.values()),
    )
    report.terms(SPECTRUM_TERMS)
    for name, each in spectra.items():
        if each.is_core:
            report.note(
                f"Closed classes crowd the unit circle of {name}, so its core's own spectrum is"
                " shown, and compared with the cores of the rewired networks."
            )
        if len(each.found.values) < len(ranks):
            cut = " The spectrum is partial: the next did not converge."
            report.note(
                f"The first {len(each.found.values)} eigenvalues of {name} are shown."
                + ("" if each.found.complete else cut)
            )
    _draw_spectra(report, spectra, ranks)
    for name, file in (("S", ""), ("S*", "-reversed")):
        table = carriers(spectra[name].found)
        report.table(
            f"carriers{file}",
            table.assign(beyond_null=table.index.isin(spectra[name].beyond + 1)),
            f"Where the leading eigenvectors of {name} sit. Only those beyond the null count.",
            rows=8,
        )
    values = pd.concat(
        {name: each.found.table() for name, each in spectra.items()}, names=["matrix"]
    )
    report.table("eigenvalues", values.reset_index(), "Every eigenvalue that was computed.", rows=3)


def _spectra_answer(spectra: dict[str, ControlledSpectrum]) -> str:
    # Several values on the unit circle are what called for the core.
    second = {
        name: "1" if each.is_core else second_value(each.found) for name, each in spectra.items()
    }
    moduli = f"|λ₂| is {second['S']} for S and {second['S*']} for S*."
    forward, backward = spectra["S"], spectra["S*"]
    if not len(forward.beyond) and not len(backward.beyond):
        return f"There is no evidence of it: no eigenvalue is beyond the null's limit. {moduli}"
    answer = (
        f"Yes. Of those computed, {counted(len(forward.beyond), 'eigenvalue')} of S and"
        f" {len(backward.beyond)} of S* lie beyond the null's limit, besides the first. {moduli}"
    )
    if len(forward.beyond):
        nodes = carriers(forward.found, 2, 4)["nodes"].iloc[1]
        matrix = "the core" if forward.is_core else "S"
        answer += f" The second eigenvector of {matrix} is largest on {nodes}."
    return answer


def _null_sentence(name: str, controlled: ControlledSpectrum) -> str:
    moduli = controlled.null_moduli
    if len(moduli) < 2:
        return f"For {name}, too few rewired networks gave a |λ₂| to test anything."
    return (
        f"For {name}, {len(moduli)} rewired networks have |λ₂| = {moduli.mean():.3f} ±"
        f" {moduli.std(ddof=1):.3f}, and the null's limit is {controlled.limit:.3f}."
    )


def _draw_spectra(
    report: Report, spectra: dict[str, ControlledSpectrum], ranks: pd.DataFrame
) -> None:
    found = {name: each.found for name, each in spectra.items()}
    caption = (
        "The eigenvalues at α = 1, with the null's limit as a dashed circle, and the number of"
        " nodes that each eigenvector is spread over."
    )
    with report.figure("spectrum", caption, panels=(1, 3), size=(10, 3.9)) as panels:
        for ax, (name, each) in zip(panels, spectra.items(), strict=False):
            plot_spectrum(each.found, null=each.circle, ax=ax).set_title(name)
        plot_participation(found, ax=panels[-1])
    caption = "The eigenvectors of S in PageRank order, and of S* in CheiRank order."
    with report.figure("eigenvectors", caption, panels=(1, 2), size=(9, 3.8)) as (left, right):
        plot_eigenvectors(found["S"], ranks["pagerank"], ax=left)
        plot_eigenvectors(found["S*"], ranks["cheirank"], ax=right).set_xlabel("rank $K^*$")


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


def _null_answer(name: str, test: NullTest) -> str:
    if not stands_out(test):
        return f"There is no evidence that {name}, {test.observed:.3g}, differs from chance."
    side = "higher" if test.observed > test.mean else "lower"
    return f"At {test.observed:.3g}, {name} is {side} than the degrees explain."


def null_section(report: Report, graph: Graph, *, alpha: float, samples: int, seed: int) -> None:
    """Show κ and the gap beside their values in rewired networks."""
    tests = _null_tests(graph, alpha, samples, seed)
    if not tests:
        report.note("Neither κ nor the gap could be found for rewired networks.")
        return
    outcomes = "; ".join(
        f"{name} is {test.mean:.3g} ± {test.std:.2g} (p = {test.p:.2g})"
        for name, test in tests.items()
    )
    report.section(
        "Do the degrees alone explain κ and the gap?",
        " ".join(_null_answer(name, test) for name, test in tests.items()),
        control=f"In {samples} rewired networks, {outcomes}. {RULE}",
        discovery=any(map(stands_out, tests.values())),
    )
    report.terms({term: SPECTRUM_TERMS[term] for term in ("Gap", "Rewired network")})
    note = (
        "Rewiring also breaks up links that run both ways, and changes the total weight that"
        " reaches a node. Either can be the cause of a difference."
        f" With {samples} samples, p cannot be below {2 / (samples + 1):.2g}."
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
