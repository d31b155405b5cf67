"""The sections on the ranking of words, and on the talk's two tables."""

from collections.abc import Mapping

import pandas as pd

from ...core import as_scores, compare
from ...core.graphs.annotated import annotated
from ...core.wording import counted
from ...data import published
from ...report import Report
from .entries import WORDS_RULE, ZETA_TOLERANCE, is_evidence
from .species import Species
from .wording import span


def _shared_ends(first: pd.Series, second: pd.Series) -> str:
    """How many of their first and last ten words two rankings share."""
    top = first.nlargest(10).index
    bottom = first.nsmallest(10).index
    return (
        f"{top.isin(second.nlargest(10).index).sum()} of the first {len(top)} words and"
        f" {bottom.isin(second.nsmallest(10).index).sum()} of the last {len(bottom)}"
    )


def words_section(report: Report, found: dict[str, Species], first: str) -> None:
    """List the words at both ends of each ranking."""
    species = found[first]
    markov = _shared_ends(species.ranking.scores, species.controls.markov_scores)
    control = f"Markov sequences share {markov}: so much follows from composition alone."
    if species.controls.halves:
        halves = _shared_ends(*(half.frequency for half in species.controls.halves))
        control += f" The two halves of the sequence share {halves} with each other."
    report.section(
        "Which words rank first and last?",
        f"In {first}, {species.order[0]} ranks first and {species.order[-1]} last.",
        control=control,
    )
    for end, step in (("first", 1), ("last", -1)):
        words = pd.DataFrame({name: each.order[::step][:10] for name, each in found.items()})
        report.table(
            f"{end}-words", words, f"The {end} ten words by PageRank, from the very {end}."
        )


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
        "zeta_of_halves": species.controls.zeta_of_halves,
    }


def frequency_section(report: Report, found: dict[str, Species], first: str) -> None:
    """Set PageRank against the plain count of each word."""
    rows = {name: _measures(each) for name, each in found.items()}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("species")
    differing = int((table["zeta_to_frequency"] > table["zeta_of_halves"]).sum())
    answer = "There is no evidence that it does."
    if differing:
        answer = f"The two differ by more than noise in {counted(differing, 'input')}."
    report.section(
        "Does PageRank say more than word frequency?",
        f"{answer} The two rankings are at most ζ = {table['zeta_to_frequency'].max():.2g} apart.",
        control=(
            "They would have to be farther apart than an input's two halves, whose ζ is"
            f" {span(table['zeta_of_halves'])}. At α = 1 that is not to be expected: the sequence"
            " enters each word as often as it leaves it, so the frequencies are stationary."
        ),
        discovery=differing > 0,
    )
    report.table(
        "species",
        table,
        "Each network: its letters, its pairs of words in all and distinct, the gap 1 − |λ₂|, the"
        " exponent β, and ζ from PageRank to frequency and from one half to the other.",
        rows=30,
    )
    scores = pd.DataFrame({name: each.ranking.scores for name, each in found.items()})
    described = found[first].described
    if not described.attributes.equals(found[first].genome.graph.attributes):
        # The frequencies are those of one species only, and this table is of all.
        scores = annotated(scores, described.attributes.drop(columns="frequency"))
    report.table("pagerank", scores.rename_axis("word"), "Every word's PageRank.", rows=3)


def _agreement(entries: pd.DataFrame, what: str, names: pd.Series) -> str:
    sentence = (
        f"Of the {what} that could be tested, {entries['agrees'].sum()} of {len(entries)} agree"
    )
    differing = names[~entries["agrees"]]
    return (
        f"{sentence}; these differ: {', '.join(differing)}." if len(differing) else f"{sentence}."
    )


def _lists(words: pd.DataFrame) -> pd.Series:
    return "the " + words["species"] + "'s " + words["end"] + " ten"


def entries_section(
    report: Report, names: Mapping[str, str], words: pd.DataFrame, zeta: pd.DataFrame
) -> None:
    """Say which entries of the talk's tables agree. `names` maps its codes to the inputs."""
    finding = _agreement(words, "lists of words", _lists(words))
    weak = words[words["agrees"] & ~is_evidence(words)]
    if len(weak):
        finding += (
            f" A control passes too for {', '.join(_lists(weak))}: there, agreement is no evidence."
        )
    impostors = (words["wrong species that agree"] != "").sum()
    control = (
        "To share words with a list is weak evidence, since the species' lists are much alike:"
        f" the sequences have {span(words['words found'], '.0f')} of a list's ten, and Markov"
        f" sequences {span(words['Markov words found'], '.0f')}. So the rule is that {WORDS_RULE}."
        f" Markov sequences pass it for {words['Markov agrees'].sum()} of {len(words)}, and"
        f" another input, as the wrong species, for {impostors}."
    )
    if len(zeta):
        finding += " " + _agreement(zeta, "values of ζ", zeta["first"] + "–" + zeta["second"])
        control += (
            f" A ζ agrees if it is within {ZETA_TOLERANCE:.0%}. Markov sequences match"
            f" {zeta['Markov agrees'].sum()} of the values."
        )
    report.section("Which entries of the talk's tables agree?", finding, control=control)
    taken = ", ".join(f"{name} for the {published.SPECIES[code]}" for code, name in names.items())
    report.note(f"The claims take {taken}.")
    report.table(
        "talk-words",
        words,
        "The talk's lists of ten words, with both controls. The best list is the one that lies"
        " nearest to that end of our ranking.",
    )
    if len(zeta):
        report.table(
            "talk-zeta",
            zeta,
            "The talk's ζ, with both controls. For the wrong species, each takes another's name.",
        )
