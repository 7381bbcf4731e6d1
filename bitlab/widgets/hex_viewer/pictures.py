"""A page of a file in hex, and a PNG's thumbnail."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, beside, stack, tag
from bitlab.draw.palette import AMBER, DUSK, INK, LINE, MONO, WHITE, tint

COLUMNS = 16


def letter(byte: int) -> str:
    """A byte as ASCII, or a dot where that has nothing to print."""
    return chr(byte) if 0x20 <= byte < 0x7F else "·"


def _small(text: Any, style: str = "") -> Html:
    return tag("div", text, style=f"font-size:10px;{style}")


def _byte(position: int, byte: int, color: str | None, chosen: bool) -> Html:
    fill, ink = (color, WHITE) if color else (tint(LINE), "inherit")
    if chosen:
        fill, ink = AMBER, INK
    return tag(
        "button",
        f"{byte:02X}",
        type="button",
        class_="bitlab-bit",
        aria_label=f"byte {position}: {byte:02X}",
        aria_pressed=str(chosen).lower(),
        style="display:inline-block;width:23px;line-height:24px;border-radius:4px;"
        f"text-align:center;background-color:{fill};color:{ink}" + ";font-weight:bold" * chosen,
        **action("choose", position),
    )


def _row(position: int | str, cells: Sequence[Html], text: Html, digits: int) -> Html:
    """Where there is too little room, the second 8 bytes and the text go on lines of their own."""
    half = "display:flex;gap:2px;width:198px;max-width:100%"
    halves = [tag("div", [[cell, " "] for cell in cells[i : i + 8]], style=half) for i in (0, 8)]
    start = _small(position, f"flex:0 0 {7 * digits}px;text-align:right;line-height:24px")
    rest = tag("div", beside(*halves, text, gap=2, align="center"), style="min-width:0")
    return tag("div", start, rest, style="display:flex;gap:5px")


def dump(data: bytes, span: range, colors: Mapping[int, str], chosen: int) -> Html:
    """Each row has its first byte's position, its bytes as buttons, and the same as ASCII."""
    digits, as_text = len(str(span[-1])), "white-space:pre;margin-left:8px;width:116px"
    offsets = [_small(f"+{n}", "width:23px;text-align:center") for n in range(COLUMNS)]
    rows = [_row("", offsets, _small("as ASCII", as_text), digits)]
    for start in span[::COLUMNS]:
        own = data[start : start + COLUMNS]
        cells = [_byte(i, byte, colors.get(i), i == chosen) for i, byte in enumerate(own, start)]
        text = tag("div", "".join(map(letter, own)), style=f"{as_text};font-size:12px")
        rows.append(_row(start, cells, text, digits))
    style = f"font-family:{MONO};font-size:13px"
    return tag("div", stack(*rows, gap=2), data_arrows="", style=style)


def thumbnail(png: bytes) -> Html:
    return tag(
        "img",
        src="data:image/png;base64," + base64.b64encode(png).decode(),
        alt="The file's picture",
        style="display:block;width:192px;height:96px;object-fit:contain;image-rendering:pixelated;"
        f"background-color:{DUSK};color:{WHITE};border-radius:6px",
    )
