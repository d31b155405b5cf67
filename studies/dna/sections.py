"""The text, figures and tables that describe each species."""

import pandas as pd

from ...core import Spectrum, as_scores, compare, element_distribution
from ...core.graphs.annotated import annotated
from ...core.wording import counted
from ...data import published
from ...report import Report, plot_decay, plot_distribution, plot_matrix, plot_spectrum
from ...report.plots.style import literal
from .species import Species

# More curves than this cannot be told apart in one figure.
_MOST_CURVES = 8


def _measures(species: Species) -> dict[str, object]:
    graph = species.genome.graph
    frequency = as_scores(graph.attributes["frequency"])
    against_frequency = compare({0: species.ranking, 1: frequency}, keep_unlinked=True)
    return {
        "letters": graph.provenance["summary"]["letters"],
        "pairs": graph.provenance["summary"]["pairs"],
        "distinct": graph.link_count,
        "gap": species.spectrum.gap,
        "beta": species.beta,
        "zeta_to_frequency": against_frequency.zeta.iat[0, 1],
    }


def words_section(
    report: Report, found: dict[str, Species], first: str, codes: dict[str, str]
) -> None:
    """List the words at both ends of each ranking."""
    rows = {name: _measures(each) for name, each in found.items()}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("species")
    order = found[first].order
    report.section(
        "The first and last words",
        f"In {first}, {order[0]} ranks first and {order[-1]} last. PageRank differs from"
        f" plain word frequency by at most ζ = {table['zeta_to_frequency'].max():.2g}.",
    )
    if codes:
        taken = ", ".join(
            f"{name} for the talk's {published.SPECIES[code]}" for code, name in codes.items()
        )
        report.note(
            f"The claims take {taken}. The talk used one strand of whole genomes, from which a"
            " few loci can differ widely."
        )
    for end, step in (("first", 1), ("last", -1)):
        words = pd.DataFrame({name: each.order[::step][:10] for name, each in found.items()})
        report.table(
            f"{end}-words", words, f"The {end} ten words by PageRank, from the very {end}."
        )
    report.table("species", table, "Each network.", rows=30)
    scores = pd.DataFrame({name: each.ranking.scores for name, each in found.items()})
    described = found[first].described
    if not described.attributes.equals(found[first].genome.graph.attributes):
        # The frequencies are those of one species only, and this table is of all.
        scores = annotated(scores, described.attributes.drop(columns="frequency"))
    report.table(
        "pagerank",
        scores.rename_axis("word"),
        "Every word's PageRank.",
        rows=3,
    )


def matrix_section(report: Report, found: dict[str, Species], first: str) -> None:
    graph = found[first].genome.graph
    elements = {
        name: element_distribution(found[name].genome.graph) for name in list(found)[:_MOST_CURVES]
    }
    report.section(
        "The matrix",
        f"In {first}, {graph.link_count / graph.node_count**2:.1%} of all pairs of words occur.",
    )
    caption = (
        f"The matrix of {first} in PageRank order, and the distribution of the elements that"
        " are not zero."
    )
    with report.figure("matrix", caption, panels=(1, 2), size=(10, 4.4)) as (left, right):
        plot_matrix(graph, found[first].ranking, ax=left)
        plot_distribution(elements, label="matrix element $S_{ij}$", ax=right).legend(
            fontsize=7, loc="lower left", markerscale=3
        )


def spectra_section(report: Report, found: dict[str, Species], first: str, model: Spectrum) -> None:
    gaps = pd.Series({name: each.spectrum.gap for name, each in found.items()})
    report.section(
        "Spectra",
        f"The gap runs from {gaps.min():.3f} to {gaps.max():.3f}. Shuffling the matrix"
        f" elements of {first} takes |λ₂| from {1 - gaps[first]:.3f} to {1 - model.gap:.3f}.",
    )
    spectra = {name: each.spectrum for name, each in found.items()}
    counts = ", ".join(
        f"{name} {len(each.values)}"
        for name, each in (spectra | {"the model": model}).items()
        if not each.complete
    )
    if counts:
        report.note(
            f"These spectra are partial, with only so many eigenvalues converged: {counts}."
        )
    with report.panels(
        "spectra", "The leading eigenvalues at α = 1.", len(found), across=4, size=(2.4, 2.5)
    ) as panels:
        for ax, (name, each) in zip(panels, spectra.items(), strict=True):
            plot_spectrum(each, ax=ax).set_title(literal(name, 24))
    with report.figure(
        "random-model", "The same matrix elements in shuffled places.", size=(4.8, 4.6)
    ) as ax:
        plot_spectrum({first: spectra[first], "shuffled": model}, ax=ax)
    values = pd.concat({name: each.table() for name, each in spectra.items()}, names=["species"])
    report.table("eigenvalues", values.reset_index(), "Every eigenvalue that was computed.", rows=3)


def decay_section(report: Report, found: dict[str, Species]) -> None:
    """Draw PageRank against rank, with the fitted power laws."""
    shown = list(found)[:_MOST_CURVES]
    betas = pd.Series([each.beta for each in found.values()])
    if betas.isna().all():
        return
    report.section(
        "Decay of PageRank",
        f"Over the first half of the ranks, β runs from {betas.min():.2f} to {betas.max():.2f}.",
    )
    with report.figure(
        "decay",
        f"PageRank against rank, for the first {counted(len(shown), 'input')}.",
        size=(7, 5),
    ) as ax:
        fits = {name: found[name].decay for name in shown}
        fitted = {name: fit for name, fit in fits.items() if fit}
        plot_decay({name: found[name].ranking for name in shown}, fits=fitted, ax=ax)
