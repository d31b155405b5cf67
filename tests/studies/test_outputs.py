import ast
from fnmatch import fnmatch

import pytest
from helpers.checkout import ROOT

from googlematrix.cli.commands.study import STUDIES
from googlematrix.studies.outputs import OUTPUTS

SUFFIXES = {"table": ".csv", "figure": ".png", "panels": ".png", "attach": None}


def names_in_the_source(module, seen):
    """The files that a module of `studies`, or one that it imports, can add to a report."""
    seen.add(module)
    source = ROOT / "studies" / f"{module}.py"
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            for other in [node.module] if node.module else [each.name for each in node.names]:
                if other not in seen:
                    yield from names_in_the_source(other, seen)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in SUFFIXES:
            if not node.args or not isinstance(node.args[0], ast.Constant | ast.JoinedStr):
                continue
            parts = getattr(node.args[0], "values", [node.args[0]])
            stem = "".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)
            yield stem + (SUFFIXES[node.func.attr] or node.args[1].value)


@pytest.mark.parametrize("study", STUDIES)
def test_every_file_of_a_study_is_declared(study):
    names = set(names_in_the_source(study, set()))
    assert names
    declared = OUTPUTS[study]
    assert {name for name in names if not any(fnmatch(name, each) for each in declared)} == set()
