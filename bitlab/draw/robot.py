"""Lesson 02's robot, whose eight parts are the eight bits of a save."""

from collections.abc import Sequence

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, INK, MINT, MIST, PINK, SKY, STEEL

PARTS = ("legs", "arms", "eyes", "antenna", "lamp", "shield", "jetpack", "drill")

# Each part's outline and colour, then any details as (path, colour), around a robot at x = 0.
ART: dict[str, list[tuple[str, str]]] = {
    "jetpack": [
        ("M-46 92q0-16 10-16t10 16v44h-20zM26 92q0-16 10-16t10 16v44h-20z", PINK),
        ("M-44 138h16l-8 24zM28 138h16l-8 24z", CORAL),
        ("M-40 138h8l-4 12zM32 138h8l-4 12z", AMBER),
    ],
    "legs": [
        ("M-20 142h13v40h-24v-8q0-4 11-4zM20 142h-13v40h24v-8q0-4-11-4z", SKY),
        ("M-20 154h13v3h-13zM7 154h13v3h-13z", INK),
    ],
    "arms": [
        ("M-28 98h-28v12h-16v12h28v-12h16zM28 98h28v12h14v12h-26v-12h-16z", SKY),
    ],
    "antenna": [("M-2 44v-13a7 7 0 1 1 4 0v13z", CORAL)],
    "eyes": [
        ("M-17 63a6 6 0 1 1 12 0a6 6 0 1 1-12 0zM5 63a6 6 0 1 1 12 0a6 6 0 1 1-12 0z", MINT),
    ],
    "lamp": [
        ("M-11 114a11 11 0 1 1 22 0a11 11 0 1 1-22 0z", AMBER),
        ("M-6 111a3 3 0 1 1 6 0a3 3 0 1 1-6 0z", "#ffffff"),
    ],
    "shield": [
        ("M-86 92l18 7v19q0 15-18 23q-18-8-18-23v-19z", MINT),
        ("M-88 102h4v10h8v4h-8v14h-4v-14h-8v-4h8z", INK),
    ],
    "drill": [
        ("M70 103h8l34 13l-34 13h-8z", AMBER),
        ("M80 104l3 1l-3 23h-3zM91 108l3 1l-3 15l-3 1z", INK),
    ],
}
_BODY = [
    ("M-6 82h12v12h-12z", STEEL),
    ("M-20 44h40q8 0 8 8v24q0 8-8 8h-40q-8 0-8-8v-24q0-8 8-8z", MIST),
    ("M-17 53h34q5 0 5 5v10q0 5-5 5h-34q-5 0-5-5v-10q0-5 5-5z", INK),
    ("M-21 90h42q8 0 8 8v38q0 8-8 8h-42q-8 0-8-8v-38q0-8 8-8z", MIST),
    ("M-14 114a14 14 0 1 1 28 0a14 14 0 1 1-28 0zM-14 134h28v3h-28z", INK),
]


def _part(name: str, owned: bool) -> list[Html]:
    if owned:
        return [tag("path", d=path, fill=color) for path, color in ART[name]]
    outline = ART[name][0][0]
    return [tag("path", d=outline, fill="none", stroke=STEEL, stroke_dasharray="2 3", opacity=0.7)]


def figure(owned: Sequence[bool], *, outlines: bool = True) -> Html:
    """The robot, with an outline for each missing part. It stands at x = 0, y = 182."""
    has = dict(zip(PARTS, owned, strict=True))
    behind, in_front = ["jetpack", "legs", "arms", "antenna"], ["eyes", "lamp", "shield", "drill"]
    return tag(
        "g",
        [_part(name, has[name]) for name in behind if has[name] or outlines],
        [tag("path", d=path, fill=color) for path, color in _BODY],
        [_part(name, has[name]) for name in in_front if has[name] or outlines],
    )
