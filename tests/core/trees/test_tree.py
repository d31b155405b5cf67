import io

import numpy as np
import pandas as pd
import pytest
from Bio import Phylo

from googlematrix.core import InputError, neighbour_joining, parse_newick, robinson_foulds
from googlematrix.core.trees.layout import midpoint_layout


def test_names_stay_text():
    names = ["E. coli (K-12)", "5'end", "a,b:c;", "[x]", "a_b", "100", "é"]
    text = neighbour_joining(pd.DataFrame(1 - np.eye(len(names)), names)).newick()
    assert sorted(parse_newick(text).leaves) == sorted(names)
    theirs = Phylo.read(io.StringIO(text), "newick").get_terminals()
    assert sorted(leaf.name for leaf in theirs) == sorted(names)


def test_trees_are_compared_unrooted_on_shared_leaves():
    tree = parse_newick("(('a 1',b),(c,(d,(e,x))));")
    same = parse_newick("[&R] (e:1e-3,(d,(y,(c,(b,a_1)95:2)))\n)root;")
    assert robinson_foulds(tree, same) == (0, 4, ("a 1", "b", "c", "d", "e"))
    assert robinson_foulds(tree, parse_newick("((a_1,c),b,(d,e));"))[:2] == (2, 4)
    assert robinson_foulds(tree, parse_newick("(a_1,b,c,d,e);"))[:2] == (2, 2)
    with pytest.raises(InputError, match="has 2 of the leaves"):
        robinson_foulds(tree, parse_newick("(b,c,p,q);"))


@pytest.mark.parametrize(
    "text", ["", "words", "((a,b),c", "(a,b));", "(a,b);(c,d);", "(a:x,b);", "('a,b);", "(a,a);"]
)
def test_what_is_not_one_tree_is_refused(text):
    with pytest.raises(InputError):
        parse_newick(text)


def test_a_deep_tree_is_read_written_and_laid_out():
    tree = parse_newick("(" * 2000 + "a" + "".join(f",s{n})" for n in range(2000)) + ";")
    assert robinson_foulds(parse_newick(tree.newick()), tree)[:2] == (0, 3996)
    assert max(branch.end[0] for branch in midpoint_layout(tree)) == 2001 / 2
