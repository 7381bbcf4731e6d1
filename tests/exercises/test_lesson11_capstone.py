"""Answers to lesson 11's core, as learners write them."""

import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from bitlab.saves import CELLS
from tests.cells import run_cell


def verdict_on(name, body):
    exercise = catalogue()[name]
    source = f"import math\ndef {name}({', '.join(exercise.inputs.names)}):\n {body}"
    return judge(run_cell(source)[name], exercise)


def test_each_squeezed_cell_comes_back_from_each_place():
    squeeze, read = catalogue()["squeeze_cell"], catalogue()["cell_in_value"]
    assert [squeeze(cell) for cell in CELLS] == [0, 1, 2, 3, 5, 6, 7]
    for n in range(8):
        others = 0xFF_FFFF & ~(7 << 3 * n)
        assert [read(others | squeeze(cell) << 3 * n, n) for cell in CELLS] == CELLS


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("squeeze_cell", "return cell // 8 * 4 + cell % 4"),
        ("squeeze_cell", "return cell - 4 if 0 < cell < 8 else max(cell - 8, 0)"),
        ("cell_in_value", "return [0, 5, 6, 7, 0, 13, 14, 15][value // 8**n % 8]"),
    ],
)
def test_the_core_cannot_be_finished_by_arithmetic_alone(name, body):
    assert catalogue()[name].core
    assert "the results are right, but" in verdict_on(name, body).summary


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("values_needed", "n = 0\n while 2 ** (24 * n) < states: n += 1\n return n"),
        ("values_needed", "return math.ceil((states - 1).bit_length() / 24)"),
        ("split_values", "return [number // 2 ** (24 * i) % 2**24 for i in range(count)]"),
        ("squeeze_cell", "return (cell & 8) >> 1 | cell & 3"),
        ("cell_in_value", "c = value >> n * 3 & 7\n return c + 8 if c > 4 else c and c + 4"),
    ],
)
def test_other_right_answers_pass(name, body):
    assert verdict_on(name, body).ok


@pytest.mark.repair
@pytest.mark.parametrize(
    ("name", "body", "says"),
    [
        ("values_needed", "return min(((states - 1).bit_length() + 23) // 24, 16)", ""),
        (
            "split_values",
            "return [number >> 24 * i & 0xFFFFFF * (i < 9) for i in range(count)]",
            "",
        ),
        (
            "join_values",
            "n = 0\n for i in range(len(values)): n += int(values[i] * 2 ** (24 * i))\n return n",
            "floats end",
        ),
        (
            "join_values",
            "n = 0\n for i in range(len(values)): n += values[i] * (1 << 24 * i)\n return int(n)",
            "53 bits",
        ),
        (
            "pack_sevens",
            "n = 0\n for i in range(len(digits)): n += digits[i] * int(math.pow(7, i))\n return n",
            "gives a float",
        ),
        (
            "golf_parity",
            "".join(f"x ^= x >> {n}; " for n in (16, 8, 4, 2, 1)) + "return x",
            "Bit 0",
        ),
    ],
)
def test_a_wrong_answer_fails_and_is_told_why(name, body, says):
    verdict = verdict_on(name, body)
    assert not verdict.ok and says in (verdict.mistake or "")


def test_two_long_numbers_are_told_apart():
    body = "return int(sum(digit * math.pow(7, i) for i, digit in enumerate(digits)))"
    verdict = verdict_on("pack_sevens", body)
    assert f"gave `{verdict.got}`, not `{verdict.wanted}`" in verdict.summary


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("values_needed", "return math.ceil(math.log(states) / math.log(2) / 24)"),
        ("golf_count_ones", "return x.bit_count() - 15 * (x.bit_count() > 14)"),
    ],
)
def test_a_message_about_syntax_needs_that_syntax(name, body):
    verdict = verdict_on(name, body)
    assert not verdict.ok
    assert verdict.mistake not in [mistake.message for mistake in catalogue()[name].mistakes]
