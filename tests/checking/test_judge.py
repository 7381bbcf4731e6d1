from dataclasses import replace

import pytest

from bitlab.checking import Rules, Whole, judge
from tests.checking import answers
from tests.checking.answers import halve, halves, is_on, lowest, positions, turn_on, verdict_on


@pytest.mark.repair
@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (turn_on, "lambda value, position: value | 2**position"),
        (turn_on, "g, f, h = (lambda x, n: 0), (lambda x, n: x | 1 << n), (lambda x, n: 1)"),
        (turn_on, "make = lambda one: lambda x, n: x | one << n\nf = make(1)"),
        (
            turn_on,
            "def f(x: int, n: int = 0, *, one=1) -> int:\n    'Doc.'\n    return x | one << n",
        ),
        (turn_on, "lambda *args: args[0] | 1 << args[1]"),
        (turn_on, "import functools\nf = functools.partial(lambda o, x, n: x | o << n, 1)"),
        (turn_on, "import numpy as np\nf = lambda x, n: np.uint64(x) | np.uint64(1 << n)"),
        (turn_on, "import enum\nF = enum.IntFlag('F', 'A')\nf = lambda x, n: F(x | 1 << n)"),
        (turn_on, "class A:\n    def on(self, x, n): return x | 1 << n\nf = A().on"),
        (turn_on, "def f(x, n):\n    def bit(): return 1 << n\n    x |= bit()\n    return x"),
        (turn_on, "lambda x, n: x | 1 << n if x in range(2**64) else None"),
        (turn_on, "def f(x, n):\n    for i in range(10**9):\n        if i == n: return x | 1 << i"),
        (turn_on, "def pow(n): return 1 << n\ndef f(x, n): return x | pow(n)"),
        (turn_on, "def d(g): return lambda *a: g(*a)\n@d\ndef f(x, n): return x | 1 << n"),
        (is_on, "lambda x, n: x >> n & 1"),
        (is_on, "import numpy as np\nf = lambda x, n: np.bool_(x >> n & 1)"),
        (halves, "import numpy as np\nf = lambda x: np.array([x >> 32, x % 2**32])"),
        (positions, "lambda x: {n for n in range(8) if x >> n & 1}"),
        (positions, "lambda x: (n for n in reversed(range(8)) if x >> n & 1)"),
    ],
)
def test_any_right_answer_passes(exercise, source):
    verdict = verdict_on(exercise, source)
    assert verdict.ok, str(verdict)
    assert verdict.counterexample is None and verdict.mistake is None


def test_a_generator_that_yields_one_list_over_and_over_is_read_as_a_caller_would():
    @answers.declare({"n": Whole(2, 3)})
    def rows(n):
        return [[i] for i in range(n)]

    source = "def f(n):\n    row = [0]\n    for row[0] in range(n):\n        yield row"
    assert verdict_on(rows, source).got == [[1], [1]]


@pytest.mark.repair
def test_where_many_results_are_right_a_missing_return_does_not_reveal_one():
    @answers.declare({"n": Whole(2, 3)}, accept=lambda got, n: None)
    def secret(n):
        return "the answer"

    verdict = verdict_on(secret, "def f(n): n += 1")
    assert verdict.status == "wrong" and "the answer" not in str(verdict)


def test_a_right_answer_without_source_passes():
    assert verdict_on(turn_on, "lambda x, n: x | 1 << n", keep_source=False).ok


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (halves, "lambda x: (x % 2**32, x >> 32)"),
        (positions, "lambda x: [n for n in range(8) if x >> n & 1] * 2"),
        (positions, "lambda x: [n / 1 for n in range(8) if x >> n & 1]"),
        (turn_on, "lambda x, n: float(x | 1 << n)"),
        (turn_on, "class A:\n    def __eq__(self, other): return True\nf = lambda x, n: A()"),
    ],
)
def test_a_near_miss_does_not(exercise, source):
    assert verdict_on(exercise, source).status == "wrong"


@pytest.mark.parametrize("empty", ["...", "pass", "'Doc.'\n    ...", "raise NotImplementedError"])
def test_a_stub_is_unattempted(empty):
    verdict = verdict_on(turn_on, f"def f(x, n):\n    # to do\n    {empty}")
    assert (verdict.status, verdict.counterexample) == ("unattempted", None)


