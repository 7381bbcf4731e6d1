"""A tile with no symmetry, in each of the eight orientations that Tiled's flags can give."""

from collections.abc import Sequence

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, MIST, SKY, STEEL
from bitlab.draw.svg import centred, screen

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


def pose_beside_tiled(flips: int, mirrored: bool, degrees: int) -> Html:
    """What Tiled draws for some flags, and what a mirror and then a turn draw."""
    yours = f"{'mirrored' if mirrored else 'not mirrored'}, {degrees}°"
    return screen(
        320,
        130,
        f"Tiled draws the tile {NAMES[flips]}. Yours is {yours}",
        [flag_tile(84, 48, 64, flips), centred(f"Tiled: HVD = {flips:03b}", 84, 102)],
        centred(NAMES[flips], 84, 118, fill=STEEL),
        [flag_tile(236, 48, 64, 0b100 * mirrored, degrees), centred("yours", 236, 102)],
        centred(yours, 236, 118, fill=STEEL),
    )


def numbered_tiles(tiles: dict[str, Sequence[Sequence[int]]]) -> Html:
    """Small tiles side by side, each pixel showing its number."""
    colors, parts = (CORAL, AMBER, MINT, SKY, MIST), []
    pitch = 24 * max(len(row) for rows in tiles.values() for row in rows) + 36
    height = 24 * max(map(len, tiles.values())) + 44
    for n, (name, rows) in enumerate(tiles.items()):
        parts.append(centred(name, pitch * (n + 0.5), height - 12))
        for r, row in enumerate(rows):
            for c, pixel in enumerate(row):
                x, y, fill = 18 + pitch * n + 24 * c, 14 + 24 * r, colors[pixel % len(colors)]
                parts.append(tag("rect", x=x, y=y, width=23, height=23, rx=3, fill=fill))
                parts.append(centred(str(pixel), x + 11.5, y + 16, fill=INK))
    alt = ". ".join(f"{name}: {rows}" for name, rows in tiles.items())
    return screen(pitch * len(tiles), height, alt, parts)
