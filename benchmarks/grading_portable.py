"""`bitlab grade` in the portable sandbox, beside the native one. It needs the sandbox extra."""

from collections.abc import Iterator

from benchmarks import Result, duration, within
from benchmarks.grading import JOBS, LESSON, cost_of_grading

STUDENTS, MOST_SECONDS = 150, 15 * 60


def run() -> Iterator[Result]:
    cost_of_grading(1, "portable")  # the first run downloads Pyodide
    portable, native = cost_of_grading(STUDENTS, "portable"), cost_of_grading(STUDENTS)
    what = (
        f"Grade lesson {LESSON} for {STUDENTS} students in the portable sandbox, {JOBS} at a time"
    )
    beside = f"peak {portable.peak_mb:.0f} MB; the native sandbox {duration(native.seconds)}"
    yield within(what, portable.seconds, MOST_SECONDS, beside)
