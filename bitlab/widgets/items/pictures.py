"""Lesson 03's dungeon floor, and the items that lie on it."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, MIST, PINK, SKY, STEEL, WHITE
from bitlab.draw.svg import screen

_WOOD, _RED = "#b9794a", "#f0605d"
_COLUMNS, _WIDE, _HIGH, _GAP = 6, 88, 74, 6
_LONGEST_LABEL = 10


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"


# Each item's paths and their colours, back to front, within about 22 units of the origin.
_ART: dict[str, list[tuple[str, str]]] = {
    "sword": [
        ("M0-28l5 7v33h-10v-33z", MIST),
        ("M0-28l5 7v33h-5z", STEEL),
        ("M-2.5 14h5v10h-5z", _WOOD),
        ("M-11 11h22v4h-22z" + _disc(0, 25, 3.5), AMBER),
    ],
    "dagger": [
        ("M2-22q7 14 2 27h-9q-1-16 7-27z", PINK),
        ("M-3 8h6v11h-6z", STEEL),
        ("M-11 1q11 7 22 0v5q-11 6-22 0z" + _disc(0, 20, 3.5), MIST),
    ],
    "axe": [
        ("M-2.5-23h5v48h-5z", _WOOD),
        ("M-4-15q-7 0-11-6q-8 13 0 25q4-7 11-7h8q7 0 11 7q8-12 0-25q-4 6-11 6z", MIST),
        ("M-4-16h8v14h-8z", STEEL),
    ],
    "wand": [
        ("M-2-8h4v33h-4z", _WOOD),
        ("M0-27l3 8l9 1l-7 6l2 9l-7-5l-7 5l2-9l-7-6l9-1z", AMBER),
        (_disc(-14, -6, 1.5) + _disc(14, -4, 2) + _disc(11, -25, 1.5), SKY),
    ],
    "shield": [
        ("M0-21l18 6v14q0 15-18 23q-18-8-18-23v-14z", MIST),
        ("M0-17l14 5v11q0 12-14 19q-14-7-14-19v-11z", SKY),
        ("M0-10l7 10l-7 10l-7-10z", INK),
    ],
    "helmet": [
        ("M-2-12q-1-13 16-9q-9 1-10 9z", _RED),
        ("M-16 20v-17a16 16 0 0 1 32 0v17z", MIST),
        ("M-11 2h22v5h-8v13h-6v-13h-8z", INK),
    ],
    "ring": [
        (_disc(0, 7, 13) + _disc(0, 7, 8.5), AMBER),
        ("M-5-19h10l5 6l-10 10l-10-10z", MINT),
        ("M-5-19h5l-3 6h-7z", WHITE),
    ],
    "crown": [
        ("M-17 15l-4-27l12 11l9-17l9 17l12-11l-4 27z", AMBER),
        (_disc(0, 6, 4), _RED),
        (_disc(-11, 8, 2) + _disc(11, 8, 2), INK),
    ],
    "potion": [
        ("M-4-22h8v7h-8z", _WOOD),
        ("M-6-16h12v9a15 15 0 1 1-12 0z", MIST),
        ("M-12 4h24a12.3 12.3 0 1 1-24 0z", PINK),
        (_disc(-4, 10, 2) + _disc(4, 13, 1.5), WHITE),
    ],
    "apple": [
        ("M-1-19h3v13h-3z", _WOOD),
        ("M2-13q3-9 13-7q-3 9-13 7z", MINT),
        ("M0-7c20-11 23 30 0 26c-23 4-20-37 0-26z", _RED),
        (_disc(-8, 1, 2.5), WHITE),
    ],
    "mushroom": [
        ("M-5 0h10l3 19q-8 3-16 0z", MIST),
        ("M-21 3c0-30 42-30 42 0z", MINT),
        (_disc(-10, -5, 3) + _disc(1, -12, 3.5) + _disc(11, -4, 2.5), WHITE),
    ],
    "scroll": [
        ("M-14-16h28v32h-28z", MIST),
        ("M-16-20h32a3 3 0 0 1 0 7h-32a3 3 0 0 1 0-7zM-16 13h32a3 3 0 0 1 0 7h-32a3 3 0 0 1 0-7z",
         _WOOD),
        ("M-9-8h18v2h-18zM-9-2h18v2h-18zM-9 4h11v2h-11z", INK),
    ],
    "book": [
        ("M-12-20h28v40h-28q-4 0-4-4v-32q0-4 4-4z", SKY),
        ("M-11 12h27v5h-27a2 2 0 0 1 0-5z", WHITE),
        ("M-11-20h2v32h-2zM-3-12h13v8h-13z", INK),
    ],
    "key": [
        (_disc(0, -14, 10) + _disc(0, -14, 5), AMBER),
        ("M-2.5-5h5v16h8v4h-8v4h8v4h-13z", AMBER),
    ],
    "coins": [
        (_disc(-10, 8, 11) + _disc(12, 9, 10), CORAL),
        (_disc(0, -4, 14), AMBER),
        (_disc(0, -4, 10) + _disc(0, -4, 8.5) + "M0-10l4 6l-4 6l-4-6z", _WOOD),
    ],
    "torch": [
        ("M-4 1h8l-2 22h-4z", _WOOD),
        ("M1-24c1 8 10 10 9 17q-1 7-10 7t-10-8q0-4 4-8l2 4q0-8 5-12z", CORAL),
        ("M0-13q9 12 0 13q-9-1 0-13z", AMBER),
        ("M-7-1h14v5h-14z", STEEL),
    ],
    "chest": [
        ("M-21 17v-23q0-10 10-10h22q10 0 10 10v23z", _WOOD),
        ("M-21-2h42v2h-42z", INK),
        ("M-15-15h4v32h-4zM11-15h4v32h-4zM-4-6h8v11h-8z", AMBER),
    ],
    "trap": [
        ("M-20 12l5-21l5 21l5-28l5 28l5-28l5 28l5-21l5 21z", MIST),
        ("M-22 12h44v6h-44z", STEEL),
    ],
}  # fmt: skip
_SACK = [("M-8-19h16l-4 9c19 12 18 29-4 29s-23-17-4-29z", _WOOD), ("M-7-12h14v3h-14z", AMBER)]
_TICK = tag("path", d=f"M{_WIDE - 16} 11l3 4l7-8", fill="none", stroke=MINT, stroke_width=2)
_TILTED = ("sword", "dagger", "axe", "wand", "key")


@lru_cache(maxsize=64)
def _art(name: str) -> Html:
    """An item that the learner has added to the file is drawn as a sack."""
    paths = [tag("path", d=path, fill=color) for path, color in _ART.get(name, _SACK)]
    tilt = " rotate(45)" if name in _TILTED else ""
    return tag("g", paths, fill_rule="evenodd", transform=f"translate({_WIDE // 2} 29){tilt}")


def _tile(index: int, name: str, kept: bool, chosen: bool, click: str) -> Html:
    row, column = divmod(index, _COLUMNS)
    label = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
    spoken = name if label == name else f"{label} {name}"  # a control's name has its visible text
    edge = {"stroke": AMBER, "stroke_width": 2} if chosen else {"stroke": DUSK}
    return tag(
        "g",
        tag("rect", width=_WIDE, height=_HIGH, rx=6, fill=DUSK if kept else INK, **edge),
        tag("g", _art(name), opacity=1 if kept else 0.2),
        tag("text", label, x=_WIDE // 2, y=_HIGH - 8, fill=MIST if kept else STEEL),
        _TICK if kept else None,
        transform=f"translate({_GAP + column * (_WIDE + _GAP)} {_GAP + row * (_HIGH + _GAP)})",
        text_anchor="middle",
        font_size=12,
        **action(click, index, label=f"{spoken}, {'kept' if kept else 'left out'}"),
    )


def ground(names: Sequence[str], kept: Collection[str], chosen: str, *, click: str) -> Html:
    """Every item on a tile of its own. The kept ones are lit and ticked."""
    return screen(
        _GAP + _COLUMNS * (_WIDE + _GAP),
        _GAP + math.ceil(len(names) / _COLUMNS) * (_HIGH + _GAP),
        f"Items on the ground. Kept: {', '.join(n for n in names if n in kept) or 'none'}.",
        [_tile(i, name, name in kept, name == chosen, click) for i, name in enumerate(names)],
    )
