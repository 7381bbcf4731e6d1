"""Lesson 12's solutions and claims, beside what a C compiler makes of the same sums."""

import ctypes
import itertools
import shutil
import subprocess

import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from tests.cells import run_cell

# What C computes for each exercise, from its arguments `a` and `b`.
IN_C = {
    "wrap_byte": "(uint8_t)a",
    "change_health": "__builtin_add_overflow(a, b, &(uint8_t){0}) ? (b > 0) * UINT8_MAX : a + b",
    "ticks_since": "(uint16_t)((uint16_t)b - (uint16_t)a)",
    "wrap_int32": "(int32_t)a",
    "add_overflows": "__builtin_add_overflow((int32_t)a, (int32_t)b, &(int32_t){0})",
    "negate_byte": "(uint8_t)-(int8_t)a",
    "widen_byte": "(uint16_t)(int16_t)(int8_t)a",
    "shift_in_zeros": "(uint32_t)a >> b",
    "divide_like_c": "(int32_t)a / (1 << b)",
}
CLAIMS = {
    "midpoint": "((int32_t)a + (int32_t)b) / 2",
    "logical_midpoint": "(uint32_t)((int32_t)a + (int32_t)b) >> 1",
    "below_unsigned": "(int32_t)a < (uint32_t)b",
}


@pytest.fixture(scope="module")
def c(tmp_path_factory):
    if not (compiler := shutil.which("cc")):
        pytest.skip("needs a C compiler on PATH, as cc")
    functions = IN_C | CLAIMS
    source = "#include <stdint.h>\n" + "".join(
        f"int64_t {name}(int64_t a, int64_t b) {{ return {body}; }}\n"
        for name, body in functions.items()
    )
    path = tmp_path_factory.mktemp("c") / "overflow.so"
    # -fwrapv makes a signed sum wrap, as Java's does.
    command = [compiler, "-shared", "-fPIC", "-fwrapv", "-o", path, "-x", "c", "-"]
    subprocess.run(command, input=source.encode(), check=True)
    library = ctypes.CDLL(str(path))
    prototype = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 3)
    return {name: prototype((name, library)) for name in functions}


def verdict_on(name, body):
    exercise = catalogue()[name]
    source = f"def {name}({', '.join(exercise.inputs.names)}): {body}"
    return judge(run_cell(source)[name], exercise)


@pytest.mark.parametrize("name", IN_C)
def test_a_solution_gives_what_c_gives(c, name):
    exercise = catalogue()[name]
    calls = [case.args for case in itertools.islice(exercise.inputs.cases(), 5_000)]
    assert len(calls) >= 256
    assert [exercise(*args) for args in calls] == [c[name](*(*args, 0)[:2]) for args in calls]


def test_a_pair_is_accepted_just_when_cs_midpoint_is_wrong(c):
    ends = [0, 1, 2**30 - 1, 2**30, 2**30 + 1, 2**31 - 2, 2**31 - 1]
    for low, high in itertools.combinations_with_replacement(ends, 2):
        middle = (low + high) // 2
        accepted = catalogue()["break_midpoint"].accept((low, high)) is None
        assert accepted == (c["midpoint"](low, high) != middle)
        assert c["logical_midpoint"](low, high) == middle


def test_minus_one_is_not_below_an_unsigned_one(c):
    assert (c["below_unsigned"](-1, 1), c["below_unsigned"](0, 1)) == (0, 1)


@pytest.mark.parametrize(
    ("pair", "told"),
    [
        ("10, 20", "`java_midpoint(10, 20)` is `15`"),
        ("2**31, 2**31", "from 0 to 2,147,483,647"),
        ("2**30", "Return 2 numbers"),
    ],
)
def test_a_pair_that_breaks_nothing_is_told_why(pair, told):
    verdict = verdict_on("break_midpoint", f"return {pair}")
    assert not verdict.ok and told in verdict.summary


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("wrap_byte", "return n % 256"),
        ("change_health", "return max(0, min(255, health + change))"),
        ("ticks_since", "return now - start if now >= start else now + 65536 - start"),
        ("wrap_int32", "return (n + 2**31) % 2**32 - 2**31"),
        ("add_overflows", "s = a + b; return (a ^ s) & (b ^ s) & 1 << 31 != 0"),
        ("negate_byte", "return (byte ^ 255) + 1 & 255"),
    ],
)
def test_another_right_answer_is_proved(name, body):
    assert verdict_on(name, body).status == "proved"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("wrap_byte", "return min(n, 255)"),
        ("wrap_int32", "return n & 0xFFFF"),
        ("add_overflows", "return a + b > 2**32"),
        ("widen_byte", "return byte | 0xFF00"),
    ],
)
def test_another_wrong_answer_gets_no_listed_message(name, body):
    verdict = verdict_on(name, body)
    assert not verdict.ok
    assert verdict.mistake not in [mistake.message for mistake in catalogue()[name].mistakes]
