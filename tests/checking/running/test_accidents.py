"""Runaway answers are stopped by counts, and metering changes no right answer."""

import sys
import tracemalloc
import warnings

import pytest

from bitlab.checking import Guarded, judge
from bitlab.checking.running import depth, meter
from bitlab.exercises import catalogue
from tests.cells import run_cell
from tests.checking.accidents import (
    DEEP,
    ENDLESS,
    HUGE,
    IN_LESSONS,
    NO_LIMIT,
    RUNAWAYS,
    TOOLS,
    body,
    elifs,
    forever,
)
from tests.checking.answers import turn_on, verdict_on
from tests.sweeps import sample

RECURSIONS = [name for name in RUNAWAYS if name.startswith("recursion through")]


@pytest.fixture(autouse=True)
def counts_alone(monkeypatch):
    """Takes the clock away, and undoes what an answer does to the recursion limit."""
    monkeypatch.setattr(meter, "BACKSTOP_CPU_SECONDS", float("inf"))
    limit = sys.getrecursionlimit()
    yield
    sys.setrecursionlimit(limit)


def guarded(source, **options):
    return Guarded(run_cell(source, **options)["f"])


@pytest.mark.parametrize("name", sample(RUNAWAYS, every=6))
def test_a_runaway_is_stopped_and_told_why(name):
    source, says = RUNAWAYS[name]
    problem = guarded(source).run((1, 2)).problem
    assert problem.kind == "stopped" and says in problem.text


@pytest.mark.parametrize("steps", [300, 3_000])
@pytest.mark.parametrize("name", RUNAWAYS)
def test_memory_scales_with_the_allowance(name, steps):
    function = guarded(RUNAWAYS[name][0])
    tracemalloc.start()
    try:
        problem = function.run((1, 2), steps).problem
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert problem.kind == "stopped"
    assert peak < 500_000 + 1_000 * steps
    assert function.steps_taken <= steps


@pytest.mark.slow
@pytest.mark.repair
@pytest.mark.parametrize("name", IN_LESSONS)
def test_an_accident_in_a_lesson_gets_its_verdict(name):
    exercise, source, says = IN_LESSONS[name]
    assert says in str(judge(run_cell(source)["f"], catalogue()[exercise]))


def test_bytes_count_as_steps():
    function = guarded(body("return len([x] * n)"))
    assert function.run((1, 64_000)).value == 64_000
    assert function.steps_taken == 1 + 1_000


@pytest.mark.parametrize("step", ["x += x", "x.extend(x)", "x = x + [0]"])
def test_code_without_source_cannot_grow_without_end(step):
    problem = guarded(forever("x = [x]", step), keep_source=False).run((1, 2)).problem
    assert HUGE in problem.text or ENDLESS in problem.text


@pytest.mark.parametrize("name", RECURSIONS)
def test_a_browser_stops_indirect_recursion_early(name, monkeypatch):
    monkeypatch.setattr(depth, "MAX_INDIRECT", 80)
    function = guarded(RUNAWAYS[name][0])
    assert DEEP in function.run((1, 2)).problem.text
    assert function.steps_taken < 200


def test_too_deep_points_at_the_call_that_recurs():
    source = body("x = [i for i in range(7)]\nreturn f(x, n)", NO_LIMIT)
    assert guarded(source).run((1, 2)).problem.line.endswith("return f(x, n)")


def test_a_browser_frees_a_nested_value_piece_by_piece(monkeypatch):
    monkeypatch.setattr(depth, "IN_BROWSER", True)
    freed = []
    link = type("Link", (), {"__del__": lambda self: freed.append(sys._getframe(1).f_code)})
    namespace = run_cell(forever("", "x = (x, Link())"))
    namespace["Link"] = link
    Guarded(namespace["f"]).run((1, 2), 300)
    assert len(freed) > 200 and set(freed) == {depth.free_in_turn.__code__}


def test_a_browser_allows_deep_plain_recursion(monkeypatch):
    monkeypatch.setattr(depth, "MAX_INDIRECT", 80)
    assert guarded(body("return x and 1 + f(x - 1, n)")).run((700, 0)).value == 700


@pytest.mark.parametrize("beneath", [0, 2_000])
def test_depth_is_counted_from_the_guard(beneath):
    function = guarded(body("return x and 1 + f(x - 1, n)", NO_LIMIT))

    def outcomes(frames):
        return outcomes(frames - 1) if frames else [function.run((x, 0)) for x in (790, 840)]

    fine, too_deep = outcomes(beneath)
    assert fine.value == 790 and DEEP in too_deep.problem.text


