import math
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitlab.floats import FLOAT16, FLOAT32, FLOAT64, FORMATS, parse

each_format = pytest.mark.parametrize("layout", FORMATS.values(), ids=lambda layout: layout.width)


def numpy_decode(layout, pattern):
    return np.array(pattern, f"uint{layout.width}").view(f"float{layout.width}")[()]


def numpy_encode(layout, numbers):
    with np.errstate(over="ignore"):
        narrowed = np.asarray(numbers).astype(f"float{layout.width}")
    return narrowed.view(f"uint{layout.width}").tolist()


def agrees_with_numpy(layout, pattern):
    theirs, ours = numpy_decode(layout, pattern), layout.decode(pattern)
    kind = layout.kind(pattern)
    if np.isnan(theirs):
        return math.isnan(ours) and kind == "nan"
    tiny = abs(theirs) < np.finfo(theirs.dtype).smallest_normal
    wanted = "infinity" if np.isinf(theirs) else "subnormal" if tiny else "normal"
    return (
        struct.pack("d", ours) == struct.pack("d", theirs)
        and layout.encode(ours) == pattern
        and kind == (wanted if theirs else "zero")
    )


def patterns(layout):
    """Each field at its ends as often as in between, so the special kinds all turn up."""

    def field(width):
        top = (1 << width) - 1
        return st.sampled_from([0, 1, top - 1, top]) | st.integers(0, top)

    return st.builds(layout.pack, **{f.name: field(f.width) for f in layout})


@pytest.mark.slow
def test_every_float16_agrees_with_numpy():
    assert [p for p in range(1 << 16) if not agrees_with_numpy(FLOAT16, p)] == []


def test_every_float16_tie_and_its_neighbours_round_as_numpy_does():
    finite = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float64)
    ties = (finite + np.append(finite[1:], 2.0**16)) / 2
    numbers = np.concatenate([ties, -np.nextafter(ties, 0), np.nextafter(ties, np.inf)])
    assert [FLOAT16.encode(x) for x in numbers.tolist()] == numpy_encode(FLOAT16, numbers)


@each_format
@given(data=st.data())
def test_patterns_agree_with_numpy(layout, data):
    assert agrees_with_numpy(layout, data.draw(patterns(layout)))


@each_format
@given(number=st.floats(allow_nan=False) | st.floats(-1e39, 1e39) | st.floats(-1e-37, 1e-37))
def test_numbers_round_as_numpy_does(layout, number):
    assert layout.encode(number) == numpy_encode(layout, number)


@given(patterns(FLOAT32).filter(lambda pattern: FLOAT32.kind(pattern) not in ("infinity", "nan")))
def test_float32_ties_and_their_neighbours_round_as_numpy_does(pattern):
    number = FLOAT32.decode(pattern)
    tie = number + math.copysign(2.0 ** (FLOAT32.power(pattern) - 24), number)
    near = [math.nextafter(tie, -math.inf), tie, math.nextafter(tie, math.inf)]
    assert [FLOAT32.encode(x) for x in near] == numpy_encode(FLOAT32, near)


@given(st.integers(2**52, 2**53 - 1), st.integers(1, 10), st.sampled_from([-1, 0, 1]))
def test_float64_ties_and_their_neighbours_round_as_numpy_does(window, outside, off):
    n = (2 * window + 1 << outside - 1) + off
    assert FLOAT64.encode(n) == numpy_encode(FLOAT64, np.uint64(n))


@each_format
def test_nan_and_the_signed_extremes(layout):
    special = [math.nan, math.inf, -math.inf, 0.0, -0.0]
    assert [layout.encode(x) for x in special] == numpy_encode(layout, special)
    assert layout.nearest(-(10**400)) == -math.inf


def test_an_int_is_rounded_once():
    just_past_a_tie = 2**60 + 2**36 + 1  # as a double it would land on the tie, and go down
    assert FLOAT32.nearest(just_past_a_tie) == 2**60 + 2**37
    assert FLOAT32.nearest(np.uint64(just_past_a_tie)) == 2**60 + 2**37


def test_bad_values_say_what_to_change():
    with pytest.raises(TypeError, match=r"a number such as 6\.5, not the str"):
        FLOAT32.encode("6.5")
    with pytest.raises(ValueError, match="use a number from 0 to 65535"):
        FLOAT16.decode(1 << 16)
    with pytest.raises(TypeError, match="must be a whole number"):
        FLOAT32.decode(6.5)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (" 6.5 ", 6.5),
        ("− 1E-3", -0.001),
        ("0X8000_00c8", 0x8000_00C8),
        ("15 793 596 808 644 609", 15793596808644609),
        ("-0", -0.0),
        ("0", 0),
        ("Inf", math.inf),
        ("1e999999999", math.inf),
        ("NaN", math.nan),
    ],
)
def test_typed_numbers(text, number):
    assert repr(parse(text)) == repr(number)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "not a number"), ("six", "like 6.5"), ("6,5", "no commas"), ("1" * 999, "shorter")],
)
def test_other_text_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)
