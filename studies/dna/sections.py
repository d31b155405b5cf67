"""The sections that set each species' decay, elements and spectrum against its null models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...core.wording import counted
from ...report import Report, plot_decay, plot_distribution, plot_matrix, plot_spectrum
from ...report.plots.style import literal
from .controls import against_markov
from .species import Species
from .wording import markov_answer, markov_control, span

_MOST_PANELS = 12
_PANEL = (2.5, 2.6)
_VIEW_MARGIN = 1.15
_LEAST_VIEW = 0.01


def _against_markov(found: dict[str, Species], quantity: str) -> pd.DataFrame:
    return against_markov({name: each.controls for name, each in found.items()}, quantity)


def _shown(found: dict[str, Species]) -> dict[str, Species]:
    return dict(list(found.items())[:_MOST_PANELS])


def _across(shown: dict[str, Species]) -> int:
    """The panels in a row, so that five or six fill two rows evenly."""
    return 3 if len(shown) in (5, 6) else 4


def _share_legend(panels: Sequence[Any], labels: Sequence[str] = ()) -> None:
    """Replace the panels' legends by one under the figure, with these labels or their own."""
    handles, own_labels = panels[0].get_legend_handles_labels()
    for ax in panels:
        if ax.get_legend():
            ax.get_legend().remove()
    if handles:
        panels[0].figure.legend(
            handles, labels or own_labels, loc="outside lower center", ncols=2, markerscale=3
        )


def _share_limits(panels: Sequence[Any]) -> None:
    across = np.array([ax.get_xlim() for ax in panels])
    up = np.array([ax.get_ylim() for ax in panels])
    for ax in panels:
        ax.set(xlim=(across.min(), across.max()), ylim=(up.min(), up.max()))


def decay_section(report: Report, found: dict[str, Species]) -> None:
    """Draw PageRank against rank, a panel a species, each beside its Markov sequences."""
    betas = pd.Series([each.beta for each in found.values()])
    if betas.isna().all():
        return
    table = _against_markov(found, "beta")
    finding = f"{markov_answer(table)} Over the first half of the ranks, β is {span(betas)}."
    if table["stands out"].any():
        shares = (table["Markov mean"] / betas.to_numpy())[table["stands out"]]
        finding += f" Yet composition alone gives {span(shares, '.0%')} of that."
    report.section(
        "Does PageRank fall faster with rank than composition explains?",
        finding,
        control=markov_control(table, "β"),
        discovery=bool(table["stands out"].any()),
    )
    report.equation(r"P(K) \sim K^{-\beta}")
    report.terms(
        {"β": "The slope of a straight line through log P against log K. It sums a curve up, and"
         " does not show that the curve is a power law."}
    )  # fmt: skip
    shown = _shown(found)
    caption = "PageRank against rank. The dashed line is the fit that gives β."
    with report.panels("decay", caption, len(shown), across=_across(shown), size=_PANEL) as panels:
        for ax, (name, each) in zip(panels, shown.items(), strict=True):
            curves = {"sequence": each.ranking, "Markov": each.controls.markov_scores}
            plot_decay(curves, fits={"sequence": each.decay} if each.decay else None, ax=ax)
            ax.set_title(literal(name, 16) + (f", β = {each.beta:.2f}" if each.decay else ""))
        _share_limits(panels)
        _share_legend(panels, ["sequence", "Markov sequences"])
    report.table("decay-controls", table, "β of the words' frequencies.", rows=30)


