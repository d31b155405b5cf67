from typer.testing import CliRunner

from googlematrix.builders import read_graph, save_graph
from googlematrix.cli.app import app


def inspect(*words):
    return CliRunner().invoke(app, ["inspect", *map(str, words)])


def test_the_reading_and_its_alternatives_are_shown(write):
    shown = inspect(write("from,to,count,note\na,b,3,x\nb,c,1,y\n")).stdout
    for part in ("3 nodes, 2 links", "usual names", "'note'", "a -> b (3)", "--undirected"):
        assert part in shown


def test_an_ambiguous_file_shows_what_each_option_gives(write):
    result = inspect(write("Supplier,Customer\na,b\nb,a\n"))
    assert result.exit_code == 1
    for part in ("['Supplier', 'Customer']", "--no-header", "2 nodes, 2 links", "4 nodes, 3 links"):
        assert part in result.stdout


def test_a_stored_network(write, tmp_path):
    save_graph(read_graph(write("1 2\n2 3\n3 1\n")), tmp_path / "ring.npz")
    assert "3 -> 1 (1)" in inspect(tmp_path / "ring.npz").stdout
