"""Random sequences that keep a genome's short words, and nothing longer."""

import numpy as np

from ...builders.dna.encoding import BREAK

# Order 2 keeps the frequencies of all triplets, and so the rarity of CG.
_HIGHEST_ORDER = 2
# Many short chains are drawn side by side, which is far quicker than one long one.
_CHAIN_LENGTH = 250


def markov_order(word_length: int) -> int:
    """The letters that the model remembers: fewer than a word has, or it would copy the words."""
    return min(_HIGHEST_ORDER, word_length - 1)


def short_word_counts(frequency: np.ndarray, word_length: int) -> np.ndarray:
    """How often each context, a row, is followed by each base, from the counts of the words."""
    contexts = 4 ** markov_order(word_length)
    return frequency.reshape(contexts, 4, -1).sum(axis=2)


def _chances(counts: np.ndarray) -> np.ndarray:
    """The chance of each base after each context."""
    # A context that only ends the genome goes on with the bases' overall frequencies.
    followers = np.where(counts.any(axis=1, keepdims=True), counts, counts.sum(axis=0))
    return followers / followers.sum(axis=1, keepdims=True)


def expected_frequencies(frequency: np.ndarray, word_length: int) -> np.ndarray:
    """The frequency of each word in an endless Markov sequence with this composition."""
    counts = short_word_counts(frequency, word_length)
    chances = _chances(counts)
    expected = counts.ravel() / counts.sum()
    while len(expected) < len(frequency):
        # Each word so far ends in a context, and grows by each of the four bases.
        expected = (expected.reshape(-1, len(counts), 1) * chances).ravel()
    return expected


def markov_codes(
    counts: np.ndarray, pairs: int, word_length: int, rng: np.random.Generator
) -> np.ndarray:
    """A sequence with about so many pairs of words, as codes from 0 to 3 and `BREAK`."""
    contexts = len(counts)
    seen = counts.sum(axis=1)
    thresholds = _chances(counts).cumsum(axis=1)[:, :-1]
    chains = -(-pairs // _CHAIN_LENGTH)
    letters = pairs // chains + 2 * word_length - 1
    codes = np.full((letters + 1, chains), BREAK, np.uint8)
    context = rng.choice(contexts, chains, p=seen / seen.sum())
    for place in range(letters):
        draws = rng.random(chains)
        bases = np.zeros(chains, np.uint8)
        for threshold in thresholds.T:
            bases += draws >= threshold[context]
        codes[place] = bases
        context = (4 * context + bases) & (contexts - 1)  # The oldest letter drops out.
    return codes.T.ravel()
