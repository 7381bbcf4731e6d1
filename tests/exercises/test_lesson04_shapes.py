"""Answers as learners write them, and the pictures of wrong ones."""

import re

import pytest

from bitlab.checking import judge
from bitlab.exercises import catalogue
from bitlab.tutor import check
from tests.cells import run_cell
from tests.sweeps import sample

RIGHT = {
    "with helpers": """
        def square_at(row, column):
            return 1 << (4 * row + column)

        def rotate(shape):
            result = 0
            for row in range(4):
                for column in range(4):
                    if shape & square_at(row, column):
                        result += square_at(column, 3 - row)
            return result
    """,
    "through text": """
        def mirror(shape):
            digits = f"{shape:016b}"
            return int("".join(digits[i:i + 4][::-1] for i in range(0, 16, 4)), 2)
    """,
    "a square at a time": """
        def move_left(shape):
            result = 0
            for row in range(4):
                for column in range(3):
                    if (shape >> (4 * row + column)) & 1:
                        result |= 1 << (4 * row + column + 1)
            return result
    """,
    "with not": """
        def fits(bag, piece):
            return not bag & piece
    """,
    "by adding": """
        def fits(bag, piece):
            return bag + piece == bag | piece
    """,
    "as the hints describe": """
        def flip_diagonal(shape):
            shape = shape & 0xA5A5 | (shape & 0x0A0A) << 3 | (shape & 0x5050) >> 3
            return shape & 0xCC33 | (shape & 0x00CC) << 6 | (shape & 0x3300) >> 6
    """,
}


@pytest.mark.parametrize("source", sample(RIGHT.values(), every=3), ids=RIGHT)
def test_other_right_answers_are_proved(source):
    name = re.findall(r"def (\w+)", source)[-1]
    verdict = judge(run_cell(source)[name], catalogue()[name])
    assert verdict.status == "proved", str(verdict)


THROUGH_LISTS = """
def rotate(shape):
    grid = [[shape >> (4 * r + c) & 1 for c in range(4)] for r in range(4)]
    turned = [[{square} for c in range(4)] for r in range(4)]
    result = 0
    for r in range(4):
        for c in range(4):
            result += turned[r][c] * 2 ** (4 * r + c)
    return result
"""


def through_lists(square):
    return judge(run_cell(THROUGH_LISTS.format(square=square))["rotate"], catalogue()["rotate"])


def test_a_slow_right_answer_passes_on_a_sample_of_the_shapes():
    verdict = through_lists("grid[3 - c][r]")
    assert verdict.status == "passed"
    assert verdict.tried == 5_000


def test_a_slow_answer_with_one_special_case_is_still_caught():
    assert through_lists("grid[3 - c][r] * (shape != 0xC9D3)").counterexample == (0xC9D3,)


def test_a_slow_wrong_answer_fails_on_one_square_and_is_recognised():
    verdict = through_lists("grid[c][3 - r]")
    assert verdict.counterexample == (1,)
    assert "anticlockwise" in verdict.mistake


def pictures(verdict):
    return re.findall(r'alt="A 4 by 4 grid with ([^"]*)"', verdict.picture._repr_html_())


def test_a_wrong_turn_is_drawn_as_three_shapes():
    assert pictures(check(lambda shape: shape, "rotate")) == [
        "squares 0 filled",
        "squares 3 filled",
        "squares 0 filled; wrongly filled: squares 0; missing: squares 3",
    ]


def test_bits_beyond_the_grid_are_pointed_out():
    verdict = check(lambda shape: (shape & 0xF777) << 1, "move_left")
    assert "above bit 15" in verdict.picture._repr_html_()


def test_a_wrong_fits_is_drawn_as_the_bag_and_the_piece():
    assert pictures(check(lambda bag, piece: True, "fits")) == ["squares 0 filled"] * 2


def test_a_wrapping_move_is_not_blamed_on_a_mask_that_it_lacks():
    message = check(lambda shape: shape * 2 % 65536, "move_left").mistake
    assert "row above" in message and "0xFFFF" not in message
