"""The folders depend on each other in one direction, and their names do not collide."""

import ast
import pkgutil

import pytest
from helpers.checkout import MAY_IMPORT, ROOT, SOURCES, module_name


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
    "path", [path for path in SOURCES if path.name == "__init__.py"], ids=module_name
)
def test_no_module_or_subpackage_shadows_a_public_name(path):
    """Importing `package.name` sets that attribute, and so would replace a function `name`."""
    stub = path.with_suffix(".pyi")
    declarations = stub if stub.exists() else path
    names = set()
    for node in ast.parse(declarations.read_text()).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            names |= {each.asname or each.name for each in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
    modules = {module.name for module in pkgutil.iter_modules([str(path.parent)])}
    assert names & modules == set()


def test_every_folder_of_source_is_a_package():
    assert {path.parent for path in SOURCES if not path.with_name("__init__.py").exists()} == set()
