"""The argument of the DNA study, step by step."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ...builders.io.trees import read_tree
from ...builders.preparation import Attributes, Preparation
from ...core.graphs.groups import Grouping
from ...data import published
from ...data.loading import Input
from ...report import Report
from ..calls import recorded
from ..sections.annotations import preparation_note
from ..sections.node_groups import node_groups_section
from .claims import talk_claims
from .comparison import comparison_sections
from .controls import shuffled_moduli
from .entries import word_entries, zeta_entries
from .framing import closing, opening
from .inputs import TALK_WORD_LENGTH, common_word_length, named_inputs
from .sections import decay_section, matrix_section, spectra_section
from .species import analyse
from .trees import known_tree, trees_section
from .word_sections import entries_section, frequency_section, words_section

# The files that this study may write, besides those that every report has.
OUTPUTS = """
    *-words.csv classes.csv decay.csv decay.png differing-words.csv eigenvalues.csv history.csv
    history.png matrix.png movers.csv node-groups.csv pagerank.csv plane.png random-model.png
    rank-rank.png sigma.csv species.csv spectra.png tree.newick tree.png zeta-intervals.csv
    zeta.csv distances.csv tree-*.newick tree-scores.csv trees.png link.png elements.png
    *-controls.csv talk-zeta.csv
"""


@recorded
def run(
    inputs: Input | Sequence[Input] = (),
    *,
    species: Mapping[str, str] | None = None,
    reference: str | os.PathLike[str] | None = None,
    word_length: int | None = None,
    alpha: float = 1.0,
    eigenvalues: int | None = 60,
    samples: int = 100,
    seed: int = 0,
    attributes: Attributes | None = None,
    group_by: Grouping | None = None,
    colour_by: str | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Report:
    """Analyse and compare the inputs, a species each: by default a human and six bacteria.

    Each input is described on the strand given, on which the talk's claims are tested too. Inputs
    are compared on both strands, unless they are just the talk's five species. `both_strands`,
    True or False, sets one way for everything.

    Each input is set against Markov sequences with its own frequencies of triplets, and its two
    halves show how uncertain a value is.

    Parameters
    ----------
    inputs
        Files or names of datasets, one for each species.
    species
        Which input is which of the talk's species, as in `{"HS": "mine.fa"}`. An input named cow,
        dog, elephant, human or zebrafish is taken for that species.
    reference
        A Newick file with the accepted tree of the inputs, against which their trees are scored.
        That of the talk's species, and of the bundled ones, is known.
    word_length
        The letters in a word, from 1 to 8: by default the datasets' own number, or 6.
    alpha
        The damping factor: the chance that the surfer follows a link.
    eigenvalues
        How many to seek of each spectrum, or None for all. Slow ones are left out, with a note.
    samples
        The number of resamplings behind each interval of ζ, and behind the support of branches.
    seed
        The seed of the resampling, the Markov sequences and the random matrix model.
    attributes
        A table of the words, as in `read_graph`. Its columns appear in the tables of scores.
    group_by
        Add a section that sums the scores by this attribute, and ranks the network of its groups.
    colour_by
        The attribute that colours the words in the planes of ranks.
    executor
        An executor on which to analyse the species side by side.
    **options
        Options of `dna.build`.

    Returns
    -------
    Report
        The findings, figures and tables. Its `write` method saves them in a folder.

    Raises
    ------
    InputError
        If an input cannot be read, or `species` or the word length is not valid.

    Examples
    --------
    >>> from googlematrix.studies import dna
    >>> page = dna.run().write("results")  # doctest: +SKIP

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed networks,
    thesis talk, Toulouse, 13 October 2014.
    """
    datasets, codes = named_inputs(inputs, species or {})
    accepted = read_tree(reference) if reference else known_tree(datasets, codes)
    if accepted:
        accepted.shared_leaves(list(datasets))  # Names that do not match are refused early.
    word_length = common_word_length(datasets.values(), word_length)
    options = {name: value for name, value in options.items() if value is not None}
    analyse_one = partial(
        analyse, alpha=alpha, count=eigenvalues, seed=seed, word_length=word_length, **options
    )
    map_all = executor.map if executor else map
    found = dict(zip(datasets, map_all(analyse_one, list(datasets.values())), strict=True))
    found = {
        name: each.annotated(Preparation(attributes), colour_by) for name, each in found.items()
    }
    first = codes.get("HS", next(iter(found)))
    model = shuffled_moduli(found[first].genome.graph, seed)

    settings = {
        "word_length": word_length,
        "alpha": alpha,
        "eigenvalues": eigenvalues,
        "samples": samples,
    }
    parameters = settings | options | {"species": codes}
    report = Report("DNA word networks", parameters=parameters, seeds={"all": seed})
    report.cite(published.TALK)
    for name, each in found.items():
        graph = each.described
        report.uses(name, graph.with_provenance(graph.provenance | datasets[name].credit))
    tested = codes if word_length == TALK_WORD_LENGTH else {}
    known = {code: found[name] for code, name in tested.items()}
    words = word_entries(known, found)
    zeta = zeta_entries(known)
    if codes:
        report.add_claims(talk_claims(known, words, zeta, model, len(found)))

    opening(report, found, word_length, alpha)
    # What is each species' matrix like?
    words_section(report, found, first)
    preparation_note(report, found[first].described)
    frequency_section(report, found, first)
    if group_by is not None:
        graphs = {name: each.described for name, each in found.items()}
        node_groups_section(report, graphs, group_by, alpha)
    decay_section(report, found)
    matrix_section(report, found, first)
    spectra_section(report, found, first, model)
    # Do the rankings tell the species apart?
    repeats_talk = len(found) == len(tested) == len(published.SPECIES)
    one_strand = options.get("both_strands") is False or repeats_talk
    resampling = {"samples": samples, "seed": seed}
    compared = comparison_sections(report, found, first, one_strand=one_strand, **resampling)
    # Do the links tell them apart better?
    if len(found) > 1:
        reading = {name: options[name] for name in ("skip_masked", "progress") if name in options}
        trees_section(report, compared, datasets, accepted, **resampling, **reading)
    if tested:
        entries_section(report, tested, words, zeta)
    closing(report, found, tested)
    return report
