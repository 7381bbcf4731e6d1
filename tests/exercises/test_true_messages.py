"""A listed mistake's message stays away from answers that do not have that mistake."""

import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from tests.cells import run_cell


def verdict_on(name, source):
    return judge(run_cell(source)[name], catalogue()[name])


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("has_part", "def has_part(save, part): return save > 0"),
        ("has_part", "def has_part(save, part): return (save & part) == save"),
        ("count_parts", "def count_parts(save): return bin(save).count('1') % 2"),
        (
            "count_parts",
            "def count_parts(save):\n n = 0\n"
            " while save:\n  n += save & 1\n  save <<= 1\n return n",
        ),
        ("tree_height", "def tree_height(tree): return int('x')"),
        (
            "tree_endings",
            "from itertools import product\n"
            "def tree_endings(branches, width): yield from product([0, 1], width)",
        ),
        ("tree_endings", "def tree_endings(branches, width): yield from tree_endings(branches)"),
    ],
)
def test_an_answer_with_other_code_gets_no_listed_message(name, source):
    verdict = verdict_on(name, source)
    assert not verdict.ok
    assert verdict.mistake not in [mistake.message for mistake in catalogue()[name].mistakes]


@pytest.mark.repair
def test_an_or_written_without_the_operator_is_told_only_of_its_result():
    verdict = verdict_on(
        "with_color", "def with_color(cell, color): return (cell & ~color) + color"
    )
    assert "still in the field" in verdict.mistake
    assert "OR" not in verdict.mistake and "|" not in verdict.mistake
