"""Imports point one way, and go through a package's front door."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EVERYONES = tuple(f"companion.{name}" for name in ("__version__", "assets", "files", "one_thread", "text"))
RULES = ("companion.rules", "companion.rules.internal")
WORDS = ("companion.words",)
MAY_IMPORT = {
    "rules": WORDS,
    "words": (),
    "vision": WORDS,
    "vision/tracker": (),
    "coach": RULES,
    "referee": RULES,
    "records": (*RULES, *WORDS, "companion.referee"),
    "table": (
        *RULES,
        *("companion.referee", "companion.records", "companion.coach", "companion.words"),
        *("companion.vision.observations", "companion.vision.inspections"),
    ),
    "server": (
        *RULES,
        *("companion.table", "companion.coach", "companion.words", "companion.words.languages"),
        *("companion.vision.results", "companion.vision.answers"),
    ),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in ("companion", "tests"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    found = {name for path in (ROOT / "companion" / part).rglob("*.py") for name in imports(path)}
    assert found
    own = part.split("/")[0]
    others = {name for name in found if name.startswith("companion.") and name.split(".")[1] != own}
    assert others <= {*MAY_IMPORT[part], *EVERYONES}


@pytest.mark.parametrize("folder", ["tests", "benchmarks"])
def test_tests_and_benchmarks_share_only_the_kit(folder):
    others = ("tests", "benchmarks") if folder == "tests" else ("tests",)
    found = {
        (path.name, name)
        for path in (ROOT / folder).rglob("*.py")
        for name in imports(path)
        if name.startswith(others) and not name.startswith(("tests.kit", "tests.catalogues"))
    }
    assert not found
