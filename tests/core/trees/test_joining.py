import io

import numpy as np
import pandas as pd
import pytest
from Bio import Phylo
from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor
from helpers.evolution import evolved
from scipy.spatial.distance import pdist, squareform

from googlematrix.core import InputError, neighbour_joining, parse_newick, robinson_foulds


def path_lengths(newick, names):
    tree = Phylo.read(io.StringIO(newick), "newick")
    return pd.DataFrame([[tree.distance(a, b) for a in names] for b in names], names, names)


@pytest.mark.parametrize("leaves", [2, 3, 4, 17])
def test_distances_along_a_tree_give_that_tree(leaves):
    names, newick = evolved(leaves, 40, 1.0, seed=leaves)
    table = path_lengths(newick, list(names))
    found = path_lengths(neighbour_joining(table).newick(), list(names))
    assert found.to_numpy() == pytest.approx(table.to_numpy(), abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_other_distances_give_biopythons_tree(seed):
    table = squareform(pdist(np.random.default_rng(seed).random((20, 5))))
    names = [f"s{number}" for number in range(20)]
    lower = [row[: number + 1] for number, row in enumerate(table.tolist())]
    theirs = DistanceTreeConstructor().nj(DistanceMatrix(names, lower)).format("newick")
    ours = neighbour_joining(pd.DataFrame(table, names))
    assert robinson_foulds(ours, parse_newick(theirs))[:2] == (0, 34)


def test_support_is_the_share_of_trees_with_the_branch_and_a_tie_gives_none():
    one = path_lengths("((a:1,b:1):1,c:1,d:1);", list("abcd"))
    other = path_lengths("((a:1,c:1):1,b:1,d:1);", list("abcd"))
    tree = neighbour_joining(one, resampled=[one, one, other, 1 - np.eye(4)])
    assert "(a:1,b:1)50:1" in tree.newick()


@pytest.mark.parametrize(
    ("rows", "names", "cause"),
    [
        ([[0]], "a", "two leaves"),
        ([[0, 1], [1, 0]], "aa", "named 'a'"),
        ([[0, 1], [2, 0]], "ab", "symmetric"),
        ([[0, np.nan], [np.nan, 0]], "ab", "finite"),
        ([[0, 1, 1], [1, 0, 1]], "ab", "square"),
    ],
)
def test_bad_tables_are_refused(rows, names, cause):
    with pytest.raises(InputError, match=cause):
        neighbour_joining(pd.DataFrame(rows, list(names)))
