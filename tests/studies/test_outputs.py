"""A study declares each file that it may write, so that its folder can be checked first."""

import ast
from fnmatch import fnmatch
from importlib.util import resolve_name

import pytest
from helpers.checkout import SOURCES, module_name

from googlematrix.cli.commands.study import STUDIES
from googlematrix.studies.outputs import OUTPUTS

SUFFIXES = {"table": ".csv", "figure": ".png", "panels": ".png", "attach": None}
PATHS = {module_name(path): path for path in SOURCES if ".studies." in module_name(path)}


def imported_modules(node, path):
    package = module_name(path.with_name("__init__.py"))
    origin = resolve_name("." * node.level + (node.module or ""), package)
    return [origin, *(f"{origin}.{each.name}" for each in node.names)]


def names_in_the_source(module, seen):
    """The files that a module of `studies`, or one that it imports, can add to a report."""
    seen.add(module)
    for node in ast.walk(ast.parse(PATHS[module].read_text())):
        if isinstance(node, ast.ImportFrom):
            for other in imported_modules(node, PATHS[module]):
                if other in PATHS and other not in seen:
                    yield from names_in_the_source(other, seen)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in SUFFIXES:
            if not node.args or not isinstance(node.args[0], ast.Constant | ast.JoinedStr):
                continue
            parts = getattr(node.args[0], "values", [node.args[0]])
            stem = "".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)
            yield stem + (SUFFIXES[node.func.attr] or node.args[1].value)


@pytest.mark.parametrize("study", STUDIES)
def test_every_file_of_a_study_is_declared(study):
    names = set(names_in_the_source(f"googlematrix.studies.{study}", set()))
    assert names
    declared = OUTPUTS[study]
    assert {name for name in names if not any(fnmatch(name, each) for each in declared)} == set()
