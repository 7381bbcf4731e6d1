"""The checker has one door, and its modules import in one direction."""

import ast
import graphlib
from pathlib import Path

import bitlab.checking

CHECKING = Path(bitlab.checking.__file__).parent
ROOT = CHECKING.parent.parent
LAYERS = ["running", "declared", "proving", "repair", "explaining", "judging", "remote"]


def imported(path):
    """The checker's modules that a file imports from, as paths inside the checker."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("bitlab.checking"):
            module = CHECKING.joinpath(*node.module.split(".")[2:])
            for candidate in (module, *(module / alias.name for alias in node.names)):
                if (file := candidate.with_suffix(".py")).exists():
                    yield file


def layer(path):
    part = path.relative_to(CHECKING).with_suffix("").parts[0]
    return LAYERS.index(part if part in LAYERS else "declared")


def test_code_outside_imports_only_from_the_door():
    files = [f for top in ("bitlab", "notebooks", "examples") for f in (ROOT / top).rglob("*.py")]
    outside = [file for file in files if CHECKING not in file.parents]
    assert [(f, m) for f in outside for m in imported(f)] == []


def test_the_layers_hold_and_there_is_no_circle():
    inside = [file for file in CHECKING.rglob("*.py") if file.stem != "__init__"]
    graph = {file: set(imported(file)) for file in inside}
    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(inside)
