import io

import pandas as pd
import pytest
from Bio import Phylo

from googlematrix.report import newick


def test_newick_keeps_labels_as_text():
    names = ["a,(b)", "it's", "c d:1;"]
    tree = Phylo.read(
        io.StringIO(newick(pd.DataFrame([[0, 1, 3], [1, 0, 3], [3, 3, 0.0]], names, names))),
        "newick",
    )
    assert sorted(leaf.name for leaf in tree.get_terminals()) == sorted(names)
    assert tree.distance(*tree.get_terminals()[1:]) == pytest.approx(1)
