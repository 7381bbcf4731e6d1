"""What is loaded when. `lint-imports` checks which part may import which."""

import subprocess
import sys

import pytest

HEAVY = {"numpy", "anywidget", "z3", "matplotlib"}
TEACHERS = {"bitlab.classroom", "bitlab.cli"}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import bitlab", HEAVY | TEACHERS),
        ("import bitlab; bitlab.Course.in_use.use()", HEAVY | TEACHERS),
        ("import bitlab.widgets, bitlab.course.progress", TEACHERS),
    ],
)
def test_a_lesson_loads_only_what_it_uses(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "bitlab.tutor" in loaded and unwanted.isdisjoint(loaded)
