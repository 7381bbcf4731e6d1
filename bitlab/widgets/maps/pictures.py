"""Pictures of a Tiled map: part of it, the whole of its damage, and single tiles."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, DUSK, INK, MIST, WHITE
from bitlab.draw.svg import screen
from bitlab.tiled.libraries import Image
from bitlab.tiled.model import Box, TileMap
from bitlab.tiled.sprites import cell_size, sprite

PANEL_WIDTH = 576  # at most; two share the width that there is
_MOST_UNCOMPRESSED = 100_000  # pixels
_OVERVIEW = 280, 140
_THUMBNAIL = 48


def image_address(pixels: NDArray[np.uint8] | Image.Image, longest: int = PANEL_WIDTH) -> str:
    """A data address for a picture on a dark ground, shrunk if it is much bigger than it shows.

    A stored lesson must be the same on every machine, and compressed bytes depend on the
    library's build. So small pixel art, which is all that a lesson stores, is an exact BMP.
    Anything else is a JPEG, which is much quicker to make and to send than a PNG.
    """
    image = Image.fromarray(pixels) if isinstance(pixels, np.ndarray) else pixels
    image = image.reduce(-(-max(image.size) // longest))
    image = Image.alpha_composite(Image.new("RGBA", image.size, INK), image)
    file = io.BytesIO()
    if image.width * image.height <= _MOST_UNCOMPRESSED and image.getcolors(256):
        packed = np.asarray(image).view("<u4")[..., 0]
        colors = np.unique(packed)
        image = Image.fromarray(np.searchsorted(colors, packed).astype(np.uint8))
        image.putpalette(colors.view(np.uint8).reshape(-1, 4)[:, :3].tobytes())
        image.save(file, form := "bmp")
    else:
        image.convert("RGB").save(file, form := "jpeg", quality=90, subsampling=0)
    return f"data:image/{form};base64,{base64.b64encode(file.getvalue()).decode()}"


def _image(address: str, width: float, height: float, *, crisp: bool = True) -> Html:
    return tag(
        "image",
        href=Html(address),  # base64 has nothing to escape
        width=f"{width:g}",
        height=f"{height:g}",
        preserveAspectRatio="none",
        style="image-rendering:pixelated" if crisp else None,
    )


def _edged(path: str, color: str, thickness: float) -> list[Html]:
    """A bright line on a dark one, which shows over any art."""
    return [
        tag("path", d=path, fill="none", stroke=stroke, stroke_width=f"{times * thickness:g}")
        for stroke, times in ((INK, 2), (color, 1))
    ]


def _frame(x: float, y: float, width: float, height: float, thickness: float) -> list[Html]:
    return _edged(f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z", WHITE, thickness)


def _polygon(corners: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:g} {point.imag:g}" for point in corners) + "z"


def _clickable(drawing: Html, click: str, width: float) -> Html:
    return tag("div", drawing, data_point="", style=f"max-width:{width:g}px", **action(click))


def panel(
    tile_map: TileMap,
    window: Box,
    address: str | None,
    *,
    title: str,
    cursor: tuple[int, int],
    outlined: Iterable[Iterable[complex]] = (),
) -> Html:
    """A window of the map under a title. Outlines have their corners in its pixels."""
    across, down = cell_size(tile_map)
    width, height = window.width * across, window.height * down
    scale = PANEL_WIDTH / max(width, height)
    pen = 3 / scale
    x, y = (cursor[0] - window.left) * across, (cursor[1] - window.top) * down
    if address is None:
        middle = {"x": width / 2, "y": height / 2, "text_anchor": "middle"}
        contents = [tag("text", "?", fill=MIST, font_size=f"{24 * pen:g}", **middle)]
    else:
        contents = [
            _image(address, width, height, crisp=width <= PANEL_WIDTH / 2),
            *_edged("".join(map(_polygon, outlined)), AMBER, pen),
            *_frame(x, y, across, down, pen * 1.3),
        ]
    drawing = screen(width, height, f"{tile_map.name}: {title}", contents, scale=scale)
    return tag(
        "div",
        tag("div", title, style="font-weight:bold;font-size:13px"),
        _clickable(drawing, "point", width * scale),
        style=f"width:50%;max-width:{PANEL_WIDTH}px",
    )


def overview_address(wrong: NDArray[np.bool_]) -> str:
    """The whole map, shrunk so that one wrong cell still lights its pixel."""
    step = max(-(-wrong.shape[1] // _OVERVIEW[0]), -(-wrong.shape[0] // _OVERVIEW[1]))
    for axis in 0, 1:
        wrong = np.logical_or.reduceat(wrong, np.arange(0, wrong.shape[axis], step), axis)
    colors = np.array([[*bytes.fromhex(color[1:]), 255] for color in (DUSK, AMBER)], np.uint8)
    return image_address(Image.fromarray(colors[wrong.astype(int)]))


def overview(whole: Box, window: Box, address: str) -> Html:
    scale = min(_OVERVIEW[0] / whole.width, _OVERVIEW[1] / whole.height)
    width, height = max(12, whole.width * scale), max(12, whole.height * scale)
    across, down = width / whole.width, height / whole.height
    x, y = (window.left - whole.left) * across, (window.top - whole.top) * down
    frame = _frame(x, y, window.width * across, window.height * down, 1.5)
    alt = "The whole map, with its wrong tiles lit and a frame round the part shown"
    drawing = screen(width, height, alt, _image(address, width, height), frame)
    return _clickable(drawing, "jump", width)


def thumbnail(tile_map: TileMap, gid: int, alt: str) -> Html:
    made = sprite(tile_map, gid)
    contents: list[Any] = []
    if made:
        scale = _THUMBNAIL / max(made.image.size)
        address = image_address(made.image, 2 * _THUMBNAIL)
        contents = [_image(address, made.image.width * scale, made.image.height * scale)]
    return screen(_THUMBNAIL, _THUMBNAIL, alt, contents)
