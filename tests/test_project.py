import ast
import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "core": set(),
    "builders": {"core"},
    "data": {"builders", "core"},
    "report": {"core"},
    "studies": {"core", "builders", "data", "report"},
    "cli": {"core", "builders", "data", "report", "studies"},
}
SOURCES = [path for folder in MAY_IMPORT for path in sorted((ROOT / folder).rglob("*.py"))]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_folders_import_only_what_lies_below_them(folder):
    imported = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level == len(path.relative_to(ROOT).parts):
                imported |= (
                    {node.module.split(".")[0]} if node.module else {n.name for n in node.names}
                )
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "googlematrix" not in ast.unparse(node), (
                    "imports between folders are relative"
                )
    assert imported <= MAY_IMPORT[folder]


@pytest.mark.parametrize(
    "path", [p for p in SOURCES if ">>> " in p.read_text()], ids=lambda p: p.name
)
def test_docstring_examples(path):
    module = importlib.import_module(
        ".".join(["googlematrix", *path.relative_to(ROOT).with_suffix("").parts])
    )
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_in_the_manual(page, tmp_path, monkeypatch, command):
    """Python sessions are doctests; in `console` blocks, each command must print what follows."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(), {}
    for language, block in re.findall(r"(?ms)^```(pycon|console)\n(.*?)^```", text):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
            test.globs = names
            runner = doctest.DocTestRunner(
                optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
            )
            assert runner.run(test, clear_globs=False).failed == 0
            continue
        for line, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", block):
            status, out, err = command(*shlex.split(line)[1:])
            assert status == 0, err
            assert doctest.OutputChecker().check_output(expected or "...", out, doctest.ELLIPSIS), (
                out
            )
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_docstrings_list_real_names():
    """Under Parameters and Attributes, each unindented line holds names, and text is indented."""
    listed = 0
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text())):
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                continue
            text = ast.get_docstring(node) or ""
            known = {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}
            known |= {ast.unparse(n.target) for n in node.body if isinstance(n, ast.AnnAssign)}
            for part in re.findall(r"(?s)(?:Parameters|Attributes)\n-+\n(.*?)(?:\n\n\w|$)", text):
                for line in re.findall(r"(?m)^\S.*", part):
                    assert set(line.lstrip("*").split(", ")) <= known, (path.name, line)
                    listed += 1
    assert listed > 40
