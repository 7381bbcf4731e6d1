"""Boards of packed cells."""

from collections.abc import Collection, Sequence

from bitlab.draw.cells import GLASS, SIDE, name, sprite
from bitlab.draw.markup import Html, Picture, tag
from bitlab.draw.palette import BLUE, INK, MIST, MONO, WHITE
from bitlab.draw.svg import screen
from bitlab.pills import COLUMNS, Board, pills_in


def centre(i: int, columns: int = COLUMNS, side: float = SIDE) -> str:
    """The transform that puts a sprite on cell i."""
    return f"translate({(i % columns + 0.5) * side:g} {(i // columns + 0.5) * side:g})"


def joints(board: Board, columns: int = COLUMNS) -> dict[int, int]:
    """For each half of a whole pill, the way to the other, even where that is round an edge."""
    angles = {-1 % len(board): 180, -columns % len(board): 270, 1: 0, columns: 90}
    pairs = (cells for cells in pills_in(board).values() if len(cells) == 2)
    return {a: angles[(b - a) % len(board)] for pair in pairs for a, b in (pair, pair[::-1])}


def ring(i: int, columns: int = COLUMNS) -> Html:
    """A frame round one cell, which shows against any colour."""
    frames = [
        tag("rect", x=-11.5, y=-11.5, width=23, height=23, rx=4, stroke=color, stroke_width=width)
        for color, width in ((WHITE, 3.6), (BLUE, 2))
    ]
    return tag("g", frames, fill="none", transform=centre(i, columns))


def small_board(board: Board, columns: int, ringed: Collection[int] = ()) -> Html:
    """A board with each row's first index beside it, and each empty cell's index in it."""
    rows, joined = len(board) // columns, joints(board, columns)
    cells = [
        tag("g", sprite(cell, joined.get(i)) or _index(i, INK), transform=centre(i, columns))
        for i, cell in enumerate(board)
    ]
    starts = [
        tag("g", _index(row * columns, MIST), transform=f"translate(-14 {(row + 0.5) * SIDE:g})")
        for row in range(rows)
    ]
    width, height = columns * SIDE, rows * SIDE
    alt = f"A board of {columns} columns and {rows} rows"
    alt += "".join(f"; {i}: {name(cell)}" for i, cell in enumerate(board) if cell)
    glass = tag("rect", x=-2, y=-2, width=width + 4, height=height + 4, rx=5, fill=GLASS)
    rings = [ring(i, columns) for i in sorted(ringed)]
    return screen(
        width + 36,
        height + 16,
        alt + (f". Framed: {sorted(ringed)}" if ringed else ""),
        tag("g", glass, starts, cells, rings, transform="translate(28 8)"),
        scale=1.25 if rows <= 8 else 1,
    )


def _index(i: int, color: str) -> Html:
    return tag("text", i, y=3.3, text_anchor="middle", font_size=9, font_family=MONO, fill=color)


def picture(board: Sequence[int], columns: int, framed: Collection[int] = ()) -> Picture:
    """A board for a notebook to display, with frames round some cells."""
    if columns < 1 or not board or len(board) % columns:
        raise ValueError(f"{len(board)} cells do not make whole rows of {columns}")
    text = f"A board of {len(board) // columns} rows and {columns} columns"
    return Picture(small_board(list(board), columns, framed), text)
