"""A shape's squares to click, what each is worth, and the steps of a flood."""

from collections.abc import Callable, Sequence

from bitlab.draw.grid import bit
from bitlab.draw.markup import (
    Html,
    beside,
    caption,
    lattice,
    stack,
    tag,
)
from bitlab.draw.palette import (
    BLUE,
    LINE,
    tint,
)
from bitlab.draw.shapes import shape
from bitlab.shapes import SIDE, Shape


def _table(cell: Callable[[int], Html], *, clickable: bool = False) -> Html:
    """A 4x4 table of `cell(position)`."""
    backwards = range(SIDE - 1, -1, -1)
    rows = [[cell(SIDE * row + column) for column in backwards] for row in backwards]
    return lattice(rows, "padding:1px;text-align:center;line-height:1", clickable=clickable)


def editor(value: Shape, click: str) -> Html:
    """The grid as buttons. The action's argument is the square's bit position."""

    def square(n: int) -> Html:
        label = f"row {n // SIDE}, column {n % SIDE}, worth {1 << n}"
        return bit(bool(value >> n & 1), size=(44, 44), click=(click, n, label))

    return _table(square, clickable=True)


def grid_paper(value: Shape) -> Html:
    """What each square is worth, with the shape's own squares ringed."""

    def square(n: int) -> Html:
        look = f"border:2px solid {tint(LINE, 0.25)}"
        if value >> n & 1:
            look = f"border:2px solid {BLUE};background-color:{tint(BLUE, 0.2)};font-weight:bold"
        style = "display:inline-block;width:40px;line-height:40px;border-radius:8px;font-size:11px"
        return tag("span", 1 << n, style=f"{style};{look}")

    return _table(square)


def filmstrip(frames: Sequence[Shape], behind: Shape) -> Html:
    """Numbered steps, each drawn over the same shape."""
    figures = [
        stack(shape(frame, size=14, behind=behind), caption(f"step {i}" if i else "start"), gap=0)
        for i, frame in enumerate(frames)
    ]
    return beside(*figures, gap=6)
