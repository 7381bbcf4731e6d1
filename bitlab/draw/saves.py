"""The capstone's game on one screen: the robot, an item's flags, the inventory and the bottle."""

from collections.abc import Sequence
from itertools import zip_longest

from bitlab.bits import mask
from bitlab.draw import cells
from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, PINK, SKY, STEEL
from bitlab.draw.robot import PARTS, figure
from bitlab.draw.svg import centred, screen, words
from bitlab.pills import COLUMNS, ROWS, SIZE
from bitlab.saves import WIDTHS, State

_HALF = 0.97  # the scale at which two screens fit side by side
_CELL = 14
_CLEAR, _BOXED = {"fill": "transparent"}, {"fill": CORAL, "stroke": INK}
_RULING = "".join(
    [f"M{_CELL * i} 0v{_CELL * ROWS}" for i in range(1, COLUMNS)]
    + [f"M0 {_CELL * i}h{_CELL * COLUMNS}" for i in range(1, ROWS)]
)
# Where each number's bits go: the top left corner, bits in a row, their size, and their colour.
_PANELS = {
    "parts": (12, 146, 8, 17, MINT),
    "flags": (12, 194, 5, 14, PINK),
    "shape": (92, 194, 4, 14, SKY),
}
_LABELS = (("parts", 12, 141), ("flags", 12, 188), ("shape", 92, 188), ("board", 160, 17))


def _cross(x: int, y: int, size: int) -> Html:
    path = f"M{x + 2} {y + 2}l{size - 5} {size - 5}m0 {5 - size}l{5 - size} {size - 5}"
    return tag(
        "g",
        tag("path", d=path, stroke=INK, stroke_width=4.5),
        tag("path", d=path, stroke=AMBER, stroke_width=2),
        stroke_linecap="round",
    )


def _panel(name: str, value: int, wrong: int, clickable: bool) -> list[Html]:
    """A number's bits as lamps, with bit 0 at the bottom right."""
    left, top, across, size, color = _PANELS[name]
    lamps = []
    for place, n in enumerate(reversed(range(WIDTHS[name]))):
        x, y, on = left + size * (place % across), top + size * (place // across), value >> n & 1
        label = PARTS[n] if name == "parts" else f"{name} bit {n}"
        button = action(name, n, label=label) | {"aria_pressed": str(bool(on)).lower()}
        lamps.append(
            tag(
                "g",
                tag("rect", x=x, y=y, width=size - 1, height=size - 1, rx=3),
                _cross(x, y, size) if wrong >> n & 1 else None,
                fill=color if on else DUSK,
                **(button if clickable else {}),
            )
        )
    return lamps


def _bottle(board: Sequence[int], original: Sequence[int], clickable: bool) -> Html:
    def slot(i: int, cell: int | None, was: int) -> Html | None:
        if not (clickable or cell or cell != was):
            return None
        x, y = _CELL * (i % COLUMNS), _CELL * (i // COLUMNS)
        place = f"translate({x + _CELL // 2} {y + _CELL // 2}) scale({_CELL / cells.SIDE:.2f})"
        return tag(
            "g",
            tag("rect", x=x, y=y, width=_CELL, height=_CELL, **(_CLEAR if cell == was else _BOXED)),
            tag("g", cells.sprite(cell), transform=place) if cell else None,
            **(action("cell", i, label=f"cell {i}, {cells.name(was)}") if clickable else {}),
        )

    width, height = _CELL * COLUMNS + 6, _CELL * ROWS + 6
    return tag(
        "g",
        tag("rect", x=-3, y=-3, width=width, height=height, rx=6, fill=cells.GLASS),
        tag("path", d=_RULING, stroke=INK, opacity=0.1),
        [slot(i, *pair) for i, pair in enumerate(zip_longest(board[:SIZE], original))],
        transform="translate(161 26)",
    )


def scene(
    state: State,
    title: str,
    *,
    original: State | None = None,
    clickable: bool = False,
    scale: float = _HALF,
) -> Html:
    """A state. Whatever differs from `original` is crossed, or boxed on the board."""
    original = original or state
    numbers = {name: state[name] & mask(width) for name, width in WIDTHS.items()}
    filled = sum(map(bool, state["board"]))
    alt = ", ".join(f"{name} {value}" for name, value in numbers.items())
    owned = [bool(numbers["parts"] >> n & 1) for n in range(len(PARTS))]
    drawing = screen(
        286,
        262,
        f"{title}: {alt}, and a board with {filled} cells filled",
        words(title, 12, 20, 13, font_weight="bold"),
        tag("g", figure(owned), transform="translate(77 18) scale(0.62)"),
        [words(name, x, y, 11, STEEL) for name, x, y in _LABELS],
        [_panel(name, n, n ^ original[name], clickable) for name, n in numbers.items()],
        _bottle(state["board"], original["board"], clickable),
        scale=scale,
    )
    return tag("div", drawing, data_arrows="" if clickable else None)


def blank(title: str) -> Html:
    """The screen of a game that has not loaded."""
    return screen(286, 262, title, centred(title, 143, 135, 13, STEEL), scale=_HALF)
