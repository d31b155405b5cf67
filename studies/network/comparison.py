"""Several networks side by side."""

import numpy as np
import pandas as pd

from ...core import (
    Graph,
    degree_distribution,
    participation_ratio,
    rank_table,
    structure,
)
from ...core.wording import counted
from ...report import Report, plot_decay, plot_rank_plane, plot_spectrum
from ...report.plots.style import literal
from ..sections.annotations import node_classes, preparation_note
from ..sections.chance import RULE
from ..sections.eigenvalues import (
    MOST_NODES_FOR_ALL_VALUES,
    ControlledSpectrum,
    controlled_spectrum,
)
from ..sections.rankings import half_decay
from ..sections.spectra import SPECTRUM_TERMS
from ..sections.wording import series
from .agreement import Agreement, agreement_section, find_agreement
from .degrees import degrees_section
from .sections import CLOSED_CLASS_TERM, damping_note

_SAMPLES = 10
# Rewiring more links than this takes seconds each time, which is left to a network's own study.
_MOST_LINKS_TO_REWIRE = 500_000


def side_by_side_sections(
    report: Report, graphs: dict[str, Graph], alpha: float, eigenvalues: int, seed: int
) -> None:
    """Compare the networks' rankings, degrees and spectra, each with its own control."""
    ranks, agreements, spectra, rows = {}, {}, {}, {}
    for name, graph in graphs.items():
        samples = _SAMPLES if graph.link_count <= _MOST_LINKS_TO_REWIRE else 0
        ranks[name] = rank_table(graph, alpha=alpha)
        agreements[name] = find_agreement(graph, ranks[name], alpha, samples, seed)
        spectra[name] = controlled_spectrum(graph, eigenvalues, samples, seed)
        rows[name] = _measures(graph, ranks[name], agreements[name], spectra[name])
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
    degrees = {name: degree_distribution(graph) for name, graph in graphs.items()}

    _networks_section(report, graphs, ranks, table)
    degrees_section(report, degrees, "in-degree")
    agreement_section(report, agreements)
    _draw_planes(report, graphs, ranks)
    _spectra_section(report, spectra)
    damping_note(report, alpha)
    report.summary = f"{counted(len(graphs), 'network')} side by side. {_who_holds(spectra)}"
    report.cover = "spectra"


def _measures(
    graph: Graph, ranks: pd.DataFrame, agreement: Agreement, spectrum: ControlledSpectrum
) -> dict[str, object]:
    fit = half_decay(ranks["pagerank"])
    return {
        "nodes": graph.node_count,
        "links": graph.link_count,
        "leader": ranks.index[0],
        "beta": fit.exponent if fit else np.nan,
        "kappa": agreement.kappa,
        "participation": participation_ratio(ranks["pagerank"]),
        "closed_classes": len(structure(graph, gap=False).periods),
        # The core is shown only if several eigenvalues lie on the unit circle.
        "gap": 0.0 if spectrum.is_core else spectrum.found.gap,
    }


def _networks_section(
    report: Report, graphs: dict[str, Graph], ranks: dict[str, pd.DataFrame], table: pd.DataFrame
) -> None:
    spread = table["participation"] / table["nodes"]
    report.section(
        "How unequal is PageRank?",
        f"It is most concentrated in {spread.idxmin()}, where its participation ratio is"
        f" {spread.min():.1%} of the nodes, and least in {spread.idxmax()} ({spread.max():.1%}).",
        control="Equal scores would give 100%. This describes the networks, and tests nothing.",
    )
    report.terms(
        {term: SPECTRUM_TERMS[term] for term in ("Participation ratio ξ", "Gap")}
        | {"Decay exponent β": "P falls about as K to the power −β. It is a slope, not a law."}
        | CLOSED_CLASS_TERM
    )
    report.table(
        "networks",
        table,
        "Each network's measures. β is over the first half of the ranks. The gap is at α = 1, and"
        " empty if it did not converge.",
    )
    caption = "PageRank against rank. A divisor in the legend shifts a curve, to keep it apart."
    with report.figure("comparison", caption, size=(6.4, 5)) as ax:
        plot_decay({name: each["pagerank"] for name, each in ranks.items()}, ax=ax)
    for name, graph in graphs.items():
        preparation_note(report, graph)
        if graph.link_count > _MOST_LINKS_TO_REWIRE:
            report.note(
                f"{name} has too many links to be rewired on this page, so its rankings and its"
                " spectrum are not tested. Study it alone to get its rewired networks."
            )


def _draw_planes(report: Report, graphs: dict[str, Graph], ranks: dict[str, pd.DataFrame]) -> None:
    caption = "Each node's two ranks. If they agree, the nodes lie along the diagonal."
    with report.panels("planes", caption, len(graphs)) as panels:
        for ax, (name, each) in zip(panels, ranks.items(), strict=True):
            colours = node_classes(graphs[name])
            plot_rank_plane(each["pagerank"], each["cheirank"], groups=colours, labelled=0, ax=ax)
            ax.set_title(literal(name, 24))


def _who_holds(spectra: dict[str, ControlledSpectrum]) -> str:
    tested = {name: each for name, each in spectra.items() if len(each.null_moduli) > 1}
    beyond = {name: each for name, each in tested.items() if len(each.beyond)}
    sentences = []
    if beyond:
        counts = series(f"{len(each.beyond)} in {name}" for name, each in beyond.items())
        sentences.append(f"Eigenvalues lie beyond those of rewired networks: {counts}.")
    if circling := [name for name, each in beyond.items() if not each.marks_a_group]:
        sentences.append(
            f"In {series(circling)} they are negative or complex, which marks a flow that swings"
            " or circles, and no group."
        )
    if plain := [name for name in tested if name not in beyond]:
        sentences.append(
            f"There is no evidence of groups in the spectrum of {series(plain, 'or')}."
        )
    if untested := [name for name in spectra if name not in tested]:
        sentences.append(f"No test was made for {series(untested, 'or')}.")
    return " ".join(sentences)


def _spectra_section(report: Report, spectra: dict[str, ControlledSpectrum]) -> None:
    limits = [
        f"In {name}, |λ₂| is {1 - each.found.gap:.3f} against the null's limit of {each.limit:.3f}."
        for name, each in spectra.items()
        if len(each.null_moduli) > 1
    ]
    report.section(
        "Which networks have groups that hold the surfer?",
        _who_holds(spectra),
        control=" ".join([f"A network is rewired {_SAMPLES} times.", *limits, RULE]),
        discovery=any(len(each.beyond) for each in spectra.values()),
    )
    report.terms(SPECTRUM_TERMS)
    caption = (
        f"The eigenvalues of S: all of them up to {MOST_NODES_FOR_ALL_VALUES:,} nodes, and the"
        " largest above that. The dashed circle is the null's limit. The scales differ. Grey"
        " dots are too sensitive to rounding to be trusted."
    )
    with report.panels("spectra", caption, len(spectra), size=(3.3, 3.8)) as panels:
        for ax, (name, each) in zip(panels, spectra.items(), strict=True):
            title = literal(name, 24)
            if each.is_core:
                title += ", core"
            if not each.found.complete:
                title += ", partial"
            plot_spectrum(each.found, null=each.circle, ax=ax).set_title(title)
