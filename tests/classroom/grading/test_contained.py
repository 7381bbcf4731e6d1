"""The screen that decides which programs may be judged beside the solution."""

import builtins
import importlib
import io
from types import CodeType, FrameType, ModuleType, TracebackType

import pytest

from bitlab.classroom.grading.marking.contained import (
    ATTRIBUTES,
    BUILTINS,
    OURS,
    STANDARD,
    uncontained,
)
from bitlab.exercises import catalogue


def test_the_solutions_of_exercises_with_rules_are_contained():
    """Or a right answer to one would be left for the teacher to decide."""
    ruled = [each for each in catalogue().values() if each.rules or each.judge]
    assert ruled and not any(uncontained([each.solution_source]) for each in ruled)


@pytest.mark.parametrize(
    "code",
    [
        "import os",
        "import os.path as math",
        "from math import *",
        "from . import x",
        "from ctypes import cast",
        "from bitlab import Course",
        "import bitlab",
        "x.__class__",
        "(i for i in x).gi_frame",
        "error.__traceback__",
        "f.count = 1",
        "del f.count",
        "getattr(x, 'y')",
        "def f(eval=0): return eval",
        "def f():\n    open = 0",
        "__builtins__",
        "def f():\n    global __meter__",
        "import math as __meter__",
        "type('X', (), {})",
        "type(type(x))('X', (), {}) == 1",
        "kind = type(x)",
        "class X: pass",
        "'{0.gi_frame}'.format(x)",
        "'{0:{1.real}}'.format(x, y)",
        "text.format(x)",
        "str.format(text, x)",
        "f'{x.__dict__}'",
        "match x:\n    case int(real=y): pass",
        "import numpy as np\nnp.load('x')",
    ],
)
def test_a_way_to_look_around_is_not_contained(code):
    assert uncontained(["x = 1", code])


@pytest.mark.parametrize(
    "code",
    [
        "type(x) == int",
        "'{:08b} {:.2f}'.format(x, y)",
        "import struct\nid = struct.unpack('f', x.to_bytes(4))[0]",
        "try:\n    int(x)\nexcept ValueError as error:\n    print(error)",
        "from functools import cache\n@cache\ndef f(n: int) -> list[int]: ...",
    ],
)
def test_ordinary_code_is_contained(code):
    assert uncontained([code]) is None


def test_the_listed_attributes_lead_to_no_other_module_and_to_no_frame_or_file():
    found = [importlib.import_module(name) for name in STANDARD]
    found += [getattr(importlib.import_module(m), n) for m, names in OURS.items() for n in names]
    found += [getattr(builtins, name) for name in BUILTINS]
    for _ in range(3):
        found += [getattr(each, name) for each in found for name in ATTRIBUTES & {*dir(each)}]
        found = list({id(each): each for each in found}.values())
    assert len(found) > 1000
    assert {each.__name__ for each in found if isinstance(each, ModuleType)} == set(STANDARD)
    assert not any(isinstance(x, FrameType | CodeType | TracebackType | io.IOBase) for x in found)
    assert not {id(each) for each in found} & {*map(id, (getattr, eval, exec, open, vars, type))}
