"""A graph labelled by text, and a table that names its nodes by number."""

import pandas as pd

from googlematrix.core import Graph

TEXT = Graph.from_edges(["3", "1", "2", "4", "1"], ["1", "2", "4", "3", "4"])

KINDS = pd.Series({1: "a", 2: "b", 3: "c", 4: "a"}, name="kind")
