import re

from bitlab import trees
from notebooks.exercises.lesson09_trees_as_bits.pictures import listing_review, wanted_and_yours


def test_a_wrong_answer_is_drawn_or_explained():
    wanted = [[1], [1, 0]]
    assert re.findall("written ([01 ]+)", wanted_and_yours(wanted, [[1], [0, 1]])) == [
        *("1 10", "1 01")
    ]
    assert "the 2nd layer has length 1 and needs 2" in wanted_and_yours(wanted, [[1], [0]])
    assert "Too big to draw" in wanted_and_yours(wanted, trees.unrank(11, 0))


def test_a_listing_shows_what_is_missing_and_what_is_extra():
    missing, extra = listing_review(2, [[[1], [0, 1]], [[1], [1, 1]]]).split("Should not")
    assert re.findall("written ([01 ]+)", missing) == ["1 10"]
    assert re.findall("written ([01 ]+)", extra) == ["1 11"]
