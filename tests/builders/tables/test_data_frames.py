import pandas as pd
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError


@pytest.mark.parametrize(
    ("columns", "weights"),
    [
        ({"source": "ab", "target": "bc", "Year": [2020, 2021], "TradeValue": [3, 4]}, (3, 4)),
        ({"bodyId_post": "bc", "bodyId_pre": "ab", "roi": "xy", "weight": [3, 4]}, (3, 4)),
        ({"exporter": "ab", "importer": "bc", "tonnes": ["3", "4"]}, (3, 4)),
        ({"id": [8, 9], "from": "ab", "to": "bc", "seen": [True, False], "time": [5, 6]}, (1, 1)),
    ],
)
def test_a_table_and_its_file_give_the_same_links(write, columns, weights):
    table = pd.DataFrame({name: list(cells) for name, cells in columns.items()})
    expected = {("a", "b"): weights[0], ("b", "c"): weights[1]}
    assert links_of(Graph.from_pandas(table)) == expected
    assert links_of(read_graph(write(table.to_csv(index=False)))) == expected


def test_an_ambiguous_weight_is_refused_in_both(write):
    table = pd.DataFrame({"source": ["a"], "target": ["b"], "tonnes": [3], "dollars": [4]})
    with pytest.raises(InputError, match="set weight to one of"):
        Graph.from_pandas(table)
    with pytest.raises(InputError, match="set weight to one of"):
        read_graph(write(table.to_csv(index=False)))
    for weight, expected in (("dollars", 4), (None, 1), (False, 1)):
        assert links_of(Graph.from_pandas(table, weight=weight)) == {("a", "b"): expected}
