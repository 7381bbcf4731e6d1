"""The Countdown solver against plain sets and a PyPI solver, and the census's time and memory."""

import contextlib
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import psutil

from benchmarks import Result, best_seconds, duration, faster, within
from bitlab.countdown import census, combine, solve, splits

TILES, TARGET = [25, 50, 75, 100, 3, 6], 952
CASES_VARIABLE = "BITLAB_COUNTDOWN_CASES"
MEMORY_LIMIT_MB = 300


def plain_sets(tiles: Sequence[int]) -> dict[int, set[int]]:
    """The values of every subset, as lesson 10 finds them, with the solver's own inner loop."""
    made = {1 << n: {tile} for n, tile in enumerate(tiles)}
    for mask in range(1, 1 << len(tiles)):
        values = made.setdefault(mask, set())
        for left, right in splits(mask):
            values |= combine(made[left], made[right])
    return made


def in_turns(
    ours: Callable[[], object], theirs: Callable[[], object], turns: int
) -> tuple[float, float]:
    """The best time of each, taken in turns so that both meet the same machine."""
    times = [(best_seconds(ours, 3), best_seconds(theirs, 1)) for _ in range(turns)]
    return min(ours for ours, _ in times), min(theirs for _, theirs in times)


def one_game() -> Iterator[Result]:
    what = f"`solve`, {' '.join(map(str, TILES))} to {TARGET}"
    ours, sets = in_turns(lambda: solve(TILES, TARGET), lambda: plain_sets(TILES), 30)
    yield faster(what, ours, "plain sets", sets, 10)
    try:
        import countdown_numbers_solver as peer
    except ImportError:
        yield Result(what, "skipped: `--group benchmarks` installs the solver to beat")
        return
    with contextlib.redirect_stdout(io.StringIO()):
        ours, theirs = in_turns(
            lambda: solve(TILES, TARGET), lambda: peer.solve(list(TILES), TARGET), 3
        )
    yield faster(what, ours, "countdown-numbers-solver", theirs, 200)


def many_games() -> Result:
    path = os.environ.get(CASES_VARIABLE)
    if not path:
        return Result("`solve`, many games", f"skipped: set {CASES_VARIABLE} to a cases.json")
    games = json.loads(Path(path).read_text(encoding="utf-8"))
    ours, sets = in_turns(
        lambda: [solve(game["tiles"], game["target"]) for game in games],
        lambda: [plain_sets(game["tiles"]) for game in games],
        3,
    )
    return faster(f"`solve`, all {len(games)} games of cases.json", ours, "plain sets", sets, 2)


def peak_megabytes(source: str) -> float:
    """The most memory that a fresh Python holds while it runs some code, sampled every 2 ms."""
    peak = 0
    with subprocess.Popen([sys.executable, "-c", source]) as child:
        watched = psutil.Process(child.pid)
        while child.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                # On Windows, a virtual environment's python starts the real one as its child.
                family = [watched, *(watched.children() if psutil.WINDOWS else ())]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.002)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return peak / 1e6


def whole_game() -> Iterator[Result]:
    selections = census(progress=False).selections
    seconds = best_seconds(lambda: census(progress=False), 2)
    sample = selections[::200]
    each = best_seconds(lambda: [plain_sets(tiles) for tiles in sample], 1) / len(sample)
    baseline = (
        f"plain sets {duration(each * len(selections))}, scaled from {len(sample)} selections"
    )
    yield within("`census()`", seconds, 5, baseline)

    peak = peak_megabytes("from bitlab.countdown import census; census(progress=False)")
    bare = peak_megabytes("import time, numpy; time.sleep(0.1)")
    measured = f"{peak:.0f} MB; Python with NumPy alone {bare:.0f} MB"
    yield Result(
        "`census()`, peak memory", measured, f"under {MEMORY_LIMIT_MB} MB", peak < MEMORY_LIMIT_MB
    )


def run() -> Iterator[Result]:
    yield from one_game()
    yield many_games()
    yield from whole_game()
