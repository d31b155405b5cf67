"""The Google matrix of DNA words, and the comparison of species, as in Kandiah's talk."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import pandas as pd

from ... import data
from ...builders.dna.network import read_genome
from ...builders.io.files import short_names
from ...core import (
    Graph,
    InputError,
    Spectrum,
    as_scores,
    compare,
    element_distribution,
    pagerank,
    shuffled,
    spectrum,
)
from ...core.wording import counted
from ...data.loading import Input, files_of, inputs_for, shared_options
from ...report import Report, plot_decay, plot_distribution, plot_matrix, plot_spectrum
from ...report.plots.style import literal
from ..sections.rankings import half_decay
from .claims import Species, talk_claims
from .comparison import comparison_sections
from .strands import on_both_strands

BUNDLED = [
    "human-x",
    "e-coli-k12",
    "e-coli-dh1",
    "h-pylori-g27",
    "h-pylori-els37",
    "s-aureus-col",
    "s-aureus-n315",
]
_TALK_WORD_LENGTH = 6
_GROUPS, _LONGEST_WORD, _MOST_CURVES = 200, 8, 8


def run(
    inputs: Input | Sequence[Input] = (),
    *,
    species: Mapping[str, str] | None = None,
    word_length: int | None = None,
    alpha: float = 1.0,
    eigenvalues: int | None = 60,
    samples: int = 100,
    seed: int = 0,
    executor: Executor | None = None,
    **options: Any,
) -> Report:
    """Analyse and compare the inputs, a species each: by default a human and six bacteria.

    `species` says which input is which of the talk's, as in `{"HS": "mine.fa"}`; an input named
    cow, dog, elephant, human or zebrafish is taken for it. `eigenvalues=None` finds whole spectra.
    `options` go to `dna.build`.

    Each input is described on the strand given, on which the talk's claims are tested too. Inputs
    are compared on both strands, unless they are just the talk's five species. `both_strands`,
    True or False, sets one way for everything.
    """
    datasets, codes = _inputs(inputs, species or {})
    options = {name: value for name, value in options.items() if value is not None}
    lengths = {
        dataset.options.get("word_length", 6) if word_length is None else word_length
        for dataset in datasets.values()
    }
    if len(lengths) > 1 or (word_length := lengths.pop()) not in range(1, _LONGEST_WORD + 1):
        raise InputError(f"the study takes one word length, from 1 to {_LONGEST_WORD}")
    settings = {
        "word_length": word_length,
        "alpha": alpha,
        "eigenvalues": eigenvalues,
        "samples": samples,
    }
    report = Report(
        "DNA word networks", parameters=settings | options | {"species": codes}, seeds={"all": seed}
    )
    report.cite(data.published.TALK)
    analyse = partial(_analyse, alpha=alpha, count=eigenvalues, word_length=word_length, **options)
    found = dict(
        zip(
            datasets,
            (executor.map if executor else map)(analyse, list(datasets.values())),
            strict=True,
        )
    )
    for name, each in found.items():
        graph = each.genome.graph
        report.uses(
            name,
            graph.with_provenance(graph.provenance | datasets[name].credit),
        )
    first = codes.get("HS", next(iter(found)))

    _words_section(report, found, first, codes)
    _matrix_section(report, found, first)
    model = _spectrum(shuffled(found[first].genome.graph, seed=seed), eigenvalues)
    _spectra_section(report, found, first, model)
    _decay_section(report, found)
    tested = codes if word_length == _TALK_WORD_LENGTH else {}
    repeats_talk = len(found) == len(tested) == len(data.published.SPECIES)
    one_strand = options.get("both_strands") is False or repeats_talk
    _compare_species(report, found, first, one_strand, samples, seed)
    if codes:
        report.add_claims(talk_claims(found, tested, model))
    return report


def _compare_species(
    report: Report, found: dict[str, Species], first: str, one_strand: bool, samples: int, seed: int
) -> None:
    if len(found) < 2:
        comparison_sections(report, found, first, samples, seed)
        return
    compared = {
        name: each if one_strand or each.has_both_strands else on_both_strands(each)
        for name, each in found.items()
    }
    comparison_sections(report, compared, first, samples, seed)
    if one_strand and not all(each.has_both_strands for each in found.values()):
        report.note("The species are compared on the strand that each file holds, as in the talk.")
    else:
        report.note(
            "The species are compared on both strands, so it does not matter which strand a file"
            " holds."
        )


def _inputs(
    inputs: Input | Sequence[Input], species: Mapping[str, str]
) -> tuple[dict[str, data.Dataset], dict[str, str]]:
    """The datasets by short name, and the name of each of the talk's species among them."""
    given = inputs_for("dna", inputs or ([] if species else BUNDLED))
    code_of = {
        word.casefold(): code
        for code, animal in data.published.SPECIES.items()
        for word in (code, animal)
    }
    if len(set(map(str, species.values()))) < len(species):
        raise InputError("one input cannot be two species")
    for word, source in species.items():
        if word.casefold() not in code_of:
            raise InputError(f"the talk's species are {data.published.SPECIES}, not {word!r}")
        if str(source) not in (*short_names(d.name for d in given), *(d.name for d in given)):
            given += inputs_for("dna", source)
    datasets = dict(zip(short_names(each.name for each in given), given, strict=True))
    codes = {}
    for name, dataset in reversed(datasets.items()):
        if dataset.species or len(name) > 2:
            codes[code_of.get((dataset.species or name).casefold())] = name
    for word, source in species.items():
        name = next(name for name, each in datasets.items() if str(source) in (name, each.name))
        codes = {code: other for code, other in codes.items() if other != name} | {
            code_of[word.casefold()]: name
        }
    return datasets, {code: name for code, name in codes.items() if code}


