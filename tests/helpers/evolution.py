"""Sequences that evolve along a random tree, which is therefore known."""

import numpy as np

LETTERS = np.frombuffer(b"ACGTacgt", np.uint8)
MASKED = 4  # This is added to the code of a base in a repeat.


def mutated(codes, rates, length, rng):
    """Jukes and Cantor's model, with `length` substitutions a site at rate 1."""
    redrawn = rng.random(len(codes)) < -np.expm1(-4 / 3 * length * rates)
    codes = codes.copy()
    codes[redrawn] = codes[redrawn] & MASKED | rng.integers(4, size=redrawn.sum(), dtype=np.uint8)
    return codes


def evolved(leaves, size, depth, seed, *, repeats=0.0, missing=0.0, uneven=False):
    """The sequences by name, and their tree as Newick. `depth` is about that from root to leaf.

    `repeats` is the share of sequence that repeats add over that depth, `missing` the most that a
    leaf loses, and `uneven` gives stretches their own rates and lets lineages lose stretches.
    """
    rng = np.random.default_rng(seed)
    families = rng.integers(4, size=(6, 300), dtype=np.uint8) + MASKED
    sequences = {}

    def branch(codes, rates, length):
        codes = mutated(codes, rates, length, rng)
        if uneven:
            kept = rng.random(len(codes) // 200 + 1) > rng.uniform(0, 0.4) * length / depth
            kept = kept.repeat(200)[: len(codes)]
            codes, rates = codes[kept], rates[kept]
        copies = rng.poisson(rng.uniform(0, 2) * repeats * length / depth * size / 300)
        if copies:
            # Unrelated lineages may take up the same family.
            family = np.tile(families[rng.integers(len(families))], copies)
            places = rng.integers(len(codes), size=copies).repeat(300)
            codes = np.insert(codes, places, mutated(family, 1.0, 0.1, rng))
            rates = np.insert(rates, places, 1.0)
        return codes, rates

    def grow(count, codes, rates, left):
        if count == 1:
            name = f"s{len(sequences)}"
            kept = rng.permutation(40) >= int(40 * rng.uniform(0, missing))
            kept = kept.repeat(len(codes) // 40 + 1)[: len(codes)]
            sequences[name] = np.where(kept, LETTERS[codes], ord("N")).astype(np.uint8).tobytes()
            return name
        first = int(rng.integers(1, count))
        parts = []
        for part in (first, count - first):
            step = left if part == 1 else left * rng.uniform(0.1, 0.4)
            length = step * rng.uniform(0.5, 1.5)
            parts.append(f"{grow(part, *branch(codes, rates, length), left - step)}:{length}")
        return f"({','.join(parts)})"

    rates = rng.gamma(2, 1 / 2, size // 100 + 1).repeat(100)[:size] if uneven else np.ones(size)
    newick = grow(leaves, rng.integers(4, size=size, dtype=np.uint8), rates, depth) + ";"
    return {name: letters.decode() for name, letters in sequences.items()}, newick
