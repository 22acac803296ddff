"""Imports point one way, and go through a package's front door."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "companion"
EVERYONES = ("companion.assets", "companion.files", "companion.one_thread", "companion.text")
RULES = ("companion.rules", "companion.rules.internal")
MAY_IMPORT = {
    "rules": (),
    "words": (),
    "vision": (),
    "coach": RULES,
    "referee": RULES,
    "records": (*RULES, "companion.referee"),
    "table": (
        *RULES,
        *("companion.referee", "companion.records", "companion.coach", "companion.words"),
        "companion.vision.observations",
    ),
    "server": (*RULES, "companion.table", "companion.coach", "companion.words", "companion.vision.results"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    found = {name for path in (PACKAGE / part).rglob("*.py") for name in imports(path)}
    assert found
    others = {name for name in found if name.startswith("companion.") and name.split(".")[1] != part}
    assert others <= {*MAY_IMPORT[part], *EVERYONES}
