"""Makes a species' ranking independent of which strand its file happens to hold."""

from dataclasses import replace

from ...builders.dna.strands import fold_strands, reverse_complements
from ...core import Graph, InputError, pagerank
from .species import Species


def on_both_strands(species: Species) -> Species:
    """The species with the ranking and the word counts of both strands, for a comparison.

    They follow from the counts of one strand, so the file is not read again.
    """
    genome = species.genome
    words = genome.graph.labels
    length = len(words[0])
    links, groups = fold_strands(genome.graph.to_scipy(), genome.groups, length)
    both = Graph.from_scipy(links, words)
    try:
        ranking = pagerank(both, alpha=species.ranking.alpha)
    except InputError:
        # In a plain repeat, such as AAAA…, no word leads to the other strand, so at α = 1 the
        # surfer stays where it starts. Each strand then gets half.
        one = species.ranking
        mirror = reverse_complements(length)
        ranking = replace(
            one,
            scores=(one.scores + one.scores.to_numpy()[mirror]) / 2,
            linked=one.linked | one.linked.to_numpy()[mirror],
            resolved=one.resolved & one.resolved.to_numpy()[mirror],
        )
    return replace(species, genome=replace(genome, groups=groups), ranking=ranking, is_folded=True)
