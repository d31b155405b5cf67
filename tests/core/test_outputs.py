"""Every writer, and standard output: the result is whole, or the run fails and nothing is lost."""

import os
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from googlematrix.builders import go, save_graph, write_graph
from googlematrix.core import Graph
from googlematrix.core.outputs import output_file, write_together
from googlematrix.report.tables import write_csv

GRAPH = Graph.from_edges(["a", "b"], ["b", "c"])

WRITERS = {
    "table.csv": lambda path, _: write_csv(pd.DataFrame({"a": [1]}), path),
    "links.csv.gz": lambda path, _: write_graph(GRAPH, path),
    "network.npz": lambda path, _: save_graph(GRAPH, path),
    "games.npz": lambda path, write: go.read_games(write("(;SZ[19];B[dd];W[pp])")).save(path),
}


def test_two_writers_of_one_file_each_publish_their_own_bytes(tmp_path):
    path = tmp_path / "out.csv"
    with output_file(path) as slow:
        slow.write(b"the slow ")
        slow.flush()
        with output_file(path) as quick:
            quick.write(b"quick")
        assert path.read_bytes() == b"quick"
        slow.write(b"one")
    assert path.read_bytes() == b"the slow one"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", WRITERS)
def test_a_link_is_followed_and_permissions_are_kept(tmp_path, write, name):
    target = write("old", "target")
    target.chmod(0o600)
    neighbour = write("mine", f"{name}.part")
    link = tmp_path / name
    link.symlink_to("target")
    WRITERS[name](link, write)
    assert link.is_symlink()
    assert target.read_bytes() != b"old"
    assert target.stat().st_mode & 0o777 == 0o600
    assert neighbour.read_text() == "mine"


@pytest.mark.parametrize("name", WRITERS)
def test_a_pipe_gets_the_bytes_and_stays_a_pipe(tmp_path, write, name):
    pipe = tmp_path / name
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    WRITERS[name](pipe, write)
    with open(reader, "rb") as stream:
        assert stream.read().startswith((b"a\n1\n", b"\x1f\x8b", b"PK"))
    assert pipe.is_fifo()


def test_threads_that_write_one_file_never_mix(tmp_path):
    versions = [bytes([number]) * 100_000 for number in range(16)]

    def write_and_read(content):
        write_together({tmp_path / "out": content})
        return (tmp_path / "out").read_bytes()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_and_read, versions)) <= set(versions)


def test_one_failure_leaves_all_the_old_files_and_is_named(tmp_path, write):
    first = write("old")
    second = tmp_path / "missing" / "second"
    with pytest.raises(FileNotFoundError) as failure:
        write_together({first: b"new", second: b"new"})
    assert failure.value.filename == str(second)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
