import ast

import pytest
from helpers.checkout import MAY_IMPORT, ROOT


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
