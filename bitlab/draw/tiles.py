"""A tile with no symmetry, in each of the eight orientations that Tiled's flags can give."""

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, MINT, MIST

# By the flags H, V and D, read as a three-bit number.
NAMES = {
    0b000: "as is",
    0b101: "90° clockwise",
    0b110: "180°",
    0b011: "270° clockwise",
    0b100: "left-right mirror",
    0b010: "top-bottom mirror",
    0b001: "transposed",
    0b111: "anti-transposed",
}

# A flag on a pole, in a square from -8 to 8.
_ART = (
    ("M-8-8h16v16h-16z", DUSK),
    ("M-8 6h16v2h-16z", MINT),
    ("M-5-6h1.5v12h-1.5z", MIST),
    ("M-3.5-6h9.5l-2.5 2.75l2.5 2.75h-9.5z", CORAL),
    ("M-1.5-4.25h2v2h-2z", AMBER),
)


def flag_tile(x: float, y: float, size: float, flips: int, degrees: int = 0) -> Html:
    """SVG applies the last transform first."""
    across, down = -1 if flips & 0b100 else 1, -1 if flips & 0b010 else 1
    transform = f"translate({x} {y}) scale({size / 16}) rotate({degrees}) scale({across} {down})"
    return tag(
        "g",
        [tag("path", d=path, fill=color) for path, color in _ART],
        transform=transform + " matrix(0 1 1 0 0 0)" * (flips & 0b001),
    )
