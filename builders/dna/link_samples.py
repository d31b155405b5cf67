"""Samples the links of genomes by hash, and counts those that each pair of genomes shares.

A sampled link is one 64-bit entry: its fingerprint, then its genome, then the block of the genome
in which it lies. Sorting the entries therefore brings together the genomes that hold a link.
"""

from collections.abc import Iterable

import numpy as np

from ...core.compiled.jit import kernel
from .encoding import BREAK

_BLOCK_BITS = 6
_GENOME_BITS = 16
MOST_GENOMES = 2**_GENOME_BITS
_FINGERPRINT_SHIFT = _GENOME_BITS + _BLOCK_BITS
_BLOCK_MASK = 2**_BLOCK_BITS - 1
_GENOME_MASK = MOST_GENOMES - 1
# These are the constants of the SplitMix64 generator, which mix all bits of a number well.
_OFFSET = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)
_LARGEST_HASH = 2**64 - 1


@kernel
def _sample(
    codes: np.ndarray, letters: int, threshold: np.uint64, hashes: np.ndarray, places: np.ndarray
) -> int:
    """List the links whose hash is at most `threshold`, and where they end. Returns how many."""
    two = np.uint64(2)
    three = np.uint64(3)
    mask = np.uint64(_LARGEST_HASH) >> np.uint64(64 - 2 * letters)
    top = np.uint64(2 * letters - 2)
    forward = backward = count = np.uint64(0)
    first_end = letters - 1  # where the next link that is free of breaks can end
    for place in range(len(codes)):
        code = np.uint64(codes[place])
        if code >= BREAK:
            first_end = place + letters
            continue
        forward = (forward << two | code) & mask
        backward = backward >> two | (code ^ three) << top
        # A link and its reverse complement are one, so it does not matter which strand is given.
        mixed = (min(forward, backward) + _OFFSET) * _FIRST_MIXER
        mixed = (mixed ^ mixed >> np.uint64(32)) * _SECOND_MIXER
        # Every link is written, and most are overwritten: a branch would often be mispredicted.
        hashes[count] = mixed
        places[count] = place
        count += np.uint64((mixed <= threshold) & (place >= first_end))
    return int(count)


def sample_links(
    pieces: Iterable[tuple[np.ndarray, int]],
    *,
    genome: int,
    word_length: int,
    share: float,
    block_size: int,
    blocks: int,
) -> np.ndarray:
    """The entries of a `share` of a genome's links, from its codes and where each piece starts."""
    threshold = np.uint64(min(int(share * 2**64), _LARGEST_HASH))
    found = []
    for codes, start in pieces:
        hashes = np.empty(len(codes) + 1, np.uint64)
        places = np.empty(len(codes) + 1, np.int32)
        count = _sample(codes, 2 * word_length, threshold, hashes, places)
        # The high bits of a sampled hash are zero, so they are folded away for a fingerprint.
        entries = (hashes[:count] ^ hashes[:count] >> 32) << _FINGERPRINT_SHIFT
        block = (places[:count].astype(np.int64) + start) // block_size % blocks
        entries |= block.astype(np.uint64) | np.uint64(genome << _BLOCK_BITS)
        found.append(_first_of_each(entries))
    return _first_of_each(np.concatenate(found))


def _first_of_each(entries: np.ndarray) -> np.ndarray:
    """Sort one genome's entries, and keep one for each link."""
    entries.sort()
    fingerprints = entries >> _FINGERPRINT_SHIFT
    is_first = np.ones(len(entries), bool)
    is_first[1:] = fingerprints[1:] != fingerprints[:-1]
    return entries[is_first]


def shared_links(samples: list[np.ndarray], blocks: int) -> np.ndarray:
    """For each block, a table of the links that two genomes share; its diagonal counts their own.

    A link belongs to the block where the first genome that holds it has it. `samples` is emptied.
    """
    shared = np.zeros((blocks, len(samples), len(samples)), np.float32)
    entries = np.concatenate(samples)
    samples.clear()
    entries.sort()
    _count_shared(entries.view(np.int64), shared)
    for table in shared:
        table += np.triu(table, 1).T
    return shared


@kernel
def _count_shared(entries: np.ndarray, shared: np.ndarray) -> None:
    """Fill the upper triangles. Of a link that most genomes hold, list those that lack it."""
    blocks, size, _ = shared.shape
    common = np.zeros(blocks, np.int64)
    lacking = np.zeros((blocks, size), np.int64)
    holds = np.zeros(size, np.bool_)
    listed = np.empty(size, np.uint32)
    end = 0
    while end < len(entries):
        fingerprint = entries[end] >> _FINGERPRINT_SHIFT
        block = entries[end] & _BLOCK_MASK
        count = 0
        while end < len(entries) and entries[end] >> _FINGERPRINT_SHIFT == fingerprint:
            listed[count] = entries[end] >> _BLOCK_BITS & _GENOME_MASK
            count += 1
            end += 1
        if 2 * count > size:
            common[block] += 1
            for place in range(count):
                holds[listed[place]] = True
            count = 0
            for genome in range(size):
                if not holds[genome]:
                    listed[count] = genome
                    lacking[block, genome] += 1
                    count += 1
                holds[genome] = False
        for first in range(count):
            for second in range(first, count):
                shared[block, listed[first], listed[second]] += 1
    # Two genomes share the common links, less those that either lacks. Those that both lack are
    # taken away twice here, and were added once above.
    for block in range(blocks):
        for first in range(size):
            for second in range(first, size):
                either = lacking[block, first] + lacking[block, second]
                shared[block, first, second] += common[block] - either
