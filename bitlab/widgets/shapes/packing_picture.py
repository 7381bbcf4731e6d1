"""The packing puzzle's screen: the bag, the items on the ground, and the sum behind each move."""

from typing import Any

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, MIST, MONO, PINK, SKY, STEEL, WHITE
from bitlab.draw.shapes import corners, crosses, spoken, tiles
from bitlab.draw.svg import centred, placed, screen, words
from bitlab.shapes import FULL, RIGHT_COLUMN, SIDE, SQUARES, Shape, as_hex, squares, to_corner
from bitlab.widgets.shapes.packing import Packing, handle

_SQUARE = 56
_COLORS = (SKY, CORAL, MINT, PINK)
_LEATHER, _STITCH, _STONE = "#6b4630", "#d9b38c", "#66728f"

# Each is about 28 units across, around the origin.
_ICONS = {
    "boot": "M0-13h11v21h-23v-3q0-5 12-7zM-12 10h23v3h-23z",
    "sword": "M0-17l4 5v16h5v4h-7v5h2v4h-8v-4h2v-5h-7v-4h5v-16z",
    "shield": "M0-14l12 4v9q0 10-12 15q-12-5-12-15v-9zM0-9v18q8-4 8-10v-6z",
    "potion": "M-5-14h10v3h-2v5a10 10 0 1 1-6 0v-5h-2zM-6 2h12q-1-5-6-5t-6 5z",
    "hammer": "M-12-13h24v11h-24zM-2.5 0h5v15h-5z",
    "bolt": "M5-15l-15 18h8l-3 12l15-18h-8z",
    "boomerang": "M-15 6q8-16 15-16t15 16q0 6-6 3q-5-9-9-9t-9 9q-6 3-6-3z",
    "magnet": "M-12-5h8v5a4 4 0 0 0 8 0v-5h8v5a12 12 0 0 1-24 0zM-12-13h8v6h-8zM4-13h8v6h-8z",
    "medkit": "M-13-8h7v-5h12v5h7v20h-26zM-3-10v2h6v-2zM-2-4v4h-4v4h4v4h4v-4h4v-4h-4v-4z",
    "axe": "M6-14h4v29h-4zM4-10v8q-6 0-11 6q-8-10 0-20q5 6 11 6z",
}
_SPARKLE = tag("path", d="M0-11q1 10 11 11q-10 1-11 11q-1-10-11-11q10-1 11-11z", fill=AMBER)
_SPARKLES = ((-14, -22), (34, -32), (196, -30), (238, -14), (-16, 150), (240, 96), (236, 236))


def _outline(piece: Shape, inset: int) -> str:
    """A path for the piece as one solid body: its squares, and what joins each to the next."""
    side, joint = _SQUARE - 2 * inset, _SQUARE + 2
    rightwards, downwards = piece & piece << 1 & ~RIGHT_COLUMN, piece & piece << SIDE
    blocks = rightwards & rightwards << SIDE
    parts = ((piece, side, side), (rightwards, joint, side), (downwards, side, joint))
    return "".join(
        f"M{x + inset} {y + inset}h{width}v{height}h{-width}z"
        for where, width, height in (*parts, (blocks, joint, joint))
        for x, y in corners(where, _SQUARE)
    )


def _item(name: str, piece: Shape, color: str, *, held: bool = False) -> Html:
    """An item on the bag's grid. One in hand is slimmer, so that what lies under it shows."""
    body = _outline(piece, 14 if held else 7)
    grip = handle(piece)

    def layer(paint: str, width: int, **more: Any) -> Html:
        return tag("path", d=body, fill=paint, stroke=paint, stroke_width=width, **more)

    icon = tag("path", d=_ICONS[name], fill=INK, fill_rule="evenodd")
    return tag(
        "g",
        layer("#000000", 15, opacity=0.4, transform="translate(3 5)") if held else None,
        layer(WHITE, 15) if held else None,
        layer(color, 10),
        tiles(piece & ~grip, _SQUARE, 20, fill=INK, opacity=0.16),
        [placed(x + _SQUARE / 2, y + _SQUARE / 2, icon) for x, y in corners(grip, _SQUARE)],
        stroke_linejoin="round",
    )


def _frame(margin: int, radius: int, **paint: Any) -> Html:
    side = SIDE * _SQUARE + 2 * margin
    return tag("rect", x=-margin, y=-margin, width=side, height=side, rx=radius, **paint)


