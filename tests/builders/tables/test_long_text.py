import numpy as np
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.builders.io import files
from googlematrix.builders.tables import long_text
from googlematrix.builders.tables.delimited import Delimited
from googlematrix.builders.tables.grid import Grid
from googlematrix.core import InputError


def test_the_fast_reader_agrees_with_the_plain_one():
    rng = np.random.default_rng(0)
    pieces = [
        "a",
        "é",
        "1",
        "b c",
        "",
        " d",
        '"q"',
        '"r,s"',
        'x"y',
        '"',
        "\t",
        "\xa0e",
        "\n",
        '  "t"',
    ]
    odds = np.array([20, 20, 20] + [1] * 11) / 71
    fast = 0
    for separator in ",;\t " * 300:
        text = "\n".join(separator.join(rng.choice(pieces, 3, p=odds)) for _ in range(3))
        file = files.File("f", text.encode(), "")
        grid = Delimited(file, separator=separator, comment=None, encoding="utf-8")
        try:
            columns = grid.sample and grid._regular_columns(0, 3, [0, 2])
        except InputError:
            continue
        if columns:
            fast += 1
            assert [c.to_pylist() for c in columns] == [
                c.to_pylist() for c in Grid.columns(grid, 0, 3, [0, 2])
            ]
    assert fast > 400


@pytest.mark.parametrize("separator", [",", " ", "\t"])
@pytest.mark.parametrize(
    "late", ["x|y|2", "", "# note", "x | y|2\r", " x|y|2 ", "x||y|2", "x|y", "---|---|---"]
)
def test_a_long_file_reads_as_a_short_one(write, monkeypatch, separator, late):
    rows = [
        "Title of the table",
        "from|to|weight",
        *[f"a{n}|b{n % 7}|1.5" for n in range(900)],
        late,
        "p|q|3",
    ]
    path, outcomes = write("\n".join(rows).replace("|", separator)), []
    for head in (10**6, 4000):
        monkeypatch.setattr(long_text, "HEAD_BYTES", head)
        try:
            outcomes.append(links_of(read_graph(path)))
        except InputError as error:
            outcomes.append(str(error))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    ("row", "label"),
    [
        ('"Zürich, ZH","n1"', "Zürich, ZH"),
        ("Zu\u0308rich,n1", "Zürich"),
        ("\xa0東京\u3000,n1", "東京"),
        ("\ufeffjoined,n1", "joined"),
        (' "a ""b""",n1', 'a "b"'),
    ],
)
def test_an_odd_row_at_the_end_of_a_long_file(write, row, label):
    text = "from,to\r\n" + "".join(f"n{n},n{n + 1}\r\n" for n in range(50_000)) + row
    graph = read_graph(write(text))
    assert (graph.labels[-1], graph.link_count) == (label, 50_001)
