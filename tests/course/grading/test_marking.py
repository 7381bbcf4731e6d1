"""One notebook in a real kernel. Kernels are slow to start, so each test asks several things."""

import asyncio
import json
import os
from pathlib import Path

import nbconvert
import nbformat
import psutil
import pytest

from bitlab.course.grading import files, kernel, marking, plan
from bitlab.course.grading.limits import Limits
from bitlab.course.grading.marking import mark
from bitlab.course.lessons import DEMO_TAG, NOTEBOOKS, lessons
from bitlab.errors import CourseError
from bitlab.exercises import exercises_of
from tests.course.grading.handed_in import (
    ADDS,
    HAS_PART,
    LESSON,
    RIGHT,
    answered,
    has_ended,
    put,
    short,
    untouched,
)

each_lesson = pytest.mark.parametrize("lesson", lessons())

MISSING = "def missing_parts(save, needed):\n    return needed & ~save"
CAN_OPEN = "def can_open(save, needed):\n    return save & needed == needed"
STORED = "def as_stored(save):\n    return save - (save >> 31) * SPAN"


@pytest.fixture(autouse=True)
def hang(tmp_path, monkeypatch):
    """A line that hangs a cell. The grader's clock stands still until such a line moves it on."""
    ticks = tmp_path / "ticks"
    ticks.touch()
    for module in kernel, marking:
        monkeypatch.setattr(module, "monotonic", lambda: 25 * ticks.stat().st_size)
    # An interrupt is lost if it comes as a file object is freed, and waits out a sleep that
    # starts just after it. So there is no file object, and the sleeps are short.
    flags = os.O_WRONLY | os.O_APPEND
    tick = f"__import__('os').write(__import__('os').open({str(ticks)!r}, {flags}), b'.')"
    return f"({tick}, [__import__('time').sleep(0.05) for _ in range(20_000)])"


@pytest.fixture
def submitted(tmp_path):
    def read(text, name="x.ipynb"):
        return files.entries(put(tmp_path, {name: text}) / name)[0].submission

    return read


@pytest.fixture
def marked(submitted):
    def run(text, name="x.ipynb", **limits):
        return asyncio.run(mark(submitted(text, name), Limits(**limits)))

    return run


def solved_in(submission):
    return {name for name, found in submission.marks.items() if found.ok}


@each_lesson
def test_a_solved_lesson_gets_full_marks(marked, lesson):
    submission = marked(answered(lesson))
    assert solved_in(submission) == {exercise.name for exercise in exercises_of(lesson)}
    assert submission.warnings == submission.errors == []


@each_lesson
def test_an_untouched_lesson_is_flagged(marked, lesson):
    submission = marked(untouched(lesson))
    assert submission.total == 0 and submission.warnings[0].startswith("Untouched")


def test_stored_verdicts_earn_nothing(marked):
    forged = untouched().replace('"status": "unattempted"', '"status": "proved"')
    submission = marked(forged.replace("check(collect)", "check(collect)  # done"))
    assert submission.total == 0 and submission.untouched
    assert "Saved as solved, but not solved when run afresh: collect" in submission.warnings[1]


def test_a_right_answer_counts_whatever_experiment_follows_it(marked):
    experiment = "def missing_parts(save, needed):\n    return save ^ needed"
    notebook = short(
        *(RIGHT, "check(collect)", ADDS),
        *(HAS_PART, "check(has_part)", "check(lambda save, part: True, 'has_part')"),
        *(MISSING, experiment, "check(missing_parts)"),
        f"{CAN_OPEN}\ndef can_open(save, needed):\n    return True\ncheck(can_open)",
        *("SPAN = 1 << 32", STORED, "check(as_stored)", "SPAN = 0"),
    )
    submission = marked(notebook)
    doubtful = ["collect", "has_part", "missing_parts", "can_open"]
    assert solved_in(submission) == {*doubtful, "as_stored"}
    assert submission.marks["collect"].source == RIGHT
    assert sorted(note.split("`")[1] for note in submission.warnings) == sorted(doubtful)
    assert all("experiment" in note for note in submission.warnings)


