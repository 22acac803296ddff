import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "companion"
MAY_IMPORT = {
    "rules": (),
    "vision": (),
    "coach": ("companion.rules",),
    "table": ("companion.rules", "companion.vision.results"),
    "server": ("companion.table", "companion.coach", "companion.vision.results"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    others = tuple(f"companion.{other}" for other in (*MAY_IMPORT, "cli", "commands") if other != part)
    found = {name for path in (PACKAGE / part).rglob("*.py") for name in imports(path)}
    assert found
    assert {
        name for name in found if name.startswith(others) and not name.startswith(MAY_IMPORT[part])
    } == set()
