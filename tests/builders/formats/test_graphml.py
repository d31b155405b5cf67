import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.builders.formats import graphml
from googlematrix.builders.io.files import read_file
from googlematrix.builders.tables.options import TableOptions
from googlematrix.core import InputError

NODES = '<node id="a"/><node id="b"/><node id="c"/>'
WEIGHT = '<key id="w" for="edge" attr.name="weight" attr.type="double"/>'


def document(body, keys=""):
    return f'<graphml>{keys}<graph edgedefault="directed">{body}</graph></graphml>'


def edge(ends, weight=None, more=""):
    data = "" if weight is None else f'<data key="w">{weight}</data>'
    return f'<edge source="{ends[0]}" target="{ends[1]}" {more}>{data}</edge>'


@pytest.mark.parametrize("owner", ['for="edge"', 'for="all"', 'for="node"', ""])
def test_a_key_serves_edges_whatever_it_is_declared_for(write, owner):
    keys = f'<key id="w" {owner} attr.name="weight" attr.type="double"/>' * 2
    assert links_of(read_graph(write(document(NODES + edge("ab", 7), keys)))) == {("a", "b"): 7}


def test_defaults_and_mixed_directions(write):
    keys = WEIGHT.replace("/>", "><default>4</default></key>")
    text = document(NODES + edge("ab", 2) + edge("bc", more='directed="false"'), keys)
    assert links_of(read_graph(write(text))) == {("a", "b"): 2, ("b", "c"): 4, ("c", "b"): 4}


def test_parallel_undirected_edges_add_up_whichever_end_comes_first(write):
    text = document(NODES + edge("ab", 2) + edge("ba", 3), WEIGHT).replace('"dir', '"undir')
    assert links_of(read_graph(write(text))) == {("a", "b"): 5, ("b", "a"): 5}


def test_nested_graphs_keep_their_own_directions(write):
    inner = f'<node id="g"><graph edgedefault="undirected">{NODES}{edge("ab")}</graph></node>'
    graph = read_graph(write(document(inner + edge("gc"))))
    assert links_of(graph) == {("a", "b"): 1, ("b", "a"): 1, ("g", "c"): 1}


def test_yed_names_nodes_in_its_drawing(write):
    drawing = '<data key="d"><y:ShapeNode><y:NodeLabel>Rome<y:Model/></y:NodeLabel></y:ShapeNode>'
    text = document(f'<node id="a">{drawing}</data></node><node id="b"/>' + edge("ab"))
    links = graphml.read(read_file(write(text)), TableOptions())
    assert links.labels.tolist() == ["Rome", "b"]
    assert "drawing" in links.set_aside[0]


def test_long_ids_keep_their_digits(write):
    keys = '<key id="n" for="node" attr.name="name" attr.type="long"/>'
    text = document('<node id="a"><data key="n">720575940621039145</data></node>', keys)
    assert read_graph(write(text)).labels.tolist() == ["720575940621039145"]


def test_one_of_several_graphs_is_chosen(write):
    path = write(
        document(edge("ab") + '</graph><graph id="H" edgedefault="directed">' + edge("cd"))
    )
    with pytest.raises(InputError, match="2 graphs"):
        read_graph(path)
    for choice in ("H", 2):
        links = graphml.read(read_file(path), TableOptions(graph=choice))
        assert links.labels.tolist() == ["c", "d"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (document(NODES + edge("ab", "NaN"), WEIGHT), "link 1.*NaN"),
        (document(NODES + edge("ab", "many"), WEIGHT), "not a number"),
        (document(NODES + "<hyperedge/>"), "hyperedge"),
        (document(NODES + '<node id="a "/>'), "blanks"),
        (document('<edge source="a"/>'), "target"),
        ('<!DOCTYPE graphml [<!ENTITY e "x">]>' + document(NODES), "entities"),
    ],
)
def test_refusals_name_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(text))
