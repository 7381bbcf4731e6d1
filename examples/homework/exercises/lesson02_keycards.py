"""Homework after lesson 02: an integer as a set."""

from bitlab import vary
from bitlab.checking import Bits, Rules, WrongResult, exercise

LESSON = "02"

NEEDED = vary(0x0112, 0x2048, 0x0885)
BANNED = vary(0x4200, 0x1020, 0x8400, 0x0220)
DOORS = vary(0x0F3C, 0xA5F0, 0x3C69, 0xD20F)


@exercise(
    {"card": Bits(16, edges=(NEEDED, NEEDED | BANNED))},
    statement=f"The vault needs the rights `{NEEDED:#06x}`. The banned ones are `{BANNED:#06x}`.",
    hints=["AND the card with a set, and you have what they share. What should that be, for each?"],
    mistakes=[
        WrongResult(
            lambda card: card & NEEDED != 0 and card & BANNED == 0,
            "This lets in a card with any one of the needed rights. It must have them all.",
        ),
        WrongResult(
            lambda card: card & NEEDED == NEEDED and card & BANNED != BANNED,
            "This turns a card away only if it has every banned right. One is enough.",
        ),
    ],
)
def opens_vault(card: int) -> bool:
    """Does the card have every needed right, and no banned one?"""
    return card & NEEDED == NEEDED and card & BANNED == 0


@exercise(
    {"card": Bits(16)},
    statement=f"The rights that open doors are `{DOORS:#06x}`.",
    rules=Rules(forbidden=("bit_count()", "bin()", "count()")),
    hints=["First make the set of door rights that the card lacks. Then count its bits."],
    mistakes=[
        WrongResult(
            lambda card: (card & DOORS).bit_count(),
            "This counts the doors that the card opens. Count those that stay shut.",
        ),
    ],
)
def doors_shut(card: int) -> int:
    """Return how many of the door rights the card lacks."""
    lacking = DOORS & ~card
    count = 0
    while lacking:
        count += lacking & 1
        lacking >>= 1
    return count
