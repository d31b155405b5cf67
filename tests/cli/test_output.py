import os
import resource
import subprocess
import sys

import pytest


def run(arguments, stdout, **settings):
    line = [sys.executable, "-m", "googlematrix.cli", *arguments.split()]
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, text=True, **settings)


@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [("rank varshney-2011 --format csv", "1"), ("--version", "1"), ("--version", "")],
)
def test_output_that_is_cut_short_is_an_error(tmp_path, arguments, unbuffered):
    largest_file = 2**24  # enough for the caches that the run may write

    def nearly_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    with (tmp_path / "out").open("wb") as stream:
        stream.seek(largest_file - 5)
        settings = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = run(arguments, stream, env=settings, preexec_fn=nearly_full_disk)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("googlematrix: error:")
    assert "File too large" in done.stderr


def test_naming_standard_output_adds_to_its_file(write):
    log = write("earlier\n")
    with log.open("ab") as stream:
        assert run("rank varshney-2011 -o /dev/stdout", stream).returncode == 0
    assert log.read_text().startswith("earlier\nnode,pagerank")


def test_a_reader_that_has_left_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as stream:
        done = run("--version", stream)
    assert (done.returncode, done.stderr) == (1, "")