def matrix_section(report: Report, found: dict[str, Species], first: str) -> None:
    """Draw the matrix, and the distribution of each species' elements beside its null's."""
    graph = found[first].genome.graph
    table = _against_markov(found, "concentration")
    halves = table[["first half", "second half"]].to_numpy().ravel()
    report.section(
        "Are the matrix elements more uneven than composition explains?",
        f"{markov_answer(table)} The concentration C is {span(halves, '.2f')}. In {first},"
        f" {graph.link_count / graph.node_count**2:.1%} of all pairs of words occur.",
        control=markov_control(table, "C"),
        discovery=bool(table["stands out"].any()),
    )
    report.equation(r"C = N \sum_j P_j \sum_i S_{ij}^2")
    report.terms(
        {"concentration C": "N times the chance that two occurrences of a word are followed by"
         " the same word. It is 1 if all elements are equal, and repeats raise it."}
    )  # fmt: skip
    with report.figure(
        "matrix", f"The matrix S of {first}, in PageRank order.", size=(5.4, 4.4)
    ) as ax:
        plot_matrix(graph, found[first].ranking, ax=ax)
    shown = _shown(found)
    caption = (
        "The elements that are not zero, in half of each input and in a Markov sequence of the"
        " same length. The shorter a sequence is, the larger they are."
    )
    with report.panels(
        "elements", caption, len(shown), across=_across(shown), size=_PANEL
    ) as panels:
        for ax, (name, each) in zip(panels, shown.items(), strict=True):
            plot_distribution(each.controls.elements, label="element $S_{ij}$", ax=ax)
            ax.set_title(literal(name, 24))
        _share_limits(panels)
        _share_legend(panels, ["sequence", "Markov sequence"])
    report.table("element-controls", table, "The concentration C.", rows=30)


def spectra_section(
    report: Report, found: dict[str, Species], first: str, shuffled: Sequence[float]
) -> None:
    """Draw the spectra with both nulls. `shuffled` has |λ₂| of the first input's shuffles."""
    moduli = pd.Series({name: 1 - each.spectrum.gap for name, each in found.items()})
    table = _against_markov(found, "second_modulus")
    table.insert(0, "whole input", moduli)
    report.section(
        "Does the spectrum show a longer memory than composition explains?",
        f"{markov_answer(table)} |λ₂| is {span(moduli)}, and {moduli[first]:.3f} in {first}.",
        control=(
            f"{markov_control(table, '|λ₂|')} The talk's random matrix model gives"
            f" {span(shuffled)} for {first}, in {counted(len(shuffled), 'draw')}."
        ),
        discovery=bool(table["stands out"].any()),
    )
    report.terms(
        {
            "|λ₂|": "The largest modulus among the eigenvalues of S after λ = 1. The surfer's"
            " memory of its start shrinks by this factor at each word. The gap is 1 − |λ₂|.",
            "random matrix model": "The same counts of pairs, scattered at random over the matrix.",
        }
    )
    _spectra_figures(report, found, first, table, max(shuffled))
    report.table(
        "spectrum-controls",
        table,
        "|λ₂|. Except for the whole input, it is estimated to a few percent from how fast S"
        " shrinks a vector. The nulls' values are sampling noise, which a longer sequence lowers.",
        rows=30,
    )
    partial = ", ".join(
        f"{len(each.spectrum.values)} for {name}"
        for name, each in found.items()
        if not each.spectrum.complete
    )
    if partial:
        report.note(f"Some spectra are partial. This many eigenvalues were found: {partial}.")
    tables = {name: each.spectrum.table() for name, each in found.items()}
    values = pd.concat(tables, names=["species"])
    report.table("eigenvalues", values.reset_index(), "Every eigenvalue that was computed.", rows=3)


def _spectra_figures(
    report: Report, found: dict[str, Species], first: str, table: pd.DataFrame, shuffled: float
) -> None:
    nodes = found[first].genome.graph.node_count
    reach = np.nanmax(table[["whole input", "Markov mean"]].to_numpy(float))
    radius = _VIEW_MARGIN * max(float(reach), _LEAST_VIEW)
    caption = (
        "The leading eigenvalues at α = 1, on one scale. The circle is |λ₂| of Markov sequences as"
        " long as a half."
    )
    if radius < 1:
        caption += " λ = 1 is out of view."
    with report.panels(
        "spectra", caption, len(found), across=_across(found), size=_PANEL
    ) as panels:
        for ax, (name, each) in zip(panels, found.items(), strict=True):
            null = each.controls.markov_mean("second_modulus")
            plot_spectrum(each.spectrum, nodes=nodes, null=null, zoom=radius, ax=ax)
            ax.set(title=literal(name, 24), xlabel=r"Re $\lambda$")
        _share_legend(panels)
    caption = f"The eigenvalues of {first}. The random matrix model's lie within the circle."
    with report.figure("random-model", caption, size=(4.8, 4.8)) as ax:
        plot_spectrum(found[first].spectrum, nodes=nodes, null=shuffled, ax=ax)
