"""Reading a learner's function."""

import pytest

from bitlab.checking.running.source import is_unchanged
from tests.cells import run_cell

STARTER = """def f(x, n):
    mask = 1 << n - 1
    if n:
        x += 1
    return x & mask"""


@pytest.mark.parametrize(
    ("old", "new", "unchanged"),
    [
        ("def", "def", True),
        ("def", "y = 1\n\n\ndef", True),
        ("1 << n - 1", "1<<n-1  # why?\n\n    # hm", True),
        ("    ", "\t", True),
        ("n):", 'n):\n    """Keeps\n    the low bits."""', True),
        ("n - 1", "(n - 1)", False),
        ("1 << n", "(1 << n)", False),
        ("1 << n", "0b1 << n", False),
        ("mask", "low", False),
        ("    return", "        return", False),
        ("x, n", "x, n=0", False),
        ("def", "@(lambda g: g)\ndef", False),
        ("& mask", "& mask\n    return 0", False),
    ],
)
def test_only_the_starters_own_tokens_are_unchanged(old, new, unchanged):
    assert is_unchanged(run_cell(STARTER.replace(old, new))["f"], STARTER) is unchanged
