import io

import pandas as pd
import pytest

from googlematrix.builders import read_graph
from googlematrix.core import balance_table, impact_rank, reduced_matrix, response, sensitivity

FLOWS = "source,target,weight\na,b,1\na,c,3\nb,c,2\nc,a,5\nc,d,1\nd,e,2\ne,a,1\n"
SIDES = {"a": "west", "b": "west", "c": "east", "d": "east", "e": "east"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sensitivity a b --alpha 0.5", lambda g: sensitivity(g, "a", "b", alpha=0.5).table()),
        (
            "sensitivity a d --among c --among a",
            lambda g: sensitivity(reduced_matrix(g, ["a", "d", "c"]), "a", "d").table(),
        ),
        ("response a d --teleport e", lambda g: response(g, "a", "d", teleport=["e"]).table()),
        ("response a d --pathway 1", lambda g: response(g, "a", "d").pathway(1)),
        (
            "impact c --reverse --gamma 0.7",
            lambda g: impact_rank(g, "c", gamma=0.7, reverse=True).table(),
        ),
        ("balance --top 2", lambda g: balance_table(g).head(2)),
        ("balance --attributes sides.csv --group-by side", lambda g: balance_table(g, by=SIDES)),
    ],
)
def test_commands_print_the_library_s_tables(command, write, monkeypatch, line, expected):
    path = write(FLOWS, "flows.csv")
    write("node,side\n" + "".join(f"{node},{side}\n" for node, side in SIDES.items()), "sides.csv")
    monkeypatch.chdir(path.parent)
    name, *arguments = line.split()
    status, out, err = command(name, path, *arguments, "--format", "csv")
    assert status == 0, err
    found = pd.read_csv(io.StringIO(out), index_col=0)
    table = expected(read_graph(path))
    pd.testing.assert_frame_equal(found, table, check_names=False, check_dtype=False, atol=1e-7)


def test_a_link_that_is_not_there_is_named(command, write):
    status, out, err = command("sensitivity", write(FLOWS), "b", "a")
    assert (status, out) == (1, "")
    assert "no link from 'b' to 'a'" in err
