from googlematrix import data
from googlematrix.core import nearest


def test_related_verbs_lie_near_each_other():
    verbs = data.load("wordnet-verbs")
    # WordNet's own statistics count this many distinct verbs.
    assert verbs.node_count == 11_529
    assert {"sprint", "trot", "run away"} <= set(nearest(verbs, "run", 30, k=4).table["node"])
    assert {"believe", "ponder"} <= set(nearest(verbs, "think", 30, k=4).table["node"])
    assert verbs.attributes.columns.tolist() == ["class"]
    classes = verbs.attributes["class"]
    assert classes[["run", "think", "rain"]].tolist() == ["motion", "cognition", "weather"]


def test_the_licence_lies_beside_the_verbs():
    [path] = data.describe("wordnet-verbs").fetch()
    licence = path.with_name("LICENSE").read_text()
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in licence
    assert licence.endswith("agrees to preserve same.\n")
