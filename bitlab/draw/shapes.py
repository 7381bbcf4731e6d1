"""A 16-bit number as a 4x4 shape: to look at, and as evidence in a verdict."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from bitlab.bits import ones, unsigned
from bitlab.draw.charts import Chart
from bitlab.draw.markup import (
    Html,
    Picture,
    beside,
    code,
    stack,
    tag,
)
from bitlab.draw.palette import (
    AMBER,
    CORAL,
    DUSK,
    INK,
    MINT,
    MIST,
    PINK,
    SKY,
    STEEL,
)
from bitlab.draw.svg import screen
from bitlab.shapes import BOARD_SIDE, FULL, SIDE, SQUARES, Shape, as_hex, as_text, squares

MAX_GALLERY = 400

_BRIGHT = (SKY, CORAL, MINT, PINK, AMBER)
_UNIT_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def tiles(value: Shape, size: float, gap: float = 1, **paint: Any) -> list[Html]:
    """SVG squares for a shape, on a grid whose top left corner is at the origin."""
    inner = size - 2 * gap
    return [
        tag("rect", x=x + gap, y=y + gap, width=inner, height=inner, rx=size // 7, **paint)
        for x, y in corners(value, size)
    ]


def corners(value: Shape, size: float) -> list[tuple[float, float]]:
    """The top left corner of each square."""
    return [((SIDE - 1 - column) * size, (SIDE - 1 - row) * size) for row, column in squares(value)]


def crosses(value: Shape, size: float) -> list[Html]:
    """An ✕ on each square, to say that it should not be filled."""
    arm = min(size // 5, 7)
    strokes = "".join(
        f"M{x + size / 2 - arm:g} {y + size / 2 - arm:g}l{2 * arm} {2 * arm}"
        f"m0 {-2 * arm}l{-2 * arm} {2 * arm}"
        for x, y in corners(value, size)
    )
    pen = {"stroke": INK, "stroke_width": arm * 0.75, "stroke_linecap": "round"}
    return [tag("path", d=strokes, **pen)] if value else []


def spoken(value: Shape) -> str:
    """A shape in words, for alt text."""
    return f"squares {', '.join(map(str, ones(value)))}" if value else "no squares"


def shape(value: Shape, *, size: int = 24, wrong: Shape = 0, behind: Shape = 0) -> Html:
    """One shape on its grid. `wrong` squares are crossed if filled, and outlined if not.

    `behind` is a second shape, drawn as grey outlines under the first.
    """
    extra, missing = wrong & value, wrong & ~value
    alt = f"A 4 by 4 grid with {spoken(value)} filled"
    alt += f"; wrongly filled: {spoken(extra)}" * bool(extra)
    alt += f"; missing: {spoken(missing)}" * bool(missing)
    margin = size // 4
    drawing = tag(
        "g",
        tiles(FULL & ~value, size, fill=DUSK),
        tiles(behind & ~value, size, 2, fill="none", stroke=STEEL),
        tiles(value & ~extra, size, fill=SKY),
        tiles(extra, size, fill=AMBER),
        crosses(extra, size),
        tiles(missing, size, 2, fill="none", stroke=AMBER, stroke_width=2, stroke_dasharray="4 3"),
        transform=f"translate({margin} {margin})",
    )
    return screen(SIDE * size + 2 * margin, SIDE * size + 2 * margin, alt, drawing)


def captioned(label: str, value: Shape, *, wrong: Shape = 0, note: str = "") -> Html:
    number = tag("div", code(as_hex(value)), note)
    return stack(code(label) if label else None, shape(value, wrong=wrong), number, gap=2)


def show_shapes(*values: Shape, **named: Shape) -> Picture:
    """Shapes side by side, each over its number. Keywords label them."""
    given = [("", value) for value in values] + list(named.items())
    if not given:
        raise TypeError("show_shapes needs a shape to draw, as in show_shapes(275)")
    labelled = [(label, unsigned(v, SQUARES, label or "each shape")) for label, v in given]
    figures = [captioned(label, v) for label, v in labelled]
    text = "\n\n".join(f"{label} {as_hex(v)}\n{as_text(v)}".lstrip() for label, v in labelled)
    return Picture(beside(*figures, align="flex-end"), text)


def gallery(pieces: Iterable[int], title: str) -> Chart:
    """Polyominoes, as `polyominoes` gives them, in rows."""
    from matplotlib.collections import PolyCollection  # slow to load

    boards = [unsigned(p, BOARD_SIDE**2, "each piece") for p in islice(pieces, MAX_GALLERY + 1)]
    if not 1 <= len(boards) <= MAX_GALLERY or not all(boards):
        raise ValueError(
            f"a gallery holds 1 to {MAX_GALLERY} pieces, none of them empty: "
            f"choose fewer squares, or a slice such as pieces[:{MAX_GALLERY}]"
        )
    figures = [_centred(board) for board in boards]
    width, height = (2 * max(at[i] for figure in figures for at in figure) + 2 for i in (0, 1))
    count = len(figures)
    across = count if count <= 7 else round((1.7 * count * height / width) ** 0.5)
    down = -(-count // across)
    outlines, colors = [], []
    for i, figure in enumerate(figures):
        row, column = divmod(i, across)
        for x, y in figure:
            x, y = x + (column + 0.5) * width, y - (row + 0.5) * height
            outlines.append([(x + dx, y + dy) for dx, dy in _UNIT_SQUARE])
            colors.append(_BRIGHT[(column + 2 * row) % len(_BRIGHT)])

    inches = min(0.3, 6 / (across * width))  # for one square
    chart = Chart(f"{title}: {count} pieces", size=(6.2, 0.65 + inches * down * height))
    chart.figure.suptitle(f"{title}: {count}", color=MIST, fontsize=11, fontweight="bold")
    axes = chart.axes("")
    axes.add_collection(PolyCollection(outlines, fc=colors, ec=INK, linewidths=7 * inches))
    axes.set(xlim=(0, across * width), ylim=(-down * height, 0), aspect="equal")
    axes.set_axis_off()
    return chart


def _centred(board: int) -> list[tuple[float, float]]:
    """The middle of each square as (x, y), measured from the middle of the piece."""
    rows, columns = zip(*squares(board, BOARD_SIDE), strict=True)
    row, column = (min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2
    return [(column - c, r - row) for r, c in zip(rows, columns, strict=True)]
