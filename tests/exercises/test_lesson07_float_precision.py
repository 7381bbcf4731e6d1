"""The solutions against real floats, and other right ways of writing them."""

import numpy as np
import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from tests.cells import run_cell

EXERCISES = catalogue()


def results_and_inputs(name):
    exercise = EXERCISES[name]
    inputs = [case.args[0] for case in exercise.inputs.cases()]
    return [exercise.solution(n) for n in inputs], np.array(inputs, np.uint32)


def as_ints(floats):
    return floats.astype(np.int64).tolist()


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("float_exponent", lambda p: (np.frexp(p.view(np.float32))[1] - 1).tolist()),
        ("survives_float32", lambda n: (n.astype(np.float32).astype(np.int64) == n).tolist()),
        ("float_gap", lambda n: as_ints(np.maximum(np.spacing(n.astype(np.float64)) * 2**29, 1))),
        ("round_to_float32", lambda n: as_ints(n.astype(np.float32))),
        ("float32_to_int", lambda p: as_ints(p.view(np.float32))),
        ("int_to_float32", lambda n: n.astype(np.float32).view(np.uint32).tolist()),
    ],
)
def test_the_solution_agrees_with_numpy(name, reference):
    results, inputs = results_and_inputs(name)
    assert results == reference(inputs)


def verdict_on(name, source):
    return judge(run_cell(source)[name], EXERCISES[name])


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "survives_float32",
            """
            def survives_float32(n):
                while n and n % 2 == 0:
                    n //= 2
                return n < 2**24
            """,
        ),
        (
            "round_to_float32",
            """
            def float_gap(n):
                return 1 if n < 2**24 else 2 ** (n.bit_length() - 24)

            def nearest_multiple(n, gap):
                below, left_over = divmod(n, gap)
                if 2 * left_over == gap:
                    return (below + below % 2) * gap
                return (below + (2 * left_over > gap)) * gap

            def round_to_float32(n):
                return nearest_multiple(n, float_gap(n))
            """,
        ),
        ("lua_has_flag", "def lua_has_flag(gid, flag): return gid % (2 * flag) >= flag"),
    ],
)
def test_another_right_way_is_proved(name, source):
    verdict = verdict_on(name, source)
    assert verdict.status == "proved", str(verdict)


def test_asking_the_hardware_is_not_integers_alone():
    source = """
        from ctypes import c_float

        def round_to_float32(n):
            return int(c_float(n).value)
    """
    verdict = verdict_on("round_to_float32", source)
    assert verdict.status == "wrong" and "`ctypes` is not allowed" in verdict.summary


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("survives_float32", "n % pow(2, max(n.bit_length() - 24, 0)) == 0"),
        ("survives_float32", "all(n >> k & 1 == 0 for k in range(n.bit_length() - 24))"),
        ("survives_float32", "len(bin(n)[2:].rstrip('0')) <= 24"),
        ("lua_has_flag", "math.floor(gid / flag) % 2 == 1"),
    ],
)
def test_what_the_text_allows_is_accepted(name, body):
    verdict = verdict_on(name, one_line(name, body))
    assert verdict.ok, str(verdict)


@pytest.mark.parametrize(
    ("name", "body", "refused"),
    [
        ("survives_float32", "through_float32(n) == n", "ctypes"),
        ("survives_float32", "struct.unpack('f', struct.pack('f', n))[0] == n", "struct"),
        ("survives_float32", "array.array('f', [n])[0] == n", "array"),
        ("round_to_float32", "int(np.float32(n))", "numpy"),
        ("survives_float32", "n / 2 ** max(n.bit_length() - 24, 0) % 1 == 0", "/"),
        ("lua_has_flag", "gid & flag != 0", "&"),
    ],
)
def test_what_the_text_forbids_is_refused(name, body, refused):
    assert f"`{refused}` is not allowed" in verdict_on(name, one_line(name, body)).summary


def one_line(name, body):
    return f"""
        import array, math, struct
        from ctypes import c_float
        import numpy as np

        def through_float32(n):
            return int(c_float(n).value)

        def {name}({", ".join(EXERCISES[name].inputs.names)}):
            return {body}
    """


def test_asking_whether_the_multiple_is_even_is_told_what_to_count():
    source = """
        def nearest_multiple(n, gap):
            below, left_over = divmod(n, gap)
            if 2 * left_over > gap or (2 * left_over == gap and below * gap % 2 == 1):
                return (below + 1) * gap
            return below * gap
    """
    assert "odd or even is that count" in verdict_on("nearest_multiple", source).mistake


def test_a_negative_count_in_a_right_shift_is_not_blamed_on_small_powers():
    body = "(pattern & 0x7FFFFF | 1 << 23) >> (150 - (pattern >> 23))"
    assert "above 23" in verdict_on("float32_to_int", one_line("float32_to_int", body)).mistake


@pytest.mark.parametrize(
    ("guess", "fools"),
    [
        (2**25 + 2, True),
        (0x8000_00C8, True),
        (2**25, False),
        (2**25 + 1, False),
        (2**32 + 2, False),
    ],
)
def test_any_even_id_that_a_float32_damages_fools_looks_safe(guess, fools):
    assert verdict_on("fool_looks_safe", one_line("fool_looks_safe", guess)).ok == fools
