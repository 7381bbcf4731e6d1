"""One cell drawn large, and a tray of cells to paint."""

from collections.abc import Sequence

from bitlab.draw.cells import GLASS, name, sprite
from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import INK, MIST, MONO, STEEL
from bitlab.draw.svg import screen
from bitlab.fields import CELL, PILL


def portrait(cell: int) -> Html:
    """One cell, large, over its name. A pill's other half is outlined."""
    figure = tag("g", sprite(cell), transform="translate(82 66) scale(3.8)")
    if CELL["kind"].read(cell) == PILL and CELL["color"].read(cell):
        rest = tag("path", d="M12-10h13a10 10 0 0 1 0 20h-13", stroke_dasharray="2 2", fill="none")
        figure = tag(
            "g", rest, sprite(cell, 0), stroke=INK, transform="translate(50 66) scale(2.7)"
        )
    return screen(
        164,
        150,
        f"The cell is {name(cell)}",
        tag("rect", x=10, y=10, width=144, height=112, rx=12, fill=GLASS),
        figure,
        tag("text", name(cell), x=82, y=139, text_anchor="middle", fill=MIST, font_size=13),
    )


def tray(cells: Sequence[int], click: str) -> Html:
    """A row of cells to click, over their numbers. Neighbours with one pill ID are joined."""

    def halves(i: int, j: int) -> bool:
        pair = [CELL.replace(cells[k], color=0) for k in (i, j) if 0 <= k < len(cells)]
        return len(pair) == 2 and pair[0] == pair[1]

    def slot(i: int, cell: int) -> Html:
        joined = 0 if halves(i, i + 1) else 180 if halves(i, i - 1) else None
        return tag(
            "g",
            tag("rect", x=-30, y=-32, width=60, height=90, fill="transparent"),
            tag("g", sprite(cell, joined), transform="scale(2.5)"),
            tag("text", cell, y=54, text_anchor="middle", fill=MIST, font_family=MONO),
            transform=f"translate({50 + 60 * i} 50)",
            font_size=13,
            **action(click, i, label=f"cell {i}, {name(cell)}, {cell}"),
        )

    alt = "A row of cells: " + ", ".join(map(name, cells))
    return _shelf(alt, [slot(i, cell) for i, cell in enumerate(cells)])


def empty_tray(places: int) -> Html:
    """The tray before there are cells to put on it."""
    outline = {"cy": 50, "r": 24, "fill": "none", "stroke": INK, "stroke_dasharray": "4 5"}
    slots = [tag("circle", cx=50 + 60 * i, **outline) for i in range(places)]
    return _shelf("A tray with no cells on it yet", slots)


def _shelf(alt: str, slots: list[Html]) -> Html:
    width = 60 * len(slots) + 40
    glass = tag("rect", x=12, y=14, width=width - 24, height=72, rx=12, fill=GLASS, stroke=STEEL)
    return screen(width, 118, alt, glass, slots)
