import ast
import doctest
import importlib
import re

import pytest
from helpers.checkout import MAY_IMPORT, ROOT

SOURCES = [path for folder in MAY_IMPORT for path in sorted((ROOT / folder).rglob("*.py"))]


@pytest.mark.parametrize(
    "path", [p for p in SOURCES if ">>> " in p.read_text()], ids=lambda p: p.name
)
def test_docstring_examples(path):
    module = importlib.import_module(
        ".".join(["googlematrix", *path.relative_to(ROOT).with_suffix("").parts])
    )
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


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
