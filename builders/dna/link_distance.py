"""The link distance of genomes: how fast the links of their networks have been lost."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...core import InputError
from ...core.checks import check_memory
from ...core.compiled.threads import Team
from .encoding import BREAK
from .genome_set import MeasuredGenome
from .link_samples import MOST_GENOMES, sample_links, shared_links

LONGEST_WORD = 16  # Two such words fill 64 bits.
BLOCKS = 50  # Resampling draws from this many stretches of each genome.
_CHANCE_OF_A_RANDOM_MATCH = 0.01  # This is the value that Mash's authors suggest.
# The sample holds about this many links of the longest genome, and of all genomes together.
_MOST_LINKS_OF_ONE = 2**18
_MOST_LINKS_OF_ALL = 2**24
_BYTES_PER_PAIR = 60  # The tables of distances take this much, besides 4 bytes for each block.
_CODES_FOR_COMPOSITION = 2**15  # So many codes of each piece tell its share of C and G.
# A pair that shares nothing is given this many links, so that its distance is finite.
_FEWEST_LINKS = 0.5


def word_length_for(bases: int) -> int:
    """The shortest words whose pair is unlikely to be in so many random bases, on either strand."""
    for length in range(1, LONGEST_WORD):
        if 2 * bases / (16**length + 2 * bases) <= _CHANCE_OF_A_RANDOM_MATCH:
            return length
    return LONGEST_WORD


@dataclass(frozen=True, eq=False)
class SharedLinks:
    """The sampled links that pairs of genomes share, by block, and each genome's share of C+G."""

    by_block: np.ndarray
    word_length: int
    share: float
    gc_content: np.ndarray

    def distances(self) -> np.ndarray:
        return self._distances(self.by_block.sum(axis=0))

    def resampled(self, samples: int, seed: int) -> Iterator[np.ndarray]:
        """Draw blocks with replacement, not links: one mutation changes 2m neighbouring links."""
        generator = np.random.default_rng(seed)
        blocks = len(self.by_block)
        for _ in range(samples):
            draws = np.bincount(generator.integers(blocks, size=blocks), minlength=blocks)
            yield self._distances(np.tensordot(draws.astype(np.float32), self.by_block, 1))

    def _distances(self, shared: np.ndarray) -> np.ndarray:
        logs = np.log(np.maximum(shared, _FEWEST_LINKS), dtype=float)
        own = logs.diagonal()
        return np.maximum((own[:, None] + own) / 2 - logs, 0) / (2 * self.word_length)

    def unrelated(self) -> np.ndarray:
        """Mark the pairs that share hardly more links than random sequences would."""
        shared = self.by_block.sum(axis=0, dtype=float)
        gc, at = self.gc_content, 1 - self.gc_content
        bases_match = (np.outer(gc, gc) + np.outer(at, at)) / 2
        links_match = 2 * bases_match ** (2 * self.word_length)  # on either strand
        expected = np.outer(shared.diagonal(), shared.diagonal()) * links_match / self.share
        # Real DNA is less even than random letters, so twice the expected number is still chance.
        # Three standard deviations and two links allow for the noise of large and small counts.
        is_unrelated = shared <= 2 * expected + 3 * np.sqrt(expected) + 2
        np.fill_diagonal(is_unrelated, False)
        return is_unrelated


def compare_links(
    genomes: list[MeasuredGenome], team: Team, word_length: int | None, blocks: int, progress: bool
) -> SharedLinks:
    """Sample the same share of every genome's links, and count those that each pair shares."""
    if len(genomes) > MOST_GENOMES:
        raise InputError(f"at most {MOST_GENOMES:,} genomes can be compared, not {len(genomes):,}")
    check_memory(
        (4 * blocks + _BYTES_PER_PAIR) * len(genomes) ** 2,
        "the tables of shared links",
        "Give fewer genomes, or ask for no support values.",
    )
    sizes = [max(genome.bases, 1) for genome in genomes]
    length = word_length or word_length_for(max(sizes))
    share = min(1, _MOST_LINKS_OF_ONE / max(sizes), _MOST_LINKS_OF_ALL / sum(sizes))
    composition = np.zeros((len(genomes), BREAK), np.int64)

    def pieces(number: int) -> Iterator[tuple[np.ndarray, int]]:
        for codes, start in genomes[number].codes(length, progress):
            some = codes[:: len(codes) // _CODES_FOR_COMPOSITION + 1]
            composition[number] += np.bincount(some, minlength=BREAK)[:BREAK]
            yield codes, start

    def sample(number: int) -> np.ndarray:
        genome = genomes[number]
        entries = sample_links(
            pieces(number),
            genome=number,
            word_length=length,
            share=share,
            block_size=genome.letters // blocks + 1,
            blocks=blocks,
        )
        if not len(entries):
            raise InputError(_why_no_link(genome, length, share))
        return entries

    by_block = shared_links(team.share(sample, range(len(genomes))), blocks)
    _, c, g, _ = composition.T
    return SharedLinks(by_block, length, share, (c + g) / np.maximum(composition.sum(axis=1), 1))


def _why_no_link(genome: MeasuredGenome, length: int, share: float) -> str:
    if share == 1:
        return f"{genome.name}: no run of {2 * length} bases is free of N and other breaks"
    return (
        f"{genome.name}: its {genome.bases:,} bases have no link among the {share:.2%} that are"
        " sampled; leave it out, or compare it with genomes nearer its size"
    )
