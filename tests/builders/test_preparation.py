import json

import pandas as pd
import pytest

from googlematrix import data
from googlematrix.builders import connectome, read_graph, save_graph
from googlematrix.core import InputError

LINKS = "from,to,count\na,b,3\nb,c,1\nb,c,1\nc,a,1\n"
SYNAPSES = "pre,post,type,weight\nA,B,chemical,2\nA,B,gap,1\nB,C,chemical,2\n"


@pytest.mark.parametrize(
    "text",
    [
        "node,kind,size\na,x,1.5\nb,x,2\nc,y,\nd,z,1\n",
        "\ufeffMy cells\r\n\r\nCell;kind;size\r\na;x;1,5\r\nb;x;2\r\nc;y;NA\r\n",
        "kind\tsize\tthing\nx\t1.5\ta\nx\t2\tb\ny\t\tc\nx\t2\tb\n",
        "Who,What,\nnode,kind,size\na,x,1.5\nb,x,2\nc,y,n/a\n",
        ",name,kind,size\n0,a,x,1.5\n1,b,x,2\n2,c,y,\n",
        '"kind" "size"\n"a" "x" 1.5\n"b" "x" 2\n"c" "y" NA\n',
    ],
)
def test_attributes_as_people_save_them(write, text):
    graph = read_graph(write(LINKS), attributes=write(text, "nodes.csv"))
    expected = pd.DataFrame({"kind": list("xxy"), "size": [1.5, 2, None]}, list("abc"))
    pd.testing.assert_frame_equal(graph.attributes, expected)
    assert graph.provenance["attributes"]["matched"] == 3


def test_a_table_without_a_header_keeps_its_first_row(write):
    graph = read_graph(write(LINKS), attributes=write("a,x\nb,x\nc,y\n", "nodes.csv"))
    assert graph.attributes["column 2"].tolist() == list("xxy")


def test_codes_and_long_ids_survive_storing(write, tmp_path):
    table = write("id,land,zip,twin\na,NA,007,720575940621039145\nb,FR,100,\n", "nodes.csv")
    save_graph(read_graph(write(LINKS), attributes=table), tmp_path / "a.npz")
    assert read_graph(tmp_path / "a.npz").attributes.loc["a"].tolist() == [
        "NA",
        "007",
        720575940621039145,
    ]


def test_a_number_that_can_be_read_in_two_ways_stays_text(write):
    graph = read_graph(write(LINKS), attributes=write("id;n\na;1.200\nb;3\nc;4\n", "nodes.csv"))
    assert graph.attributes["n"].tolist() == ["1.200", "3", "4"]


def test_row_numbers_are_not_taken_for_ids(write):
    links = write("from,to\n0,1\n1,2\n2,0\n")
    graph = read_graph(links, attributes=write(",who,kind\n0,2,z\n1,0,x\n2,1,y\n", "nodes.csv"))
    assert graph.attributes["kind"].tolist() == list("xyz")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node,kind\nA,x\nB,y\n", "none of its rows names a node"),
        ("node,kind\na,x\nb,y\na,z\n", "line 4: node 'a' is listed again"),
        ("node,kind,kind\na,x,y\n", "two columns are named 'kind'"),
        ("a\nb\n", "it needs a column of nodes"),
    ],
)
def test_bad_tables_of_attributes(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(LINKS), attributes=write(text, "nodes.csv"))


def test_a_poor_match_is_warned_of(write):
    with pytest.warns(UserWarning, match="for 1 of the 3 nodes, and 2 rows for no node"):
        read_graph(write(LINKS), attributes=write("node,kind\na,x\nB,y\nC,y\n", "nodes.csv"))


def test_rows_add_up_before_weak_links_go_and_groups_come_last(write):
    table = pd.DataFrame({"kind": list("xyy")}, list("abc"))
    graph = read_graph(write(LINKS), attributes=table, min_weight=2, group_by="kind")
    assert graph.to_scipy().toarray().tolist() == [[0, 3], [0, 2]]


def test_a_connectome_drops_weak_links_by_their_counts(write):
    graph = connectome.build(write(SYNAPSES), min_weight=3, weights="presence")
    assert graph.to_pandas().to_numpy().tolist() == [["A", "B", 2]]
    counts = data.load("varshney-2011").links.data
    assert data.load("varshney-2011", min_weight=5, weights="presence").link_count == sum(
        counts >= 5
    )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (LINKS, {"directed": False, "weight": False}),
        (LINKS, {"attributes": "nodes.csv", "group_by": "kind", "min_weight": 2}),
        ("from,to\n1,2\n2,3\n", {"names": "names.txt"}),
        (",a,b\na,0,2\nb,1,0\n", {}),
        (SYNAPSES, {"min_weight": 2}),
        ("*Vertices 2\n*Arcs\n1 2 3\n", {}),
    ],
)
def test_recorded_options_read_the_file_again(write, tmp_path, monkeypatch, text, options):
    monkeypatch.chdir(tmp_path)
    write("node,kind\na,x\nb,x\nc,y\n", "nodes.csv")
    write("one\ntwo\nthree\n", "names.txt")
    first = read_graph(write(text), **options)
    again = read_graph(write(text), **json.loads(json.dumps(first.provenance["options"])))
    assert again.to_pandas().equals(first.to_pandas())
    assert again.provenance == first.provenance


def test_recorded_columns_that_have_changed_are_refused(write):
    options = read_graph(write(LINKS)).provenance["options"]
    with pytest.raises(InputError, match="not the recorded"):
        read_graph(write("from,to\na,b\nb,a\n"), **options)
