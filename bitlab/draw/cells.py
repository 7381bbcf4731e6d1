"""The pill game's cells as pictures. Its three colours differ in pattern and outline as well."""

import math
from functools import cache

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import INK, WHITE
from bitlab.fields import CELL, PILL, VIRUS

COLOR_NAMES = ("none", "black", "white", "gray")
KIND_NAMES = ("none", "pill", "unused", "virus")
GLASS = "#f9bd5b"  # the bottle, on which black, white and gray all stand out
SIDE = 24  # a sprite is this wide, and centred on 0, 0

_FILLS = ("none", "#20263a", WHITE, "#9aa3b5")
_PILL_PATTERNS = (
    None,
    tag("path", d="M-6-1a6 6 0 0 1 5-5", stroke=WHITE, stroke_width=2, fill="none"),
    tag("circle", r=3.2, fill="none"),
    tag("path", d="M-7 1l8-8M-5 5l10-10M-1 7l8-8"),
)


def _blob(points: int, inner: float, outer: float) -> str:
    """A closed outline that bulges out towards `outer` so many times."""

    def at(step: int, radius: float) -> str:
        angle = math.pi * step / points
        return f"{radius * math.sin(angle):z.1f} {-radius * math.cos(angle):z.1f}"

    bulges = (f"Q{at(2 * n, outer)} {at(2 * n + 1, inner)}" for n in range(points))
    return f"M{at(-1, inner)}{''.join(bulges)}z"


_EYES = "M-7-1a3 3 0 1 0 6 0a3 3 0 1 0-6 0M1-1a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
_VIRUSES = (
    None,
    [
        tag("path", d="M-10-11l6 4h8l6-4l-1 8l2 4l-3 3l1 6l-5-2l-4 3l-4-3l-5 2l1-6l-3-3l2-4z"),
        tag("path", d="M-7-4l6 3q-5 5-6-3M7-4l-6 3q5 5 6-3M-4 4h8l-2 3l-2-2l-2 2z", fill=WHITE,
            stroke="none"),
    ],
    [
        tag("path", d=_blob(8, 8.3, 13.5)),
        tag("path", d="M-3.5-2v1M3.5-2v1", stroke_width=3.2),
        tag("path", d="M-4 3.5q4 4 8 0z", fill=INK),
    ],
    [
        tag("path", d="M-10 10v-10a10 10.5 0 0 1 20 0v10l-4-2l-3 2l-3-2l-3 2l-3-2z"),
        tag("path", d="M-9 7l4-4M-4 7l4-4M1 7l4-4M6 7l3-3M-4-6l3-3M1-6l3-3", stroke_width=1.1),
        tag("path", d=_EYES, fill=WHITE, stroke_width=1),
        tag("path", d="M-3.2-1h0M3.2-1h0", stroke_width=2.6),
    ],
)  # fmt: skip


def name(cell: int) -> str:
    """What a cell holds, as in 'white pill 22'."""
    color, kind, pill_id = CELL.unpack(cell).values()
    if color and kind == PILL:
        return f"{COLOR_NAMES[color]} pill {pill_id}"
    if color and kind == VIRUS:
        return f"{COLOR_NAMES[color]} virus"
    return "nothing the game knows" if cell else "empty"


def sprite(cell: int, joined: int | None = None) -> Html:
    """`joined` is the way to a pill's other half, in degrees clockwise from the right."""
    return _sprite(CELL["color"].read(cell), CELL["kind"].read(cell), joined) if cell else Html()


@cache
def _sprite(color: int, kind: int, joined: int | None) -> Html:
    parts: list[Html | None] | None
    if not color or kind not in (PILL, VIRUS):
        parts = [
            tag("circle", r=10, fill="none", stroke_dasharray="2 3"),
            tag("path", d="M-3-3a3 3 0 1 1 4.5 2.6q-1.5 1-1.5 2.4M0 5.5h0", fill="none"),
        ]
    elif kind == VIRUS:
        parts = [tag("g", _VIRUSES[color], class_=f"bitlab-virus-{color}")]
    elif joined is None:
        parts = [tag("circle", r=10), _PILL_PATTERNS[color]]
    else:
        half = tag("path", d="M12-10h-13a10 10 0 0 0 0 20h13z", transform=f"rotate({joined})")
        parts = [half, _PILL_PATTERNS[color]]
    return tag(
        "g", parts, fill=_FILLS[color], stroke=INK, stroke_width=1.4, stroke_linecap="round",
        stroke_linejoin="round",
    )  # fmt: skip
