import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import InputError


@pytest.mark.parametrize(
    "text",
    [
        "a pp b c\na pp b\na  pd b\nd\n",
        "a\tbinds to\tb\tc\t\r\na\tpd\t\tb\r\n\r\nd\t\t\r\n",
        "source\tinteraction\ttarget\tscore\na\t1\tb\t.5\na\t-1\tb\t.5\na\t1\tc\t2\nd\n",
    ],
)
def test_interactions(write, text):
    graph = read_graph(write(text, "n.sif"))
    assert graph.labels.tolist() == list("abcd")
    assert links_of(graph) == {("a", "b"): 2, ("a", "c"): 1}


def test_tabs_allow_blanks_in_names(write):
    assert links_of(read_graph(write("a b\tpp\tc d\n", "n.SIF"))) == {("a b", "c d"): 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a pp b\nb c\n", "line 2"),
        ("a pp b 0.5\nb pp c 2\n", "no weights"),
        ("a,pp,b\n", "no line"),
    ],
)
def test_tables_are_not_taken_for_sif(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(text, "n.sif"))
