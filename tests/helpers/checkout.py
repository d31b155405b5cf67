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
