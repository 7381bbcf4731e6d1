import pytest

from bitlab.checking import Trial
from bitlab.checking.inputs import Product
from bitlab.checking.proving import counterexamples
from bitlab.checking.proving.proof import Proof
from bitlab.checking.proving.solver import RESOURCE_LIMIT
from bitlab.exercises import catalogue
from tests.checking.answers import halves, low_28, ones, turn_off, turn_on, verdict_on
from tests.sweeps import sample

NEEDLE = 0x9E37_79B9_7F4A_7C15
# Written so that the needle is not among the function's constants.
IS_NEEDLE = f"x * 3 + 7 == {NEEDLE * 3 + 7}"


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (low_28, "lambda x: x % 2**28"),
        (low_28, "lambda x: x - x // 2**28 * 2**28"),
        (low_28, "lambda x: divmod(x, 1 << 28)[1]"),
        (low_28, "def f(x):\n    print('x is', x)\n    return int(x & (1 << 28) - 1)"),
        (low_28, "lambda x: sum(x & 1 << n for n in range(28))"),
        (turn_on, "lambda x, n: x if x // 2**n % 2 else x + 2**n"),
        (turn_on, "BITS = [1 << n for n in range(64)]\nf = lambda x, n: x | BITS[n]"),
        (turn_off, "def bit(n): return 1 << n\ndef f(x, n): return (x | bit(n)) - bit(n)"),
        (turn_off, "def f(x, n):\n    if x & (1 << n):\n        x ^= 1 << n\n    return x"),
        (ones, "lambda x: sum((x >> n) & 1 for n in range(64))"),
        (ones, "lambda x: bin(x).count('1')"),
        (ones, "def f(x, n=0): return f(x >> 1, n + (x & 1)) if x else n"),
        (ones, "lambda x: sum(1 for n in range(64) if x >> n & 1)"),
        (
            ones,
            "def f(x):\n    n = 0\n    while x:\n        x &= x - 1\n        n += 1\n    return n",
        ),
        (halves, "lambda x: [x // 2**32, x % 2**32]"),
    ],
)
def test_ordinary_python_is_proved(exercise, source):
    assert verdict_on(exercise, source).status == "proved"


@pytest.mark.parametrize(
    "source",
    sample(
        [
            "def f(x): return x and (x & 1) + f(x >> 1)",
            "T = [bin(b).count('1') for b in range(256)]\n"
            "f = lambda x: sum(T[x >> s & 255] for s in range(0, 64, 8))",
            "lambda x: len([n for n in range(64) if x >> n & 1])",
            "import numpy as np\nf = lambda x: np.bitwise_count(np.uint64(x))",
            "import functools\n@functools.cache\ndef f(x): return x and (x & 1) + f(x >> 1)",
            "def f(x):\n    assert isinstance(x, int)\n    return x.bit_count()",
        ],
        every=3,
    ),
)
def test_what_cannot_be_followed_passes_with_a_count(source):
    verdict = verdict_on(ones, source)
    assert verdict.status == "passed"
    assert f"{verdict.tried:,} inputs" in str(verdict) and verdict.tried > 500


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (low_28, f"lambda x: 0 if {IS_NEEDLE} else x % 2**28"),
        (low_28, f"lambda x: x % 2**28 + ({IS_NEEDLE})"),
        (low_28, f"lambda x: x % 2**28 // (not {IS_NEEDLE})"),
        (low_28, f"lambda x: x % 2**28 << -({IS_NEEDLE})"),
        (low_28, f"lambda x: x % 2**28 * 1.0 if {IS_NEEDLE} else x % 2**28"),
        (low_28, f"def f(x):\n    while {IS_NEEDLE}: pass\n    return x % 2**28"),
        (ones, f"lambda x: 0 if {IS_NEEDLE} else bin(x).count('1')"),
        (ones, f"lambda x: bin(x).count('1') + (x == {NEEDLE})"),
        (ones, f"lambda x: bin(x).count('1') + (x >> 4 == {NEEDLE >> 4} and x % 16 == 5)"),
        (halves, f"lambda x: (x >> 32, x % 2**32 ^ ({IS_NEEDLE}))"),
    ],
)
def test_one_wrong_value_among_2_to_the_64_is_found(exercise, source):
    verdict = verdict_on(exercise, source)
    assert not verdict.ok
    assert verdict.counterexample == (NEEDLE,)


