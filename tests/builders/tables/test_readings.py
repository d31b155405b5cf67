"""Tables that can be read in several ways, and tables with more in them than links."""

import numpy as np
import pandas as pd
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import InputError


def pairs(text):
    """`ab2 bc` is a link from a to b of weight 2, and one from b to c of weight 1."""
    return {(word[0], word[1]): float(word[2:] or 1) for word in text.split()}


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Supplier,Customer\na,b\nb,a\n", {"header": True}, "ab ba"),
        ("0,1\n5,6\n6,5\n", {"header": True}, "56 65"),
        ("0,1\n5,6\n6,5\n", {"header": False}, "01 56 65"),
        (
            "1 2 3\n2 3 4\n3 4 1\n4 1 2\n5 1 3\n",
            {"adjacency": True},
            "12 13 23 24 34 31 41 42 51 53",
        ),
        ("5,2\n3,7\n", {"matrix": True}, "005 012 103 117"),
        ("1 2 0\n1 3 90\n2 3 300\n3 1 450\n1 2 800\n", {"weight": False}, "122 13 23 31"),
        ("1,a\n2,b\n3,c\n", {"source": 1, "target": 2}, "1a 2b 3c"),
        ("pre,post,size\na,b,4\n", {"weight": "size"}, "ab4"),
        ("Source,Target,Type\na,b,Undirect\n", {"directed": False}, "ab ba"),
        (",a,b,Imports\na,0,1,7\nb,2,0,9\n", {"part": "square"}, "ab ba2"),
        ("n,a,b,Region\na,0,1,North\nb,2,0,South\n", {"part": "square"}, "ab ba2"),
        (",x,y\na,0,1\nb,2,0\n", {"part": "in-order"}, "ab ba2"),
        (",x,y\na,0,1\nb,2,0\n", {"part": "two-sets"}, "ay bx2"),
    ],
)
def test_the_error_names_the_option_that_settles_it(write, text, options, expected):
    with pytest.raises(InputError, match=f"set {next(iter(options))}"):
        read_graph(write(text))
    assert links_of(read_graph(write(text), **options)) == pairs(expected)


@pytest.mark.parametrize(
    ("text", "expected", "set_aside"),
    [
        ("% asym positive\n1\t2 3 1138206644\n2\t1 1 1138211184\n", "123 21", "column 4"),
        ("% sym positive\n1 2\n2 1\n1 1\n", "122 212 11", ""),
        ("% sym dynamic\n1 2 +1 5\n2 3 +1 6\n2 1 -1 7\n", "23 32", "removes"),
        ("#node1\tnode2\tfusion\tcombined_score\na\tb\t0\t0.5\n", "ab0.5", "fusion"),
        ("id,pre_pt_root_id,post_pt_root_id,size\n0,a,b,450\n1,a,b,120\n", "ab2", "size"),
        ("Source,Destination,Type\na,b,Non orienté\n", "ab ba", ""),
        ("from,to,type\na,b,friend\nb,a,foe\n", "ab ba", "friend"),
        ("3 2\n1 a\n2 b\n3 c\n1 2\n3 1\n", "ab ca", ""),
        ("Moves\n,a,b\na,N/A,1\nb,2,---\nSource: a survey\n", "ab ba2", "Source: a survey"),
        (",a,b,All\na,0,1,1\nb,1,0,1\nAll,1,1,2\n", "ab ba", "All"),
    ],
)
def test_dialects_and_what_is_set_aside(write, text, expected, set_aside):
    graph = read_graph(write(text))
    assert links_of(graph) == pairs(expected)
    assert set_aside in " ".join(graph.provenance["reading"]["set_aside"])


@pytest.mark.parametrize("seed", range(10))
def test_margins_are_known_by_their_sums(write, seed):
    flows = np.random.default_rng(seed).integers(0, 50, (6, 6))
    table = pd.DataFrame(flows, list("fbcdea"), list("fbcdea"))
    assert read_graph(write(table.to_csv())).node_count == 6
    table["Leavers"] = table.sum(axis=1)
    table.loc["Arrivals"] = table.sum()
    table["Balance"] = -3
    assert read_graph(write(table.to_csv())).links.toarray().tolist() == flows.tolist()


@pytest.mark.parametrize(("cell", "cause"), [("#N/A", "error value #N/A"), ("=1+1", "never comp")])
def test_a_cell_without_a_value_is_no_zero(tmp_path, cell, cause):
    pd.DataFrame([[0, 1], [2, cell]], ["a", "b"], ["a", "b"]).to_excel(path := tmp_path / "m.xlsx")
    with pytest.raises(InputError, match=f"row 3: under 'b'.*{cause}"):
        read_graph(path)


def test_a_label_that_recurs_after_the_sample_is_no_header(write):
    text = "first,second\n" + "a,b\n" * 300
    assert read_graph(write(text + "b,first\n")).node_count == 4
    with pytest.raises(InputError, match="set header"):
        read_graph(write(text))


@pytest.mark.parametrize("last", ["Total,,5", ",Grand total,5", "Total,Total,5", ",,5", "Sum,-,5"])
def test_a_last_row_of_totals_is_set_aside(write, last):
    graph = read_graph(write(f"from,to,count\na,b,2\nb,c,3\n{last}\n"))
    assert graph.to_pandas().to_numpy().tolist() == [["a", "b", 2], ["b", "c", 3]]
    assert "totals" in graph.provenance["reading"]["set_aside"][0]


@pytest.mark.parametrize("last", ["Total,a,5", "Total SA,Total Gabon,4"])
def test_a_node_may_be_called_total(write, last):
    assert read_graph(write(f"from,to,count\na,b,2\nb,c,3\n{last}\n")).link_count == 3


@pytest.mark.parametrize("header", ["#node1\tnode2\tcombined_score", "# from\tto\tweight"])
def test_a_title_may_stand_above_a_header_in_a_comment(write, header):
    graph = read_graph(write(f"My proteins\n\n{header}\na\tb\t0.5\nb\tc\t0.25\n"))
    assert graph.to_pandas().to_numpy().tolist() == [["a", "b", 0.5], ["b", "c", 0.25]]
