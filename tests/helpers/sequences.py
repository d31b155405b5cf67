"""Short DNA records, and a plain count of their pairs of words."""

from collections import Counter

import numpy as np
from Bio.Seq import Seq

RNG = np.random.default_rng(0)

RECORDS = [
    "".join(RNG.choice(list("ACGTNR"), size, p=[0.24] * 4 + [0.02] * 2)) for size in (301, 5, 222)
]

FASTA = "".join(f">r{i} ACGT\n{letters}\n" for i, letters in enumerate(RECORDS))


def slow_count(records, length, frame=False, both=False):
    found = Counter()
    for letters in records:
        for start in range(0, len(letters) - 2 * length + 1, length if frame else 1):
            pair = letters[start : start + 2 * length]
            if set(pair) <= set("ACGT"):
                for each in [pair, str(Seq(pair).reverse_complement())][: 1 + both]:
                    found[each[:length], each[length:]] += 1
    return found
