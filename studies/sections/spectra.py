"""The talk's reading of a network from its spectrum, for any network."""

import pandas as pd

from ...core import (
    Graph,
    NullTest,
    Spectrum,
)
from ...core.wording import counted
from ...report import (
    Report,
    plot_eigenvectors,
    plot_null,
    plot_participation,
    plot_spectrum,
)
from .chance import RULE, rewired_in_words, stands_out
from .eigenvalues import ControlledSpectrum, find_spectra, null_samples, null_tests

# An eigenvector's entry below this is rounding error.
NEGLIGIBLE_ENTRY = 1e-6
_AXIS_LABELS = {"κ": r"correlator $\kappa$", "the gap": r"gap $1 - |\lambda_2|$"}

SPECTRUM_TERMS = {
    "Eigenvalue λ": "A pattern ψ over the nodes, the eigenvector, is multiplied by λ at each step"
    " of the surfer. The first has λ = 1. Another with |λ| near 1 fades slowly. If it is positive,"
    " it marks nodes that hold the surfer for long; if negative or complex, a flow that swings or"
    " circles. S* is S with every link reversed.",
    "The null's limit": "The largest |λ₂| that rewired networks, the null model, explain.",
    "Gap": "1 − |λ₂|, where λ₂ is second in modulus. The wider the gap, the sooner the surfer"
    " forgets its start.",
    "Participation ratio ξ": "About how many nodes a vector is spread over.",
    "Rewired network": "The same nodes with the same numbers of links in and out, but with the"
    " links' targets swapped at random. A weight stays with its source, and a loop stays put.",
}


def second_value(found: Spectrum) -> str:
    return f"{abs(found.values[1]):.6f}" if len(found.values) > 1 else "unknown"


def carriers(found: Spectrum, count: int = 12, each: int = 6) -> pd.DataFrame:
    """The leading eigenvalues, each with the nodes on which its eigenvector is largest."""
    table = found.table().head(count).drop(columns=["residual", "top_node"])
    sizes = [found.carriers(index, each) for index in range(len(table))]
    return table.assign(
        nodes=[", ".join(map(str, size.index[size > NEGLIGIBLE_ENTRY])) for size in sizes]
    )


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
            f"Where the leading eigenvectors of {name} sit. Only one whose eigenvalue is beyond the"
            " null's limit is a finding. The first, with λ = 1, is not tested.",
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
    has_group = forward.marks_a_group or backward.marks_a_group
    verdict = "Yes" if has_group else "It shows only a flow that swings or circles"
    answer = (
        f"{verdict}. Of those computed, {counted(len(forward.beyond), 'eigenvalue')} of S and"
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


def _null_answer(name: str, test: NullTest) -> str:
    if not stands_out(test):
        return f"There is no evidence that {name}, {test.observed:.3g}, differs from chance."
    side = "higher" if test.observed > test.mean else "lower"
    return f"At {test.observed:.3g}, {name} is {side} than the degrees explain."


def null_section(report: Report, graph: Graph, *, alpha: float, samples: int, seed: int) -> None:
    """Show κ and the gap beside their values in rewired networks."""
    tests = null_tests(graph, alpha, samples, seed)
    if not tests:
        report.note("Neither κ nor the gap could be found for rewired networks.")
        return
    outcomes = " ".join(
        f"In {len(test.samples)} rewired networks, {name} is {rewired_in_words(test)}."
        for name, test in tests.items()
    )
    answer = " ".join(_null_answer(name, test) for name, test in tests.items())
    is_discovery = any(map(stands_out, tests.values()))
    report.section(
        "Do the degrees alone explain κ and the gap?",
        f"No. {answer}" if is_discovery else answer,
        control=f"{outcomes} {RULE}",
        discovery=is_discovery,
    )
    report.terms({term: SPECTRUM_TERMS[term] for term in ("Gap", "Rewired network")})
    note = (
        "Rewiring also breaks up links that run both ways, and changes the total weight that"
        " reaches a node. Either can be the cause of a difference."
        " Here p only counts ranks, so with n samples it cannot be below 2 / (n + 1). The verdict"
        " also weighs how far the value lies from them."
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
