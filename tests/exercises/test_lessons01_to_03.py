"""Answers to lessons 01 to 03, as learners write them."""

import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from tests.cells import run_cell


def verdict_on(name, source):
    return judge(run_cell(source)[name], catalogue()[name])


def test_can_fly_gets_exactly_one_save_wrong():
    objection = catalogue()["fool_can_fly"].accept
    assert [save for save in range(256) if objection(save) is None] == [128]


@pytest.mark.parametrize(
    "source",
    [
        "from ctypes import c_int32\ndef as_stored(save): return c_int32(save).value",
        "import ctypes as c\ndef as_stored(save): return c.c_int32(save).value",
        "def as_stored(save):\n from ctypes import c_int32 as i\n return i(save).value",
    ],
)
def test_as_stored_does_without_ctypes(source):
    verdict = verdict_on("as_stored", source)
    assert not verdict.ok and "`ctypes` is not allowed" in verdict.summary


def test_the_lessons_own_import_of_c_int32_does_no_harm():
    source = "from ctypes import c_int32\ndef as_stored(save): return save - (save >> 31 << 32)"
    assert verdict_on("as_stored", source).ok


def test_a_message_about_results_fits_any_spelling():
    source = "def collect(save, part): return save - part if save & part else save + part"
    assert "a second time takes it away" in verdict_on("collect", source).mistake


def test_a_numpy_overflow_is_not_blamed_on_pythons_integers():
    verdict = verdict_on("bit_value", "import numpy as np\ndef bit_value(n): return np.power(2, n)")
    assert verdict.mistake.startswith("Only bit 63 is wrong")


def test_byte_in_hex_agrees_with_python():
    assert all(catalogue()["byte_in_hex"](x) == f"{x:02X}" for x in range(256))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("clear_bit", "def clear_bit(x, n): return x - (x & n)"),
        ("clear_bit", "def clear_bit(x, n): return ~x | ~(1 << n)"),
        ("flip_byte", "def flip_byte(x): return x + 1"),
        ("flip_byte", "def flip_byte(x): return x == 0"),
        ("byte_as_text", "def byte_as_text(x):\n while x < 0:\n  pass\n return f'{x:08b}'"),
    ],
)
def test_a_message_about_syntax_needs_that_syntax(name, source):
    verdict = verdict_on(name, source)
    assert not verdict.ok
    assert verdict.mistake not in [mistake.message for mistake in catalogue()[name].mistakes]


@pytest.mark.parametrize(
    "beats",
    [
        "max(a) + 1 <= min(b)",
        "int(max(a)) < int(min(b))",
        "max(a[: len(b)]) < min(b[: len(a)])",
        "len(a) == len(b) and max(a) < min(b)",
        "max(a) < min([1_000_000, *b])",
        "max(a[:7]) < min(b[:7])",
    ],
)
def test_clear_winner_is_tried_on_fractions_big_times_and_unequal_lists(beats):
    source = (
        f"def beats(a, b): return {beats}\n"
        "def clear_winner(a, b): return 'a' if beats(a, b) else 'b' if beats(b, a) else 'neither'"
    )
    assert not verdict_on("clear_winner", source).ok


def test_a_mask_taken_from_255_is_called_too_short():
    verdict = verdict_on("clear_bit", "def clear_bit(x, n): return x & (255 - (1 << n))")
    assert "only within a byte" in verdict.mistake
