"""Accidents in a learner's function."""

import sys

import pytest

from bitlab.checking import Guarded, judge
from tests.cells import run_cell
from tests.checking.accidents import ENDLESS, HUGE, body
from tests.checking.answers import in_order, invert, turn_on, verdict_on
from tests.sweeps import sample


@pytest.mark.repair
@pytest.mark.parametrize(
    ("source", "says"),
    sample(
        [
            (body("while True: pass"), ENDLESS),
            (body("while True:\n    print(x)"), ENDLESS),
            (body("while True:\n    try:\n        while True: pass\n    except: pass"), ENDLESS),
            (body("try:\n    while True: pass\nfinally:\n    return x | 1 << n"), ENDLESS),
            (body("for _ in range(2**64): pass"), ENDLESS),
            (body("return sum(range(10**12))"), ENDLESS),
            (body("return [i for i in iter(int, 1)]"), ENDLESS),
            (body("while True:\n    yield 1"), "was stopped"),
            (body("seen = []\nwhile True:\n    seen = seen + [x]"), ENDLESS),
            (body("x = 1\nwhile True: x += x"), ENDLESS),
            (body("return f(x, n)"), "too deep"),
            ("def f(x, n, d=60): return d and f(x, n, d - 1) + f(x, n, d - 1)", ENDLESS),
            ("def spin():\n    while True: pass\nf = lambda x, n: spin()", ENDLESS),
            ("def spin(_):\n    while True: pass\nf = lambda x, n: list(map(spin, [1]))", ENDLESS),
            ("def spin():\n    while True: pass\nT = {0: spin}\nf = lambda x, n: T[0]()", ENDLESS),
            (
                "class A:\n    def go(self):\n        while True: pass\nf = lambda x, n: A().go()",
                ENDLESS,
            ),
            ("class A:\n    def __call__(self, x, n):\n        while True: pass\nf = A()", ENDLESS),
            (body("return 1 << 2**40"), HUGE),
            (body("return 1 << 2**32"), HUGE),
            (body("return 3**10**7"), HUGE),
            (body("return pow(3, 10**7)"), HUGE),
            (body("x = 3\nwhile True: x *= x"), HUGE),
            (body("x = [1]\nwhile True: x[0] <<= 999"), HUGE),
            (body("s = 'a'\nwhile True: s += s"), HUGE),
            (body("return [0] * 2**40"), HUGE),
            (body("return range(5000), [[0] * 999] * 999"), "items"),
            (body("x = []\nx.append(x)\nreturn x"), "too deep"),
            (body("return int(input())"), "input()"),
            (body("exit()"), "exit()"),
            (body("quit()"), "quit()"),
            (body("import sys\nsys.exit(1)"), "exit"),
            (body("return str(1 << 20000)"), "ValueError"),
            (body("raise ValueError(1 << 20000, 'x' * 9999)"), "20,001 bits"),
            (body("raise BaseException"), "BaseException"),
            ("lambda x: x", "2 parameters: (x, n)"),
            ("lambda x, n, m: x", "2 parameters"),
        ],
        every=9,
    ),
)
def test_an_accident_gets_a_short_verdict(source, says, capsys):
    verdict = verdict_on(turn_on, source)
    assert verdict.status == "error"
    assert says in str(verdict) and len(str(verdict)) < 1000
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "text",
    ["while True: pass", "while True:\n    try:\n        while True: pass\n    except: pass"],
)
def test_a_function_without_source_is_stopped_too(text):
    tracer = sys.gettrace()
    assert ENDLESS in str(verdict_on(turn_on, body(text), keep_source=False))
    assert sys.gettrace() is tracer


@pytest.mark.repair
def test_an_exception_shows_the_learners_line_and_input_and_none_of_our_frames():
    verdict = verdict_on(turn_on, "def g(n):\n    return 1 // n\n" + body("return g(n)"))
    assert verdict.counterexample == (0, 0)
    assert verdict.line == "line 2:  return 1 // n"
    assert "turn_on(x=0, n=0) raised ZeroDivisionError" in str(verdict)
    assert "bitlab" not in str(verdict)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("return x + (1 // n) + 2", "1 // n"),
        ("return 1 + [x][5]", "[x][5]"),
        ("return 1 + int('x')", "int('x')"),
        ("return (x + 'a') * 2", "x + 'a'"),
        ("return [missing for _ in 'a']", "missing"),
        ("return x | 1 << 2**40", "1 << 2**40"),
    ],
)
def test_a_problem_knows_the_expression_that_raised(text, expression):
    function = run_cell(body(text))["f"]
    filename, line, column, end_line, end_column = Guarded(function).run((0, 0)).problem.where
    assert (filename, line, end_line) == (function.__code__.co_filename, 2, 2)
    assert f"    {text}"[column:end_column] == expression


def test_a_problem_outside_the_learners_code_has_no_place():
    assert Guarded(divmod).run((1, 0)).problem.where is None


def test_a_print_on_each_of_65536_calls_is_not_shown(capsys):
    verdict = verdict_on(invert, "def f(x):\n    print(x)\n    return 0xFFFF - x")
    assert (verdict.status, verdict.tried) == ("proved", 65_536)
    assert capsys.readouterr().out == ""


def test_a_changed_argument_is_named_and_spoils_no_later_check():
    verdict = verdict_on(in_order, "def f(items):\n    items.sort()\n    return items")
    assert "changed what it was given" in str(verdict)
    assert (verdict.counterexample, verdict.notes) == (([2, 1],), ())


@pytest.mark.parametrize("handler", ["except ValueError", "except BaseException", "except"])
def test_an_interrupt_gets_through(handler):
    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        verdict_on(turn_on, body(f"try:\n    raise KeyboardInterrupt\n{handler}: return 0"))
    assert sys.stdout is stdout


def test_the_learners_namespace_is_left_alone():
    namespace = run_cell("calls = 0\n" + body("global calls\ncalls += 1\nreturn x | 1 << n"))
    before = dict(namespace)
    assert judge(namespace["f"], turn_on).ok
    assert namespace == before
