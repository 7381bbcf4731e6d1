"""Buttons and boxes. Using one calls the widget's method `on_<action>(argument)`."""

from collections.abc import Iterable
from typing import Any

from bitlab.draw.markup import Html, beside, caption, prose, tag
from bitlab.draw.palette import AMBER, BLUE, INK, LINE, MONO, WHITE, tint

MAX_UPLOAD = 10_000_000  # Jupyter's server drops the connection at a message of 10 MiB


def action(name: str, argument: Any = "", *, label: str | None = None) -> dict[str, Any]:
    """The attributes that make an element report clicks. With a label, an SVG shape is a button."""
    as_button = {"role": "button", "tabindex": 0, "aria_label": label} if label else {}
    return {"data_act": name, "data_arg": argument, **as_button}


def button(
    text: Any,
    name: str,
    argument: Any = "",
    *,
    pressed: bool | None = None,
    label: str | None = None,
    primary: bool = False,
    kept: bool = False,
) -> Html:
    """`pressed` makes it a toggle; `label` is read out in place of the text.

    A stored picture shows the text only if the button is pressed or `kept`.
    """
    colors = f"color:inherit;background-color:{tint(LINE)};border:1px solid {LINE}"
    if pressed or primary:
        colors = f"color:{WHITE};background-color:{BLUE};border:1px solid {BLUE}"
    return tag(
        "button",
        text,
        type="button",
        data_kept="" if kept else None,
        aria_label=label,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        style=f"display:inline-block;padding:3px 12px;border-radius:6px;font-size:13px;{colors}"
        + ";font-weight:bold" * bool(pressed),
        **action(name, argument),
    )


def choices(label: str, name: str, options: Iterable[Any], chosen: Any) -> Html:
    """A row of buttons of which one is down. The argument is the option's text."""
    options = list(options)
    buttons = [button(option, name, option, pressed=option == chosen) for option in options]
    return tag(
        "div",
        beside(tag("span", label), *buttons, gap=6, align="center"),
        role="group",
        aria_label=label,
        data_live_only=None if chosen in options else "",
    )


def text_box(
    label: str, name: str, value: Any, *, size: int = 12, problem: str = "", **attributes: Any
) -> Html:
    """A box that reports its text on Enter or on leaving it, with any problem beside it."""
    box = tag(
        "input",
        value=value,
        type="text",
        spellcheck="false",
        data_text=name,
        aria_invalid="true" if problem else None,
        style=f"display:inline-block;width:{size * 8 + 20}px;max-width:100%;min-height:26px;"
        f"box-sizing:border-box;padding:2px 8px;font-family:{MONO};font-size:13px;color:inherit;"
        f"background-color:transparent;border:1px solid {LINE};border-radius:6px",
        **attributes,
    )
    labelled = tag("label", tag("span", label, style="margin-right:8px"), box)
    row = beside(labelled, alert(problem) if problem else None, gap=8, align="center")
    return live_only(row, when=bool(problem))


def file_chooser(label: str, name: str, *, multiple: bool = False) -> Html:
    """Reports the files' names as JSON, then their bytes, unless those are over MAX_UPLOAD."""
    chooser = tag(
        "input",
        type="file",
        multiple="" if multiple else None,
        data_upload=name,
        data_limit=MAX_UPLOAD,
        style="width:9em;color:transparent",  # hides "No file chosen", which is never true
    )
    return tag("label", label, chooser)


def live_only(*children: Any, element: str = "div", when: bool = True) -> Html:
    """Something to leave out of the stored picture, such as words that ask for a click or a key."""
    return tag(element, *children, data_live_only="" if when else None)


def instruction(text: str) -> Html:
    """A caption that says what to click or type."""
    return live_only(caption(text))


def key_hint(keys: Any, otherwise: Any, *, element: str = "div") -> Html:
    """Names keys only while the widget has focus. At other times they are Lab's shortcuts."""
    hidden = tag(element, keys, class_="bitlab-keys", style="display:none")
    return live_only(hidden, tag(element, otherwise, class_="bitlab-no-keys"), element=element)


def pointed(fractions: str, across: int, down: int) -> tuple[int, int]:
    """The column and row that a click on a `data-point` element fell in."""
    x, y = (min(max(float(fraction), 0), 0.999999) for fraction in fractions.split(","))
    return int(x * across), int(y * down)


def announced(*children: Any) -> Html:
    """What screen readers read out whenever it changes."""
    return tag("div", *children, role="status")


def alert(text: str) -> Html:
    style = f"background-color:{AMBER};color:{INK};padding:3px 10px;border-radius:6px"
    return tag("div", prose(text), role="alert", style=f"{style};overflow-wrap:break-word")