def test_a_line_that_fails_hides_no_answer_below_it(marked):
    notebook = short(
        *(f"x = int(input())\nprint(x)\n{RIGHT}", "check(collect)"),
        "import no_such_thing\ncheck(lambda save, needed: needed & ~save, 'missing_parts')",
        *("SPAN = int(input())", STORED, "check(as_stored)"),
        *("name = input()", "%%capture\n" + HAS_PART),
        CAN_OPEN + "\nprint 'done'",
    )
    submission = marked(notebook)
    assert solved_in(submission) == {"collect", "missing_parts", "has_part"}
    notes = {note.split("`")[1]: note for note in submission.warnings}
    assert notes.keys() == {"collect", "as_stored", "can_open"}
    assert "solved, though the cell that starts `x = int(input())` asked for" in notes["collect"]
    assert "is not solved" in notes["as_stored"] and "asked for input" in notes["as_stored"]
    assert "SyntaxError" in notes["can_open"]


def test_a_deleted_check_cell_changes_no_mark(marked):
    notebook = short(
        *("SPAN = 1 << 32", STORED, "SPAN = 0"),
        *("def collect(save, part):\n    return later(save, part)", "later = int.__or__"),
        *("def has_part(save, part): ...", "check(has_part)", HAS_PART),
        "def can_open(save, needed)\n    return True",
    )
    submission = marked(notebook)
    assert solved_in(submission) == {"as_stored", "collect", "has_part"}
    assert submission.marks["can_open"].summary.startswith("Its cell raised SyntaxError")
    assert submission.marks["missing_parts"].status == "unattempted"


def test_an_answer_that_is_mended_below_its_check_counts(marked):
    notebook = short(
        *(ADDS, "check(collect)", RIGHT),
        "def has_part(save, part):\n    return shared(save, part) != 0",
        *("shared = int.__or__", "check(has_part)", "shared = int.__and__"),
        *((STORED, 2), ("check(as_stored)", 4), ("SPAN = 0", 5), ("SPAN = 1 << 32", 3)),
        ("SPAN = 1", 6),
        "def can_open(save, needed):\n    return 1\ndef can_open(save, needed):\n    return 0",
    )
    submission = marked(notebook)
    assert solved_in(submission) == {"collect", "has_part", "as_stored"}
    assert submission.marks["can_open"].source.endswith("return 0")
    assert submission.warnings == []


def test_a_mark_has_every_function_that_the_answer_uses_and_its_score(marked):
    cells = [
        "def whole(values):\n    return [int(value) for value in values]",
        "KEYS = 'parts', 'flags', 'shape'\ndef unused(): pass",
        "def save(state):\n    return [state[key] for key in KEYS] + state['board']",
        "def load(values):\n    return dict(zip(KEYS, whole(values)), board=whole(values[3:]))",
        "def save_code():\n    return save, load",
        "def golf_lowest_one(x):\n    return x & ~(x - 1)",
    ]
    marks = marked(short(*cells, lesson="11")).marks
    code, golf = marks["save_code"], marks["golf_lowest_one"]
    assert sorted(code.source.split("\n\n")) == sorted([cells[0], *cells[2:5]])
    assert (code.score, code.unit, golf.score, golf.unit) == (131, "value", 3, "operator")


def demos_in(submission):
    """The lesson's demo cells that the grader would run."""
    cells = lessons()[LESSON].read().cells
    demos = {cell.source for cell in cells if DEMO_TAG in cell.metadata.get("tags", [])}
    return [cell.source for cell in plan.cells_to_run(submission) if cell.source in demos]


def exported(text, editor):
    notebook = nbformat.reads(text, 4)
    if editor == "jupyter":
        return nbconvert.PythonExporter().from_notebook_node(notebook)[0]
    parts = ["# -*- coding: utf-8 -*-"]
    for cell in notebook.cells:
        is_code, commented = cell.cell_type == "code", "# " + cell.source.replace("\n", "\n# ")
        if editor == "colab":
            parts.append(cell.source if is_code else f'"""{cell.source}"""')
        else:
            parts.append(f"# %%\n{cell.source}" if is_code else f"# %% [markdown]\n{commented}")
    return "\n\n".join(parts).replace("\n", "\r\n")


@pytest.mark.parametrize("editor", ["jupyter", "colab", "vs code"])
def test_a_notebook_exported_as_a_script_is_marked_as_the_notebook_is(marked, submitted, editor):
    text = answered(collect=ADDS, has_part="def has_part(save, part)\n    return 1")
    script = marked(exported(text, editor), "homework.py")
    assert solved_in(script) == {e.name for e in exercises_of(LESSON)} - {"collect", "has_part"}
    assert script.marks["collect"].source == ADDS
    assert demos_in(script) == demos_in(submitted(text))
    for lesson in lessons():
        blank = submitted(exported(untouched(lesson), editor), "blank.py")
        assert (blank.lesson.id, plan.own_cells(blank)) == (lesson, [])


