"""Builds HTML in which text stays text, and the boxes that pictures are laid out with."""

import base64
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from markupsafe import Markup, escape

from bitlab.draw.palette import AMBER, BLUE, MONO, tint

Html = Markup

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
RUN_TO_PLAY = "Run this cell first. Until then, this is only a picture."

VOID_ELEMENTS = ("br", "img", "input")
_NUMBERS = (int, float)


def _written(child: Any) -> str:
    if type(child) is Markup:  # the usual case, and a click's redraw has thousands
        return child
    if isinstance(child, list):
        return "".join([_written(part) for part in child])
    return "" if child is None else escape(child)


def join(children: Iterable[Any]) -> Html:
    """Children side by side. Lists are flattened, None is skipped, and text is escaped."""
    return Markup(_written(list(children)))


@cache
def _spelling(attribute: str) -> str:
    return attribute.rstrip("_").replace("_", "-")


def tag(name: str, /, *children: Any, **attributes: Any) -> Html:
    """An element. `aria_label` is written aria-label, and `class_` class; None is left out."""
    start = name
    for key, value in attributes.items():
        if value is not None:
            start += f' {_spelling(key)}="{value if type(value) in _NUMBERS else escape(value)}"'
    rest = "" if name in VOID_ELEMENTS else f"{_written([*children])}</{name}>"
    return Markup(f"<{start}>{rest}")


def counted(number: int, one: str, many: str = "") -> str:
    """As in '1 leaf' or '2 leaves'. Without `many`, the plural adds an s."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[object]) -> str:
    """As in 'H, V and D'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def superscript(power: object) -> str:
    """A power as it is written above the line."""
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def code(text: Any) -> Html:
    # Not <code>: Lab styles that in stored outputs and not in widgets.
    return tag("span", text, style=f"font-family:{MONO};font-size:0.95em;overflow-wrap:break-word")


def prose(text: str) -> Html:
    """Text in which `backticks` mark code."""
    shaded = f"background-color:{tint('#808080', 0.16)};border-radius:3px;padding:0 3px"
    parts = enumerate(re.split("`(.+?)`", text))
    return join(tag("span", code(part), style=shaded) if i % 2 else part for i, part in parts)


def line(*children: Any) -> Html:
    """A paragraph. Plain strings may mark code with backticks."""
    parts = [prose(child) if type(child) is str else child for child in children]
    return tag("div", parts, style="max-width:46em;overflow-wrap:break-word")


def caption(text: str, *more: Html) -> Html:
    return tag("div", prose(text), *more, style="font-size:12px;opacity:0.85;max-width:50em")


def code_block(text: str, *, wraps: bool = True) -> Html:
    flow = "pre-wrap" if wraps else "pre;overflow-x:auto"
    return tag(
        "pre",
        text,
        style=f"font-family:{MONO};font-size:13px;line-height:1.45;margin:0;padding:8px 12px;"
        f"white-space:{flow};border-radius:6px;background-color:{tint('#808080', 0.12)}",
    )


def stack(*children: Any, gap: int = 8) -> Html:
    """One above another."""
    parts = [tag("div", child) for child in children if child is not None]
    return tag("div", parts, style=f"display:flex;flex-direction:column;gap:{gap}px;max-width:100%")


def beside(*children: Any, gap: int = 16, align: str = "flex-start") -> Html:
    """Side by side, wrapping where the window is narrow."""
    style = f"display:flex;flex-wrap:wrap;gap:{gap}px;align-items:{align}"
    return tag("div", list(children), style=style)


def card(*children: Any, color: str = BLUE) -> Html:
    """A tinted box with a bar down its side."""
    style = (
        f"border-left:4px solid {color};border-radius:6px;padding:10px 14px;"
        f"background-color:{tint(color, 0.08)}"
    )
    return tag("div", stack(*children), style=style)


def badge(text: str, color: str) -> Html:
    style = (
        f"background-color:{color};color:#ffffff;font-weight:bold;font-size:12px;"
        "border-radius:4px;padding:2px 8px;margin-right:8px;white-space:nowrap"
    )
    return tag("span", text, style=style)


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]], *, align: str = "") -> Html:
    """A plain table. `align` has an l or r for each column; the rest are left-aligned."""

    def row(cells: Iterable[Any], name: str, opacity: float) -> Html:
        edge = f"padding:3px 10px;border-bottom:1px solid {tint('#808080', opacity)}"
        sides = ["right" if side == "r" else "left" for side in align]
        written = [
            tag(name, cell, style=f"{edge};text-align:{sides[i] if i < len(sides) else 'left'}")
            for i, cell in enumerate(cells)
        ]
        return tag("tr", written, style=BARE_ROW)

    body = tag("tbody", row(header, "th", 0.8), [row(cells, "td", 0.25) for cells in rows])
    return tag("table", body, style=f"{BARE_TABLE};border-collapse:collapse;font-size:13px")


def lattice(rows: Iterable[Iterable[Any]], cell_style: str, *, clickable: bool = False) -> Html:
    """Things lined up in a table, which keeps their places where styles are dropped."""
    cell = f"{cell_style};max-width:none"
    body = [tag("tr", [tag("td", it, style=cell) for it in row], style=BARE_ROW) for row in rows]
    return tag(
        "table",
        tag("tbody", body),
        role="presentation",
        data_arrows="" if clickable else None,
        style=f"{BARE_TABLE};border-collapse:collapse;font-family:{MONO};font-size:13px",
    )


# These undo the stripes and centring that Lab gives to tables in stored outputs.
BARE_TABLE = "margin:0;table-layout:auto;color:inherit"
BARE_ROW = "background:transparent"


def page(content: Html) -> Html:
    """The outermost element of every picture. Its classes stop Lab reading $...$ as maths."""
    style = "font-size:14px;line-height:1.5;padding:4px 0"
    return tag("div", content, class_="bitlab tex2jax_ignore mathjax_ignore", style=style)


def run_first(picture: Html) -> Html:
    """A widget's picture, under the advice to run its cell."""
    style = f"border-left:4px solid {AMBER};background-color:{tint(AMBER, 0.2)};padding:0 10px"
    return page(stack(tag("div", tag("b", RUN_TO_PLAY), style=style), picture, gap=4))


def storable(html: Html) -> Html:
    """The same picture, with nothing that Lab would strip from an untrusted notebook."""

    def as_image(svg: re.Match[str]) -> str:
        source = "data:image/svg+xml;base64," + base64.b64encode(svg[0].encode()).decode()
        return tag("img", src=source, alt=Markup(svg[1]), style="max-width:100%;display:block")

    text = re.sub(r'<svg aria-label="([^"]*)".*?</svg>', as_image, html, flags=re.DOTALL)
    text = re.sub(r"<(/?)button\b", r"<\1span", text)
    live_only = r' (?:data-[a-z-]+|aria-[a-z]+|role|tabindex|type)="[^"]*"'
    return Markup(re.sub(live_only, "", text))


class Picture:
    """Something for a notebook to display, with words for where pictures cannot be shown."""

    def __init__(self, html: Html, text: str) -> None:
        self.html, self.text = html, text

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return str(storable(page(self.html)))
