"""ζ between genomes' rankings of words: by PageRank, or by plain counts."""

import numpy as np
import pandas as pd

from ...core import Graph, InputError, Ranking, as_scores, compare, pagerank
from ...core.compiled.threads import Team
from .counting import PairCounter
from .genome_set import MeasuredGenome
from .network import words
from .strands import fold_links

LONGEST_WORD = 8  # At this length each ranking already has 65,536 words.
_TALK_WORD_LENGTH = 6
_FEWEST_BASES_PER_WORD = 10  # With fewer, a word's rank is mostly noise.


def word_length_for(bases: int) -> int:
    """The talk's word length, or a shorter one if so many bases hold each word too rarely."""
    length = _TALK_WORD_LENGTH
    while length > 1 and bases < _FEWEST_BASES_PER_WORD * 4**length:
        length -= 1
    return length


def word_zeta(
    genomes: list[MeasuredGenome], method: str, length: int, progress: bool
) -> np.ndarray:
    """ζ of every pair, on both strands, and on the words that all the genomes hold."""
    labels = words(length)
    rankings: dict[str, Ranking | pd.Series] = {}
    for genome in genomes:
        counter = PairCounter(length, stride=1, workers=1)
        for codes, start in genome.codes(length, progress):
            counter.add(0, codes, 0, start)
        with Team(1) as team:
            links = fold_links(counter.matrix(team), length)
        if not links.nnz:
            raise InputError(
                f"{genome.name}: no run of {2 * length} bases is free of N and other breaks"
            )
        if method == "zeta":
            rankings[genome.name] = pagerank(Graph.from_scipy(links, labels))
        else:
            counts = pd.Series(links.sum(axis=1), labels)
            rankings[genome.name] = as_scores(counts.loc[counts > 0])
    return compare(rankings).zeta.to_numpy()