def test_a_wrong_answer_is_drawn_on_its_simplest_input():
    assert str(verdict_on(turn_on, "lambda x, n: x + (1 << n)")).splitlines()[:7] == [
        "Not yet: turn_on(x=1, n=0) gave 2, not 1.",
        "",
        "          7654 3210",
        "  x       0000 0001",
        "  wanted  0000 0001",
        "  yours   0000 0010",
        "                 ^^",
    ]


def test_a_failure_found_at_random_is_shrunk():
    source = "lambda x, n: x if x >> 40 & 0b1011 == 0b1001 and x & 32 else x | 1 << n"
    assert verdict_on(turn_on, source).counterexample == (0b1001 << 40 | 32, 0)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("lambda x: x & (x * -1)", "* is not allowed"),
        ("lambda x: x and x & -x", "and is not allowed"),
        ("lambda x: x & -x if x else 0", "if is not allowed"),
        ("import operator\nf = lambda x: operator.and_(x, -x)", "and_() is not allowed"),
        ("def g(x): return x * -1\ndef f(x): return x & g(x)", "* is not allowed"),
        ("def f(x):\n    for _ in [1]: x &= -x\n    return x", "no loop"),
        ("def f(x, d=1): return f(x, 0) if d else x & -x", "no loop"),
        ("lambda x: x & (~x + 1) | 0", "used 4 operators, and the budget is 3"),
        ("def g(x): return ~x\ndef f(x): return g(g(x)) & -x", "used 4 operators"),
    ],
)
def test_a_broken_rule_is_named(source, says):
    verdict = verdict_on(lowest, source)
    assert verdict.status == "wrong" and says in str(verdict)


def test_the_operator_count_is_shown_against_the_best_known():
    verdict = verdict_on(lowest, "lambda x: x & (~x + (2 - 1))")
    assert (verdict.status, verdict.operators) == ("proved", 3)
    assert "you used 3; the best known is 2" in str(verdict)


@pytest.mark.parametrize(
    "source",
    [
        "from bitlab.bits import mask as f",
        "from bitlab import bits\nf = lambda n: bits.mask(n)",
        "def f(n):\n    from bitlab.bits import mask\n    return next(map(mask, [n]))",
        "from bitlab.bits import mask\nf = lambda n: mask(n) if n > 60 else (1 << n) - 1",
    ],
)
def test_calling_the_package_does_not_solve_an_exercise(source):
    verdict = verdict_on(answers.low_ones, source)
    assert verdict.status == "wrong" and "bitlab.bits.mask" in str(verdict)


def test_calling_the_stored_solution_does_not_either():
    from bitlab.exercises import catalogue

    collect = catalogue()["collect"]
    assert judge(collect.solution, collect).status == "proved"
    assert judge(lambda save, part: collect.solution(save, part), collect).status == "wrong"


def test_the_rules_are_shown_before_the_first_attempt():
    assert verdict_on(lowest, "def f(x): ...").notes == (
        "Rules: use only `& | ^ ~ + -`; no loop, comprehension or recursion; at most 3 operators. "
        "The best known answer uses 2.",
    )


def test_a_huge_number_is_a_table_and_not_one_operand():
    table = f"def f(x):\n    table = {3**2000}\n    return x & -x"
    assert "3,170 bits" in verdict_on(lowest, table).summary


@pytest.mark.parametrize(
    "source",
    [
        "from ctypes import c_int64\nf = lambda x: c_int64(x >> 1).value",
        "import ctypes as c\nf = lambda x: c.c_int64(x >> 1).value",
        "def f(x):\n    import ctypes\n    return ctypes.c_int64(x >> 1).value",
        "lambda x: divmod(x, 2)[0]",
    ],
)
def test_what_is_forbidden_is_refused_however_it_is_imported(source):
    strict = replace(halve, rules=Rules(forbidden=["ctypes", "divmod()"]))
    assert "is not allowed here" in verdict_on(strict, source).summary
    assert verdict_on(strict, "import math\nf = lambda x: math.floor(x // 2)").ok
