import contextlib
import functools

import pytest

from googlematrix import core
from googlematrix.core import Graph, InputError

GRAPHS = {
    "empty": Graph.from_edges([], []),
    "one node": Graph.from_edges([], [], nodes=["a"]),
    "one loop": Graph.from_edges(["a"], ["a"]),
    "no links": Graph.from_edges([], [], nodes=list("abc")),
}

FUNCTIONS = [
    *(
        getattr(core, name)
        for name in (
            "rank_table",
            "google_matrix",
            "spectrum",
            "structure",
            "link_lengths",
            "small_world",
            "clones",
            "common_ancestry",
            "degree_distribution",
            "element_distribution",
        )
    ),
    *(
        functools.partial(core.null_model, model=m)
        for m in ("rewired", "shuffled", "erdos_renyi", "preferential_attachment")
    ),
    lambda g: core.reduced_matrix(g, ["a"]).hidden_links(),
    lambda g: (
        c := core.coordinates(g.smoothed(), k="auto"),
        c.pca(3),
        c.close_pairs(),
        c.lengths(),
        c.nearest("a"),
    ),
    lambda g: (
        core.nearest(g, "a", exact=False),
        core.link_lengths(g, exact=False),
        core.influence(g, "a"),
    ),
    lambda g: core.rank_history({1: g, 2: g}).movers(),
    lambda g: core.OpinionModel(g).run(0.5),
    lambda g: core.decay(core.pagerank(g)),
]


@pytest.mark.parametrize("name", GRAPHS)
def test_trivial_graphs_give_an_answer_or_a_message(name):
    answers = []
    for function in FUNCTIONS:
        with contextlib.suppress(InputError):
            answers.append(repr(function(GRAPHS[name])))
    assert len(answers) == 0 if name == "empty" else len(answers) >= len(FUNCTIONS) - 3
