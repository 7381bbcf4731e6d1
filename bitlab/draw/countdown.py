"""Countdown's tiles, and the subset of them that a mask picks."""

from collections.abc import Sequence
from typing import Any

from bitlab.draw.grid import bit
from bitlab.draw.markup import Html, lattice, tag
from bitlab.draw.palette import BLUE, LINE, WHITE


def number_tile(text: Any, *, lit: bool = True, size: int = 40, fills_cell: bool = False) -> Html:
    look = f"background-color:{BLUE};color:{WHITE};border:1px solid {BLUE};font-weight:bold"
    width = "width:100%" if fills_cell else f"min-width:{size}px;padding:0 4px"
    return tag(
        "span",
        text,
        " ",  # keeps tiles apart where styles are dropped
        style=f"display:inline-block;box-sizing:border-box;{width};"
        f"line-height:{size - 2}px;font-size:{size * 2 // 5}px;text-align:center;border-radius:6px;"
        + (look if lit else f"border:1px dashed {LINE}"),
    )


def subset(mask: int, tiles: Sequence[int], *, click: str | None = None) -> Html:
    """Each bit of a mask over the tile that it stands for. Tile 0 is on the right, with bit 0."""

    def column(n: int) -> list[Any]:
        on = bool(mask >> n & 1)
        button = (click, n, f"bit {n}, tile {tiles[n]}") if click else None
        position = tag("span", n, style="font-size:10px")
        tile = number_tile(tiles[n], lit=on, fills_cell=True)
        return [position, bit(on, size=(28, 28), click=button), tile]

    columns = [["", "mask", "tiles"], *map(column, reversed(range(len(tiles))))]
    rows = zip(*columns, strict=True)
    return lattice(rows, "padding:2px 1px;width:42px;text-align:center", clickable=bool(click))
