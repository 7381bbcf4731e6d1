"""Runaway answers: the time and peak memory of each verdict, and what the guard costs."""

import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks import Result, best_seconds, duration
from bitlab.checking import Guarded, judge
from bitlab.exercises import catalogue
from tests.cells import run_cell
from tests.checking.accidents import IN_LESSONS, RUNAWAYS

MAX_SECONDS, MAX_MEGABYTES = 3, 500
SMALL_ALLOWANCE = 300
RIGHT_ANSWER = ("collect", "def f(save, part): return save | part")


def _verdict(exercise: str, source: str) -> tuple[float, float]:
    """Seconds and peak megabytes, in a process of its own: a peak never goes down."""
    command = [sys.executable, "-m", "benchmarks.accidents", exercise, source]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    seconds, megabytes = map(float, printed.stdout.split())
    return seconds, megabytes


def _report_verdict(exercise: str, source: str) -> None:
    import resource  # not on Windows

    answer, declared = run_cell(source)["f"], catalogue()[exercise]
    start = time.process_time()
    judge(answer, declared)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))


def _verdicts() -> Iterator[Result]:
    cases = {name: ("collect", source) for name, (source, _) in RUNAWAYS.items()}
    cases |= {name: (exercise, source) for name, (exercise, source, _) in IN_LESSONS.items()}
    measured = {name: _verdict(*case) for name, case in cases.items()}
    right_seconds, right_megabytes = _verdict(*RIGHT_ANSWER)
    slowest = max(measured, key=lambda name: measured[name][0])
    biggest = max(measured, key=lambda name: measured[name][1])
    seconds, megabytes = measured[slowest][0], measured[biggest][1]
    yield Result(
        f"Verdict, most CPU time of {len(cases)} accidents ({slowest})",
        f"{duration(seconds)}; a right answer {duration(right_seconds)}",
        f"under {MAX_SECONDS} s",
        seconds < MAX_SECONDS,
    )
    yield Result(
        f"Verdict, most memory of those ({biggest})",
        f"{megabytes:.0f} MB; a right answer {right_megabytes:.0f} MB",
        f"under {MAX_MEGABYTES} MB",
        megabytes < MAX_MEGABYTES,
    )


def _small_run(source: str) -> float:
    guarded, limit = Guarded(run_cell(source)["f"]), sys.getrecursionlimit()
    seconds = best_seconds(lambda: guarded.run((1, 2), SMALL_ALLOWANCE))
    sys.setrecursionlimit(limit)
    return seconds


def _overhead(name: str, calls: int = 10_000) -> Result:
    exercise = catalogue()[name]
    guarded, solution = Guarded(exercise.solution), exercise.solution
    probes = [case.args for case in exercise.inputs.probes]
    inputs = probes * (calls // len(probes))
    ours = best_seconds(lambda: [guarded.run(args) for args in inputs]) / len(inputs)
    bare = best_seconds(lambda: [solution(*args) for args in inputs]) / len(inputs)
    return Result(f"One guarded call of `{name}`", f"{ours * 1e6:.2f} µs; bare {bare * 1e6:.2f} µs")


def run() -> Iterator[Result]:
    yield from _verdicts()
    small = {name: _small_run(source) for name, (source, _) in RUNAWAYS.items()}
    slowest = max(small, key=small.__getitem__)
    yield Result(
        f"One run of {SMALL_ALLOWANCE} steps, slowest accident ({slowest})",
        f"{duration(small[slowest])}; an empty loop {duration(small['an empty loop'])}",
    )
    yield from map(_overhead, ["collect", "count_parts", "tree_height"])


if __name__ == "__main__":
    _report_verdict(*sys.argv[1:])
