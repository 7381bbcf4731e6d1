"""The packing puzzle: a 4x4 bag, and items that must all go into it."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from bitlab.shapes import FULL, SIDE, Shape, slide, squares

ITEMS: dict[str, Shape] = {
    "boot": 0x0113,
    "sword": 0x1111,
    "shield": 0x0033,
    "potion": 0x0011,
    "hammer": 0x0072,
    "bolt": 0x0132,
    "boomerang": 0x0013,
    "magnet": 0x0057,
    "medkit": 0x0272,
    "axe": 0x0331,
}


@dataclass(frozen=True)
class Level:
    """Items that fill the bag exactly, around stones that cannot be moved."""

    items: tuple[str, ...]
    stones: Shape = 0


LEVELS = (
    Level(("boot", "sword", "shield", "potion"), stones=0x8800),
    Level(("boot", "hammer", "bolt", "potion"), stones=0x2001),
    Level(("magnet", "sword", "bolt", "boomerang")),
    Level(("medkit", "boot", "boomerang", "potion"), stones=0x1040),
    Level(("axe", "hammer", "bolt", "boomerang")),
)


def handle(piece: Shape) -> Shape:
    """The square that an item is carried by: the one nearest to all its others."""
    own = squares(piece)

    def remoteness(square: tuple[int, int]) -> int:
        return sum((square[0] - row) ** 2 + (square[1] - column) ** 2 for row, column in own)

    if not own:
        return 0
    row, column = min(own, key=remoteness)
    return 1 << (SIDE * row + column)


def carried_to(piece: Shape, position: int) -> Shape:
    """The piece with its handle on this bit, or as near to it as the edges allow."""
    row, column = divmod(handle(piece).bit_length() - 1, SIDE)
    return slide(piece, position // SIDE - row, position % SIDE - column)


class Packing:
    """One level in play. `pieces` has each item as it lies now, packed or not."""

    def __init__(self, level: Level) -> None:
        self.stones = level.stones
        self.pieces = {name: ITEMS[name] for name in level.items}
        self.packed: list[str] = []
        self.held: str | None = level.items[0]

    @property
    def bag(self) -> Shape:
        return reduce(or_, (self.pieces[name] for name in self.packed), self.stones)

    @property
    def piece(self) -> Shape:
        """The item in hand, or no squares."""
        return self.pieces[self.held] if self.held else 0

    @property
    def loose(self) -> list[str]:
        return [name for name in self.pieces if name not in self.packed]

    @property
    def is_won(self) -> bool:
        return not self.loose and self.bag == FULL

    def hold(self, name: str) -> None:
        """Take an item in hand, from the ground or out of the bag."""
        self.packed = [other for other in self.packed if other != name]
        self.held = name

    def hold_next(self) -> None:
        """Take the next loose item or, when all are packed, the last that went in."""
        order = self.loose or self.packed[-1:]
        after = order.index(self.held) + 1 if self.held in order else 0
        self.hold(order[after % len(order)])

    def change(self, piece: Shape) -> None:
        if self.held:
            self.pieces[self.held] = piece

    def store(self) -> None:
        if self.held:
            self.packed.append(self.held)
            self.held = None
