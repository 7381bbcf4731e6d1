import ast
from pathlib import Path

import pytest

import bitlab

PACKAGE = Path(bitlab.__file__).parent
AFTER_TOPICS = """
checking save_and_load draw questions widgets exercises tutor __init__ course classroom cli
""".split()
NOT_IN_A_BROWSER = {"signal", "subprocess", "multiprocessing", "concurrent"}


def rank(part):
    return AFTER_TOPICS.index(part) if part in AFTER_TOPICS else -1


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "part",
    sorted(p.stem for p in PACKAGE.iterdir() if p.name != "py.typed" and p.name != "__pycache__"),
)
def test_a_part_imports_only_earlier_ones(part):
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    names = [name for path in paths for name in imports(path)]
    assert [n for n in names if n[0] == "bitlab" and n[1:] and rank(n[1]) > rank(part)] == []
    if rank(part) < rank("course"):
        assert {name[0] for name in names} & NOT_IN_A_BROWSER == set()