@pytest.mark.parametrize(
    "is_real",
    [
        "isinstance(x, int)",
        "type(x) is int",
        "x.__class__ == (1).__class__",
        "not hasattr(x, '_term')",
        "(x > -1 and x & 1 == x & 1) is True",
        "takes(x)",
        "matches(x)",
        "np.isscalar(x)",
    ],
)
def test_an_answer_that_can_tell_symbols_from_integers_is_never_proved(is_real):
    source = f"""
        import numpy as np
        def takes(x):
            try:
                return int.bit_length(x) >= 0
            except TypeError:
                return False
        def matches(x):
            match x:
                case int():
                    return True
        def f(x):
            return x % 2**28 + bool({is_real} and {IS_NEEDLE})
    """
    assert verdict_on(low_28, source).status != "proved"


@pytest.mark.parametrize(
    "source",
    [
        "n = 0\ndef f(x):\n    global n\n    n += 1\n    return x % 2**28 + (n > 10**6)",
        "n = [0]\ndef f(x):\n    n[0] += 1\n    return x % 2**28 + (n[0] > 10**6)",
        "def f(x, seen=[]):\n    seen.append(0)\n    return x % 2**28 + (len(seen) > 10**6)",
        "import random\nf = lambda x: x % 2**28 + (random.random() < 1e-15)",
        "n = iter(range(10**6))\nf = lambda x: x % 2**28 + (next(n, -1) < 0)",
    ],
)
def test_an_answer_that_depends_on_more_than_its_input_is_never_proved(source):
    assert verdict_on(low_28, source).status == "passed"


def test_a_solvers_counterexample_is_the_least_one():
    source = "lambda x, n: x | 1 << n if (x >> 20) * 3 != 0x369D0367 * 3 or n < 9 else 0"
    assert verdict_on(turn_on, source).counterexample == (0x369D0367 << 20, 9)


def test_a_slow_answer_passes_on_the_inputs_it_got_through(monkeypatch):
    monkeypatch.setattr(counterexamples, "STEPS_PER_CHECK", 10_000)
    source = "def f(x):\n    for _ in range(999): pass\n    return x % 2**28"
    verdict = verdict_on(low_28, source)
    assert (verdict.status, verdict.tried) == ("passed", 11)


def needs_z3(exercise):
    inputs = exercise.inputs
    return isinstance(inputs, Product) and not (
        inputs.is_complete() or exercise.accept or exercise.judge
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise", [*filter(needs_z3, catalogue().values())], ids=lambda e: e.name
)
def test_a_solution_proves_with_room_for_another_version_of_z3(exercise):
    proof = Proof(Trial(exercise, exercise.solution))
    assert proof.run() is None
    assert proof.solver.spent < RESOURCE_LIMIT * exercise.effort / 5


@pytest.mark.parametrize("name", ["rotate", "mirror"])
def test_a_loop_over_a_grid_is_proved_without_running_every_input(name):
    exercise = catalogue()[name]
    verdict = verdict_on(exercise, f"{exercise.solution_source}\nf = {name}")
    assert str(verdict) == f"Proved: {name} is right for all 65,536 inputs."
    assert verdict.tried == counterexamples.ENOUGH_TO_JUDGE_PACE


def test_a_fault_in_16_of_all_saves_is_found():
    source = "lambda save: bin(save).count('1') + (save >> 4 == 0xABCDEF1)"
    assert verdict_on(catalogue()["count_parts"], source).counterexample == (0xABCDEF10,)


def test_a_proof_that_gives_up_quotes_the_answer_and_never_the_solution():
    line = "return save and 1 + f(save & (save - 1))"
    verdict = verdict_on(catalogue()["count_parts"], f"def f(save):\n    {line}")
    assert verdict.status == "passed" and f"`{line}`" in verdict.notes[0]
