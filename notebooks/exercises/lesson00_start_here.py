"""Lesson 00: one warm-up, to learn how a check works."""

from bitlab.checking import Bits, Option, Prediction, WrongResult, exercise

LESSON = "00"


@exercise(
    {"number": Bits(8)},
    where=lambda number: number != 0,  # a first verdict should show a 1 that slides
    returns=Bits(9),
    hints=[
        "In the picture, 5 becomes 10. Try 3 and 20 in the `show` cell too. What do they become?",
        "Each bit's new place is worth twice its old one, so the whole number is twice as big.",
    ],
    mistakes=[
        WrongResult(
            lambda number: number + 1,
            "The bits move by 1 place, but the number does not grow by 1. Each place is worth "
            "twice the one to its right.",
        ),
        WrongResult(
            lambda number: number + 5,
            "Adding 5 fits the first example only. 6 becomes 12: what works for both?",
        ),
        WrongResult(
            lambda number: number * 10,
            "That moves decimal digits one place left, as in 5 to 50. A binary place is not worth "
            "ten times its neighbour.",
        ),
        WrongResult(
            lambda number: number * 2 % 256,
            "The leftmost 1 should not fall off. The result may need a ninth bit: 128 becomes 256.",
        ),
        WrongResult(
            lambda number: number // 2,
            "That slides the bits to the right, where the places are worth less. Go the other way.",
        ),
        WrongResult(
            lambda number: number,
            "That is the number as it came. Its bits have not moved yet.",
        ),
        WrongResult(
            lambda number: 10,
            "That gives 10 whatever the number is. Work the result out from `number`.",
        ),
    ],
)
def slide_left(number: int) -> int:
    """Return the number with its bits one place further left."""
    return number * 2


PREDICTIONS = [
    Prediction(
        "three_ones",
        "print(0b111)    # 0b means: read these digits as bits",
        [
            Option("3", "There are three 1s, but they are not all worth the same."),
            Option("7", "From the right, the bits are worth 1, 2 and 4. That makes 7.", right=True),
            Option("111", "`0b` is only a way to write a number. `print` shows it in decimal."),
        ],
    ),
]
