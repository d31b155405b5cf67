"""Adds the counts of the other strand, which follow from those of the one that was read."""

import numpy as np
from scipy.sparse import csr_array


def reverse_complements(length: int) -> np.ndarray:
    """For each word in alphabetical order, the position of its reverse complement."""
    # The complement of the base b is 3 - b, so complementing every base reverses the list.
    complements = np.arange(4**length)[::-1]
    # With an axis for each base, transposing reverses each word.
    return complements.reshape((4,) * length).T.ravel()


def fold_links(links: csr_array, length: int) -> csr_array:
    """The counts of the links on both strands together.

    Where u is followed by v, the other strand has v's reverse complement followed by u's.
    """
    mirror = reverse_complements(length)
    # Only rows are picked, so each stays sorted.
    other_strand = links[mirror].T.tocsr()[mirror]
    return links + other_strand


def fold_strands(links: csr_array, groups: np.ndarray, length: int) -> tuple[csr_array, np.ndarray]:
    """The counts of the links, and of the words in each group, on both strands together."""
    return fold_links(links, length), groups + groups[:, reverse_complements(length)]