@pytest.mark.parametrize("count", [170, 400, 950])
def test_a_long_chain_of_elifs_runs(count):
    outcome = guarded(elifs(count)).run((1 << 20, count - 1))
    assert outcome.value == 1 << 20 | count - 1


@pytest.mark.repair
@pytest.mark.parametrize(("last", "ok"), [("x | 1 << n", True), ("x + (1 << n)", False)])
def test_170_elifs_get_a_verdict(last, ok):
    branches = "".join(f"elif n == -{n}: return 0\n" for n in range(2, 172))
    assert verdict_on(turn_on, body(f"if n == -1: return 0\n{branches}return {last}")).ok is ok


def test_a_long_sum_is_metered():
    function = guarded(body("return " + " + ".join("x" * 300)))
    assert function.run((2, 0)).value == 600 and not function.copy.needs_tracing


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("async def f(x, n): return x | 1 << n", "Take out the word async"),
        ("async def f(x, n): yield x", "Take out the word async"),
        ("async def g(): return 1\ndef f(x, n): return g()", "<coroutine>"),
    ],
)
def test_async_gets_a_verdict_and_no_warning(source, says):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert says in str(verdict_on(turn_on, source))
    assert not caught


CLASSES = """
import dataclasses, enum, functools
class Base:
    def __init__(self, x): self.__x = x
    @property
    def x(self): return self.__x
class Child(Base):
    def __init__(self, x): super().__init__(x + 1)
    @staticmethod
    def twice(x, by=2): return x * by
    @classmethod
    def make(cls, x): return cls(x)
    def __iter__(self): yield from (self.x, Child.twice(self.x))
@dataclasses.dataclass(frozen=True)
class Point:
    x: int
    def moved(self, n): return Point(self.x + n)
class Flag(enum.IntFlag):
    A = 1
    def doubled(self): return self.value << 1
ONE = Child(0)
"""


@pytest.mark.repair
@pytest.mark.parametrize(
    "source",
    [
        body("return [*Child.make(x), isinstance(ONE, Base), ONE.x]", CLASSES),
        body("return Point(x).moved(n) == Point(x + n), Flag.A.doubled()", CLASSES),
        body("a = b = [x]\na += (n,)\na *= 2\nreturn a is b, a"),
        body("a = b = {x}\na |= {n}\na -= {x}\nreturn a is b, a"),
        body("a, *b = zip(range(x), 'abc')\nb[:1] = map(str, a)\nreturn a, b"),
        body("return f'{x!r:>{n}}|{[x]}|{x:08b}', '%03d %s' % (x, [n]), '%(a)s' % {'a': 1}"),
        body("return 0 < x in range(2**64), 1.5 in range(99999), n in iter([n]), 'a' not in 'b'"),
        body("return list(islice(range(2**64), 3)), list(zip(count(), 'ab'))", TOOLS),
        body("return [(k, list(g)) for k, g in groupby(map(abs, [1, -1, 2]))]", TOOLS),
        body("i = iter([x, n, 3])\nreturn next(i), list(islice(i, 1)), next(i)", TOOLS),
        body(
            "return sum(([i] for i in range(x)), []), math.prod(range(1, 30)), '-'.join('ab')",
            TOOLS,
        ),
        body("return max([x, n], key=lambda v: -v), dict(function=1, self=2), sorted(locals())"),
        body("return pow(x, -1, 7), x**-1, -x // n, -x % n, 0 << 10**9, [x] * -1"),
        body("a = [x]\na.append(a)\nreturn str(a)"),
        body("match x:\n    case -1 | 1 + 2j: return 0\n    case _: return 1"),
        body(
            "return np.array(range(20000)).sum() + x, (np.arange(3) * n) @ [1, 2, 3]",
            "import numpy as np",
        ),
        body(
            "seen = []\nfor i in range(2000):\n    if i not in seen: seen += [i]\nreturn len(seen)"
        ),
    ],
)
def test_metering_changes_no_result(source):
    function = run_cell(source)["f"]
    outcome = Guarded(function).run((5, 3))
    assert outcome.problem is None
    assert outcome.value == function(5, 3)


def test_a_method_gets_its_own_code_back_and_is_named_in_a_problem():
    namespace = run_cell(body("A().go(n)", "class A:\n    def go(self, n):\n        1 // n"))
    code = namespace["A"].go.__code__
    problem = Guarded(namespace["f"]).run((0, 0)).problem
    assert problem.line == "line 3:  1 // n"
    assert namespace["A"].go.__code__ is code


@pytest.mark.parametrize("change", ["x.append(x)", "x[0] /= 1", "x.append(f)", "x.pop()"])
def test_any_change_to_an_argument_is_seen(change):
    assert guarded(body(change, NO_LIMIT)).run(([1], 0)).problem.kind == "changed"
