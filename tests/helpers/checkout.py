"""The checkout's own files and modules."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
STORED_FILES = ROOT / "tests" / "files"

MAY_IMPORT = {
    "core": set(),
    "builders": {"core"},
    "data": {"builders", "core"},
    "report": {"core"},
    "studies": {"core", "builders", "data", "report"},
    "cli": {"core", "builders", "data", "report", "studies"},
}
SOURCES = [path for folder in MAY_IMPORT for path in sorted((ROOT / folder).rglob("*.py"))]


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(["googlematrix", *parts]).removesuffix(".__init__")


def copy_source(folder):
    """Copy the source into `folder` as the package `copied`, which a test may then change."""
    package = folder / "copied"
    for name in MAY_IMPORT:
        shutil.copytree(ROOT / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
    return package


def printed_by(script, folder):
    """What a new Python process prints, which sees each edit since it keeps no bytecode."""
    return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=folder, text=True)
