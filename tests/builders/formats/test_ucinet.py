import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import InputError

ARCS = {("a", "b"): 1, ("a", "c"): 1, ("c", "b"): 1}


@pytest.mark.parametrize(
    "text",
    [
        "labels: a,b,c\ndata:\n0 1 1 0 0\n0 0 1 0",
        "FORMAT = FULLMATRIX DIAGONAL ABSENT\nROW LABELS:\na\nb\nc\nDATA:\n1 1\n0 0\n0 1",
        "labels embedded\ndata:\nc b a\na 1 1 0\nb 0 . 0\nc 0 1 1E38",
        "format=edgelist1\nlabels:\na b c\ndata:\n1 2\n1,3,1\n3 2",
        'format=el1\nlabels embedded:\ndata:\n"a" b\nA c\nc\nc b',
        "format nodelist1\nlabels:\na b c\nlabels embedded\ndata:\nc b\na b c\nb",
        "format=nodelist1b labels: a b c data:\n2 2 3\n0\n1 2",
        "format=blockmatrix labels: a b c data:\nrows 1 3\ncols 2 to 3\nvalue=1\ndiag 0 value 0",
    ],
)
def test_layouts(write, text):
    assert links_of(read_graph(write("dl n=3\n" + text))) == ARCS


@pytest.mark.parametrize(
    "text",
    ["lowerhalf data: 0 2 0 0 3 0", "upperhalf diagonal=absent data: 2 0 3"],
)
def test_halves(write, text):
    links = links_of(read_graph(write("DL N = 3 format = " + text)))
    assert links == {("1", "2"): 2, ("2", "1"): 2, ("2", "3"): 3, ("3", "2"): 3}


@pytest.mark.parametrize(
    "text",
    [
        "row labels: a\ncol labels: x y\ndata: 0 2",
        "row labels embedded\ncolumn labels embedded\ndata:\nx y\na 0 2",
        "format=edgelist2 labels embedded data:\na x 0\na y 2",
    ],
)
def test_two_modes(write, text):
    graph = read_graph(write("dl nr=1, nc=2\n" + text))
    assert links_of(graph) == {("a", "y"): 2, ("y", "a"): 2}
    assert graph.attributes["mode"].to_dict() == {"a": 1, "x": 2, "y": 2}


@pytest.mark.parametrize(
    "text",
    [
        "data:\n0 1 0 0\n0 0 5 0",
        "format=edgelist1 data:\n1 2\n!\n2 1 5",
        "format=edgearray1 data:\n1 2 1 0\n2 1 0 5",
    ],
)
def test_levels(write, text):
    path = write("DL\nN=2 NM=2\nLEVEL LABELS:\nADVICE\nOLD FRIENDS\n" + text)
    with pytest.raises(InputError, match=r"2 matrices .*ADVICE"):
        read_graph(path)
    assert links_of(read_graph(path, graph=1)) == {("1", "2"): 1}
    assert links_of(read_graph(path, graph="old friends")) == {("2", "1"): 5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("data: 0 1 1", "calls for 4 values"),
        ("datafile=other.txt", "DATAFILE"),
        ("format=el1 data:\n1 3", "line 2: '3' is not"),
        ("format=el1 labels embedded data:\na b\nb c", "line 3: 'c' is one label more"),
        ("format=ranklist1 data:\n1 2", "ranks"),
        ("format=partition data:\n1 2", "partition"),
    ],
)
def test_refusals(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write("dl n=2 " + text))
