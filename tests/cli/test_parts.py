import io

import pandas as pd
import pytest
from helpers.reference import links_of
from helpers.sequences import RECORDS, slow_count

from googlematrix.builders import read_graph

LETTERS = {"a": RECORDS[0], "b": RECORDS[2]}


@pytest.fixture
def both(write):
    return write("".join(f">{name}\n{letters}\n" for name, letters in LETTERS.items()), "both.fa")


@pytest.fixture
def table(command):
    def table(*arguments):
        status, out, messages = command(*arguments, "--format", "csv")
        assert status == 0, messages
        return pd.read_csv(io.StringIO(out))

    return table


@pytest.mark.parametrize(
    "job", [["rank"], ["rank", "--top", 3, "--show-attributes"], ["spectrum", "-k", 3]]
)
def test_the_long_table_joins_those_of_the_records(table, write, both, job):
    long = table(*job, both, "-m", 3, "--per-record")
    assert long.columns[0] == "record"
    for name, letters in LETTERS.items():
        alone = table(*job, write(f">{name}\n{letters}\n"), "-m", 3)
        rows = long[long["record"] == name].drop(columns="record").reset_index(drop=True)
        pd.testing.assert_frame_equal(rows, alone)


@pytest.mark.parametrize("name", ["rank", "history"])
def test_people_see_the_first_rows_of_every_window(command, both, name):
    lines = command(name, both, "-m", 3, "--window", 200, "--step", 150)[1].splitlines()
    windows = ["a:1-200", "a:151-301", "b:1-200", "b:151-222"]
    assert [line.split()[0] for line in lines] == ["window", *sorted(windows * 20)]


def test_records_compare_as_their_own_files_do(table, write, both):
    files = [write(f">x\n{letters}\n", f"{name}.fa") for name, letters in LETTERS.items()]
    for of_records, of_files in [([], ["--keep-unlinked"]), (["--drop-unlinked"], [])]:
        pd.testing.assert_frame_equal(
            table("compare", both, "-m", 3, "--per-record", *of_records),
            table("compare", *files, "-m", 3, *of_files),
        )


def test_a_folder_of_networks_is_safely_named(command, write, tmp_path):
    names = ["../up", "a/b", "a|b", "A_B", "a_b_3", "a/b", "NUL.1", "-o", "x" * 300, "x" * 301, "é"]
    records = [RECORDS[0][start:] for start in range(len(names))]
    path = write("".join(f">{n}\n{r}\n" for n, r in zip(names, records, strict=True)))
    arguments = ["build", "dna", path, "-m", 2, "--per-record", "-o", tmp_path / "out"]
    assert command(*arguments)[0] == 0
    files = pd.read_csv(tmp_path / "out" / "summary.csv")["network"]
    assert {each.name for each in (tmp_path / "out").iterdir()} == {*files, "summary.csv"}
    assert files.str.lower().is_unique
    assert files.str.fullmatch(r"(?!NUL)\w[\w.-]{1,130}").all()
    for file, letters in zip(files, records, strict=True):
        assert links_of(read_graph(tmp_path / "out" / file)) == slow_count([letters], 2)
    assert "new or empty folder" in command(*arguments)[2]


def test_a_failed_build_leaves_no_network(command, write, tmp_path):
    path = write(">a\nACGT\n>b\nAC!\n")
    assert command("build", "dna", path, "-m", 1, "--per-record", "-o", tmp_path / "out")[0] == 1
    assert not list((tmp_path / "out").iterdir())


def test_the_summaries_list_empty_records_too(command, write, tmp_path):
    path = write(">a\nAAAANCG\n>b\nA\n")
    command("build", "dna", path, "-m", 1, "--per-record", "-o", tmp_path / "out.csv")
    rows = pd.read_csv(tmp_path / "out.csv")[["name", "letters", "breaks", "pairs", "links"]]
    assert rows.to_numpy().tolist() == [["a", 7, 1, 4, 2], ["b", 1, 0, 0, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rank --step 5", "--step needs --window"),
        ("rank --per-record --undirected", "do not take the option directed"),
        ("rank --per-record --teleport Z", "record a: "),
        ("spectrum --per-record --plot a.png", "draws one network"),
        ("build dna --per-record -o a.npz", "name a folder"),
        ("build dna -o folder", "must end in .npz"),
    ],
)
def test_mistakes_are_named(command, both, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    status, _, messages = command(*arguments.split(), both)
    assert status != 0
    assert message in messages