def _bag(game: Packing, colors: dict[str, str]) -> Html:
    rim, dashes = (AMBER, None) if game.is_won else (_STITCH, "6 5")
    stone = [
        tag("path", d="M7 40l5-22l16-10l17 8l5 22l-9 11h-26z", fill=_STONE),
        tag("path", d="M12 18l16-10l17 8l-15 9z", fill=STEEL),
    ]
    clash = game.bag & game.piece
    clear = {"width": _SQUARE, "height": _SQUARE, "fill": "transparent"}
    drawing = tag(
        "g",
        tag("path", d="M72-14q0-22 40-22t40 22", fill="none", stroke=_LEATHER, stroke_width=10),
        _frame(17, 22, fill=_LEATHER),
        _frame(10, 16, fill="none", stroke=rim, stroke_width=2, stroke_dasharray=dashes),
        _frame(3, 10, fill=INK),
        tiles(FULL & ~(game.bag ^ game.stones), _SQUARE, 2, fill=DUSK),
        [placed(x, y, stone) for x, y in corners(game.stones, _SQUARE)],
        [_item(name, game.pieces[name], colors[name]) for name in game.packed],
        _item(game.held, game.piece, colors[game.held], held=True) if game.held else None,
        tiles(clash, _SQUARE, 12, fill=AMBER, stroke=INK, stroke_width=2),
        crosses(clash, _SQUARE),
        [placed(x, y, _SPARKLE) for x, y in _SPARKLES] if game.is_won else None,
    )
    # For the mouse only: the keyboard moves the item with the arrow keys.
    targets = [
        tag("rect", x=x, y=y, **clear, **action("square", n))
        for n, (x, y) in zip(range(SQUARES), corners(FULL, _SQUARE), strict=True)
    ]
    # The drawing is one group, so that a redraw during a click leaves each target in its place.
    return placed(32, 50, drawing, targets)


def _slot(game: Packing, name: str, color: str) -> Html:
    piece, scale = to_corner(game.pieces[name]), 0.26
    state = "in hand" if name == game.held else "packed" if name in game.packed else ""
    edge = WHITE if name == game.held else None
    rows, columns = zip(*squares(piece) or [(0, 0)], strict=True)
    x, y = (
        middle - (SIDE - (max(spanned) + 1) / 2) * _SQUARE * scale
        for middle, spanned in ((32, columns), (38, rows))
    )
    return tag(
        "g",
        tag("rect", width=64, height=108, rx=8, fill=DUSK, stroke=edge, stroke_width=2),
        tag(
            "g",
            tiles(piece, _SQUARE, 2, fill=color),
            transform=f"translate({x:g} {y:g}) scale({scale})",
            opacity=0.3 if state == "packed" else None,
        ),
        centred(name, 32, 84, 11),
        " ",  # the card's words are its spoken name
        centred("✓ packed" if state == "packed" else state, 32, 99, 11, color),
        role="button",
        tabindex=0,
        aria_pressed=str(name == game.held).lower(),
        **action("hold", name),
    )


def _sum(bag: Shape, operator: str, piece: Shape, color: str) -> Html:
    """`bag & piece` or `bag | piece`, as three small grids over their numbers."""
    storing = operator == "|"
    result = bag | piece if storing else bag & piece
    terms = [
        ("bag", bag, STEEL),
        ("piece", piece, color),
        ("new bag", result, MIST) if storing else ("shared", result, AMBER),
    ]
    grids = [
        placed(
            101 * i,
            0,
            centred(label, 34, -8),
            tiles(FULL & ~value, 17, fill=DUSK),
            tiles(value, 17, fill=fill),
            centred(as_hex(value), 34, 86, 14, font_weight="bold"),
        )
        for i, (label, value, fill) in enumerate(terms)
    ]
    signs = [centred(sign, x, 42, 22) for sign, x in ((operator, 84.5), ("=", 185.5))]
    return placed(290, 196, grids, signs, font_family=MONO)


def inventory(game: Packing, title: str, stored: tuple[Shape, str] | None) -> Html:
    """The whole screen. `stored` is the bag before the last move, and the item that it packed."""
    colors = dict(zip(game.pieces, _COLORS, strict=True))
    if stored:
        before, name = stored
        working = _sum(before, "|", game.pieces[name], colors[name])
    else:
        working = _sum(game.bag, "&", game.piece, colors.get(game.held or "", SKY))
    holding = f"the {game.held} over {spoken(game.piece)}" if game.held else "nothing"
    return screen(
        574,
        304,
        f"A bag with {spoken(game.bag)} filled. You hold {holding}.",
        _bag(game, colors),
        words(title, 290, 30, 15, font_weight="bold"),
        [placed(290 + 68.6 * i, 44, _slot(game, *item)) for i, item in enumerate(colors.items())],
        working,
    )
