"""`bitlab grade` on one lesson for 30 students, beside nbclient running whole notebooks."""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from nbclient import NotebookClient

from benchmarks import Result, duration
from bitlab.course.lessons import NOTEBOOKS, exercise_of, lessons, read, solved, write

LESSON = "02"
STUDENTS = 30
JOBS = 2
TIMES_AS_FAST = 5


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float  # the grader and its sandboxes, together


def hand_in(folder: Path, students: int) -> list[int]:
    """Write a class with a right, wrong or missing answer to each exercise. Returns its totals."""
    chance, starter, totals = random.Random(0), lessons()[LESSON].read(), []
    for student in range(students):
        notebook, total = solved(starter), 0
        for cell, fresh in zip(notebook.cells, starter.cells, strict=True):
            if name := exercise_of(cell):
                answers = [cell.source, f"def {name}(*values):\n    return -7", fresh.source]
                (pick,) = chance.choices(range(3), weights=[7, 2, 1])
                cell.source = f"{answers[pick]}  # {student}" if pick < 2 else fresh.source
                total += pick == 0 and name in lessons()[LESSON].core
        (folder / f"{student:03}").mkdir(parents=True)
        write(notebook, folder / f"{student:03}" / "lesson.ipynb")
        totals.append(total)
    return totals


def cost_of_grading(students: int, sandbox: str = "native") -> Cost:
    with tempfile.TemporaryDirectory() as temporary:
        batch, out = Path(temporary, "batch"), Path(temporary, "out")
        totals = hand_in(batch, students)
        program = "import sys; from bitlab.cli import main; sys.exit(main())"
        command = [sys.executable, "-c", program, "grade", batch, "--out", out, f"--jobs={JOBS}"]
        start, peak = time.perf_counter(), 0
        env = os.environ | {"BITLAB_SANDBOX": sandbox}
        grader = psutil.Popen(
            command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while grader.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [grader, *grader.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.2)
        seconds = time.perf_counter() - start
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            if [int(row["total"]) for row in csv.DictReader(file)] != totals:
                raise AssertionError("the marks are wrong, so the time means nothing")
    return Cost(seconds, peak / 10**6)


def plain_nbclient_seconds(students: int = 3) -> float:
    """For one notebook, with every cell run."""
    with tempfile.TemporaryDirectory() as temporary:
        hand_in(Path(temporary), students)
        start = time.perf_counter()
        for path in Path(temporary).glob("*/*.ipynb"):
            NotebookClient(read(path), resources={"metadata": {"path": str(NOTEBOOKS)}}).execute()
        return (time.perf_counter() - start) / students


def run() -> Iterator[Result]:
    cost, plain = cost_of_grading(STUDENTS), plain_nbclient_seconds()
    each = cost.seconds / STUDENTS
    yield Result(
        f"Grade lesson {LESSON} for {STUDENTS} students, {JOBS} at a time",
        f"{duration(each)} a notebook, peak {cost.peak_mb:.0f} MB; plain nbclient, one at a time, "
        f"{duration(plain)} a notebook; {plain / each:.1f} times as fast",
        f"{TIMES_AS_FAST} times",
        plain / each >= TIMES_AS_FAST,
    )
