"""Lesson 14's solutions and claims, beside NumPy's floats, ml_dtypes' and exact fractions."""

import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from bitlab.floats import BFLOAT16, FLOAT8
from tests.cells import run_cell


def as_float32(pattern):
    return np.uint32(pattern).view(np.float32)


def stopping_time(fps):
    times = np.float32(2) ** np.arange(30, dtype=np.float32)
    return times[times + np.float32(1) / np.float32(fps) == times][0]


REFERENCES = {
    # At the foot of the stair, since the distance itself might be rounded up to the next.
    "gap_at": lambda distance: np.spacing(np.float32(2 ** (math.frexp(distance)[1] - 1))),
    "clock_stops_at": stopping_time,
    "fraction_bits": lambda top, bottom: math.floor(Fraction(top, bottom) * 2**16),
    "to_fixed": lambda x: np.rint(np.ldexp(x, 16)),
    "fixed_mul": lambda a, b: math.floor(Fraction(a, 2**16) * Fraction(b, 2**16) * 2**16),
    "from_camera": lambda position, camera: Fraction(position, 2**16) - Fraction(camera, 2**16),
    "close_enough": lambda a, b, tolerance: math.isclose(a, b, rel_tol=tolerance),
    "float8_value": lambda byte: float(np.uint8(byte).view(ml_dtypes.float8_e5m2)),
    "to_bfloat16": lambda pattern: as_float32(pattern).astype(ml_dtypes.bfloat16).view(np.uint16),
    "lost_in_sum": lambda big, small: Fraction(big) + Fraction(small) - Fraction(big + small),
}


def verdict_on(name, body):
    exercise = catalogue()[name]
    source = f"import math\ndef {name}({', '.join(exercise.inputs.names)}): {body}"
    return judge(run_cell(source)[name], exercise)


@pytest.mark.parametrize("name", REFERENCES)
def test_a_solution_agrees_with_its_reference(name):
    exercise = catalogue()[name]
    calls = [case.args for case in exercise.inputs.cases()]
    assert len(calls) >= 248
    assert [args for args in calls if exercise(*args) != REFERENCES[name](*args)] == []


def test_to_bfloat16_is_right_on_and_beside_every_tie():
    kept = np.arange(1 << 16, dtype=np.uint32)
    patterns = (kept[:, None] << 16 | np.uint32([0x7FFF, 0x8000, 0x8001])).ravel()
    patterns = patterns[np.isfinite(patterns.view(np.float32))]
    wanted = patterns.view(np.float32).astype(ml_dtypes.bfloat16).view(np.uint16)
    assert list(map(catalogue()["to_bfloat16"], patterns.tolist())) == wanted.tolist()


@pytest.mark.parametrize("start", [0x8000_0005, 0, 0x007F_FFFC, 0x3F7F_FFFC, 0xBF80_0004])
def test_floats_apart_counts_numpys_steps(start):
    floats_apart, x = catalogue()["floats_apart"], as_float32(start)
    for steps in range(12):
        pattern = int(x.view(np.uint32))
        assert floats_apart(start, pattern) == floats_apart(pattern, start) == steps
        x = np.nextafter(x, np.float32("inf"))


@pytest.mark.parametrize(
    ("layout", "dtype"), [(BFLOAT16, ml_dtypes.bfloat16), (FLOAT8, ml_dtypes.float8_e5m2)]
)
def test_a_small_format_reads_and_rounds_as_ml_dtypes_does(layout, dtype):
    patterns = np.arange(1 << layout.width, dtype=f"u{layout.width // 8}")[:: layout.width - 7]
    with np.errstate(invalid="ignore"):
        values = patterns.view(dtype).astype(float)
    np.testing.assert_array_equal([layout.decode(int(p)) for p in patterns], values)
    rng = np.random.default_rng(14)
    numbers = np.float32(rng.normal(size=1000) * 10.0 ** rng.integers(-7, 7, 1000))
    assert [layout.nearest(float(x)) for x in numbers] == numbers.astype(dtype).tolist()


def test_the_clock_runs_as_the_lesson_says():
    def speed(power):
        time = np.float32(2**power)
        return float(time + np.float32(1 / 60) - time) * 60

    assert all(abs(speed(power) - 1) < 0.01 for power in range(14))  # four and a half hours
    assert (speed(18), speed(19)) == (1.875, 0)


def test_kahan_summation_fills_the_tank():
    tank, owed = np.float32(100_000), np.float32(0)
    for _ in range(10_000):
        drop = np.float32(0.001) + owed
        tank, owed = tank + drop, catalogue()["lost_in_sum"](tank, drop)
    assert tank == 100_010


@pytest.mark.parametrize("guess", ["50", "-0.0", "100.5", "-math.inf", "5e-324", "math.nan"])
def test_only_nan_fools_legal_speed(guess):
    legal_speed = run_cell(catalogue()["fool_legal_speed"].stub)["legal_speed"]
    speed, verdict = eval(guess), verdict_on("fool_legal_speed", f"return {guess}")
    assert verdict.ok == (legal_speed(speed) != (0 <= speed <= 100)) == (guess == "math.nan")
    assert verdict.ok or f"says `{legal_speed(speed)}`" in verdict.summary


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("gap_at", "return 2 ** distance.bit_length() / 2**24"),
        ("clock_stops_at", "return 2**25 >> fps.bit_length()"),
        ("fraction_bits", "return int(top / bottom * 65536)"),
        ("to_fixed", "return math.floor(x * 2**16 + 0.5)"),
        ("from_camera", "return position / 65536 - camera / 65536"),
        ("close_enough", "return a == b or abs(a - b) / max(abs(a), abs(b)) <= tolerance"),
        ("to_bfloat16", "return (pattern + 0x7FFF + (pattern >> 16 & 1)) >> 16"),
        ("lost_in_sum", "return big - (big + small) + small"),
    ],
)
def test_another_right_answer_passes(name, body):
    assert verdict_on(name, body).ok


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("gap_at", "return 2 ** (distance.bit_length() - 23)"),
        ("to_fixed", "return round(x * 65535)"),
        ("fixed_mul", "return (a * b + 0x8000) >> 16"),
        ("close_enough", "return abs(a - b) <= tolerance * abs(a)"),
        ("close_enough", "return abs(a - b) < tolerance * max(abs(a), abs(b))"),
        ("close_enough", "return abs(abs(a) - abs(b)) <= tolerance * max(abs(a), abs(b))"),
        ("to_bfloat16", "return (pattern + 0x8000 - (pattern >> 16 & 1)) >> 16"),  # ties to odd
    ],
)
def test_another_wrong_answer_gets_no_listed_message(name, body):
    verdict = verdict_on(name, body)
    assert not verdict.ok
    assert verdict.mistake not in [mistake.message for mistake in catalogue()[name].mistakes]
