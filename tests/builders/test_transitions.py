from helpers.reference import links_of

from googlematrix.builders import from_sequences


def test_sequences_of_tokens():
    graph = from_sequences(["abab", "", "c", iter("ba")])
    assert links_of(graph) == {("a", "b"): 2, ("b", "a"): 2}
    assert graph.attributes["frequency"].to_dict() == {"a": 3, "b": 3, "c": 1}
    assert links_of(from_sequences(["abc", "d"], lag=2)) == {("a", "c"): 1}