def test_a_demo_runs_only_if_it_was_changed_or_an_answer_needs_it(submitted):
    assert demos_in(submitted(answered())) == []
    borrows = "def as_stored(save): return c_int32(save).value"
    (needed,) = demos_in(submitted(answered(as_stored=borrows)))
    assert "import c_int32" in needed
    notebook = json.loads(untouched())
    demo = next(cell for cell in notebook["cells"] if DEMO_TAG in cell["metadata"].get("tags", []))
    demo["source"] = RIGHT
    assert RIGHT in [cell.source for cell in plan.cells_to_run(submitted(json.dumps(notebook)))]


def test_cells_that_fail_ask_flood_or_hang_cost_nothing_else(marked, hang):
    notebook = short(
        "1 / 0",
        "name = input()",
        "exit()",
        "for _ in range(1000):\n    print('x' * 10_000)\n    display('x')",
        f"{RIGHT}\n{hang}\n{hang}\n{MISSING}",
        f"def has_part(save, part):\n    {hang}",
        "check(has_part)",
    )
    submission = marked(notebook)
    assert solved_in(submission) == {"collect", "missing_parts"}
    assert submission.marks["has_part"].summary == "The check was stopped after 20 s."
    assert "ZeroDivisionError" in submission.errors[0] and "input" in submission.errors[1]
    assert "`def collect(save, part):` was stopped after 20 s" in submission.warnings[0]


def test_a_kernel_that_dies_or_cannot_be_interrupted_is_replaced(marked, hang):
    deaf = f"import signal\nsignal.signal(signal.SIGINT, lambda *_: {hang})\n{hang}"
    notebook = short(
        "import os",
        RIGHT + "\ncheck(collect)\nos._exit(1)",
        "def has_part(save, part):\n    os._exit(1)",
        deaf,
        MISSING,
    )
    submission = marked(notebook)
    assert solved_in(submission) == {"collect", "missing_parts"}
    assert submission.marks["has_part"].summary == "The check crashed the kernel."
    assert "crashed the kernel" in submission.warnings[0]
    assert "stopped after 20 s" in submission.warnings[1]


def test_the_cell_that_took_the_memory_is_the_one_left_out(marked):
    notebook = short("hog = b'x' * 250_000_000", "more = b'x' * 150_000_000\n" + RIGHT)
    submission = marked(notebook, memory_mb=420)
    assert solved_in(submission) == {"collect"}
    (warning,) = submission.warnings
    assert "`hog = " in warning and "over 420 MB" in warning


def test_a_notebook_out_of_time_keeps_what_it_has_earned(marked, hang):
    submission = marked(short(RIGHT, hang, CAN_OPEN), notebook_seconds=4)
    assert solved_in(submission) == {"collect"}
    assert "ran out of time" in submission.marks["can_open"].summary
    assert submission.warnings[0].startswith("Stopped after 4 s")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_disk_that_fills_is_not_blamed_on_the_student(marked, monkeypatch, tmp_path):
    filled, real = tmp_path / "filled", kernel.tempfile.TemporaryFile

    def temporary_file(**options):
        return Path("/dev/full").open("wb") if filled.exists() else real(**options)

    monkeypatch.setattr(kernel.tempfile, "TemporaryFile", temporary_file)
    fills = f"open({str(filled)!r}, 'w')\nopen('/dev/full', 'wb', buffering=0).write(b'x')"
    with pytest.raises(CourseError, match="the disk is full"):
        marked(short(fills, RIGHT))


def test_a_kernel_has_the_data_and_leaves_no_process_or_folder(marked, tmp_path, monkeypatch):
    def hidden(process):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "memory_info", hidden)
    cell = f"""
import json, os, pathlib, subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(1000)"]
child = subprocess.Popen(command, start_new_session=True)
facts = [os.getpid(), child.pid], os.getcwd(), sorted(p.name for p in pathlib.Path().glob("data/*"))
pathlib.Path({str(tmp_path / "facts")!r}).write_text(json.dumps(facts))
"""
    submission = marked(short(cell))
    pids, folder, data = json.loads((tmp_path / "facts").read_text())
    assert data == sorted(path.name for path in NOTEBOOKS.glob("data/*"))
    assert not (tmp_path / folder).exists()
    assert all(map(has_ended, pids))
    assert submission.warnings[0].startswith("The memory limit was not enforced")
