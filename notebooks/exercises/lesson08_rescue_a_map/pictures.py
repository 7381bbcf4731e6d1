"""The pictures in verdicts on flipped tiles."""

from collections.abc import Sequence

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, INK, MINT, MIST, SKY, STEEL
from bitlab.draw.svg import centred, screen
from bitlab.draw.tiles import NAMES, flag_tile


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