def _spectrum(graph: Graph, count: int | None) -> Spectrum:
    return spectrum(graph, count, vectors=False, tol=1e-5, max_products=12_000, partial=True)


def _analyse(dataset: data.Dataset, alpha: float, count: int | None, **options: Any) -> Species:
    genome = read_genome(files_of(dataset), groups=_GROUPS, **shared_options([dataset]) | options)
    try:
        ranking = pagerank(genome.graph, alpha=alpha)
    except InputError as error:
        raise InputError(f"{dataset.name}: {error}") from None
    return Species(genome, ranking, _spectrum(genome.graph, count), half_decay(ranking.scores))


def _words_section(
    report: Report, found: dict[str, Species], first: str, codes: dict[str, str]
) -> None:
    rows = {}
    for name, each in found.items():
        graph = each.genome.graph
        rows[name] = {
            "letters": graph.provenance["summary"]["letters"],
            "pairs": graph.provenance["summary"]["pairs"],
            "distinct": graph.link_count,
            "gap": each.spectrum.gap,
            "beta": each.beta,
            "zeta_to_frequency": compare(
                {0: each.ranking, 1: as_scores(graph.attributes["frequency"])}, keep_unlinked=True
            ).zeta.iat[0, 1],
        }
    table, order = (
        pd.DataFrame.from_dict(rows, orient="index").rename_axis("species"),
        found[first].order,
    )
    report.section(
        "The first and last words",
        f"In {first}, {order[0]} ranks first and {order[-1]} last. PageRank differs from"
        f" plain word frequency by at most ζ = {table['zeta_to_frequency'].max():.2g}.",
    )
    if codes:
        taken = ", ".join(
            f"{name} for the talk's {data.published.SPECIES[code]}" for code, name in codes.items()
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
    report.table(
        "pagerank",
        pd.DataFrame({n: s.ranking.scores for n, s in found.items()}).rename_axis("word"),
        "Every word's PageRank.",
        rows=3,
    )


def _matrix_section(report: Report, found: dict[str, Species], first: str) -> None:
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


def _spectra_section(
    report: Report, found: dict[str, Species], first: str, model: Spectrum
) -> None:
    gaps = pd.Series({name: each.spectrum.gap for name, each in found.items()})
    report.section(
        "Spectra",
        f"The gap runs from {gaps.min():.3f} to {gaps.max():.3f}. Shuffling the matrix"
        f" elements of {first} takes |λ₂| from {1 - gaps[first]:.3f} to {1 - model.gap:.3f}.",
    )
    spectra = {name: each.spectrum for name, each in found.items()}
    counts = ", ".join(
        f"{name} {len(s.values)}"
        for name, s in (spectra | {"the model": model}).items()
        if not s.complete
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
    values = pd.concat({name: s.table() for name, s in spectra.items()}, names=["species"])
    report.table("eigenvalues", values.reset_index(), "Every eigenvalue that was computed.", rows=3)


def _decay_section(report: Report, found: dict[str, Species]) -> None:
    shown, betas = list(found)[:_MOST_CURVES], pd.Series([each.beta for each in found.values()])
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
        plot_decay(
            {n: found[n].ranking for n in shown},
            fits={n: fit for n in shown if (fit := found[n].decay)},
            ax=ax,
        )
