"""Describing what a learner's function gave."""

import pytest

from bitlab.checking import describe


def test_a_long_number_shows_its_ends_and_its_size():
    number = int("12345678" + "5" * 90 + "00000042")
    assert describe(number).startswith("12345678...00000042 (350 bits, ")
    assert describe(-number).startswith("-12345678...00000042 (350 bits, ")
    assert describe(10**9000 - 1).startswith("99999999...99999999 (29,898 bits, ")
    assert describe(2**256 - 1) == str(2**256 - 1)


@pytest.mark.parametrize("limit", [10, 40, 160])
@pytest.mark.parametrize("digits", [20, 70, 108, 700])
def test_long_numbers_that_differ_in_one_digit_are_described_differently(digits, limit):
    numbers = [10**digits + 10**place for place in range(digits)]
    assert len({describe(number, limit) for number in numbers}) == len(numbers)


def test_describing_a_value_reads_no_more_of_it_than_is_shown():
    reads = []
    value = type("Leaf", (), {"__repr__": lambda self: reads.append(1) or "x"})()
    for _ in range(4):
        value = [value] * 16
    assert describe(value, 20) == "[[[[x, x, x, x, x..."
    assert len(reads) <= 20
