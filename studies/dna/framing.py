"""How the DNA study's page opens and ends."""

from collections.abc import Mapping

from ...core.wording import counted
from ...data import published
from ...report import Report
from ...report.plots.dna_link import plot_dna_link
from .controls import MOST_LETTERS
from .markov import markov_order
from .species import Species
from .wording import span

_EXAMPLE = "CTGATTACAGGCATGAGCCA"  # It has room for two words of the greatest length.
_EXAMPLE_MARGIN = 2


def opening(report: Report, found: Mapping[str, Species], word_length: int, alpha: float) -> None:
    """State the question, the data and the method, and draw a link."""
    letters = [each.genome.graph.provenance["summary"]["letters"] for each in found.values()]
    sizes = f"{counted(len(found), 'sequence')} of {span(letters, ',.0f')} letters"
    report.opening(
        question=(
            "Read as a network of words, does DNA show more than its composition, and does the"
            " network tell species apart?"
        ),
        data=f"{sizes}: {', '.join(found)}.",
        method=(
            f"The nodes are the N = {4**word_length:,} words of m = {word_length} letters. A counts"
            " how often word i follows word j, and S turns the counts into probabilities. PageRank"
            f" P is the stationary vector of the Google matrix G, here at α = {alpha:g}. Two"
            " rankings are compared by ζ."
        ),
    )
    report.equation(
        r"S_{ij} = \frac{A_{ij}}{\sum_k A_{kj}}, \qquad"
        r" G_{ij} = \alpha S_{ij} + \frac{1 - \alpha}{N}, \qquad G P = P"
    )
    report.equation(
        r"\sigma^2 = \frac{1}{N} \sum_i (K_1(i) - K_2(i))^2, \qquad"
        r" \zeta = \frac{\sigma}{\sqrt{(N^2 - 1) / 6}}"
    )
    order = markov_order(word_length)
    report.terms(
        {
            "rank K": "A word's place by PageRank, from 1 for the highest.",
            "ζ": "The distance of two rankings: 0 if they are equal, about 1 if unrelated.",
            "composition": f"The frequencies of the words of {counted(order + 1, 'letter')}.",
            "Markov sequence": f"The null model: random letters, each depending only on the {order}"
            " before it, with an input's composition and the length of one of its halves. It has"
            " no genes and no repeats. Its words are ranked by their exact expected frequencies.",
            "halves": "Blocks of an input, of about 20,000 letters or fewer, dealt in turn into two"
            f" sets, from its first {MOST_LETTERS:,} letters. How far they disagree shows how"
            " uncertain a value is.",
        }
    )
    caption = (
        "A link, in an example. A word is followed at once by another, which adds 1 to the link"
        " from the first to the second."
    )
    with report.figure("link", caption, size=(6.4, 2.2)) as ax:
        stretch = _EXAMPLE[: 2 * (word_length + _EXAMPLE_MARGIN)]
        plot_dna_link(stretch, _EXAMPLE_MARGIN, word_length, ax=ax)


def closing(report: Report, found: Mapping[str, Species], tested: Mapping[str, str]) -> None:
    """Say what differs from the talk, and sum the report up for an index."""
    longest = max(each.genome.graph.provenance["summary"]["letters"] for each in found.values())
    reasons = {
        "The sequences": (
            "The talk read whole genomes, of about 2,000,000,000 letters. The longest input here"
            f" has {longest:,}. A part of a genome has its own composition and repeats, and its"
            " rarest words occur too seldom to be put in order."
        ),
        "The counting": (
            "The talk does not say where its words start. By default a pair is counted at every"
            " letter, which estimates the same matrix as one reading frame, with less noise."
        ),
        "The scale of ζ": (
            "The talk defines σ, and says only that ζ is proportional to it. Here σ is divided by"
            " its value for unrelated rankings."
        ),
        "The controls and the trees": (
            "The talk's one null model is the random matrix. The others, and the trees, are added."
        ),
    }
    if len(tested) < len(published.SPECIES):
        reasons["The species"] = (
            "The talk compares cow, dog, elephant, human and zebrafish at m = 6, and this run has"
            f" {len(tested)} of them. “googlematrix study all --download” fetches two loci of each."
        )
    report.differences(reasons)
    zeta = report.tables["species"]["zeta_to_frequency"].max()
    beyond_null = report.tables["spectrum-controls"]["stands out"].sum()
    report.summary = (
        f"PageRank is within ζ = {zeta:.2g} of plain word frequency, and |λ₂| exceeds that of"
        f" Markov sequences in {beyond_null} of {counted(len(found), 'input')}."
    )
    report.cover = "rank-rank" if len(found) > 1 else "spectra"
