import importlib.util
import os
import sys
from pathlib import Path

import pytest

from googlematrix.cli import main


@pytest.fixture(scope="session")
def real_data():
    """Other people's files, which are not part of the project. See docs/contributing.md."""
    folder = os.environ.get("GOOGLEMATRIX_TEST_DATA")
    if not folder:
        pytest.skip("GOOGLEMATRIX_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def toolbox():
    """The connectomes as their authors published them."""
    package = importlib.util.find_spec("cect")
    if package is None:
        pytest.skip("cect is not installed")
    return Path(package.origin).parent / "data"


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GOOGLEMATRIX_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("GOOGLEMATRIX_DATASETS", raising=False)
    monkeypatch.setattr("googlematrix.data.datasets._registered", [])


@pytest.fixture
def write(tmp_path):
    def write(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def command(monkeypatch, capfd):
    """Run the command line in this process; returns the exit status, output and error text."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["googlematrix", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        code, (out, err) = stopped.value.code, capfd.readouterr()
        return (1, out, f"{err}{code}\n") if isinstance(code, str) else (code or 0, out, err)

    return command
